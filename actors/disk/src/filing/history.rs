//! Which items a file stood for before: under its own path, or under one that has vanished.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::{FileId, Fingerprint, ItemId, ItemKind};
use playhouse_naming::match_key;
use playhouse_store::{File, Item, Link, Tx};

use super::Placement;

/// The items of the files in a batch and of their vanished twins.
pub(super) struct History {
    pub items: HashMap<ItemId, Item>,
    works: HashMap<FileId, Vec<Link>>,
    vanished: HashMap<Fingerprint, Vec<File>>,
}

impl History {
    /// Also unlinks `files`, so that an item is left available only by other files.
    pub async fn take(tx: &mut Tx, files: &[&File]) -> Result<Self> {
        let contents = files.iter().filter_map(|file| file.fingerprint).unique().collect_vec();
        let mut vanished = tx.vanished_files_with(&contents).await?;
        let own: HashSet<_> = files.iter().map(|file| file.id).collect();
        vanished.retain(|twin| !own.contains(&twin.id));
        let ids = own.iter().copied().chain(vanished.iter().map(|twin| twin.id)).collect_vec();
        let links = tx.links_of_files(&ids).await?;

        let (linked_files, unlinked): (Vec<_>, Vec<_>) = links
            .iter()
            .filter(|link| own.contains(&link.file_id))
            .map(|link| (link.file_id, link.item_id))
            .unzip();
        tx.remove_links(&linked_files).await?;
        tx.refresh_availability(unlinked).await?;

        let mut items = tx.items(&links.iter().map(|link| link.item_id).collect_vec()).await?;
        let ancestors =
            items.iter().flat_map(|item| [item.parent_id, item.grandparent_id]).flatten();
        items.extend(tx.items(&ancestors.unique().collect_vec()).await?);
        Ok(Self {
            items: items.into_iter().map(|item| (item.id, item)).collect(),
            works: links.into_iter().map(|link| (link.file_id, link)).into_group_map(),
            vanished: vanished
                .into_iter()
                .filter_map(|twin| Some((twin.fingerprint?, twin)))
                .into_group_map(),
        })
    }

    pub fn had_works(&self, file: FileId) -> bool {
        self.works.contains_key(&file)
    }

    /// Pairs new files with the vanished ones that they were moved from. Among identical copies,
    /// a file that keeps its title or its name goes first; after that there must be no choice.
    pub fn moves(&self, files: &[(&File, &[Placement])]) -> HashMap<FileId, FileId> {
        let mut moves = HashMap::new();
        let mut taken = HashSet::new();
        for must_resemble in [true, false] {
            for (file, placements) in files {
                let twins = file.fingerprint.and_then(|content| self.vanished.get(&content));
                let (Some(twins), Some(first)) = (twins, placements.first()) else { continue };
                if self.had_works(file.id) || moves.contains_key(&file.id) {
                    continue;
                }
                let mut free = twins.iter().filter(|twin| !taken.contains(&twin.id));
                let source = if must_resemble {
                    free.find(|twin| self.keeps_titles(twin.id, first))
                } else {
                    let free = free.collect_vec();
                    let namesakes =
                        free.iter().filter(|twin| twin.path.file_name() == file.path.file_name());
                    namesakes.exactly_one().ok().or(free.iter().exactly_one().ok()).copied()
                };
                if let Some(source) = source {
                    taken.insert(source.id);
                    moves.insert(file.id, source.id);
                }
            }
        }
        moves
    }

    fn keeps_titles(&self, file: FileId, placement: &Placement) -> bool {
        let former = self.former_lineage(file, placement);
        former.iter().zip(&placement.lineage).all(|(item, draft)| {
            item.is_some_and(|item| match_key(&self.items[&item].name) == match_key(&draft.name))
        })
    }

    /// For each draft of `placement`, the item that `file` had in its place. Another episode
    /// number or provider id makes it another work, which has none.
    pub fn former_lineage(&self, file: FileId, placement: &Placement) -> Vec<Option<ItemId>> {
        let drafts = &placement.lineage;
        let works = self.works.get(&file).map_or(&[][..], Vec::as_slice);
        let lineage_of = |link: &Link| {
            let work = &self.items[&link.item_id];
            let own = drafts.last().filter(|own| own.kind == work.kind)?;
            let is_the_same = match work.kind {
                ItemKind::Episode => {
                    (work.group_number, work.number) == (own.group_number, own.number)
                }
                _ => works.len() == 1 || link.start_ms == placement.start_ms,
            };
            if !is_the_same {
                return None;
            }
            let former = [Some(work.id), work.parent_id, work.grandparent_id].into_iter().flatten();
            let former = former.map(|id| &self.items[&id]).collect_vec();
            let in_place = drafts.iter().map(|draft| {
                match former.iter().find(|item| item.kind == draft.kind) {
                    Some(item) if item.provider_ids.contradict(&draft.provider_ids) => None,
                    item => Some(item.map(|item| item.id)),
                }
            });
            in_place.collect()
        };
        works.iter().find_map(lineage_of).unwrap_or_else(|| vec![None; drafts.len()])
    }
}
