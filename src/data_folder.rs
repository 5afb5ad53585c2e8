//! The folder in which a node keeps its database and its cache.

use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail};
use playhouse_model::InstallationId;
use playhouse_store::{Database, Store, StoreError};

use crate::settings::Settings;

/// The file with the id by which the database knows this node.
pub const INSTALLATION: &str = "installation";
pub const CACHE: &str = "cache";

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
        let opening =
            File::options().read(true).append(true).create(true).open(path.join(INSTALLATION));
        let mut file = opening.map_err(|error| unwritable(settings, &error))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!(
                "Playhouse is already running on the data folder {}; stop it first, or choose another with --data.",
                path.display()
            ),
            Err(TryLockError::Error(error)) => return Err(unwritable(settings, &error)),
        }
        let mut stored = String::new();
        file.read_to_string(&mut stored)?;
        let installation = stored.trim().parse().or_else(|_| {
            let new = InstallationId::generate();
            file.set_len(0)?;
            writeln!(file, "{new}")?;
            file.sync_all().map(|()| new)
        })?;
        Ok(Self { path, installation, _locked: file })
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
    Store::open(settings.database.clone()).await.map_err(|error| explain(&settings.database, error))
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
