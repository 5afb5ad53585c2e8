//! Lists of the catalogue, a page at a time.

use diesel::sql_types::{BigInt, Bool};
use itertools::Itertools;

use crate::Item;
use crate::filters::filter_sql;
use crate::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Window {
    pub offset: i64,
    pub limit: i64,
}

#[derive(Debug, Clone)]
pub struct Page<T> {
    pub content: Vec<T>,
    /// The length of the whole list.
    pub total: i64,
}

/// Leaves only some of the items of a kind in a list.
#[derive(Debug, Clone)]
pub enum Narrowing {
    /// A person's own albums or books.
    By(ItemId),
    /// The tracks that credit a person, and all on their own albums.
    PerformedOrOwnedBy(ItemId),
    /// The albums of others on which a person appears.
    WithGuest(ItemId),
    Filter(FilterKind, Filter),
}

pub(crate) const MAKERS: &str = "credits.role IN ('album_artist', 'author')";
pub(crate) const PERFORMERS: &str = "credits.role IN ('artist', 'featured_artist')";

impl Narrowing {
    fn condition(&self, viewer: &Viewer) -> Result<Sql> {
        let credited = |person: &ItemId, role: &'static str| sql!("(SELECT item_id FROM credits WHERE person_id = " {*person} " AND " {role} ")");
        Ok(match self {
            Self::By(person) => sql!("items.id IN " {credited(person, MAKERS)}),
            Self::PerformedOrOwnedBy(person) => sql!(
                "items.id IN (SELECT item_id FROM credits WHERE person_id = " {*person} " AND " {PERFORMERS}
                " UNION SELECT id FROM items AS track WHERE parent_id IN " {credited(person, MAKERS)} ")"
            ),
            Self::WithGuest(person) => sql!(
                "items.id IN (SELECT parent_id FROM items AS track WHERE track.id IN "
                {credited(person, PERFORMERS)} ") AND items.id NOT IN " {credited(person, MAKERS)}
            ),
            Self::Filter(kind, filter) => filter_sql(viewer, *kind, filter)?,
        })
    }

    fn limit(&self) -> Option<i64> {
        let Self::Filter(_, filter) = self else { return None };
        filter.limit.map(i64::from)
    }
}

/// Ties follow the direction of the sorting, so that one index serves both directions.
pub(crate) fn order_sql(order: Order) -> Sql {
    let column = match order.sorting {
        Sorting::Name => "items.sort_name",
        Sorting::ReleaseYear => "items.year",
        Sorting::DateCreated => "items.added_at",
    };
    let direction = if order.descending { " DESC" } else { "" };
    sql!({column} {direction} ", items.id" {direction})
}

/// The condition on `items` of a list, apart from what its viewer may see.
fn listed(viewer: &Viewer, kind: ItemKind, narrowing: Option<&Narrowing>) -> Result<Sql> {
    Ok(match narrowing {
        None => sql!("items.kind = " {kind}),
        Some(how @ Narrowing::Filter(..)) => {
            sql!("items.kind = " {kind} " AND " {how.condition(viewer)?})
        }
        // A person has few works, so SQLite is kept from going through all of the kind.
        Some(how) => sql!("items.kind || '' = " {kind} " AND " {how.condition(viewer)?}),
    })
}

impl Conn {
    pub async fn page_of_items(
        &mut self,
        viewer: &Viewer,
        kind: ItemKind,
        narrowing: Option<Narrowing>,
        order: Order,
        window: Window,
    ) -> Result<Page<Item>> {
        let listed = listed(viewer, kind, narrowing.as_ref())?;
        let kept = if narrowing.is_none() { self.kept_count(viewer, kind).await? } else { None };
        let Page { content: mut ids, total } = match kept {
            Some(total) => self.ids_from_nearer_end(viewer, listed, order, window, total).await?,
            None => self.ids_and_count(viewer, listed, order, window).await?,
        };
        let total = total.min(narrowing.and_then(|how| how.limit()).unwrap_or(i64::MAX));
        ids.truncate((total - window.offset).try_into().unwrap_or(0));
        let mut found = self.items(&ids).await?.into_iter().into_group_map_by(|item| item.id);
        Ok(Page {
            content: ids.iter().filter_map(|id| found.remove(id)).flatten().collect(),
            total,
        })
    }

    /// Rows are skipped in the index alone, and at most half of them.
    async fn ids_from_nearer_end(
        &mut self,
        viewer: &Viewer,
        listed: Sql,
        order: Order,
        window: Window,
        total: i64,
    ) -> Result<Page<ItemId>> {
        let limit = window.limit.min(total - window.offset).max(0);
        let after = (total - window.offset - limit).max(0);
        let is_reversed = after < window.offset;
        let reading = order_sql(Order { descending: order.descending != is_reversed, ..order });
        let ids =
            items::table.filter(viewer.visible()).filter(listed.condition()).select(items::id);
        let ids = ids.order(reading.typed::<Bool>()).offset(window.offset.min(after)).limit(limit);
        let mut content: Vec<ItemId> = run!(self, load, ids)?;
        if is_reversed {
            content.reverse();
        }
        Ok(Page { content, total })
    }

    /// In one pass over the list, unless the page is beyond its end.
    async fn ids_and_count(
        &mut self,
        viewer: &Viewer,
        listed: Sql,
        order: Order,
        window: Window,
    ) -> Result<Page<ItemId>> {
        let list = items::table.filter(viewer.visible()).filter(listed.condition());
        let page = list.clone().select((items::id, sql!("COUNT(*) OVER ()").typed::<BigInt>()));
        let page =
            page.order(order_sql(order).typed::<Bool>()).offset(window.offset).limit(window.limit);
        let rows: Vec<(ItemId, i64)> = run!(self, load, page)?;
        let total = match rows.first() {
            Some(&(_, total)) => total,
            None if window.offset == 0 && window.limit > 0 => 0,
            None => run!(self, get_result, list.count())?,
        };
        Ok(Page { content: rows.into_iter().map(|(id, _)| id).collect(), total })
    }
}
