//! The ordered entries of play queues and of playlists.

use diesel::sql_types::{BigInt, Nullable, Text};

use crate::prelude::*;

/// Leaves room to insert between two entries without renumbering.
const STEP: i64 = 1000;
const MAX_ENTRIES: i64 = 20_000;
const ROWS_PER_STATEMENT: usize = 4000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Queryable)]
pub struct Entry {
    pub id: EntryId,
    pub item_id: ItemId,
    pub kind: ItemKind,
    pub position: i64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum List {
    Queue(PlayQueueId),
    Playlist(PlaylistId),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Spot {
    Front,
    After(EntryId),
    End,
}

/// A change to a play queue or a playlist.
#[derive(Debug, Clone)]
pub enum Edit {
    /// Without `after`, at the end.
    Add {
        items: Vec<ItemId>,
        after: Option<EntryId>,
    },
    /// Without `after`, to the front.
    Move {
        entry: EntryId,
        after: Option<EntryId>,
    },
    Remove(EntryId),
}

impl List {
    fn table(self) -> &'static str {
        match self {
            Self::Queue(_) => "play_queue_entries",
            Self::Playlist(_) => "playlist_entries",
        }
    }

    fn id(self) -> Sql {
        match self {
            Self::Queue(id) => id.into(),
            Self::Playlist(id) => id.into(),
        }
    }

    fn rows(self) -> Sql {
        sql!(" FROM " {self.table()} " WHERE list_id = " {self.id()})
    }
}

impl Conn {
    /// `rest` continues the condition, and may order and limit.
    pub(crate) async fn entries(&mut self, list: List, rest: Sql) -> Result<Vec<Entry>> {
        let entries = sql!(
            "SELECT entry.id, item_id, items.kind, position FROM " {list.table()} " AS entry \
            JOIN items ON items.id = item_id WHERE list_id = " {list.id()} {rest}
        );
        Ok(run!(self, load, entries.typed::<(SqlUuid, SqlUuid, Text, BigInt)>())?)
    }

    pub(crate) async fn entry(&mut self, list: List, id: EntryId) -> Result<Option<Entry>> {
        Ok(self.entries(list, sql!(" AND entry.id = " {id})).await?.pop())
    }

    pub(crate) async fn required_entry(&mut self, list: List, id: EntryId) -> Result<Entry> {
        self.entry(list, id).await?.ok_or(crate::StoreError::NoSuch("item in that list"))
    }

    /// Nearest first.
    pub(crate) async fn entries_after(
        &mut self,
        list: List,
        position: i64,
        limit: i64,
    ) -> Result<Vec<Entry>> {
        self.entries(list, sql!(" AND position > " {position} " ORDER BY position LIMIT " {limit}))
            .await
    }

    /// Nearest first.
    pub(crate) async fn entries_before(
        &mut self,
        list: List,
        position: i64,
        limit: i64,
    ) -> Result<Vec<Entry>> {
        let rest = sql!(" AND position < " {position} " ORDER BY position DESC LIMIT " {limit});
        self.entries(list, rest).await
    }
}

/// The caller holds the lock on the list's own row.
impl Tx {
    pub(crate) async fn edit(&mut self, list: List, edit: Edit) -> Result<()> {
        let change = match edit {
            Edit::Add { items, after } => {
                return self
                    .add_entries(list, &items, after.map_or(Spot::End, Spot::After))
                    .await
                    .map(drop);
            }
            Edit::Move { entry, after } => {
                self.required_entry(list, entry).await?;
                let (position, _) =
                    self.make_room(list, after.map_or(Spot::Front, Spot::After), 1).await?;
                sql!("UPDATE " {list.table()} " SET position = " {position} " WHERE id = " {entry})
            }
            Edit::Remove(entry) => {
                self.required_entry(list, entry).await?;
                sql!("DELETE" {list.rows()} " AND id = " {entry})
            }
        };
        run!(self, execute, change.command())?;
        Ok(())
    }

    pub(crate) async fn add_entries(
        &mut self,
        list: List,
        items: &[ItemId],
        spot: Spot,
    ) -> Result<Vec<EntryId>> {
        let count: i64 =
            run!(self, get_result, sql!("SELECT COUNT(*)" {list.rows()}).typed::<BigInt>())?;
        if count + items.len() as i64 > MAX_ENTRIES {
            refuse!("A play queue or playlist may hold {MAX_ENTRIES} items.");
        }
        let (first, step) = self.make_room(list, spot, items.len() as i64).await?;
        let ids: Vec<_> = items.iter().map(|_| EntryId::generate()).collect();
        let rows = (0..).zip(ids.iter().zip(items)).map(|(place, (id, item))| {
            sql!("(" {*id} ", " {list.id()} ", " {*item} ", " {first + place * step} ")")
        });
        for rows in rows.collect::<Vec<_>>().chunks(ROWS_PER_STATEMENT) {
            let insert = sql!(
                "INSERT INTO " {list.table()} " (id, list_id, item_id, position) VALUES "
                {Sql::joined(rows.iter().cloned(), ", ")}
            );
            run!(self, execute, insert.command())?;
        }
        Ok(ids)
    }

    /// The first of `count` free positions at `spot`, and the step between them.
    async fn make_room(&mut self, list: List, spot: Spot, count: i64) -> Result<(i64, i64)> {
        let before = match spot {
            Spot::Front => 0,
            Spot::After(entry) => self.required_entry(list, entry).await?.position,
            Spot::End => {
                let last = sql!("SELECT MAX(position)" {list.rows()}).typed::<Nullable<BigInt>>();
                let last: Option<i64> = run!(self, get_result, last)?;
                last.unwrap_or(0)
            }
        };
        let next = self.entries_after(list, before, 1).await?.pop();
        let step = next.map_or(STEP, |next| (next.position - before) / (count + 1));
        if step > 0 {
            return Ok((before + step, step));
        }
        let shift = sql!(
            "UPDATE " {list.table()} " SET position = position + " {(count + 1) * STEP}
            " WHERE list_id = " {list.id()} " AND position > " {before}
        );
        run!(self, execute, shift.command())?;
        Ok((before + STEP, STEP))
    }
}
