use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::events::{
    FileScanRequested, NewDirectoriesScanRequested, UpdateImagesRequested,
};
use playhouse_model::{Directory, FileState, RelativePath};
use playhouse_runtime::Handler;
use playhouse_store::{Lock, Retry, Tx};

use crate::walk::{Changes, compare, walk, without_growing};
use crate::{Disk, Mode};

/// Beyond this many places, one walk of the whole directory is the cheaper way.
const MOST_PLACES: usize = 500;

/// Finds the files of a directory that are new, changed or gone.
#[derive(Clone)]
pub(crate) struct ScanDirectory(pub Disk);

#[derive(Default)]
pub(crate) struct Findings {
    changes: Changes,
    has_unhashed_images: bool,
    is_whole: bool,
}

impl Handler for ScanDirectory {
    type Event = NewDirectoriesScanRequested;
    type Scope = Directory;
    type Findings = Findings;

    /// One walk answers all the requests that were waiting.
    async fn prepare(&self, directory: &Directory, events: Vec<Self::Event>) -> Result<Findings> {
        let Some(kind) = directory.library_kind() else { return Ok(Findings::default()) };
        let (setup, root) = (self.0.setup.clone(), directory.path.clone());
        let places = self.0.readers.run(move || places_to_walk(&root, events)).await?;

        let is_whole = places.is_none();
        if is_whole {
            setup.extractions.sweep().await?;
        }

        let mut conn = setup.store.read().await?;
        let mut known = if is_whole { conn.known_files(directory.id).await? } else { Vec::new() };
        for place in places.iter().flatten() {
            known.extend(conn.known_files_within(directory.id, place).await?);
        }
        let has_unhashed_images =
            !conn.images_without_hash(directory.id, None, setup.mode.stills(), 1).await?.is_empty();
        // A library inside another one may be for other eyes.
        let neighbours =
            conn.directories().await?.into_iter().filter(|other| other.node == directory.node);
        let foreign =
            neighbours.map(|other| other.path).chain([setup.data_folder.clone()]).collect_vec();
        drop(conn);

        let directory = directory.clone();
        let changes = self.0.readers.run(move || {
            let (root, began) = (&directory.path, SystemTime::now());
            let starts = places.map_or(vec![root.clone()], |places| {
                places.iter().map(|place| place.below(root)).collect()
            });
            let listing = walk(root, &starts, &foreign);
            let mut changes = compare(kind, &known, listing.entries);
            if let Mode::Serving(watch) = &setup.mode {
                watch.add(&directory, &listing.folders, starts.contains(root), began);
                changes.to_read.retain(|(path, _)| !watch.is_being_written(&path.below(root)));
            }
            Changes { to_read: without_growing(root, changes.to_read), ..changes }
        });
        Ok(Findings { changes: changes.await?, has_unhashed_images, is_whole })
    }

    async fn write(&self, directory: &Directory, findings: Findings, tx: &mut Tx) -> Result<()> {
        let Findings { changes, has_unhashed_images, is_whole } = findings;
        tx.lock(Lock::Catalogue).await?;
        tx.remove_files(&changes.forgotten).await?;
        tx.set_missing(&changes.vanished, true).await?;
        tx.set_missing(&changes.returned, false).await?;
        if !changes.returned.is_empty() {
            route_skipped_files_again(tx, directory).await?;
        }

        let (paths, reasons): (Vec<_>, Vec<_>) = changes.unreadable.into_iter().unzip();
        let mut unreadable = tx.find_or_make_files(directory.id, paths).await?;
        for (file, reason) in unreadable.iter_mut().zip(reasons) {
            file.set_problem(FileState::Unreadable, reason);
        }
        tx.save_files(unreadable).await?;

        if is_whole {
            tx.retry_extractions(Retry::In(directory.id)).await?;
        }
        if (is_whole || !changes.returned.is_empty()) && self.0.setup.mode.is_serving() {
            tx.request_previews(directory, false).await?;
        }
        for (path, stamp) in changes.to_read {
            tx.emit(directory, &FileScanRequested { path, stamp });
        }
        if has_unhashed_images || !changes.returned.is_empty() || !changes.vanished.is_empty() {
            tx.emit(directory, &UpdateImagesRequested { after: None });
        }
        Ok(())
    }
}

/// A sidecar finds no owner while either of the two is away.
async fn route_skipped_files_again(tx: &mut Tx, directory: &Directory) -> Result<()> {
    let mut skipped = tx.skipped_files(directory.id).await?;
    for file in &mut skipped {
        file.state = FileState::Pending;
        tx.emit(directory, &FileScanRequested { path: file.path.clone(), stamp: file.stamp() });
    }
    Ok(tx.save_files(skipped).await?)
}

/// The outermost of the places that the requests name, or `None` for the whole directory.
fn places_to_walk(
    root: &Path,
    requests: Vec<NewDirectoriesScanRequested>,
) -> Option<Vec<RelativePath>> {
    if requests.iter().any(|request| request.within.is_empty()) {
        return None;
    }
    let places = requests.into_iter().flat_map(|request| request.within).unique().collect_vec();
    // Only a whole walk knows which links it follows.
    let is_plain = |place: &RelativePath| {
        let path = place.below(root);
        path != root && path.canonicalize().map_or(!path.is_symlink(), |real| real == path)
    };
    let is_outermost = |place: &&RelativePath| {
        places.iter().all(|other| other == *place || !place.is_within(other))
    };
    (places.len() <= MOST_PLACES && places.iter().all(is_plain))
        .then(|| places.iter().filter(is_outermost).cloned().collect())
}
