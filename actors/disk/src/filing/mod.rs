//! Files media in the catalogue: the same steps for every kind of library.
//!
//! A reader turns a file into [`Placement`]s. Filing matches those with known items, or makes new
//! ones, so that a renamed, moved or replaced file keeps the item that users' data hangs on.

mod draft;
mod history;
mod matching;
mod people;
mod reading;
mod segments;

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::events::{ImageFound, ImageInside};
use playhouse_model::{Directory, FileId, ItemId, ItemKind, LibraryId};
use playhouse_naming::Anchor;
use playhouse_store::{AnchorRow, File, Image, Link, Lock, Statement, Tx, anchor_hash};

pub(crate) use self::draft::*;
use self::history::History;
use self::matching::{Candidate, Matcher};
pub(crate) use self::reading::{Batch, Found, read};
use crate::sidecar;
pub(crate) use playhouse_store::{People, VARIOUS_ARTISTS};

/// A file that has been read well.
struct Arrival {
    file: File,
    placements: Vec<Placement>,
    anchors: Vec<(Anchor, ItemKind)>,
}

/// A placement on its way to its items.
struct Slot<'a> {
    arrival: &'a Arrival,
    placement: &'a Placement,
    former: Vec<Option<ItemId>>,
    has_moved: bool,
    /// One for each draft of the lineage that has been decided.
    items: Vec<ItemId>,
}

impl Slot<'_> {
    fn item_of(&self, kind: ItemKind) -> Option<ItemId> {
        let level = self.placement.lineage.iter().position(|draft| draft.kind == kind)?;
        Some(self.items[level])
    }
}

pub(crate) async fn write(tx: &mut Tx, directory: &Directory, batch: Batch) -> Result<()> {
    let Some((library, _)) = directory.library else { return Ok(()) };
    tx.lock(Lock::Catalogue).await?;
    tx.set_missing(&batch.departed, true).await?;
    let arrivals = record_outcomes(tx, batch).await?;
    let files = arrivals.iter().map(|arrival| &arrival.file).collect_vec();
    let history = History::take(tx, &files).await?;
    let moves =
        history.moves(&arrivals.iter().map(|new| (&new.file, &new.placements[..])).collect_vec());
    let reread = files.iter().map(|file| file.id).filter(|id| history.had_works(*id)).collect_vec();

    let mut slots = slots_of(&arrivals, &history, &moves);
    let parents = match_items(tx, library, history, &mut slots).await?;
    tx.remove_files(&moves.into_values().collect_vec()).await?;
    tx.add_links(slots.iter().filter_map(link_of).collect()).await?;
    tx.refresh_availability(slots.iter().filter_map(|slot| slot.items.last().copied()).collect())
        .await?;

    tx.refresh_availability(parents).await?;

    let people = people::credit(tx, library, &reread, &slots).await?;
    tx.set_statements(&reread, slots.iter().flat_map(statements_of).collect()).await?;
    let anchors =
        slots.iter().flat_map(|slot| anchors_of(slot, &people, directory)).unique().collect();
    sidecar::offer_anchors(tx, directory, &reread, anchors).await?;
    announce_pictures(tx, directory, &reread, &slots).await?;
    segments::note(tx, directory, &reread, &slots).await?;
    Ok(tx.save_files(arrivals.into_iter().map(|arrival| arrival.file).collect()).await?)
}

/// The files that were read well, with what they hold. The others get their problem, and keep
/// what they said before.
pub(crate) async fn keep_readable<T>(
    tx: &mut Tx,
    mut contents: HashMap<FileId, Result<T, Problem>>,
) -> Result<Vec<(File, T)>> {
    let (mut readable, mut failed) = (Vec::new(), Vec::new());
    for mut file in tx.files(&contents.keys().copied().collect_vec()).await? {
        match contents.remove(&file.id) {
            Some(Ok(content)) => readable.push((file, content)),
            Some(Err(problem)) => {
                file.set_problem(problem.state, problem.sentence);
                failed.push(file);
            }
            None => {}
        }
    }
    tx.save_files(failed).await?;
    Ok(readable)
}

/// In the order of their paths.
async fn record_outcomes(tx: &mut Tx, batch: Batch) -> Result<Vec<Arrival>> {
    let readable = keep_readable(tx, batch.outcomes).await?.into_iter();
    let arrivals =
        readable.sorted_by(|(a, _), (b, _)| a.path.cmp(&b.path)).map(|(mut file, read)| {
            file.set_ready();
            file.set_stamp(read.stamp);
            (file.fingerprint, file.info) = (Some(read.fingerprint), read.contents.info);
            file.publication = read.contents.publication;
            Arrival { file, placements: read.contents.placements, anchors: read.anchors }
        });
    Ok(arrivals.collect())
}

fn slots_of<'a>(
    arrivals: &'a [Arrival],
    history: &History,
    moves: &HashMap<FileId, FileId>,
) -> Vec<Slot<'a>> {
    let slots = arrivals.iter().flat_map(|arrival| {
        let source = moves.get(&arrival.file.id).copied();
        arrival.placements.iter().map(move |placement| Slot {
            arrival,
            placement,
            former: history.former_lineage(source.unwrap_or(arrival.file.id), placement),
            has_moved: source.is_some(),
            items: Vec::new(),
        })
    });
    slots.collect()
}

/// Goes down the lineages a level at a time, since an item's keys hold the id of its parent.
/// Returns the parents of changed items, since a work that is already available may have got one.
async fn match_items(
    tx: &mut Tx,
    library: LibraryId,
    history: History,
    slots: &mut [Slot<'_>],
) -> Result<Vec<ItemId>> {
    let mut matcher = Matcher::new(library, history.items);
    let mut parents = Vec::new();
    let depth = slots.iter().map(|slot| slot.placement.lineage.len()).max().unwrap_or(0);
    for level in 0..depth {
        let open =
            slots.iter_mut().filter(|slot| level < slot.placement.lineage.len()).collect_vec();
        let candidates = open.iter().map(|slot| Candidate {
            draft: &slot.placement.lineage[level],
            parent: slot.items.last().copied(),
            grandparent: slot.items.iter().nth_back(1).copied(),
            former: slot.former[level],
            has_moved: slot.has_moved && level + 1 == slot.placement.lineage.len(),
        });
        let candidates = candidates.collect_vec();
        let keys = candidates.iter().map(|candidate| matcher.keys_of(candidate)).collect_vec();
        let wanted =
            keys.iter().flat_map(|keys| &keys.sought).map(String::as_str).unique().collect_vec();
        for (key, item) in tx.items_by_key(&wanted).await? {
            matcher.learn(key, item);
        }
        let (decided, changes) = matcher.decide(&candidates, &keys);
        let changed = changes.items.iter().map(|id| matcher.item(*id));
        parents.extend(changed.filter(|item| item.available).filter_map(|item| item.parent_id));
        tx.save_items(
            changes.items.into_iter().unique().map(|id| matcher.item(id).clone()).collect(),
        )
        .await?;
        tx.remove_item_keys(&changes.renamed).await?;
        tx.add_item_keys(changes.keys).await?;
        open.into_iter().zip(decided).for_each(|(slot, item)| slot.items.push(item));
    }
    for (former, successor) in matcher.replaced().unique().collect_vec() {
        tx.hand_over_user_data(former, successor).await?;
    }
    Ok(parents)
}

fn link_of(slot: &Slot) -> Option<Link> {
    let Placement { part, edition, start_ms, duration_ms, .. } = slot.placement;
    Some(Link {
        item_id: *slot.items.last()?,
        file_id: slot.arrival.file.id,
        part: *part,
        edition: edition.clone(),
        start_ms: *start_ms,
        duration_ms: *duration_ms,
    })
}

fn statements_of(slot: &Slot) -> impl Iterator<Item = Statement> {
    slot.placement.descriptions.iter().filter_map(|(kind, source, content)| {
        Some(Statement {
            item_id: slot.item_of(*kind)?,
            file_id: Some(slot.arrival.file.id),
            language: None,
            source: *source,
            content: content.clone(),
        })
    })
}

fn anchors_of(
    slot: &Slot,
    people: &People,
    directory: &Directory,
) -> impl Iterator<Item = AnchorRow> {
    slot.arrival.anchors.iter().filter_map(|(anchor, kind)| {
        let item = match kind {
            ItemKind::Person => people.id_of(&slot.placement.credits.first()?.name),
            _ => slot.item_of(*kind)?,
        };
        let anchor = anchor_hash(directory.id, &anchor.0);
        Some(AnchorRow { file_id: slot.arrival.file.id, anchor, item_id: Some(item) })
    })
}

/// Also removes the images that `reread` files no longer hold.
async fn announce_pictures(
    tx: &mut Tx,
    directory: &Directory,
    reread: &[FileId],
    slots: &[Slot<'_>],
) -> Result<()> {
    let mut current = Vec::new();
    for slot in slots {
        let file = &slot.arrival.file;
        for &Picture { of, role, origin } in &slot.placement.pictures {
            let Some(item_id) = slot.item_of(of) else { continue };
            current.push(Image::of(item_id, role, file.id, file.stamp(), origin).id);
            let inside = Some(ImageInside { item_id, role, origin });
            tx.emit(directory, &ImageFound { file_id: file.id, path: file.path.clone(), inside });
        }
    }
    tx.retry_images(reread).await?;
    Ok(tx.keep_only_images(reread, &current).await?)
}
