//! A backup is a folder that is laid out as a data folder is.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use playhouse_store::{Database, Store};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::data_folder::{CACHE, DataFolder, INSTALLATION, explain, open_store};
use crate::settings::Settings;

/// The parts of the cache that cannot be made again cheaply, or at all.
const PRECIOUS: [&str; 3] = ["artwork", "podcasts", "subtitles"];

pub async fn back_up(settings: Settings, folder: &Path) -> Result<()> {
    let (database, shown) = (&settings.database, folder.display());
    if let Database::Sqlite(file) = database {
        ensure!(file.exists(), "There is no database at {database}; name its folder with --data.");
    }
    let is_free = folder.read_dir().map_or(!folder.exists(), |mut held| held.next().is_none());
    ensure!(is_free, "{shown} exists already; name a new or an empty folder.");
    let unwritable = || format!("The backup cannot be written to {shown}");
    fs::create_dir_all(folder).with_context(unwritable)?;

    // The database comes first, so that each file that it names is there to be copied. It gets its
    // place last, so that a backup which was broken off cannot be restored.
    let draft = TempDir::new_in(folder).with_context(unwritable)?;
    database.back_up_to(draft.path()).await.map_err(|error| explain(database, error))?;
    let finishing = || {
        let files = copy_files(&settings.data_folder, folder)?;
        fs::rename(Database::file_in(draft.path()), Database::file_in(folder))?;
        File::open(folder)?.sync_all().map(|()| files)
    };
    let files = finishing().with_context(unwritable)?;
    println!("Backed up {database} and {files} files of the cache to {shown}.");
    Ok(())
}

pub async fn restore(settings: Settings, folder: &Path) -> Result<()> {
    let (saved, shown) = (Database::file_in(folder), folder.display());
    ensure!(
        saved.is_file(),
        "{shown} holds no finished backup; name the folder with playhouse.db."
    );
    let data_folder = DataFolder::claim(&settings)?;
    if let Database::Sqlite(file) = &settings.database {
        ensure!(
            !file.exists() && !file.with_extension("db-wal").exists(),
            "There is a database already; move {}* away, or choose another --data.",
            file.display()
        );
    }
    let unreadable = || format!("The backup in {shown} cannot be restored");

    // Opening a database may change it, so that is done to a copy.
    let draft = TempDir::new_in(&data_folder.path).with_context(unreadable)?;
    let copy = Database::file_in(draft.path());
    copy_file(&saved, &copy).with_context(unreadable)?;
    let source = Database::Sqlite(copy.clone());
    source.verify().await.map_err(|error| explain(&Database::Sqlite(saved), error))?;
    let files = match &settings.database {
        Database::Sqlite(file) => {
            let files = copy_files(folder, &data_folder.path);
            files.and_then(|files| fs::rename(copy, file).map(|()| files))
        }
        Database::Postgres(_) => {
            Store::open(source).await?.copy_to(&open_store(&settings).await?).await?;
            copy_files(folder, &data_folder.path)
        }
    };
    let files = files.with_context(unreadable)?;
    println!("Restored {} and {files} files of the cache.", settings.database);
    Ok(())
}

/// Returns how many files of the cache there were.
fn copy_files(from: &Path, to: &Path) -> io::Result<usize> {
    let copy = |relative: &Path| match copy_file(&from.join(relative), &to.join(relative)) {
        // A server that runs removes files.
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(0),
        copied => copied.map(|()| 1),
    };
    copy(INSTALLATION.as_ref())?;
    let mut count = 0;
    for part in PRECIOUS {
        let entries = WalkDir::new(from.join(CACHE).join(part)).into_iter();
        for entry in entries.filter_entry(|it| !playhouse_cache::is_unfinished(it.file_name())) {
            match entry.map_err(io::Error::from) {
                Ok(entry) if entry.file_type().is_file() => {
                    count += copy(entry.path().strip_prefix(from).expect("it was found there"))?;
                }
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
    Ok(count)
}

fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = File::open(from)?;
    fs::create_dir_all(to.parent().expect("a file is in a folder"))?;
    let mut target = File::create(to)?;
    io::copy(&mut source, &mut target)?;
    target.sync_all()
}
