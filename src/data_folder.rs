//! The folder in which a node keeps its database and its cache.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail};
use playhouse_model::InstallationId;
use playhouse_store::{Database, Store, StoreError};
use rustix::fs::{FlockOperation, fcntl_lock};
use rustix::io::Errno;

use crate::settings::Settings;

/// The file with the id by which the database knows this node.
pub const INSTALLATION: &str = "installation";
pub const CACHE: &str = "cache";
const LOCK: &str = "lock";

/// A data folder that this process alone runs a node on.
pub struct DataFolder {
    pub path: PathBuf,
    pub installation: InstallationId,
    /// The lock ends with the process, however that ends.
    _locked: File,
}

impl DataFolder {
    pub fn claim(settings: &Settings) -> Result<Self> {
        let path = create(settings)?;
        let failed = |error| unwritable(settings, &error);
        let lock = File::create(path.join(LOCK)).map_err(failed)?;
        // Unlike `File::lock`, this is not shared with a program that is just being started, which
        // would keep it for a moment after a kill. Nothing else in the process may open the file.
        match fcntl_lock(&lock, FlockOperation::NonBlockingLockExclusive) {
            Ok(()) => {}
            Err(Errno::AGAIN | Errno::ACCESS) => bail!(
                "Playhouse is already running on the data folder {}; stop it first, or choose another with --data.",
                path.display()
            ),
            Err(error) => return Err(failed(error.into())),
        }
        let installation = match installation_in(&path)? {
            Some(known) => known,
            None => new_installation(&path).map_err(failed)?,
        };
        Ok(Self { path, installation, _locked: lock })
    }

    /// In the background, as a large cache takes seconds to look through.
    pub fn remove_unfinished_files(&self) {
        // The times of files come from a clock that lags a few milliseconds.
        let (cache, before) = (self.cache(), SystemTime::now() - Duration::from_millis(10));
        std::thread::spawn(move || playhouse_cache::remove_unfinished(&cache, before));
    }

    pub fn cache(&self) -> PathBuf {
        self.path.join(CACHE)
    }
}

/// `None` before the first start.
pub fn installation_in(data_folder: &Path) -> Result<Option<InstallationId>> {
    let file = data_folder.join(INSTALLATION);
    match std::fs::read_to_string(&file) {
        Ok(stored) => Ok(stored.trim().parse().ok()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => {
            bail!("{} cannot be read ({error}); give it to Playhouse's user.", file.display())
        }
    }
}

/// Written in place, as a kill would leave a temporary file behind. Half an id counts as none.
fn new_installation(data_folder: &Path) -> std::io::Result<InstallationId> {
    let (id, mut file) =
        (InstallationId::generate(), File::create(data_folder.join(INSTALLATION))?);
    writeln!(file, "{id}")?;
    file.sync_all()?;
    File::open(data_folder)?.sync_all()?;
    Ok(id)
}

fn create(settings: &Settings) -> Result<PathBuf> {
    let created = std::fs::create_dir_all(&settings.data_folder);
    created
        .and_then(|()| settings.data_folder.canonicalize())
        .map_err(|error| unwritable(settings, &error))
}

fn unwritable(settings: &Settings, error: &std::io::Error) -> anyhow::Error {
    let path = settings.data_folder.display();
    anyhow!("The data folder {path} cannot be written to ({error}); choose another with --data.")
}

pub async fn open_store(settings: &Settings) -> Result<Store> {
    if matches!(settings.database, Database::Sqlite(_)) {
        create(settings)?;
    }
    // After a power cut, both start together.
    loop {
        match Store::open(settings.database.clone()).await {
            Err(error) if error.is_starting_up() => tracing::warn!("{error}, and is waited for"),
            opened => return opened.map_err(|error| explain(&settings.database, error)),
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

/// Says what to do about a database that cannot be used.
pub fn explain(database: &Database, error: StoreError) -> anyhow::Error {
    match error {
        StoreError::TooNew => {
            anyhow!("The database {database} was written by a newer Playhouse; upgrade this one.")
        }
        StoreError::Unreachable(cause) => anyhow!(
            "The database {database} cannot be reached ({cause}); check that it runs and that its URL is right."
        ),
        StoreError::Unwritable(cause) => {
            anyhow!(
                "The database {database} cannot be written to ({cause}); make room on its disk."
            )
        }
        StoreError::Refused(sentence) => anyhow!(sentence),
        other => anyhow!(
            "The database {database} cannot be opened ({other}); check that it is Playhouse's own."
        ),
    }
}
