//! Decides which item each draft is. Pure.

use std::collections::{HashMap, HashSet};

use playhouse_model::{ItemId, LibraryId, Timestamp};
use playhouse_naming::spelling_rank;
use playhouse_store::{Item, ItemKey};

use super::Draft;

/// A draft whose parents have been decided.
pub(super) struct Candidate<'a> {
    pub draft: &'a Draft,
    pub parent: Option<ItemId>,
    pub grandparent: Option<ItemId>,
    /// The item that its file had in this place before.
    pub former: Option<ItemId>,
    /// It is the work itself, in a file that has moved.
    pub has_moved: bool,
}

pub(super) struct Keys {
    /// Best first: provider ids outrank names.
    pub sought: Vec<String>,
    /// What the item is found by from now on.
    pub held: Vec<String>,
}

/// The part of the catalogue that a batch touches, and what the batch changes in it.
pub(super) struct Matcher {
    library: LibraryId,
    items: HashMap<ItemId, Item>,
    by_key: HashMap<String, Vec<ItemId>>,
    /// The items that a file of this batch has been matched with.
    claimed: HashSet<ItemId>,
    replaced: Vec<(ItemId, ItemId)>,
}

/// What is to be written for one level of lineages.
#[derive(Default)]
pub(super) struct Changes {
    pub items: Vec<ItemId>,
    /// Items whose old keys no longer hold.
    pub renamed: Vec<ItemId>,
    pub keys: Vec<ItemKey>,
}

impl Matcher {
    pub fn new(library: LibraryId, items: HashMap<ItemId, Item>) -> Self {
        Self {
            library,
            items,
            by_key: HashMap::new(),
            claimed: HashSet::new(),
            replaced: Vec::new(),
        }
    }

    pub fn keys_of(&self, Candidate { draft, parent, .. }: &Candidate) -> Keys {
        let within = parent
            .filter(|_| !draft.stands_alone)
            .map_or(self.library.0, |parent| parent.0)
            .simple();
        let by_provider = draft
            .provider_ids
            .known()
            .map(|(provider, id)| format!("{within}/{}:{provider}:{id}", draft.kind));
        let by_identity = |identity: &String| format!("{within}/{}/{identity}", draft.kind);
        let own: Vec<_> = by_provider.chain([by_identity(&draft.identity)]).collect();
        let with =
            |others: &[String]| own.iter().cloned().chain(others.iter().map(by_identity)).collect();
        Keys { sought: with(&draft.seeks), held: with(&draft.answers_to) }
    }

    pub fn learn(&mut self, key: String, item: Item) {
        self.by_key.entry(key).or_default().push(item.id);
        self.items.entry(item.id).or_insert(item);
    }

    pub fn item(&self, id: ItemId) -> &Item {
        &self.items[&id]
    }

    /// The item of each candidate. `keys` holds [`Self::keys_of`] each.
    pub fn decide(&mut self, candidates: &[Candidate], keys: &[Keys]) -> (Vec<ItemId>, Changes) {
        let mut changes = Changes::default();
        let mut decided = vec![None; candidates.len()];
        // Items that keep their names are claimed first, so that none of them is renamed.
        for may_rename in [false, true] {
            for ((candidate, keys), decided) in candidates.iter().zip(keys).zip(&mut decided) {
                if decided.is_none() {
                    *decided = match self.find(candidate.draft, &keys.sought) {
                        Some(known) => Some(self.join(known, candidate, &mut changes)),
                        None if may_rename => Some(self.keep_or_create(candidate, &mut changes)),
                        None => None,
                    };
                    if let Some(item) = *decided {
                        self.claim(item, candidate, &keys.held, &mut changes);
                    }
                }
            }
        }
        (decided.into_iter().flatten().collect(), changes)
    }

    /// Each item that has lost its last file to another item, with that other one.
    pub fn replaced(&self) -> impl Iterator<Item = (ItemId, ItemId)> {
        self.replaced.iter().copied().filter(|(former, _)| self.is_vacant(*former))
    }

    fn find(&self, draft: &Draft, keys: &[String]) -> Option<ItemId> {
        let mut known = keys.iter().filter_map(|key| self.by_key.get(key)).flatten().copied();
        known.find(|id| !draft.contradicts(&self.items[id]))
    }

    /// No present file stands for it.
    fn is_vacant(&self, item: ItemId) -> bool {
        !self.items[&item].available && !self.claimed.contains(&item)
    }

    fn join(&mut self, id: ItemId, candidate: &Candidate, changes: &mut Changes) -> ItemId {
        let (known, draft) = (&self.items[&id], candidate.draft);
        let mut joined = if self.is_vacant(id) && !draft.name.is_empty() {
            Item { available: known.available, ..self.item_from(candidate, id, known.added_at) }
        } else {
            known.clone()
        };
        if spelling_rank(&draft.name) < spelling_rank(&joined.name) {
            (joined.name, joined.sort_name) = (draft.name.clone(), draft.sort_name.clone());
        }
        // What one file leaves out, another may give. Of two years, the first release counts.
        joined.provider_ids = known.provider_ids.clone().or(draft.provider_ids.clone());
        joined.year = [joined.year, draft.year]
            .into_iter()
            .filter(|year| *year != 0)
            .min()
            .unwrap_or(known.year);
        joined.series_index = joined.series_index.or(draft.series_index).or(known.series_index);
        joined.parent_id = joined.parent_id.or(candidate.parent).or(known.parent_id);
        if joined != *known {
            self.put(joined, changes);
        }
        id
    }

    fn keep_or_create(&mut self, candidate: &Candidate, changes: &mut Changes) -> ItemId {
        let names_a_provider = candidate.draft.provider_ids.known().next().is_some();
        match candidate.former.map(|former| &self.items[&former]) {
            Some(former) if self.is_vacant(former.id) => {
                let id = former.id;
                let renamed = self.item_from(candidate, id, former.added_at);
                self.by_key.values_mut().for_each(|items| items.retain(|item| *item != id));
                changes.renamed.push(id);
                self.put(renamed, changes)
            }
            // One version of a work has got another title, and the others keep the old one.
            Some(former)
                if candidate.has_moved
                    && !names_a_provider
                    && (former.library_id, former.parent_id)
                        == (Some(self.library), candidate.parent) =>
            {
                former.id
            }
            _ => self.put(self.item_from(candidate, ItemId::generate(), Timestamp::now()), changes),
        }
    }

    fn claim(
        &mut self,
        item: ItemId,
        candidate: &Candidate,
        keys: &[String],
        changes: &mut Changes,
    ) {
        self.claimed.insert(item);
        self.replaced
            .extend(candidate.former.filter(|former| *former != item).map(|former| (former, item)));
        for key in keys {
            if !self.by_key.get(key).is_some_and(|holders| holders.contains(&item)) {
                self.by_key.entry(key.clone()).or_default().push(item);
                changes.keys.push(ItemKey { item_id: item, key: key.clone() });
            }
        }
    }

    fn put(&mut self, item: Item, changes: &mut Changes) -> ItemId {
        let id = item.id;
        self.items.insert(id, item);
        changes.items.push(id);
        id
    }

    fn item_from(&self, candidate: &Candidate, id: ItemId, added_at: Timestamp) -> Item {
        let draft = candidate.draft.clone();
        Item {
            id,
            library_id: Some(self.library),
            kind: draft.kind,
            parent_id: candidate.parent,
            grandparent_id: candidate.grandparent,
            sort_name: draft.sort_name,
            series_index: draft.series_index,
            name: draft.name,
            year: draft.year,
            group_number: draft.group_number,
            number: draft.number,
            released: draft.released,
            provider_ids: draft.provider_ids,
            available: false,
            added_at,
        }
    }
}
