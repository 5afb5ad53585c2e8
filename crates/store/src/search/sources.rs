//! The words by which items are found, read for no viewer.

use std::collections::HashMap;

use itertools::Itertools;

use crate::prelude::*;

const SEARCHED_KINDS: [ItemKind; 8] = {
    use ItemKind::*;
    [Movie, Show, Episode, Person, Album, Track, Book, Podcast]
};

const MAKERS: [CreditRole; 4] = {
    use CreditRole::*;
    [AlbumArtist, Artist, FeaturedArtist, Author]
};

#[derive(Debug, Clone)]
pub struct Searchable {
    pub id: ItemId,
    pub kind: ItemKind,
    /// Several only for a person.
    pub libraries: Vec<LibraryId>,
    /// Its name, and its titles in every language.
    pub titles: Vec<String>,
    /// The names of its artists, authors or show.
    pub context: Vec<String>,
}

type Row = (ItemId, ItemKind, Option<LibraryId>, Option<ItemId>, String);

impl Conn {
    /// One page of the ids of all items, in order.
    pub async fn item_ids_after(
        &mut self,
        after: Option<ItemId>,
        limit: i64,
    ) -> Result<Vec<ItemId>> {
        let later = items::id.gt(after.unwrap_or(ItemId(uuid::Uuid::nil())));
        Ok(run!(
            self,
            load,
            items::table.filter(later).order(items::id).select(items::id).limit(limit)
        )?)
    }

    /// `changed`, and the items that have the name of one of them as context.
    pub async fn with_dependents(&mut self, changed: Vec<ItemId>) -> Result<Vec<ItemId>> {
        let episodes: Vec<ItemId> = run_for_keys!(self, load, changed, |chunk| items::table
            .filter(items::grandparent_id.eq_any(chunk))
            .select(items::id))?;
        let works: Vec<ItemId> = run_for_keys!(self, load, changed, |chunk| credits::table
            .filter(credits::person_id.eq_any(chunk).and(credits::role.eq_any(Among(&MAKERS))))
            .select(credits::item_id))?;
        Ok([changed, episodes, works].into_iter().flatten().sorted_unstable().dedup().collect())
    }

    /// Those of `ids` that can be found now.
    pub async fn searchables(&mut self, ids: &[ItemId]) -> Result<Vec<Searchable>> {
        // Filtered here, as SQLite would rather read the index of all available items of a kind.
        let rows: Vec<(Row, bool)> = run_for_keys!(self, load, ids, |chunk| items::table
            .filter(items::id.eq_any(chunk))
            .select((
                (items::id, items::kind, items::library_id, items::grandparent_id, items::name),
                items::available
            )))?;
        let rows = rows
            .into_iter()
            .filter_map(|(row, available)| {
                (available && SEARCHED_KINDS.contains(&row.1)).then_some(row)
            })
            .collect_vec();
        // What is said of a person may come from a library that the searcher cannot see.
        let (persons, works): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| row.1 == ItemKind::Person);
        let [persons, works] =
            [persons, works].map(|rows| rows.iter().map(|row| row.0).collect_vec());
        let shows = rows.iter().filter_map(|row| row.3).unique().collect_vec();

        let mut titles = self.titles_of(&works).await?;
        let mut makers = self.makers_of(&works).await?;
        let mut crediting = self.libraries_crediting(&persons).await?;
        let shows: HashMap<_, _> =
            self.items(&shows).await?.into_iter().map(|show| (show.id, show.name)).collect();
        let searchable = |(id, kind, library, show, name): Row| Searchable {
            id,
            kind,
            libraries: library
                .into_iter()
                .chain(crediting.remove(&id).unwrap_or_default())
                .collect(),
            titles: [name].into_iter().chain(titles.remove(&id).unwrap_or_default()).collect(),
            context: (makers.remove(&id).unwrap_or_default().into_iter())
                .chain(show.and_then(|show| shows.get(&show).cloned()))
                .collect(),
        };
        Ok(rows.into_iter().map(searchable).collect())
    }

    async fn titles_of(&mut self, works: &[ItemId]) -> Result<HashMap<ItemId, Vec<String>>> {
        use descriptions::{folded_title, item_id, table};
        let titles: Vec<(ItemId, String)> = run_for_keys!(self, load, works, |chunk| table
            .filter(item_id.eq_any(chunk).and(folded_title.is_not_null()))
            .select((item_id, folded_title.assume_not_null())))?;
        Ok(titles.into_iter().into_group_map())
    }

    async fn makers_of(&mut self, works: &[ItemId]) -> Result<HashMap<ItemId, Vec<String>>> {
        let names: Vec<(ItemId, String)> =
            run_for_keys!(self, load, works, |chunk| credits::table
                .inner_join(items::table.on(items::id.eq(credits::person_id)))
                .filter(credits::item_id.eq_any(chunk).and(credits::role.eq_any(Among(&MAKERS))))
                .select((credits::item_id, items::name))
                .distinct())?;
        Ok(names.into_iter().into_group_map())
    }

    async fn libraries_crediting(
        &mut self,
        persons: &[ItemId],
    ) -> Result<HashMap<ItemId, Vec<LibraryId>>> {
        let pairs: Vec<(ItemId, LibraryId)> =
            run_for_keys!(self, load, persons, |chunk| credits::table
                .filter(credits::person_id.eq_any(chunk))
                .select((credits::person_id, credits::library_id))
                .distinct())?;
        Ok(pairs.into_iter().into_group_map())
    }
}
