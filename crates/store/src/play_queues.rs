//! Play queues: what a player is working through, and where it stands.

use rand::seq::SliceRandom;

use crate::error::refuse;
use crate::prelude::*;
use crate::{Item, WatchStatus, timeline_of};

/// Leaves room to insert between two entries without renumbering.
const POSITION_STEP: i64 = 1000;
/// How many entries before its start an ordered queue keeps.
const PREDECESSORS: usize = 30;
/// How many entries on each side of the current one a player is shown.
const WINDOW: i64 = 10;

#[derive(Debug, Clone, Queryable, Insertable)]
#[diesel(table_name = play_queues)]
pub struct PlayQueue {
    pub id: PlayQueueId,
    pub user_id: UserId,
    pub source: QueueSource,
    pub shuffle: bool,
    pub current_entry_id: PlayQueueItemId,
    pub progress_ms: i64,
    pub updated_at: Timestamp,
}

#[derive(Debug, Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = play_queue_entries, treat_none_as_default_value = false)]
pub struct QueueEntry {
    pub id: PlayQueueItemId,
    pub play_queue_id: PlayQueueId,
    pub item_id: ItemId,
    pub position: i64,
}

pub struct QueueRequest {
    pub source: QueueSource,
    pub source_id: ItemId,
    /// Without it, the queue starts where the user left off.
    pub start: Option<ItemId>,
    pub shuffle: bool,
}

impl Conn {
    pub async fn play_queue(
        &mut self,
        viewer: &Viewer,
        id: PlayQueueId,
    ) -> Result<Option<PlayQueue>> {
        let own = play_queues::table.find(id).filter(play_queues::user_id.eq(viewer.user.id));
        Ok(run!(self, get_result, own).optional()?)
    }

    /// The entries around the current one, in order, each with the kind of its item.
    pub async fn queue_window(&mut self, queue: &PlayQueue) -> Result<Vec<(QueueEntry, ItemKind)>> {
        use play_queue_entries::{play_queue_id, position};
        let Some(current) = self.queue_entry(queue.id, queue.current_entry_id).await? else {
            return Ok(Vec::new());
        };
        let entries = play_queue_entries::table
            .inner_join(items::table)
            .filter(play_queue_id.eq(queue.id))
            .select((play_queue_entries::all_columns, items::kind));
        let before = entries.filter(position.lt(current.position)).order(position.desc());
        let onwards = entries.filter(position.ge(current.position)).order(position);
        let mut window: Vec<_> = run!(self, load, before.limit(WINDOW))?;
        window.reverse();
        window.append(&mut run!(self, load, onwards.limit(WINDOW + 1))?);
        Ok(window)
    }

    pub async fn queue_entry(
        &mut self,
        queue: PlayQueueId,
        id: PlayQueueItemId,
    ) -> Result<Option<QueueEntry>> {
        let entry =
            play_queue_entries::table.find(id).filter(play_queue_entries::play_queue_id.eq(queue));
        Ok(run!(self, get_result, entry).optional()?)
    }
}

impl Tx {
    /// Returns `None` if the viewer sees no such source.
    pub async fn create_play_queue(
        &mut self,
        viewer: &Viewer,
        request: QueueRequest,
    ) -> Result<Option<PlayQueue>> {
        let source = [request.source_id];
        let (mut items, kind) = match request.source {
            QueueSource::Movie => (self.visible_items(viewer, &source).await?, ItemKind::Movie),
            QueueSource::Show => (self.grandchildren(viewer, &source).await?, ItemKind::Episode),
        };
        items.retain(|item| item.kind == kind);
        if items.is_empty() {
            return Ok(None);
        }
        let shuffle = request.shuffle && items.len() > 1;
        let ids: Vec<_> = items.iter().map(|item| item.id).collect();
        let statuses = self.watch_statuses(viewer, &ids).await?;
        let start = match request.start.map(|start| ids.iter().position(|id| *id == start)) {
            Some(Some(index)) => index,
            Some(None) => refuse!("The item to start with is not part of that source."),
            None if shuffle => rand::random_range(0..ids.len()),
            None => where_left_off(&items, &statuses),
        };
        let latest = statuses.iter().find(|status| status.item_id == ids[start]);
        let progress_ms = match latest.filter(|status| !status.watched) {
            Some(unfinished) => unfinished.progress_ms,
            None => timeline_of(&self.versions(viewer, &[ids[start]]).await?).start_ms,
        };

        let id = PlayQueueId::generate();
        let (order, current) = arrange(ids, start, shuffle);
        let entries: Vec<_> = (1..)
            .zip(order)
            .map(|(place, item_id)| QueueEntry {
                id: PlayQueueItemId::generate(),
                play_queue_id: id,
                item_id,
                position: place * POSITION_STEP,
            })
            .collect();
        let queue = PlayQueue {
            id,
            user_id: viewer.user.id,
            source: request.source,
            shuffle,
            current_entry_id: entries[current].id,
            progress_ms,
            updated_at: Timestamp::now(),
        };
        run!(self, execute, insert_into(play_queues::table).values(&queue))?;
        insert_rows!(self, entries, |rows| insert_into(play_queue_entries::table).values(rows))?;
        Ok(Some(queue))
    }

    /// Records a heartbeat. Returns `None` unless the queue is the viewer's and has that entry.
    pub async fn update_play_queue(
        &mut self,
        viewer: &Viewer,
        id: PlayQueueId,
        entry: PlayQueueItemId,
        progress_ms: i64,
    ) -> Result<Option<PlayQueue>> {
        let Some(entry) = self.queue_entry(id, entry).await? else { return Ok(None) };
        let now = Timestamp::now();
        let queue: Option<PlayQueue> = run!(
            self,
            get_result,
            update(play_queues::table.find(id).filter(play_queues::user_id.eq(viewer.user.id)))
                .set((
                    play_queues::current_entry_id.eq(entry.id),
                    play_queues::progress_ms.eq(progress_ms),
                    play_queues::updated_at.eq(now),
                ))
        )
        .optional()?;
        let timeline = timeline_of(&self.versions(viewer, &[entry.item_id]).await?);
        let progress = timeline.progress_at(progress_ms);
        if queue.is_some() && progress != Progress::Opened {
            self.save_watch_status(&WatchStatus {
                id: WatchStatusId::generate(),
                user_id: viewer.user.id,
                item_id: entry.item_id,
                play_queue_entry_id: entry.id,
                watched: progress == Progress::Watched,
                progress_ms,
                updated_at: now,
            })
            .await?;
        }
        Ok(queue)
    }
}

/// The index of the item last played if it is unfinished, else of the next unwatched one, else of
/// the first that is not a special. `statuses` is newest first.
fn where_left_off(items: &[Item], statuses: &[WatchStatus]) -> usize {
    let mut watched = std::collections::HashMap::new();
    for status in statuses {
        watched.entry(status.item_id).or_insert(status.watched);
    }
    let last_played =
        statuses.first().and_then(|last| items.iter().position(|item| item.id == last.item_id));
    last_played
        .and_then(|from| {
            (from..items.len()).find(|index| watched.get(&items[*index].id) != Some(&true))
        })
        .or_else(|| items.iter().position(|item| item.group_number > 0))
        .unwrap_or(0)
}

/// The queue's items in order, and the index of the one to start with.
fn arrange(mut items: Vec<ItemId>, start: usize, shuffle: bool) -> (Vec<ItemId>, usize) {
    if shuffle {
        items.swap(0, start);
        items[1..].shuffle(&mut rand::rng());
        return (items, 0);
    }
    let first = start.saturating_sub(PREDECESSORS);
    (items.split_off(first), start - first)
}
