//! The data folder, the database and the media folders.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use playhouse_api::folders::media_folder;
use playhouse_model::InstallationId;
use playhouse_store::{Database, Format, Store};

use super::{Finding, Findings};
use crate::data_folder::{CACHE, explain, installation_in};
use crate::settings::Settings;

const GIB: f64 = (1 << 30) as f64;

pub(super) async fn check(settings: &Settings) -> Findings {
    let mut folders: BTreeSet<_> = (settings.libraries.iter())
        .map(|library| library.path.canonicalize().unwrap_or_else(|_| library.path.clone()))
        .collect();
    let database = database(settings, &mut folders).await;
    let mut findings = vec![("Data folder", data_folder(settings)), ("Database", database.into())];
    findings.extend(folders.iter().map(|folder| ("Library", library(folder, settings))));
    if folders.is_empty() {
        let advice = "There is none; add one with --library KIND=PATH, or in the web UI.";
        findings.push(("Library", Finding::Advice(advice.into())));
    }
    findings
}

fn data_folder(settings: &Settings) -> Finding {
    let shown = settings.data_folder.display();
    let room = room_in(&settings.data_folder).and(room_in(&settings.data_folder.join(CACHE)));
    match room {
        Err(error) => Finding::Fault(format!("{error:#}")),
        Ok(bytes) if bytes < settings.cache_bytes => Finding::Advice(format!(
            "{shown} has {:.1} GiB free, less than segments may take; make room, or lower --cache-mib.",
            bytes as f64 / GIB
        )),
        Ok(bytes) => Finding::Fine(format!("{shown} has {:.1} GiB free.", bytes as f64 / GIB)),
    }
}

/// The free bytes in a folder that can be written to, or made.
fn room_in(folder: &Path) -> Result<u64> {
    let folder = std::path::absolute(folder)?;
    let nearest = folder.ancestors().find(|it| it.exists()).unwrap_or(&folder);
    tempfile::tempfile_in(nearest).and_then(|mut file| file.write_all(b"room")).map_err(|error| {
        anyhow!(
            "{} cannot be written to ({}); give it to Playhouse's user, make room, or choose another with --data.",
            nearest.display(),
            error.kind()
        )
    })?;
    let disk = rustix::fs::statvfs(nearest)?;
    Ok(disk.f_bavail * disk.f_frsize)
}

/// Adds the folders that the database has for this node.
async fn database(settings: &Settings, folders: &mut BTreeSet<PathBuf>) -> Result<String> {
    let database = &settings.database;
    if matches!(database, Database::Sqlite(file) if !file.exists()) {
        return Ok(format!("{database} will be made at the first start."));
    }
    let Format { applied, known } =
        database.verify().await.map_err(|error| explain(database, error))?;
    if applied < known {
        return Ok(format!("{database} will be brought up to date at the next start."));
    }
    let installation = installation_in(&settings.data_folder)?;
    let mut conn = Store::open(database.clone()).await?.read().await?;
    let node = conn.node_of(installation.unwrap_or_else(InstallationId::generate)).await?;
    let own = conn.directories().await?.into_iter().filter(|it| Some(it.node) == node);
    folders.extend(own.filter(|it| it.library.is_some()).map(|it| it.path));
    Ok(format!("{database} is up to date."))
}

fn library(folder: &Path, settings: &Settings) -> Finding {
    let shown = folder.display();
    match media_folder(folder, &settings.data_folder) {
        Err(refusal) => Finding::Fault(refusal.to_string()),
        Ok(folder) if folder.read_dir().is_ok_and(|mut held| held.next().is_none()) => {
            Finding::Advice(format!("{shown} is empty; if a disk belongs there, mount it."))
        }
        Ok(_) => Finding::Fine(format!("{shown} can be read.")),
    }
}
