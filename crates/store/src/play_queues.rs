//! Play queues: what a player is working through, and where it stands.

use std::time::Duration;

use crate::entries::{List, Spot};
use crate::prelude::*;
use crate::{Edit, Entry, Item, QueuePlan, StoreError, When};

/// How many items of the source become entries at a time.
const CHUNK: usize = 50;
/// The next chunk is added when fewer entries than this follow the current one.
const RESERVE: i64 = 25;
/// How many entries on each side of the current one a player is shown.
const WINDOW: i64 = 10;
const KEPT_FOR: Duration = Duration::from_hours(24 * 180);

const NO_QUEUE: StoreError = StoreError::NoSuch("play queue");

#[derive(Debug, Clone, Queryable, Insertable)]
#[diesel(table_name = play_queues)]
pub struct PlayQueue {
    pub id: PlayQueueId,
    pub user_id: UserId,
    pub source: QueueSource,
    pub shuffle: bool,
    pub source_exhausted: bool,
    /// `None` once every entry has been removed.
    pub current_entry_id: Option<EntryId>,
    pub progress_ms: i64,
    pub control: Option<Control>,
    pub updated_at: Timestamp,
}

pub struct Heartbeat {
    pub queue: PlayQueueId,
    pub entry: EntryId,
    pub position_ms: i64,
    pub when: When,
}

/// What a heartbeat has found and done.
pub struct Beat {
    pub queue: PlayQueue,
    /// `None` if the viewer may no longer see the entry's item.
    pub playing: Option<(Item, Timeline)>,
    /// The position of the heartbeat before, if that was for the same entry.
    pub earlier_position_ms: Option<i64>,
    /// The entries that are played next.
    pub next: Vec<Entry>,
}

impl Beat {
    /// A paused player repeats its position, which must not undo what was played elsewhere since.
    pub fn has_moved(&self, position_ms: i64) -> bool {
        self.earlier_position_ms != Some(position_ms)
    }
}

impl Conn {
    /// A queue that the viewer may control, and who else may.
    pub async fn play_queue(
        &mut self,
        viewer: &Viewer,
        id: PlayQueueId,
    ) -> Result<Option<(PlayQueue, QueueRules)>> {
        let Some(queue) = run!(self, get_result, play_queues::table.find(id)).optional()? else {
            return Ok(None);
        };
        let rules = self.rules_of(&queue).await?;
        Ok(rules.let_control(viewer.user.id).then_some((queue, rules)))
    }

    pub async fn rules_of(&mut self, queue: &PlayQueue) -> Result<QueueRules> {
        let sharing = self.sharing(queue.user_id).await?;
        Ok(QueueRules { owner: queue.user_id, sharing, control: queue.control.clone() })
    }

    pub async fn current_entry(&mut self, queue: &PlayQueue) -> Result<Option<Entry>> {
        let Some(id) = queue.current_entry_id else { return Ok(None) };
        self.entry(List::Queue(queue.id), id).await
    }

    /// The entries around the current one, in order.
    pub async fn queue_window(&mut self, queue: &PlayQueue) -> Result<Vec<Entry>> {
        let (list, current) = (List::Queue(queue.id), self.current_entry(queue).await?);
        let position = current.map_or(0, |current| current.position);
        let before = self.entries_before(list, position, WINDOW).await?;
        let after = self.entries_after(list, position, WINDOW).await?;
        Ok(before.into_iter().rev().chain(current).chain(after).collect())
    }
}

impl Tx {
    pub async fn create_play_queue(
        &mut self,
        viewer: &Viewer,
        plan: QueuePlan,
    ) -> Result<PlayQueue> {
        let (first, backlog) = plan.items.split_at(CHUNK.min(plan.items.len()));
        let mut queue = PlayQueue {
            id: PlayQueueId::generate(),
            user_id: viewer.user.id,
            source: plan.source,
            shuffle: plan.shuffle,
            source_exhausted: backlog.is_empty(),
            current_entry_id: None,
            progress_ms: plan.progress_ms,
            control: None,
            updated_at: Timestamp::now(),
        };
        run!(self, execute, insert_into(play_queues::table).values(&queue))?;
        let entries = self.add_entries(List::Queue(queue.id), first, Spot::End).await?;
        queue.current_entry_id = Some(entries[plan.start]);
        self.set_backlog(queue.id, backlog).await?;
        self.top_up_and_save(&mut queue, None).await?;
        Ok(queue)
    }

    /// Returns `None` unless the queue is the viewer's and has that entry.
    pub async fn update_play_queue(
        &mut self,
        viewer: &Viewer,
        heartbeat: &Heartbeat,
    ) -> Result<Option<Beat>> {
        let own = self.lock_queue(heartbeat.queue).await?.filter(|it| it.user_id == viewer.user.id);
        let Some(mut queue) = own else { return Ok(None) };
        let Some(entry) = self.entry(List::Queue(queue.id), heartbeat.entry).await? else {
            return Ok(None);
        };
        let earlier_position_ms =
            (queue.current_entry_id == Some(entry.id)).then_some(queue.progress_ms);
        if heartbeat.when == When::Now || heartbeat.when.time() >= queue.updated_at {
            (queue.current_entry_id, queue.progress_ms) = (Some(entry.id), heartbeat.position_ms);
            queue.updated_at = heartbeat.when.time();
        }
        let next = self.top_up_and_save(&mut queue, Some(entry)).await?;
        let playing = self.playing(viewer, entry.item_id).await?;
        let beat = Beat { queue, playing, earlier_position_ms, next };
        self.record_beat(viewer.user.id, &beat, heartbeat).await?;
        Ok(Some(beat))
    }

    /// Counts a heartbeat as played by `user`: the queue's owner, or one who follows it.
    pub async fn record_beat(
        &mut self,
        user: UserId,
        beat: &Beat,
        heartbeat: &Heartbeat,
    ) -> Result<()> {
        let Heartbeat { entry, position_ms, when, .. } = *heartbeat;
        match &beat.playing {
            Some((item, timeline)) if beat.has_moved(position_ms) => {
                self.record_position(user, (item, *timeline), entry, position_ms, when).await
            }
            _ => Ok(()),
        }
    }

    pub async fn edit_play_queue(
        &mut self,
        viewer: &Viewer,
        id: PlayQueueId,
        edit: Edit,
    ) -> Result<(PlayQueue, QueueRules)> {
        let mut queue = self.lock_queue(id).await?.ok_or(NO_QUEUE)?;
        let (list, rules) = (List::Queue(id), self.rules_of(&queue).await?);
        if !rules.let_control(viewer.user.id) {
            return Err(NO_QUEUE);
        }
        let position = self.current_entry(&queue).await?.map_or(0, |current| current.position);
        self.edit(list, edit).await?;
        if self.current_entry(&queue).await?.is_none() {
            let mut neighbours = self.entries_before(list, position, 1).await?;
            neighbours.extend(self.entries_after(list, position, 1).await?);
            (queue.current_entry_id, queue.progress_ms) = (neighbours.pop().map(|it| it.id), 0);
        }
        self.top_up_and_save(&mut queue, None).await?;
        Ok((queue, rules))
    }

    /// Returns whether the viewer owns the queue.
    pub async fn set_queue_control(
        &mut self,
        viewer: &Viewer,
        id: PlayQueueId,
        control: Option<&Control>,
    ) -> Result<bool> {
        let own = play_queues::table.find(id).filter(play_queues::user_id.eq(viewer.user.id));
        Ok(run!(self, execute, update(own).set(play_queues::control.eq(control)))? > 0)
    }

    /// Progress is kept apart from queues, so nothing is lost with them.
    pub async fn remove_old_play_queues(&mut self) -> Result<()> {
        let old = play_queues::updated_at.lt(Timestamp::now() - KEPT_FOR);
        run!(self, execute, delete(play_queues::table.filter(old)))?;
        Ok(())
    }

    /// By an update that changes nothing, which SQLite understands too.
    async fn lock_queue(&mut self, id: PlayQueueId) -> Result<Option<PlayQueue>> {
        let same = play_queues::shuffle.eq(play_queues::shuffle);
        let locking = update(play_queues::table.find(id)).set(same);
        Ok(run!(self, load, Prepared(locking.returning(play_queues::all_columns)))?.pop())
    }

    /// Returns the entries that follow the current one, which is not read again if it is `seen`.
    async fn top_up_and_save(
        &mut self,
        queue: &mut PlayQueue,
        seen: Option<Entry>,
    ) -> Result<Vec<Entry>> {
        use play_queues::{current_entry_id, progress_ms, source_exhausted, updated_at};
        let list = List::Queue(queue.id);
        let current = match seen.filter(|entry| Some(entry.id) == queue.current_entry_id) {
            None => self.current_entry(queue).await?,
            current => current,
        };
        let position = current.map_or(0, |current| current.position);
        let mut next = self.entries_after(list, position, RESERVE).await?;
        while !queue.source_exhausted && next.len() < RESERVE as usize {
            let backlog = self.take_backlog(queue.id).await?;
            let (chunk, rest) = backlog.split_at(CHUNK.min(backlog.len()));
            let existing = self.existing_items(chunk).await?;
            let chunk: Vec<_> = chunk.iter().copied().filter(|id| existing.contains(id)).collect();
            self.add_entries(list, &chunk, Spot::End).await?;
            self.set_backlog(queue.id, rest).await?;
            queue.source_exhausted = rest.is_empty();
            next = self.entries_after(list, position, RESERVE).await?;
        }
        let state = (
            current_entry_id.eq(queue.current_entry_id),
            progress_ms.eq(queue.progress_ms),
            source_exhausted.eq(queue.source_exhausted),
            updated_at.eq(queue.updated_at),
        );
        run!(self, execute_prepared, update(play_queues::table.find(queue.id)).set(state))?;
        Ok(next)
    }

    async fn take_backlog(&mut self, queue: PlayQueueId) -> Result<Vec<ItemId>> {
        let taking = delete(play_queue_backlogs::table.find(queue));
        let rows: Vec<Vec<u8>> = run!(self, load, taking.returning(play_queue_backlogs::item_ids))?;
        let ids = rows.iter().flat_map(|bytes| bytes.as_chunks().0);
        Ok(ids.map(|bytes| ItemId(uuid::Uuid::from_bytes(*bytes))).collect())
    }

    async fn set_backlog(&mut self, queue: PlayQueueId, items: &[ItemId]) -> Result<()> {
        use play_queue_backlogs::{item_ids, play_queue_id};
        if !items.is_empty() {
            let bytes: Vec<_> = items.iter().flat_map(|item| item.0.into_bytes()).collect();
            let row = (play_queue_id.eq(queue), item_ids.eq(bytes));
            run!(self, execute, insert_into(play_queue_backlogs::table).values(row))?;
        }
        Ok(())
    }
}
