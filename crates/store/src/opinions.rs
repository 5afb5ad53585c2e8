//! What users have chosen for items: ratings, the watchlist, and how a series is shown.

use crate::prelude::*;
use crate::{Item, Page, Window};

#[derive(Debug, Clone, Queryable, Selectable)]
#[diesel(table_name = opinions)]
pub struct Opinion {
    pub item_id: ItemId,
    pub rating: Option<i32>,
    pub listed_at: Option<Timestamp>,
    pub right_to_left: Option<bool>,
    pub oldest_first: Option<bool>,
}

/// `None` takes a choice back.
pub enum Choice {
    Rating(Option<i32>),
    ListedAt(Option<Timestamp>),
    HiddenAt(Option<Timestamp>),
    RightToLeft(Option<bool>),
    OldestFirst(Option<bool>),
}

impl Conn {
    pub async fn opinions(&mut self, viewer: &Viewer, items: &[ItemId]) -> Result<Vec<Opinion>> {
        run_for_keys!(self, load, items, |chunk| opinions::table
            .filter(opinions::user_id.eq(viewer.user.id).and(opinions::item_id.eq_any(chunk)))
            .select(Opinion::as_select()))
    }

    /// The latest addition first.
    pub async fn watchlist(&mut self, viewer: &Viewer, window: Window) -> Result<Page<Item>> {
        use opinions::{listed_at, user_id};
        let listed = opinions::table
            .inner_join(items::table)
            .filter(user_id.eq(viewer.user.id).and(listed_at.is_not_null()).and(viewer.visible()));
        let total = run!(self, get_result, listed.clone().count())?;
        let page =
            listed.order((listed_at.desc(), items::id)).offset(window.offset).limit(window.limit);
        Ok(Page { content: run!(self, load, page.select(Item::as_select()))?, total })
    }
}

impl Tx {
    pub async fn choose(&mut self, user: UserId, item: ItemId, choice: Choice) -> Result<()> {
        let (column, value): (_, Sql) = match choice {
            Choice::Rating(Some(..=0 | 11..)) => refuse!("A rating must be from 1 to 10."),
            Choice::Rating(rating) => ("rating", rating.map(i64::from).into()),
            Choice::ListedAt(time) => ("listed_at", time.into()),
            Choice::HiddenAt(time) => ("hidden_at", time.into()),
            Choice::RightToLeft(value) => ("right_to_left", value.into()),
            Choice::OldestFirst(value) => ("oldest_first", value.into()),
        };
        let upsert = sql!(
            "INSERT INTO opinions (user_id, item_id, " {column} ") \
            VALUES (" {user} ", " {item} ", " {value} ") \
            ON CONFLICT (user_id, item_id) DO UPDATE SET " {column} " = excluded." {column}
        );
        run!(self, execute, upsert.command())?;
        Ok(())
    }
}
