//! The settings file, and what is said about a mistyped setting.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use toml::{Table, Value};

use super::{LibraryFolder, from_home};

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SettingsFile {
    pub data: Option<PathBuf>,
    pub database_url: Option<String>,
    pub amqp_url: Option<String>,
    pub offload: Vec<String>,
    pub help_with: Vec<String>,
    pub scan_schedule: Option<String>,
    pub pre_transcode_schedule: Option<String>,
    pub poll_seconds: Option<std::num::NonZeroU32>,
    pub artist_separators: Option<Vec<String>>,
    pub artist_exceptions: Vec<String>,
    pub cache_mib: Option<u32>,
    pub listen: Option<String>,
    pub library: Vec<LibraryFolder>,
    pub node: Option<String>,
    pub url: Option<String>,
    pub trusted_proxy: Vec<String>,
    pub server_name: Option<String>,
    pub ffmpeg: Option<PathBuf>,
    pub offline: Option<bool>,
    pub language: Vec<String>,
    pub tmdb_key: Option<String>,
    pub contact: Option<String>,
    pub service_url: Vec<String>,
    pub allow_host: Vec<String>,
    pub podcast_schedule: Option<String>,
    pub podcast_downloads: Option<u32>,
    pub podcast_mib: Option<u32>,
    pub typesense_url: Option<String>,
    pub typesense_key: Option<String>,
    pub redirect_uri: Vec<String>,
    pub access_token_seconds: Option<std::num::NonZeroU32>,
    pub oidc_issuer: Option<String>,
    pub oidc_name: Option<String>,
    pub oidc_client_id: Option<String>,
    pub oidc_audience: Option<String>,
    pub oidc_roles_claim: Option<String>,
    pub oidc_user_role: Option<String>,
    pub oidc_admin_role: Option<String>,
}

impl SettingsFile {
    pub fn read(path: &Path) -> Result<Self> {
        let shown = path.display();
        let bytes = std::fs::read(path).map_err(|error| {
            anyhow!("The settings file {shown} cannot be read ({error}); check its path.")
        })?;
        Self::parse(&bytes, path.parent().unwrap_or(path))
            .map_err(|error| anyhow!("In the settings file {shown}, {error}."))
    }

    /// Relative paths count from `folder`.
    pub fn parse(bytes: &[u8], folder: &Path) -> Result<Self> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            bail!("the text is in an unknown encoding; save it as UTF-8");
        }
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = text[..error.span().map_or(0, |span| span.start)].split('\n').count();
            anyhow!("line {line} is not valid TOML ({}); correct it", error.message().trim())
        })?;
        let table = with_plain_keys(table)?;
        table.keys().try_for_each(|key| match (is_setting(key), nearest_setting(key)) {
            (true, _) => Ok(()),
            (false, Some(meant)) => bail!("\"{key}\" is not a setting; write \"{meant}\""),
            (false, None) => {
                bail!("\"{key}\" is not a setting; use one of {}", setting_names().join(", "))
            }
        })?;
        let mut file: Self = serde_path_to_error::deserialize(table).map_err(|error| {
            anyhow!("correct \"{}\": {}", error.path(), error.inner().message().trim())
        })?;
        let paths = file.library.iter_mut().map(|library| &mut library.path).chain(&mut file.data);
        paths.for_each(|path| *path = folder.join(from_home(path)));
        Ok(file)
    }
}

/// Takes `Database-URL` for `database_url`.
fn with_plain_keys(table: Table) -> Result<Table> {
    let mut plain = Table::new();
    for (key, mut value) in table {
        for entry in value.as_array_mut().into_iter().flatten() {
            if let Value::Table(inner) = entry {
                *inner = with_plain_keys(std::mem::take(inner))?;
            }
        }
        if plain.insert(key.to_lowercase().replace('-', "_"), value).is_some() {
            bail!("\"{key}\" is set twice; keep one");
        }
    }
    Ok(plain)
}

/// Other `PLAYHOUSE_*` variables pass, since container platforms make some from a service's name.
pub(super) fn check_variable(name: &str) -> Result<()> {
    let Some(key) = name.strip_prefix("PLAYHOUSE_").map(str::to_lowercase) else { return Ok(()) };
    match nearest_setting(&key) {
        Some(meant) if !is_setting(&key) => {
            bail!("The variable {name} is not a setting; write PLAYHOUSE_{}.", meant.to_uppercase())
        }
        _ => Ok(()),
    }
}

fn setting_names() -> &'static [&'static str] {
    serde_aux::serde_introspection::serde_introspect::<SettingsFile>()
}

fn is_setting(key: &str) -> bool {
    setting_names().contains(&key)
}

fn nearest_setting(key: &str) -> Option<&'static str> {
    let distance = |name: &&str| strsim::damerau_levenshtein(key, name);
    setting_names()
        .iter()
        .copied()
        .min_by_key(distance)
        .filter(|name| distance(name) <= name.len() / 3 + usize::from(name.len() > 6))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(bytes: impl AsRef<[u8]>) -> Result<SettingsFile, String> {
        SettingsFile::parse(bytes.as_ref(), Path::new("/etc")).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_from_a_windows_editor_reads_like_a_clean_one() {
        let clean =
            parse("server_name = 'Café'\n[[library]]\nkind = 'movies'\npath = '/etc/films'");
        let saved = "\u{feff}Server-Name = 'Café'\r\n\r\n[[Library]]\r\nKind = 'Movies'\r\nPath = 'films'\r\n";
        assert!(clean.is_ok());
        assert_eq!(parse(saved), clean);
        assert_eq!(
            parse(saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
            clean
        );
    }

    #[test]
    fn mistakes_are_named() {
        assert_eq!(
            parse("lisen = 'x'").unwrap_err(),
            "\"lisen\" is not a setting; write \"listen\""
        );
        assert!(parse("\n\nnode = attic").unwrap_err().starts_with("line 3 "));
        assert!(parse("offline = 3").unwrap_err().starts_with("correct \"offline\""));
        assert!(check_variable("PLAYHOUSE_DATABSE_URL").is_err());
        assert!(check_variable("PLAYHOUSE_PORT").is_ok());
    }

    #[test]
    fn the_example_file_holds_only_real_settings() {
        let example = include_str!("../../config/playhouse.toml").replace("\n#", "\n");
        let settings: Vec<_> =
            example.lines().filter(|line| !line.starts_with([' ', '#'])).collect();
        assert!(parse(settings.join("\n")).unwrap().offline.is_some());
    }
}
