//! The slow half of filing: opening the files.

use std::collections::{BTreeMap, HashMap};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::{Directory, FileId, Fingerprint, ItemKind, RelativePath, Stamp};
use playhouse_naming::{Anchor, Reading, offered_anchors};

use super::{Contents, Problem};
use crate::Disk;
use crate::routing::reading_of;

pub(crate) struct Batch {
    pub outcomes: BTreeMap<FileId, Result<ReadFile, Problem>>,
    /// Files of other directories that have moved here, before a scan there has noticed.
    pub departed: Vec<FileId>,
}

pub(crate) struct ReadFile {
    pub stamp: Stamp,
    pub fingerprint: Fingerprint,
    pub contents: Contents,
    pub anchors: Vec<(Anchor, ItemKind)>,
}

/// Runs `reader` on each file, on the worker threads.
pub(crate) async fn read(
    disk: &Disk,
    directory: &Directory,
    files: impl Iterator<Item = (FileId, RelativePath)>,
    reader: impl Fn(&Path, &Reading) -> Result<Contents, Problem> + Send + Sync + 'static,
) -> Result<Batch> {
    let own_directory = directory.clone();
    let read_one = move |relative: &RelativePath| {
        let path = relative.below(&own_directory.path);
        let reading = reading_of(&own_directory, relative);
        // Taken first, so that a change during the reading shows at the next scan.
        let stamp = Stamp::of(&path)?;
        Ok(ReadFile {
            stamp,
            contents: reader(&path, &reading)?,
            fingerprint: playhouse_media::fingerprint(&path)?,
            anchors: offered_anchors(&relative.text(), &reading),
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
