use std::borrow::Cow;
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A path below a directory's root.
///
/// Bytes that are not UTF-8 are escaped, so every name that a file system allows can be stored,
/// sent in an event and opened again.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
pub struct RelativePath(String);

impl RelativePath {
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self(stfu8::encode_u8(path.as_ref().as_os_str().as_bytes()))
    }

    pub fn below(&self, root: &Path) -> PathBuf {
        root.join(OsString::from_vec(self.bytes().into_owned()))
    }

    /// The path as people read it. Bytes that are not UTF-8 show as replacement characters.
    pub fn text(&self) -> Cow<'_, str> {
        match self.bytes() {
            Cow::Borrowed(_) => Cow::Borrowed(&self.0),
            Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }

    /// Sorts after every path below this one, as `0` is the character after `/`.
    pub fn after_its_contents(&self) -> Self {
        Self(format!("{}0", self.0))
    }

    /// In upper case.
    pub fn extension(&self) -> Option<String> {
        Some(self.file_name().rsplit_once('.')?.1.to_uppercase())
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// Whether this is `folder` or lies below it. Everything lies below the empty path.
    pub fn is_within(&self, folder: &Self) -> bool {
        Path::new(&self.0).starts_with(&folder.0)
    }

    fn bytes(&self) -> Cow<'_, [u8]> {
        let unescaped = self.0.contains('\\').then(|| stfu8::decode_u8(&self.0).ok()).flatten();
        unescaped.map_or(Cow::Borrowed(self.0.as_bytes()), Cow::Owned)
    }
}

column!(
    RelativePath as diesel::sql_types::Text, via String as diesel::sql_types::Text,
    |path| path.0.clone(),
    |text| Ok(RelativePath(text))
);

#[cfg(test)]
mod tests {
    use std::ffi::OsStr;

    use super::*;

    #[test]
    fn any_name_opens_the_same_file_again() {
        for name in [&b"Plain/Film.mkv"[..], b"Am\xe9lie.mkv", b"AC\\DC/x41\\x41\n.mp3"] {
            let name = Path::new(OsStr::from_bytes(name));
            assert_eq!(RelativePath::new(name).below(Path::new("/m")), Path::new("/m").join(name));
        }
    }

    #[test]
    fn a_folder_holds_its_files_but_not_those_of_a_longer_name() {
        let folder = RelativePath::new("Show");
        assert!(RelativePath::new("Show/1.mkv").is_within(&folder));
        assert!(!RelativePath::new("Show 2/1.mkv").is_within(&folder));
        assert!(folder.is_within(&RelativePath::new("")));
    }
}
