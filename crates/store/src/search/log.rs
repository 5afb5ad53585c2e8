//! An ordered log of which items have changed.

use itertools::Itertools;
use uuid::Uuid;

use crate::Lock;
use crate::prelude::*;

tables! {
    change_log (position) {
        position -> BigInt,
        next_position -> BigInt,
        mark -> SqlUuid,
        item_ids -> Nullable<Binary>,
    }
}

/// Whoever is further behind than this many changes does better to start over.
pub const KEPT_CHANGES: i64 = 100_000;
const FIRST_POSITION: i64 = 1;
const ITEMS_PER_ENTRY: usize = 1000;
const ENTRIES_PER_READ: i64 = 32;

/// The last entry that a reader has dealt with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Queryable)]
pub struct Offset {
    pub position: i64,
    pub mark: MessageId,
}

impl Offset {
    /// Before the first entry.
    pub const START: Self = Self { position: 0, mark: MessageId(Uuid::nil()) };
}

/// What follows an offset.
#[derive(Debug, PartialEq, Eq)]
pub enum Sequel {
    Nothing,
    Changes {
        items: Vec<ItemId>,
        asks_for_rebuild: bool,
        until: Offset,
    },
    /// The offset was trimmed away, or is not of this log.
    Unknown,
}

impl Conn {
    pub async fn end_of_change_log(&mut self) -> Result<Offset> {
        use change_log::{mark, position, table};
        let last = table.order(position.desc()).select((position, mark)).limit(1);
        Ok(run!(self, get_result, last).optional()?.unwrap_or(Offset::START))
    }

    /// A bounded part of it: ask again until there is nothing.
    pub async fn changes_after(&mut self, offset: Offset) -> Result<Sequel> {
        use change_log::{item_ids, mark, position, table};
        let entries = run!(
            self,
            load,
            table
                .filter(position.ge(offset.position))
                .order(position)
                .select(((position, mark), item_ids))
                .limit(ENTRIES_PER_READ)
        )?;
        Ok(sequel(offset, &entries))
    }

    /// Those of `items` that are in libraries of the viewer, be they hidden by now.
    pub async fn libraries_of(
        &mut self,
        viewer: &Sight,
        items: &[ItemId],
    ) -> Result<Vec<(LibraryId, ItemId)>> {
        run_for_keys!(self, load, items, |chunk| items::table
            .filter(
                items::id.eq_any(chunk).and(items::library_id.eq_any(Among(viewer.libraries())))
            )
            .select((items::library_id.assume_not_null(), items::id)))
    }
}

fn sequel(offset: Offset, entries: &[(Offset, Option<Vec<u8>>)]) -> Sequel {
    let unread = match entries {
        [(first, _), rest @ ..] if *first == offset => rest,
        [(first, _), ..] if offset == Offset::START && first.position == FIRST_POSITION => entries,
        [] if offset == Offset::START => entries,
        _ => return Sequel::Unknown,
    };
    let Some((until, _)) = unread.last() else { return Sequel::Nothing };
    let ids = unread.iter().filter_map(|(_, ids)| ids.as_ref()).flat_map(|ids| ids.as_chunks().0);
    Sequel::Changes {
        items: ids.map(|id| ItemId(Uuid::from_bytes(*id))).unique().collect(),
        asks_for_rebuild: unread.iter().any(|(_, ids)| ids.is_none()),
        until: *until,
    }
}

impl Tx {
    pub async fn log_changes(&mut self, items: &[ItemId]) -> Result<()> {
        for chunk in items.chunks(ITEMS_PER_ENTRY) {
            let ids = chunk.iter().flat_map(|id| id.0.into_bytes()).collect();
            self.append_to_log(chunk.len() as i64, Some(ids)).await?;
        }
        Ok(())
    }

    pub async fn log_rebuild(&mut self) -> Result<()> {
        self.append_to_log(1, None).await
    }

    /// The lock is held until the commit, so no entry can appear behind one that has been read.
    async fn append_to_log(&mut self, size: i64, ids: Option<Vec<u8>>) -> Result<()> {
        use change_log::{item_ids, mark, next_position, position, table};
        self.lock(Lock::ChangeLog).await?;
        let last = table.order(position.desc()).select(next_position).limit(1);
        let at: i64 = run!(self, get_result, last).optional()?.unwrap_or(FIRST_POSITION);
        let id = MessageId::generate();
        let row = (position.eq(at), next_position.eq(at + size), mark.eq(id), item_ids.eq(&ids));
        run!(self, execute, insert_into(table).values(row))?;
        run!(self, execute, delete(table).filter(position.lt(at - KEPT_CHANGES)))?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Store;
    use crate::testing::{Engine, TestDatabase};

    async fn log(store: &Store, items: &[ItemId]) -> Offset {
        let mut tx = store.write().await.unwrap();
        tx.log_changes(items).await.unwrap();
        let end = tx.end_of_change_log().await.unwrap();
        tx.commit().await.unwrap();
        end
    }

    async fn after(store: &Store, offset: Offset) -> Sequel {
        store.read().await.unwrap().changes_after(offset).await.unwrap()
    }

    crate::on_both_engines! {
        #[tokio::test]
        async fn an_entry_that_commits_late_is_not_passed(engine: Engine) {
            let database = TestDatabase::create(engine).await;
            let store = database.open().await;
            let items = [ItemId::generate(), ItemId::generate()];
            let mut slow = store.write().await.unwrap();
            slow.log_changes(&items[..1]).await.unwrap();
            let (until, ()) = tokio::join!(log(&store, &items[1..]), async {
                tokio::time::sleep(Duration::from_millis(300)).await;
                assert_eq!(after(&store, Offset::START).await, Sequel::Nothing);
                slow.commit().await.unwrap();
            });
            let both = Sequel::Changes { items: items.into(), asks_for_rebuild: false, until };
            assert_eq!(after(&store, Offset::START).await, both);
        }

        #[tokio::test]
        async fn trimmed_and_foreign_offsets_are_unknown(engine: Engine) {
            let database = TestDatabase::create(engine).await;
            let store = database.open().await;
            let early = log(&store, &[ItemId::generate()]).await;
            let foreign = Offset { mark: MessageId::generate(), ..early };
            assert_eq!(after(&store, foreign).await, Sequel::Unknown);

            let many = vec![ItemId::generate(); KEPT_CHANGES as usize + 2 * ITEMS_PER_ENTRY];
            let end = log(&store, &many).await;
            assert_eq!(after(&store, early).await, Sequel::Unknown);
            assert_eq!(after(&store, Offset::START).await, Sequel::Unknown);
            assert_eq!(after(&store, end).await, Sequel::Nothing);
        }
    }
}
