//! How far users have come in each item, and the one way in which that is written.

use std::collections::HashMap;

use crate::connection::MAX_BINDS;
use crate::prelude::*;

/// One time that a user played an item. The newest says where they are in it.
#[derive(Debug, Clone, PartialEq, Queryable, Insertable)]
#[diesel(table_name = progress_history, treat_none_as_default_value = false)]
pub struct WatchStatus {
    pub id: WatchStatusId,
    pub user_id: UserId,
    pub item_id: ItemId,
    /// A play queue's entry. The item's own id for a book, a chapter or a mark.
    pub play_id: EntryId,
    pub watched: bool,
    pub progress_ms: i64,
    pub reading: Option<ReadingPlace>,
    pub updated_at: Timestamp,
}

/// When something was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum When {
    /// After all that is stored, whatever the clocks of the nodes say.
    Now,
    At(Timestamp),
}

impl When {
    pub(crate) fn time(self) -> Timestamp {
        match self {
            Self::Now => Timestamp::now(),
            // A device whose clock is ahead must not win against all that comes after it.
            Self::At(time) => time.min(Timestamp::now()),
        }
    }

    /// For a write that must count as older than the one at `self`, and is made before it.
    pub(crate) fn just_before(self) -> Self {
        match self {
            Self::Now => Self::Now,
            Self::At(_) => Self::At(Timestamp(self.time().0 - 1)),
        }
    }
}

const JUMP_BACK_MS: i64 = 60_000;
const JUMP_AHEAD_MS: i64 = 300_000;
const JUMP_IN_BOOK: f64 = 0.03;
const HISTORY_PER_ITEM: i64 = 20;

impl WatchStatus {
    /// The item's own row, saying that it has not been begun.
    pub(crate) fn blank(user: UserId, item: ItemId) -> Self {
        Self {
            id: WatchStatusId::generate(),
            user_id: user,
            item_id: item,
            play_id: EntryId(item.0),
            watched: false,
            progress_ms: 0,
            reading: None,
            updated_at: Timestamp::EPOCH,
        }
    }

    /// False for a mark as unwatched. [`IS_BEGUN`] says the same.
    pub fn is_begun(&self) -> bool {
        self.watched || self.progress_ms > 0 || self.reading.is_some()
    }

    /// From 0 to 1.
    pub fn share_read(&self) -> f64 {
        self.reading.as_ref().map_or(u8::from(self.watched).into(), |place| place.progress)
    }

    fn is_left_by_jump_to(&self, next: &Self) -> bool {
        let is_jump = !(-JUMP_BACK_MS..=JUMP_AHEAD_MS)
            .contains(&(next.progress_ms - self.progress_ms))
            || self.reading.is_some()
                && (next.share_read() - self.share_read()).abs() > JUMP_IN_BOOK
            || self.watched && !next.watched
            || !next.is_begun();
        self.is_begun() && is_jump
    }
}

pub(crate) const IS_BEGUN: &str =
    "(status.watched OR status.progress_ms > 0 OR status.reading IS NOT NULL)";

/// A column of the newest status of `user` for the item in the row of `table`.
pub(crate) fn newest(column: &'static str, table: &'static str, user: Sql) -> Sql {
    sql!(
        "(SELECT newest." {column} " FROM watch_statuses AS newest WHERE newest.item_id = " {table}
        ".id AND newest.user_id = " {user} " ORDER BY newest.updated_at DESC, newest.id DESC LIMIT 1)"
    )
}

pub(crate) fn is_watched(table: &'static str, user: Sql) -> Sql {
    sql!("COALESCE(" {newest("watched", table, user)} ", FALSE)")
}

impl Conn {
    /// The viewer's statuses of these items, newest first.
    pub async fn watch_statuses(
        &mut self,
        viewer: &Viewer,
        items: &[ItemId],
    ) -> Result<Vec<WatchStatus>> {
        self.statuses_of(viewer.user.id, items).await
    }

    async fn statuses_of(&mut self, user: UserId, items: &[ItemId]) -> Result<Vec<WatchStatus>> {
        use watch_statuses::{id, item_id, updated_at, user_id};
        run_for_keys!(self, load, items, |chunk| watch_statuses::table
            .filter(item_id.eq_any(chunk).and(user_id.eq(user)))
            .order((updated_at.desc(), id.desc())))
    }

    pub(crate) async fn newest_statuses(
        &mut self,
        user: UserId,
        items: &[ItemId],
    ) -> Result<HashMap<ItemId, WatchStatus>> {
        let oldest_first = self.statuses_of(user, items).await?.into_iter().rev();
        Ok(oldest_first.map(|status| (status.item_id, status)).collect())
    }

    /// The places that the viewer has jumped away from in an item or its parts, newest first.
    pub async fn progress_history(
        &mut self,
        viewer: &Viewer,
        item: ItemId,
    ) -> Result<Vec<WatchStatus>> {
        use progress_history::{all_columns, id, updated_at, user_id};
        let is_part =
            items::id.eq(item).or(items::parent_id.eq(item)).or(items::grandparent_id.eq(item));
        let places = progress_history::table
            .inner_join(items::table)
            .filter(user_id.eq(viewer.user.id).and(is_part).and(viewer.visible()))
            .order((updated_at.desc(), id.desc()));
        Ok(run!(self, load, places.limit(10 * HISTORY_PER_ITEM).select(all_columns))?)
    }
}

impl Tx {
    /// The one way to write watch statuses. They are of one user and of one show, book or the
    /// like, whose row in continue watching changes with them.
    pub(crate) async fn save_statuses(
        &mut self,
        mut statuses: Vec<WatchStatus>,
        when: When,
    ) -> Result<()> {
        let Some(first) = statuses.first().cloned() else { return Ok(()) };
        // First, because the lock on this row puts concurrent writes in an order.
        let container = self.touch_container(first.user_id, first.item_id, when).await?;
        let at = container.filter(|_| when == When::Now).map_or(when.time(), |(_, at)| at);
        statuses.iter_mut().for_each(|status| status.updated_at = at);
        if container.is_some() {
            self.remember_jumps(first.user_id, &statuses).await?;
        }
        let is_plain_heartbeat =
            when == When::Now && statuses.len() == 1 && first.is_begun() && !first.watched;
        self.upsert_statuses(&statuses).await?;
        let Some((container, _)) = container else { return Ok(()) };
        self.set_target(first.user_id, container, is_plain_heartbeat.then_some(first.item_id)).await
    }

    /// An update that is older than its row changes nothing.
    async fn upsert_statuses(&mut self, statuses: &[WatchStatus]) -> Result<()> {
        for statuses in statuses.chunks(MAX_BINDS / 8) {
            let rows = statuses.iter().map(|status| {
                sql!(
                    "(" {status.id} ", " {status.user_id} ", " {status.item_id} ", "
                    {status.play_id} ", " {status.watched} ", " {status.progress_ms} ", "
                    {status.reading.as_ref()} ", " {status.updated_at} ")"
                )
            });
            let upsert = sql!(
                "INSERT INTO watch_statuses \
                (id, user_id, item_id, play_id, watched, progress_ms, reading, updated_at) \
                VALUES " {Sql::joined(rows, ", ")}
                " ON CONFLICT (user_id, play_id, item_id) DO UPDATE SET \
                watched = excluded.watched, progress_ms = excluded.progress_ms, \
                reading = excluded.reading, updated_at = excluded.updated_at \
                WHERE watch_statuses.updated_at <= excluded.updated_at"
            );
            run!(self, execute, upsert.command())?;
        }
        Ok(())
    }

    async fn remember_jumps(&mut self, user: UserId, statuses: &[WatchStatus]) -> Result<()> {
        let items: Vec<_> = statuses.iter().map(|status| status.item_id).collect();
        let mut newest = self.newest_statuses(user, &items).await?;
        let left = statuses.iter().filter_map(|next| {
            let before = newest.remove(&next.item_id)?;
            (before.updated_at < next.updated_at && before.is_left_by_jump_to(next))
                .then(|| WatchStatus { id: WatchStatusId::generate(), ..before })
        });
        let left: Vec<_> = left.collect();
        let items: Vec<_> = left.iter().map(|status| status.item_id).collect();
        insert_rows!(self, left, |rows| insert_into(progress_history::table).values(rows))?;
        run_for_keys!(self, execute, items, |chunk| sql!(
            "DELETE FROM progress_history WHERE user_id = " {user} " AND item_id IN " {chunk}
            " AND (SELECT COUNT(*) FROM progress_history AS later \
                WHERE later.item_id = progress_history.item_id \
                AND later.user_id = progress_history.user_id \
                AND later.updated_at > progress_history.updated_at) >= " {HISTORY_PER_ITEM}
        )
        .command())
    }

    /// Goes back to a place from [`Conn::progress_history`]. Returns whether there was one.
    pub async fn restore_progress(&mut self, viewer: &Viewer, id: WatchStatusId) -> Result<bool> {
        let own = progress_history::id.eq(id).and(progress_history::user_id.eq(viewer.user.id));
        let place =
            progress_history::table.inner_join(items::table).filter(own.and(viewer.visible()));
        let places: Vec<WatchStatus> =
            run!(self, load, place.select(progress_history::all_columns))?;
        let Some(place) = places.into_iter().next() else { return Ok(false) };
        let status = WatchStatus { id: WatchStatusId::generate(), ..place };
        self.save_statuses(vec![status], When::Now).await?;
        Ok(true)
    }
}
