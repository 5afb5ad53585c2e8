//! A library-relative path, split into names.

use crate::file_type::FileType;
use crate::name::Name;

pub(crate) struct MediaPath<'a> {
    text: &'a str,
    /// Outermost first.
    pub folders: Vec<Name<'a>>,
    pub stem: Name<'a>,
    extension: &'a str,
}

impl<'a> MediaPath<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut names = text.split('/');
        let file = names.next_back().unwrap_or("");
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let stem = stem.strip_suffix(".kepub").unwrap_or(stem);
        Self { text, folders: names.map(Name::new).collect(), stem: Name::new(stem), extension }
    }

    pub fn file_type(&self) -> FileType {
        let is_disc_folder =
            |folder: &Name| matches!(folder.key(), "videots" | "audiots" | "bdmv" | "hvdvdts");
        if self.folders.iter().any(is_disc_folder) {
            return FileType::Disc;
        }
        FileType::of(self.extension)
    }

    /// How many folders the file is in.
    pub fn depth(&self) -> usize {
        self.folders.len()
    }

    /// The folder that the first `depth` folders lead to. The library's root has no name.
    pub fn folder(&self, depth: usize) -> Option<&Name<'a>> {
        self.folders.get(depth.checked_sub(1)?)
    }

    /// The path of the first `depth` folders, exactly as it was given.
    pub fn prefix(&self, depth: usize) -> &'a str {
        let slash = depth.checked_sub(1).and_then(|nth| self.text.match_indices('/').nth(nth));
        slash.map_or("", |(end, _)| &self.text[..end])
    }
}
