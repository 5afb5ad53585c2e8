//! Which entry of which provider each item is.

use std::collections::HashMap;

use diesel::sql_types::{Integer, Nullable, Text};

use crate::pages::MAKERS;
use crate::prelude::*;
use crate::{Item, Window};

#[derive(Debug, Clone, PartialEq, Queryable, Insertable)]
#[diesel(table_name = matches, treat_none_as_default_value = false)]
pub struct Match {
    pub item_id: ItemId,
    pub state: MatchState,
    pub provider: Option<DescriptionSource>,
    pub provider_id: Option<String>,
    /// A hash of what was asked.
    pub question: i64,
    /// A hash of the settings that it was asked with.
    pub setup: i64,
    /// The year that the item has only from the provider, or zero.
    pub lent_year: i32,
    pub ask_again_at: Timestamp,
}

/// Whether providers are asked about the row of `items`. Actors come with their casts.
fn is_looked_up() -> Sql {
    let library = "(SELECT kind FROM libraries WHERE libraries.id = items.library_id)";
    sql!(
        "items.available AND (items.kind IN ('movie', 'show', 'episode', 'album') \
        OR items.kind = 'book' AND " {library} " = 'books' \
        OR items.kind = 'series' AND " {library} " = 'comics' \
        OR items.kind = 'person' AND items.name <> " {crate::VARIOUS_ARTISTS.to_owned()}
        " AND EXISTS (SELECT 1 FROM credits WHERE person_id = items.id AND " {MAKERS} "))"
    )
}

impl Conn {
    pub async fn matches(&mut self, items: &[ItemId]) -> Result<HashMap<ItemId, Match>> {
        let rows: Vec<Match> = run_for_keys!(self, load, items, |chunk| matches::table
            .filter(matches::item_id.eq_any(chunk)))?;
        Ok(rows.into_iter().map(|row| (row.item_id, row)).collect())
    }

    /// Those of `ids` that providers are asked about, with the name and year that scans gave them.
    pub async fn items_to_look_up(&mut self, ids: &[ItemId]) -> Result<Vec<Item>> {
        let rows: Vec<(Item, Option<String>, Option<i32>)> =
            run_for_keys!(self, load, ids, |chunk| items::table
                .filter(items::id.eq_any(chunk).and(is_looked_up().condition()))
                .select((
                    Item::as_select(),
                    sql!("scanned_name").typed::<Nullable<Text>>(),
                    sql!("scanned_year").typed::<Nullable<Integer>>()
                )))?;
        let unedited = rows.into_iter().map(|(item, name, year)| Item {
            name: name.unwrap_or(item.name),
            year: year.unwrap_or(item.year),
            ..item
        });
        Ok(unedited.collect())
    }

    pub async fn child_ids(&mut self, parent: ItemId) -> Result<Vec<ItemId>> {
        Ok(run!(self, load, items::table.filter(items::parent_id.eq(parent)).select(items::id))?)
    }

    /// For each album or book its maker, and for each person their first work: the role that joins
    /// the two, and the other's name.
    pub async fn companions(
        &mut self,
        ids: &[ItemId],
    ) -> Result<HashMap<ItemId, (CreditRole, String)>> {
        let mut companions = HashMap::new();
        for (own, other) in [("item_id", "person_id"), ("person_id", "item_id")] {
            let rows: Vec<(ItemId, CreditRole, String)> =
                run_for_keys!(self, load, ids, |chunk| {
                    sql!(
                "SELECT " {own} ", role, COALESCE(scanned_name, name) FROM credits \
                JOIN items ON items.id = " {other} " WHERE " {own} " IN " {chunk} " AND " {MAKERS}
                " ORDER BY position DESC, items.id DESC"
            )
            .typed::<(SqlUuid, Text, Text)>()
                })?;
            companions.extend(rows.into_iter().map(|(id, role, name)| (id, (role, name))));
        }
        Ok(companions)
    }

    /// In the order of their ids: those never asked about, asked long ago or under other settings.
    pub async fn items_without_answer(
        &mut self,
        setup: i64,
        after: Option<ItemId>,
        limit: i64,
    ) -> Result<Vec<(ItemId, ItemKind)>> {
        let open = sql!(
            "SELECT id, kind FROM items WHERE id > " {after.unwrap_or(ItemId(uuid::Uuid::nil()))}
            " AND " {is_looked_up()} " AND NOT EXISTS (SELECT 1 FROM matches \
                WHERE item_id = items.id AND setup = " {setup} " AND ask_again_at > " {Timestamp::now()}
            ") ORDER BY id LIMIT " {limit}
        );
        Ok(run!(self, load, open.typed::<(SqlUuid, Text)>())?)
    }

    /// By name.
    pub async fn doubtful_matches(
        &mut self,
        viewer: &Viewer,
        window: Window,
    ) -> Result<Vec<(Item, Match)>> {
        let doubtful = matches::table
            .inner_join(items::table)
            .filter(sql!("matches.state = 'doubtful'").condition().and(viewer.visible()))
            .order((items::sort_name, items::id));
        let page = doubtful.offset(window.offset).limit(window.limit);
        Ok(run!(self, load, page.select((Item::as_select(), matches::all_columns)))?)
    }
}

impl Tx {
    pub async fn save_matches(&mut self, rows: Vec<Match>) -> Result<()> {
        let ids: Vec<_> = rows.iter().map(|row| row.item_id).collect();
        run_for_keys!(self, execute, ids, |chunk| delete(matches::table)
            .filter(matches::item_id.eq_any(chunk)))?;
        Ok(insert_rows!(self, rows, |rows| insert_into(matches::table).values(rows))?)
    }

    /// Records an admin's choice, which no scan or refresh replaces. `None` is "nothing matches".
    pub async fn choose_match(
        &mut self,
        item: &Item,
        choice: Option<(DescriptionSource, String)>,
    ) -> Result<()> {
        self.lock(crate::Lock::Catalogue).await?;
        let lent_year = self.matches(&[item.id]).await?.get(&item.id).map_or(0, |it| it.lent_year);
        let (provider, provider_id) = choice.unzip();
        self.look_up(item.id, item.kind);
        self.save_matches(vec![Match {
            item_id: item.id,
            state: MatchState::Chosen,
            provider,
            provider_id,
            question: 0,
            setup: 0,
            lent_year,
            ask_again_at: Timestamp::EPOCH,
        }])
        .await
    }

    /// Has providers asked again about a library, or an item and all that is in it.
    pub async fn expire_matches(&mut self, subject: events::Subject) -> Result<()> {
        let meant = match subject {
            events::Subject::Library(id) => sql!("library_id = " {id}),
            events::Subject::Item(id) => {
                sql!("id = " {id} " OR parent_id = " {id} " OR grandparent_id = " {id})
            }
        };
        let expiring = sql!("UPDATE matches SET ask_again_at = 0 WHERE item_id IN (SELECT id FROM items WHERE " {meant} ")");
        run!(self, execute, expiring.command())?;
        self.request_backfill().await
    }

    /// For a cache directory whose artwork has been deleted.
    pub async fn fetch_artwork_again(&mut self, cache: DirectoryId) -> Result<()> {
        let lost = sql!("directory_id = " {cache} " AND path LIKE 'artwork/%'");
        if run!(self, execute, sql!("DELETE FROM files WHERE " {lost}).command())? > 0 {
            run!(
                self,
                execute,
                update(matches::table).set(matches::ask_again_at.eq(Timestamp::EPOCH))
            )?;
        }
        Ok(())
    }

    pub async fn request_backfill(&mut self) -> Result<()> {
        self.emit(&Global, &events::MetadataBackfillRequested { after: None });
        Ok(())
    }

    /// Gives an item a provider's year in place of `former`, unless it has one of its own.
    /// Returns the year that it now has from the provider, or zero.
    pub async fn lend_year(&mut self, item: ItemId, former: i32, year: i32) -> Result<i32> {
        let free = items::year.eq_any([0, former]).and(sql!("scanned_year IS NULL").condition());
        let lending = update(items::table.find(item).filter(free)).set(items::year.eq(year));
        Ok(if run!(self, execute, lending)? > 0 { year } else { 0 })
    }
}
