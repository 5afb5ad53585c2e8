//! What follows from changes to the catalogue. It is done once, as their transaction commits.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use playhouse_model::events::*;

use crate::Item;
use crate::prelude::*;

const ITEMS_PER_EVENT: usize = 1000;

#[derive(Default)]
pub(crate) struct Changes {
    /// The items that have come, gone or moved, and what they are in.
    rearranged: BTreeSet<ItemId>,
    /// Those that may be found by other words than before, or by other users.
    reworded: BTreeSet<ItemId>,
    /// Those that providers may have something to say about.
    found: BTreeMap<ItemId, ItemKind>,
}

impl Tx {
    /// An item has been saved, shown, hidden or deleted.
    pub(crate) fn note_change(&mut self, item: &Item) {
        self.changes.reworded.insert(item.id);
        if item.kind.is_resumed() {
            self.changes.rearranged.extend(item.lineage());
        }
        if item.available {
            self.look_up(item.id, item.kind);
        }
    }

    pub(crate) fn note_new_words(&mut self, items: impl IntoIterator<Item = ItemId>) {
        self.changes.reworded.extend(items);
    }

    /// Has providers asked about an item, unless they have been asked the same before.
    pub fn look_up(&mut self, item: ItemId, kind: ItemKind) {
        self.changes.found.insert(item, kind);
    }

    pub(crate) async fn follow_changes(&mut self) -> Result<()> {
        let Changes { rearranged, reworded, found } = std::mem::take(&mut self.changes);
        self.refresh_continue_watching(&rearranged.into_iter().collect_vec()).await?;
        self.emit_for_all(reworded, |item_ids| SearchIndexRequested { item_ids });
        self.emit_for_kind(&found, ItemKind::Track, |item_ids| TrackFound { item_ids });
        self.emit_for_kind(&found, ItemKind::Chapter, |item_ids| ChapterFound { item_ids });
        self.emit_for_kind(&found, ItemKind::Podcast, |item_ids| PodcastFound { item_ids });
        self.emit_for_kind(&found, ItemKind::PodcastEpisode, |item_ids| PodcastEpisodeFound {
            item_ids,
        });
        for (item_id, kind) in found {
            match kind {
                ItemKind::Movie => self.emit(&Global, &MovieFound { item_id }),
                ItemKind::Show => self.emit(&Global, &ShowFound { item_id }),
                ItemKind::Episode => self.emit(&Global, &EpisodeFound { item_id }),
                ItemKind::Person => self.emit(&Global, &PersonFound { item_id, portrait: None }),
                ItemKind::Album => self.emit(&Global, &AlbumFound { item_id }),
                ItemKind::Book => self.emit(&Global, &BookFound { item_id }),
                ItemKind::Series => self.emit(&Global, &ComicSeriesFound { item_id }),
                _ => {}
            }
        }
        Ok(())
    }

    fn emit_for_kind<E: SentTo<Global>>(
        &mut self,
        found: &BTreeMap<ItemId, ItemKind>,
        kind: ItemKind,
        event: fn(Vec<ItemId>) -> E,
    ) {
        self.emit_for_all(found.iter().filter(|(_, it)| **it == kind).map(|(id, _)| *id), event);
    }

    fn emit_for_all<E: SentTo<Global>>(
        &mut self,
        items: impl IntoIterator<Item = ItemId>,
        event: fn(Vec<ItemId>) -> E,
    ) {
        for chunk in &items.into_iter().chunks(ITEMS_PER_EVENT) {
            self.emit(&Global, &event(chunk.collect()));
        }
    }
}
