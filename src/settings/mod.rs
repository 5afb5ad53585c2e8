//! Settings, in order of precedence: flags, `PLAYHOUSE_*` variables, the settings file, defaults.

mod file;
mod lending;
mod outside;
mod sign_in;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use playhouse_api::Proxies;
use playhouse_media::ArtistRules;
use playhouse_model::{Lending, LibraryKind};
use playhouse_oidc::{OutsideSettings, OwnSettings};
use playhouse_runtime::Schedule;
use playhouse_store::Database;
use serde::{Deserialize, Deserializer};
use url::Url;

use self::file::SettingsFile;
use crate::cli::{NodeFlags, StoreFlags};

pub struct Settings {
    pub data_folder: PathBuf,
    pub database: Database,
    pub amqp_url: Option<Url>,
    pub lending: Lending,
    pub scan_schedule: Schedule,
    pub pre_transcode_schedule: Schedule,
    pub poll_interval: Duration,
    pub artist_rules: ArtistRules,
    pub cache_bytes: u64,
    pub listen: String,
    pub libraries: Vec<LibraryFolder>,
    pub node_name: Option<String>,
    /// Without a final slash.
    pub url: Option<String>,
    pub proxies: Proxies,
    pub server_name: String,
    pub ffmpeg: PathBuf,
    pub services: outside::Services,
    pub own_issuer: OwnSettings,
    pub outside_issuer: Option<OutsideSettings>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LibraryFolder {
    #[serde(deserialize_with = "kind_in_file")]
    pub kind: LibraryKind,
    pub path: PathBuf,
    /// The library's name.
    pub name: Option<String>,
    /// The directory's name.
    pub directory: Option<String>,
}

impl FromStr for LibraryFolder {
    type Err = String;

    fn from_str(flag: &str) -> Result<Self, String> {
        let (kind, path) =
            flag.split_once('=').ok_or("write it as KIND=PATH, such as movies=/media/films")?;
        Ok(Self {
            kind: library_kind(kind)?,
            path: from_home(path.as_ref()),
            name: None,
            directory: None,
        })
    }
}

pub fn library_kind(word: &str) -> Result<LibraryKind, String> {
    let word = word.trim();
    let kind = word.parse().or_else(|_| format!("{word}s").parse());
    kind.ok().filter(|kind| *kind != LibraryKind::Podcasts).ok_or_else(|| {
        format!("\"{word}\" is not a kind of library; use movies, shows, music, books or comics")
    })
}

fn kind_in_file<'de, D: Deserializer<'de>>(deserializer: D) -> Result<LibraryKind, D::Error> {
    library_kind(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// No shell expands the `~` in a settings file, and not every shell does after a `=`.
fn from_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

impl Settings {
    pub fn of_store(store: StoreFlags) -> Result<Self> {
        Self::of_node(NodeFlags { store, ..NodeFlags::default() }, None)
    }

    pub fn of_node(flags: NodeFlags, listen: Option<String>) -> Result<Self> {
        let variables = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        variables.into_iter().try_for_each(|name| file::check_variable(&name))?;
        let file =
            flags.store.config.as_deref().map(SettingsFile::read).transpose()?.unwrap_or_default();
        Self::merge(flags, listen, file)
    }

    fn merge(flags: NodeFlags, listen: Option<String>, file: SettingsFile) -> Result<Self> {
        let own_issuer = sign_in::own_issuer(&flags.sign_in, &file)?;
        let outside_issuer = sign_in::outside_issuer(flags.sign_in, &file)?;
        let offline = flags.offline.or(file.offline).unwrap_or(false);
        let services = outside::services(flags.outside, &file, offline)?;
        let default_data = || Some(dirs::data_local_dir()?.join("playhouse"));
        let data_folder =
            flags.store.data.as_deref().map(from_home).or(file.data).or_else(default_data);
        let data_folder = data_folder
            .context("This user has no home folder; choose a data folder with --data.")?;
        let database = match flags.store.database_url.or(file.database_url) {
            Some(url) => {
                Database::Postgres(service_url("database", &url, &["postgres", "postgresql"])?)
            }
            None => Database::Sqlite(Database::file_in(&data_folder)),
        };
        let url = flags
            .url
            .or(file.url)
            .map(|url| service_url("node's", &url, &["http", "https"]))
            .transpose()?;
        if url.as_ref().is_some_and(|url| !url.username().is_empty() || url.password().is_some()) {
            bail!("The node's URL is shown to everyone; take the name and password out of it.");
        }
        let server_name =
            flags.server_name.or(file.server_name).unwrap_or_else(|| "Playhouse".into());
        if server_name.trim().is_empty() || server_name.contains(char::is_control) {
            bail!("The server name must be one line of text; change it or leave it out.");
        }
        let amqp_url = flags.cluster.amqp_url.or(file.amqp_url);
        let or_in_file = |flag: Vec<String>, file| if flag.is_empty() { file } else { flag };
        let lending = lending::lending(
            &or_in_file(flags.cluster.offload, file.offload),
            &or_in_file(flags.cluster.help_with, file.help_with),
            amqp_url.is_some(),
        )?;
        let proxies = or_in_file(flags.trusted_proxy, file.trusted_proxy);
        let proxies = Proxies::parse(&proxies).map_err(|text| {
            anyhow!("The proxy \"{text}\" is not an address; write it as 127.0.0.1 or 10.0.0.0/8.")
        })?;
        Ok(Self {
            lending,
            proxies,
            data_folder,
            database,
            amqp_url: amqp_url
                .map(|url| service_url("broker", &url, &["amqp", "amqps"]))
                .transpose()?,
            scan_schedule: schedule(
                "scan",
                flags.scan_schedule.or(file.scan_schedule),
                "0 3 * * *",
            )?,
            pre_transcode_schedule: schedule(
                "pre-transcode",
                flags.pre_transcode_schedule.or(file.pre_transcode_schedule),
                "15 * * * *",
            )?,
            poll_interval: Duration::from_secs(
                flags.poll_seconds.or(file.poll_seconds).map_or(30, |seconds| seconds.get().into()),
            ),
            artist_rules: ArtistRules {
                separators: file.artist_separators.unwrap_or(ArtistRules::default().separators),
                exceptions: file.artist_exceptions,
            },
            cache_bytes: u64::from(flags.cache_mib.or(file.cache_mib).unwrap_or(2048)) << 20,
            listen: listen.or(file.listen).unwrap_or_else(|| "127.0.0.1:8080".into()),
            libraries: file.library.into_iter().chain(flags.library).collect(),
            node_name: flags.cluster.node.or(file.node),
            url: url.map(|url| url.as_str().trim_end_matches('/').to_owned()),
            server_name,
            ffmpeg: flags.ffmpeg.or(file.ffmpeg).unwrap_or_else(|| "ffmpeg".into()),
            services,
            own_issuer,
            outside_issuer,
        })
    }
}

fn schedule(job: &str, cron: Option<String>, default: &str) -> Result<Schedule> {
    let cron = cron.as_deref().unwrap_or(default);
    cron.parse().map_err(|error| {
        anyhow!(
            "The {job} schedule \"{cron}\" is not valid ({error}); write it like \"{default}\"."
        )
    })
}

/// The error does not repeat the URL, which may hold a password.
fn service_url(of: &str, text: &str, schemes: &[&str]) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| schemes.contains(&url.scheme()));
    url.ok_or_else(|| {
        anyhow!("The {of} URL is not valid; write it as {}://HOST:PORT/...", schemes[0])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_outrank_the_file_and_libraries_add_up() {
        let file = "node = 'attic'\nlisten = '[::1]:1'\n[[library]]\nkind = 'shows'\npath = '/s'";
        let file = SettingsFile::parse(file.as_bytes(), Path::new("/etc")).unwrap();
        let library = vec!["Movie=/m".parse().unwrap()];
        let cluster =
            crate::cli::ClusterFlags { node: Some("cellar".into()), ..Default::default() };
        let flags = NodeFlags { cluster, library, ..NodeFlags::default() };

        let settings = Settings::merge(flags, None, file).unwrap();

        assert_eq!((settings.node_name.as_deref(), &*settings.listen), (Some("cellar"), "[::1]:1"));
        let kinds: Vec<_> = settings.libraries.iter().map(|folder| folder.kind).collect();
        assert_eq!(kinds, [LibraryKind::Shows, LibraryKind::Movies]);
    }
}
