//! Items as the scan sees them: every one, with its keys and its files.

use diesel::dsl::count_star;
use diesel::sql_types::{Integer, Text};

use crate::item_counts::ALWAYS_AVAILABLE;
use crate::prelude::*;

#[derive(Debug, Clone, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = items, treat_none_as_default_value = false)]
pub struct Item {
    pub id: ItemId,
    /// `None` for a person.
    pub library_id: Option<LibraryId>,
    pub kind: ItemKind,
    pub parent_id: Option<ItemId>,
    pub grandparent_id: Option<ItemId>,
    /// Empty for an episode whose file gives no title.
    pub name: String,
    pub sort_name: String,
    /// Zero when unknown.
    pub year: i32,
    /// An episode's season or a track's disc.
    pub group_number: i32,
    pub number: i32,
    /// A book's place in its series.
    pub series_index: Option<f64>,
    /// `YYYY-MM-DD`
    pub released: Option<String>,
    pub provider_ids: ProviderIds,
    /// Whether it, or an item below it, has a file that is present.
    pub available: bool,
    pub added_at: Timestamp,
}

impl Item {
    /// Itself and what it is in, innermost first.
    pub fn lineage(&self) -> impl Iterator<Item = ItemId> + use<> {
        [Some(self.id), self.parent_id, self.grandparent_id].into_iter().flatten()
    }
}

#[derive(Insertable)]
#[diesel(table_name = items, treat_none_as_default_value = false)]
struct ItemRow {
    #[diesel(embed)]
    item: Item,
    folded_name: String,
}

/// Says that a stretch of a file is a version or a part of an item.
#[derive(Debug, Clone, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = item_files, treat_none_as_default_value = false)]
pub struct Link {
    pub item_id: ItemId,
    pub file_id: FileId,
    pub part: Option<i32>,
    pub edition: Option<String>,
    pub start_ms: i64,
    pub duration_ms: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Insertable)]
#[diesel(table_name = item_keys, treat_none_as_default_value = false)]
pub struct ItemKey {
    pub item_id: ItemId,
    pub key: String,
}

/// An extra alone does not make its film available. The offsets keep PostgreSQL from working each
/// subquery out for the whole table.
const HAS_PRESENT_FILE: &str = "(EXISTS (SELECT 1 FROM item_files \
        JOIN files ON files.id = item_files.file_id \
        WHERE item_files.item_id = items.id AND files.missing_since IS NULL \
        LIMIT 1 OFFSET 0) \
    OR EXISTS (SELECT 1 FROM items AS child \
        WHERE child.parent_id = items.id AND child.available AND child.kind <> 'extra' \
        LIMIT 1 OFFSET 0) \
    OR (items.kind = 'person' AND EXISTS (SELECT 1 FROM credits \
        JOIN items AS work ON work.id = credits.item_id \
        LEFT JOIN files ON files.id = credits.file_id \
        WHERE credits.person_id = items.id AND work.available AND files.missing_since IS NULL \
        LIMIT 1 OFFSET 0)))";

/// The new value of `column` in an upsert.
fn unless_edited(column: &'static str, original: &'static str) -> Sql {
    sql!("CASE WHEN items." {original} " IS NULL THEN excluded." {column} " ELSE items." {column} " END")
}

impl Conn {
    pub async fn items(&mut self, ids: &[ItemId]) -> Result<Vec<Item>> {
        run_for_keys!(self, load, ids, |chunk| items::table
            .filter(items::id.eq_any(chunk))
            .select(Item::as_select()))
    }

    pub async fn existing_items(&mut self, ids: &[ItemId]) -> Result<Vec<ItemId>> {
        run_for_keys!(self, load, ids, |chunk| items::table
            .filter(items::id.eq_any(chunk))
            .select(items::id))
    }

    /// The items that have one of these keys, oldest first, each with the key.
    pub async fn items_by_key(&mut self, keys: &[&str]) -> Result<Vec<(String, Item)>> {
        run_for_keys!(self, load, keys, |chunk| item_keys::table
            .inner_join(items::table)
            .filter(item_keys::key.eq_any(chunk))
            .order(items::id)
            .select((item_keys::key, Item::as_select())))
    }

    pub async fn links_of_files(&mut self, files: &[FileId]) -> Result<Vec<Link>> {
        run_for_keys!(self, load, files, |chunk| item_files::table
            .filter(item_files::file_id.eq_any(chunk)))
    }

    pub async fn available_item_counts(&mut self) -> Result<Vec<(ItemKind, i64)>> {
        let available = items::table.filter(items::available);
        Ok(run!(self, load, available.group_by(items::kind).select((items::kind, count_star())))?)
    }
}

impl Tx {
    /// Inserts or replaces items by id. Parents come before their children.
    pub async fn save_items(&mut self, items: Vec<Item>) -> Result<()> {
        use crate::schema::items::*;
        items.iter().for_each(|item| self.note_change(item));
        let row = |item: Item| ItemRow { folded_name: item.name.to_lowercase(), item };
        Ok(insert_rows!(self, items.into_iter().map(row).collect(), |rows| insert_into(table)
            .values(rows)
            .on_conflict(id)
            .do_update()
            .set((
                library_id.eq(excluded(library_id)),
                parent_id.eq(excluded(parent_id)),
                grandparent_id.eq(excluded(grandparent_id)),
                name.eq(unless_edited("name", "scanned_name").typed::<Text>()),
                sort_name.eq(unless_edited("sort_name", "scanned_name").typed::<Text>()),
                folded_name.eq(unless_edited("folded_name", "scanned_name").typed::<Text>()),
                year.eq(unless_edited("year", "scanned_year").typed::<Integer>()),
                group_number.eq(excluded(group_number)),
                number.eq(excluded(number)),
                series_index.eq(excluded(series_index)),
                released.eq(excluded(released)),
                provider_ids.eq(excluded(provider_ids)),
            )))?)
    }

    pub async fn add_item_keys(&mut self, keys: Vec<ItemKey>) -> Result<()> {
        Ok(insert_rows!(self, keys, |rows| insert_into(item_keys::table)
            .values(rows)
            .on_conflict_do_nothing())?)
    }

    pub async fn remove_item_keys(&mut self, items: &[ItemId]) -> Result<()> {
        run_for_keys!(self, execute, items, |chunk| delete(
            item_keys::table.filter(item_keys::item_id.eq_any(chunk))
        ))
    }

    pub async fn add_links(&mut self, links: Vec<Link>) -> Result<()> {
        Ok(insert_rows!(self, links, |rows| insert_into(item_files::table).values(rows))?)
    }

    pub async fn remove_links(&mut self, files: &[FileId]) -> Result<()> {
        run_for_keys!(self, execute, files, |chunk| delete(
            item_files::table.filter(item_files::file_id.eq_any(chunk))
        ))
    }

    /// Gives an item a year, unless its own file has.
    pub async fn fill_in_year(&mut self, item: ItemId, year: i32) -> Result<()> {
        run!(
            self,
            execute,
            update(items::table.find(item).filter(items::year.eq(0))).set(items::year.eq(year))
        )?;
        Ok(())
    }

    /// Works out again whether these items are available, and passes each change on to their
    /// parents and to the people credited on them.
    pub async fn refresh_availability(&mut self, mut ids: Vec<ItemId>) -> Result<()> {
        while !ids.is_empty() {
            ids.sort_unstable();
            ids.dedup();
            let changed: Vec<Item> = run_for_keys!(self, load, ids, |chunk| update(items::table)
                .filter(items::id.eq_any(chunk))
                .filter(items::kind.ne_all(Among(&ALWAYS_AVAILABLE)))
                .filter(items::available.ne(sql!({ HAS_PRESENT_FILE }).condition()))
                .set(items::available.eq(diesel::dsl::not(items::available)))
                .returning(Item::as_select()))?;
            changed.iter().for_each(|item| self.note_change(item));
            self.count_changes(&changed).await?;
            let (changed, parents): (Vec<_>, Vec<_>) =
                changed.iter().map(|item| (item.id, item.parent_id)).unzip();
            ids = run_for_keys!(self, load, changed, |chunk| credits::table
                .filter(credits::item_id.eq_any(chunk))
                .select(credits::person_id)
                .distinct())?;
            ids.extend(parents.into_iter().flatten());
        }
        Ok(())
    }
}
