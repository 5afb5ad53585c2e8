//! Finds the items that artwork, subtitles and other files beside the media belong to.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::{Directory, FileId, FileState, ItemId, Node, RelativePath};
use playhouse_naming::{Anchor, wanted_anchors};
use playhouse_sidecars::SidecarError;
use playhouse_store::{AnchorHash, AnchorRow, File, Lock, Tx, anchor_hash};

use crate::Disk;
use crate::filing::Problem;
use crate::routing::{read_again, reading_of};

const NO_OWNER: &str = "No film, episode, album or book here matches this file; \
    name it after the file that it belongs to.";

#[derive(Clone, Default)]
pub(crate) struct Owners {
    /// Where the sidecar has met them.
    pub anchor: Option<AnchorHash>,
    pub items: Vec<ItemId>,
}

/// Parses sidecars on the worker threads.
pub(crate) async fn read<T: Send + 'static>(
    disk: &Disk,
    directory: &Directory,
    files: impl Iterator<Item = (FileId, RelativePath)>,
    reader: impl Fn(&Path) -> Result<T, SidecarError> + Send + Sync + 'static,
) -> Result<Contents<T>> {
    let files = files.map(|(id, path)| (id, path.below(&directory.path))).collect();
    Ok(disk
        .readers
        .map(files, move |(id, path)| (id, reader(&path).map_err(Problem::from)))
        .await?
        .into_iter()
        .collect())
}

pub(crate) type Contents<T> = HashMap<FileId, Result<T, Problem>>;

/// The owners of each sidecar, which is marked as ready, or as skipped if it has none. It is read
/// again when media that it could belong to turns up. The caller saves the files.
pub(crate) async fn find_owners(
    tx: &mut Tx,
    directory: &Directory,
    sidecars: &mut [File],
) -> Result<Vec<Owners>> {
    let Some(kind) = directory.library_kind() else {
        return Ok(vec![Owners::default(); sidecars.len()]);
    };
    let hash = |anchor: &Anchor| anchor_hash(directory.id, &anchor.0);
    let wanted_by =
        |file: &File| wanted_anchors(kind, &file.path.text(), &reading_of(directory, &file.path));
    let wanted: Vec<_> = sidecars.iter().map(wanted_by).collect();
    let rows = sidecars.iter().zip(&wanted).flat_map(|(file, anchors)| {
        anchors.iter().map(|anchor| AnchorRow {
            file_id: file.id,
            anchor: hash(anchor),
            item_id: None,
        })
    });
    let rows: Vec<_> = rows.collect();
    let hashes: Vec<_> = rows.iter().map(|row| row.anchor).unique().collect();
    let offers = tx.offers(&hashes).await?.into_iter().into_group_map();
    tx.set_anchors(&sidecars.iter().map(|file| file.id).collect_vec(), rows).await?;

    let owners = sidecars.iter_mut().zip(&wanted).map(|(file, anchors)| {
        let owners = anchors.iter().find_map(|anchor| {
            // A folder that holds several films stands for none of them.
            let items = offers
                .get(&hash(anchor))
                .filter(|items| items.len() == 1 || !anchor.is_folder())?;
            Some(Owners { anchor: Some(hash(anchor)), items: items.clone() })
        });
        match owners {
            Some(_) => file.set_ready(),
            None => file.set_problem(FileState::Skipped, NO_OWNER),
        }
        owners.unwrap_or_default()
    });
    Ok(owners.collect())
}

/// Replaces the anchors that media `files` offer, and has the sidecars that this concerns read again.
pub(crate) async fn offer_anchors(
    tx: &mut Tx,
    directory: &Directory,
    files: &[FileId],
    rows: Vec<AnchorRow>,
) -> Result<()> {
    let hashes: Vec<_> = rows.iter().map(|row| row.anchor).unique().collect();
    let waiting: HashMap<AnchorHash, Vec<FileId>> =
        tx.sidecars_wanting(&hashes).await?.into_iter().into_group_map();
    let awaited = waiting.keys().copied().collect_vec();
    let old_offers: HashSet<_> = tx.offers(&awaited).await?.into_iter().collect();
    let is_new = |row: &&AnchorRow| {
        row.item_id.is_some_and(|item| !old_offers.contains(&(row.anchor, item)))
    };
    let concerned = rows.iter().filter(is_new).filter_map(|row| waiting.get(&row.anchor)).flatten();
    let concerned: HashSet<_> = concerned.collect();
    let mut sidecars =
        tx.files(&waiting.values().flatten().copied().unique().collect_vec()).await?;
    // An old offer was of no use to a sidecar that was read while its media was away.
    sidecars.retain(|file| concerned.contains(&file.id) || file.state == FileState::Skipped);
    read_again(tx, directory, sidecars).await?;
    Ok(tx.set_anchors(files, rows).await?)
}

/// Has the sidecars that `node` holds for these items read again.
pub(crate) async fn read_again_on(tx: &mut Tx, node: &Node, items: Vec<ItemId>) -> Result<()> {
    tx.lock(Lock::Catalogue).await?;
    let directories = tx.directories().await?;
    for item in items.into_iter().unique() {
        let sidecars = tx.sidecars_of(item).await?;
        for directory in directories.iter().filter(|directory| directory.node == node.id) {
            read_again(tx, directory, sidecars.clone()).await?;
        }
    }
    Ok(())
}
