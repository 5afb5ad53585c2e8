//! The slow half of filing: opening the files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use playhouse_model::{Directory, FileId, Fingerprint, ItemKind, LibraryKind, RelativePath, Stamp};
use playhouse_naming::{Anchor, Reading, offered_anchors};

use super::{Contents, Problem};
use crate::{Disk, DiskSetup};

pub(crate) struct Batch {
    pub outcomes: HashMap<FileId, Result<ReadFile, Problem>>,
    /// Files of other directories that have moved here, before a scan there has noticed.
    pub departed: Vec<FileId>,
}

pub(crate) struct ReadFile {
    pub stamp: Stamp,
    pub fingerprint: Fingerprint,
    pub contents: Contents,
    pub anchors: Vec<(Anchor, ItemKind)>,
}

/// A file to read, and what its path says.
pub(crate) struct Found {
    pub path: PathBuf,
    pub kind: LibraryKind,
    pub reading: Reading,
}

impl Found {
    pub fn stem(&self) -> Cow<'_, str> {
        self.path.file_stem().unwrap_or_default().to_string_lossy()
    }
}

/// Runs `reader` on each file, on the worker threads.
pub(crate) async fn read(
    disk: &Disk,
    directory: &Directory,
    files: impl Iterator<Item = (FileId, RelativePath)>,
    reader: impl Fn(&DiskSetup, &Found) -> Result<Contents, Problem> + Send + Sync + 'static,
) -> Result<Batch> {
    let kind = directory.library_kind().context("the directory belongs to no library")?;
    let (root, setup) = (directory.path.clone(), disk.setup.clone());
    let read_one = move |relative: &RelativePath| {
        let text = relative.text();
        let found = Found {
            path: relative.below(&root),
            kind,
            reading: playhouse_naming::read(kind, &text),
        };
        Ok(ReadFile {
            // Taken first, so that a change during the reading shows at the next scan.
            stamp: Stamp::of(&found.path)?,
            contents: reader(&setup, &found)?,
            fingerprint: playhouse_media::fingerprint(&found.path)?,
            anchors: offered_anchors(&text, &found.reading),
        })
    };
    let files = files.unique_by(|(id, _)| *id).collect();
    let outcomes = disk.readers.map(files, move |(id, path)| (id, read_one(&path))).await?;
    let fingerprints =
        outcomes.iter().filter_map(|(_, read)| Some(read.as_ref().ok()?.fingerprint));
    let departed = departed_twins(disk, directory, &fingerprints.unique().collect_vec()).await?;
    Ok(Batch { outcomes: outcomes.into_iter().collect(), departed })
}

async fn departed_twins(
    disk: &Disk,
    directory: &Directory,
    contents: &[Fingerprint],
) -> Result<Vec<FileId>> {
    let mut conn = disk.setup.store.read().await?;
    let twins = conn.twins_outside(directory.id, contents).await?;
    if twins.is_empty() {
        return Ok(Vec::new());
    }
    let local = conn.directories().await?.into_iter().filter(|other| other.node == directory.node);
    let roots: HashMap<_, _> = local.map(|other| (other.id, other.path)).collect();
    drop(conn);
    let is_gone =
        |path: &Path| path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    let departed = disk.readers.map(twins, move |(id, directory, path)| {
        is_gone(&path.below(roots.get(&directory)?)).then_some(id)
    });
    Ok(departed.await?.into_iter().flatten().collect())
}
