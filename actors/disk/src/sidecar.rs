//! Finds the items that artwork, subtitles and other files beside the media belong to.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::{Directory, FileId, FileState, ItemId};
use playhouse_naming::{Anchor, wanted_anchors};
use playhouse_store::{AnchorHash, AnchorRow, File, Tx, anchor_hash};

use crate::routing::{reading_of, send_to_reader};

const NO_OWNER: &str = "No film, episode, album or book here matches this file; \
    name it after the file that it belongs to.";

/// The owners of each sidecar, which is marked as ready, or as skipped if it has none. It is read
/// again when media that it could belong to turns up. The caller saves the files.
pub(crate) async fn find_owners(
    tx: &mut Tx,
    directory: &Directory,
    sidecars: &mut [File],
) -> Result<Vec<Vec<ItemId>>> {
    let Some(kind) = directory.library_kind() else { return Ok(vec![Vec::new(); sidecars.len()]) };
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
            offers.get(&hash(anchor)).filter(|items| items.len() == 1 || !anchor.is_folder())
        });
        match owners {
            Some(_) => file.set_ready(),
            None => file.set_problem(FileState::Skipped, NO_OWNER),
        }
        owners.cloned().unwrap_or_default()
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
    let mut sidecars = tx.files(&concerned.copied().unique().collect_vec()).await?;
    for sidecar in &mut sidecars {
        send_to_reader(tx, directory, sidecar);
    }
    tx.save_files(sidecars).await?;
    Ok(tx.set_anchors(files, rows).await?)
}
