//! What each user will continue with: one row for each container that they have begun.
//!
//! A row follows from watch statuses and the catalogue alone, and changes in the transaction that
//! changes those. Of the container's items that are begun, the one played last is the anchor. The
//! target is the anchor while it is unfinished and present, else the next that is not watched.

use std::time::Duration;

use diesel::sql_types::BigInt;

use crate::prelude::*;
use crate::watch::{IS_BEGUN, is_watched, newest};
use crate::{Item, When};

const SHOWN_FOR: Duration = Duration::from_hours(24 * 150);
const MAX_SHOWN: i64 = 200;
/// Each key is bound several times.
const KEYS_PER_STATEMENT: usize = 4000;

/// The container of the row of `items`. Null for what nobody resumes.
const CONTAINER: &str = "(CASE items.kind \
    WHEN 'movie' THEN items.id \
    WHEN 'episode' THEN items.grandparent_id \
    WHEN 'chapter' THEN items.parent_id \
    WHEN 'podcast_episode' THEN items.parent_id \
    WHEN 'book' THEN COALESCE((SELECT items.parent_id FROM libraries \
        WHERE libraries.id = items.library_id AND libraries.kind = 'comics'), items.id) END)";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Queryable)]
pub struct ContinueRow {
    pub user_id: UserId,
    pub container_id: ItemId,
    pub target_id: Option<ItemId>,
    pub last_watched: Timestamp,
}

/// Whether the row of `items` is in one of `containers`. The first part lets indexes be used.
fn is_within(containers: &Sql) -> Sql {
    let among = || sql!(" IN " {containers.clone()});
    sql!(
        "(items.id" {among()} " OR items.parent_id" {among()} " OR items.grandparent_id" {among()}
        ") AND " {CONTAINER} {among()}
    )
}

fn playing_order(table: &'static str) -> Sql {
    sql!({table} ".group_number, " {table} ".number, " {table} ".sort_name, " {table} ".id")
}

/// By volume and then number, with those that have none last.
fn reading_order(table: &'static str) -> Sql {
    sql!(
        {table} ".group_number = 0, " {table} ".group_number, COALESCE(" {table}
        ".series_index, 1e300), " {table} ".sort_name, " {table} ".id"
    )
}

/// The target of the row of `continue_watching`.
fn target() -> Sql {
    let user = || sql!("continue_watching.user_id");
    let next = |container: &'static str, order: fn(&'static str) -> Sql| {
        sql!(
            "(SELECT later.id FROM items AS later \
            WHERE later." {container} " = continue_watching.container_id \
            AND later.kind = anchor.kind AND later.available \
            AND (" {order("later")} ") > (" {order("anchor")} ") \
            AND NOT " {is_watched("later", user())} " ORDER BY " {order("later")} " LIMIT 1)"
        )
    };
    sql!(
        "(SELECT CASE WHEN anchor.available AND NOT played.watched THEN anchor.id \
            WHEN anchor.kind = 'episode' THEN " {next("grandparent_id", playing_order)}
            " WHEN anchor.kind = 'book' THEN " {next("parent_id", reading_order)}
            " ELSE " {next("parent_id", playing_order)} " END \
        FROM watch_statuses AS played JOIN items AS anchor ON anchor.id = played.item_id \
        WHERE played.id = (SELECT status.id FROM items \
            JOIN watch_statuses AS status ON status.id = " {newest("id", "items", user())}
            " WHERE " {is_within(&sql!("(continue_watching.container_id)"))} " AND " {IS_BEGUN}
            " ORDER BY status.updated_at DESC, items.group_number DESC, items.number DESC, \
            items.sort_name DESC, items.id DESC LIMIT 1))"
    )
}

/// A new episode brings back a show however long ago it was watched.
fn is_shown() -> Sql {
    let since = Timestamp::now() - SHOWN_FOR;
    sql!(
        "(last_watched > " {since} " OR items.added_at > " {since}
        " AND items.added_at > last_watched) AND NOT EXISTS (SELECT 1 FROM opinions \
        WHERE opinions.user_id = continue_watching.user_id \
        AND opinions.item_id = container_id AND hidden_at >= last_watched)"
    )
}

impl Conn {
    /// The viewer's targets, the one played last first.
    pub async fn continue_watching(&mut self, viewer: &Viewer) -> Result<Vec<Item>> {
        use continue_watching::{container_id, last_watched, target_id, user_id};
        let targets = continue_watching::table
            .inner_join(items::table.on(items::id.nullable().eq(target_id)))
            .filter(user_id.eq(viewer.user.id).and(viewer.visible()).and(is_shown().condition()))
            .order((last_watched.desc(), container_id));
        Ok(run!(self, load, targets.limit(MAX_SHOWN).select(Item::as_select()))?)
    }

    /// The users who will continue with something that they have played since `since`.
    pub async fn users_continuing(&mut self, since: Timestamp) -> Result<Vec<(UserId, ItemId)>> {
        use continue_watching::{last_watched, target_id, user_id};
        let rows = continue_watching::table
            .inner_join(items::table.on(items::id.nullable().eq(target_id)))
            .filter(last_watched.gt(since).and(is_shown().condition()))
            .order(last_watched.desc());
        Ok(run!(self, load, rows.select((user_id, items::id)))?)
    }

    #[cfg(test)]
    pub(crate) async fn continue_rows(&mut self) -> Result<Vec<ContinueRow>> {
        use continue_watching::{container_id, user_id};
        Ok(run!(self, load, continue_watching::table.order((user_id, container_id)))?)
    }

    /// Where a user would start an item again: `None` unless they have begun and not finished it.
    pub async fn resume_position(&mut self, user: UserId, item: ItemId) -> Result<Option<i64>> {
        let status = self.newest_statuses(user, &[item]).await?.remove(&item);
        Ok(status.filter(|status| status.is_begun() && !status.watched).map(|it| it.progress_ms))
    }

    pub(crate) async fn target_in(
        &mut self,
        user: UserId,
        container: ItemId,
    ) -> Result<Option<ItemId>> {
        let row = continue_watching::table.find((user, container));
        Ok(run!(self, get_result, row.select(continue_watching::target_id)).optional()?.flatten())
    }
}

impl Tx {
    /// Makes or locks the row for the container of `item`, and moves its time forward. Returns the
    /// container and that time.
    pub(crate) async fn touch_container(
        &mut self,
        user: UserId,
        item: ItemId,
        when: When,
    ) -> Result<Option<(ItemId, Timestamp)>> {
        let step = i64::from(when == When::Now);
        let upsert = sql!(
            "INSERT INTO continue_watching (user_id, container_id, last_watched) \
            SELECT " {user} ", " {CONTAINER} ", " {when.time()} " FROM items \
            WHERE items.id = " {item} " AND " {CONTAINER} " IS NOT NULL \
            ON CONFLICT (user_id, container_id) DO UPDATE SET last_watched = CASE \
                WHEN excluded.last_watched > continue_watching.last_watched \
                THEN excluded.last_watched ELSE continue_watching.last_watched + " {step} " END \
            RETURNING container_id, last_watched"
        );
        Ok(run!(self, load, upsert.typed::<(SqlUuid, BigInt)>())?.pop())
    }

    /// To `known`, or else to what the statuses say.
    pub(crate) async fn set_target(
        &mut self,
        user: UserId,
        container: ItemId,
        known: Option<ItemId>,
    ) -> Result<()> {
        let change = sql!(
            "UPDATE continue_watching SET target_id = " {known.map_or_else(target, Sql::from)}
            " WHERE user_id = " {user} " AND container_id = " {container}
        );
        run!(self, execute, change.command())?;
        Ok(())
    }

    /// Hides the container of an item until it is played again, or shows it. Returns whether the
    /// viewer has begun it.
    pub async fn hide_from_continue_watching(
        &mut self,
        viewer: &Viewer,
        item: &Item,
        hidden: bool,
    ) -> Result<bool> {
        use continue_watching::{container_id, user_id};
        let lineage: Vec<_> = item.lineage().collect();
        let rows = continue_watching::table
            .filter(user_id.eq(viewer.user.id).and(container_id.eq_any(&lineage)));
        let Some(row): Option<ContinueRow> = run!(self, load, rows)?.pop() else {
            return Ok(false);
        };
        let choice = crate::Choice::HiddenAt(hidden.then_some(row.last_watched));
        self.choose(viewer.user.id, row.container_id, choice).await?;
        Ok(true)
    }

    pub async fn rebuild_continue_watching(&mut self, user: UserId) -> Result<()> {
        let own = || sql!("user_id = " {user});
        self.rebuild_rows(own(), own()).await
    }

    /// Asks for a rebuild of every user's rows.
    pub async fn request_rebuilds(&mut self) -> Result<()> {
        for user in self.users().await? {
            self.emit(&Global, &events::ContinueWatchingRebuildRequested { user_id: user.id });
        }
        Ok(())
    }

    pub async fn request_rebuilds_if_empty(&mut self) -> Result<()> {
        let any = diesel::select(diesel::dsl::exists(continue_watching::table.limit(1)));
        if run!(self, get_result, any)? { Ok(()) } else { self.request_rebuilds().await }
    }

    /// Rebuilds the rows that a change to these items can have outdated.
    pub(crate) async fn refresh_continue_watching(&mut self, items: &[ItemId]) -> Result<()> {
        for items in items.chunks(KEYS_PER_STATEMENT) {
            let concerned = sql!(
                "SELECT container_id FROM continue_watching WHERE container_id IN " {items}
                " UNION SELECT " {CONTAINER} " FROM watch_statuses JOIN items ON items.id = item_id \
                WHERE item_id IN " {items} " AND " {CONTAINER} " IS NOT NULL"
            );
            let containers: Vec<ItemId> = run!(self, load, concerned.typed::<SqlUuid>())?;
            if !containers.is_empty() {
                let containers = Sql::from(&containers[..]);
                let statuses = is_within(&containers);
                self.rebuild_rows(sql!("container_id IN " {containers}), statuses).await?;
            }
        }
        Ok(())
    }

    /// Replaces the `rows` by what follows from the `statuses`.
    async fn rebuild_rows(&mut self, rows: Sql, statuses: Sql) -> Result<()> {
        for statement in [
            sql!("DELETE FROM continue_watching WHERE " {rows.clone()}),
            sql!(
                "INSERT INTO continue_watching (user_id, container_id, last_watched) \
                SELECT user_id, " {CONTAINER} ", MAX(updated_at) \
                FROM watch_statuses JOIN items ON items.id = item_id \
                WHERE " {statuses} " AND " {CONTAINER} " IS NOT NULL GROUP BY 1, 2 \
                ON CONFLICT DO NOTHING"
            ),
            sql!("UPDATE continue_watching SET target_id = " {target()} " WHERE " {rows}),
        ] {
            run!(self, execute, statement.command())?;
        }
        Ok(())
    }
}
