//! Follows the change log for one viewer.

use futures_util::{Stream, StreamExt, stream};
use itertools::Itertools;
use playhouse_model::{ItemId, LibraryId};
use playhouse_store::search::{Offset, Sequel};
use playhouse_store::{Result, Sight, Store};
use tokio::sync::watch;

const MOST_ITEMS: usize = 100;

pub struct LibraryChange {
    pub library: LibraryId,
    /// `None` when there are too many to list.
    pub items: Option<Vec<ItemId>>,
}

struct Reader {
    store: Store,
    sight: Sight,
    offset: Offset,
}

pub(crate) async fn follow(
    store: Store,
    end: watch::Receiver<Option<Offset>>,
    sight: Sight,
) -> Result<impl Stream<Item = LibraryChange>> {
    let offset = store.read().await?.end_of_change_log().await?;
    let reader = Reader { store, sight, offset };
    let batches = stream::unfold((reader, end), |(mut reader, mut end)| async move {
        end.changed().await.ok()?;
        // After a failure the offset has stayed, so the next change brings these along.
        let changes = reader.read_on().await.unwrap_or_default();
        Some((stream::iter(changes), (reader, end)))
    });
    Ok(batches.flatten())
}

impl Reader {
    async fn read_on(&mut self) -> Result<Vec<LibraryChange>> {
        let mut conn = self.store.read().await?;
        let (mut offset, mut changed) = (self.offset, Vec::new());
        loop {
            match conn.changes_after(offset).await? {
                Sequel::Changes { items, until, .. } => {
                    changed.extend(conn.libraries_of(&self.sight, &items).await?);
                    offset = until;
                }
                Sequel::Nothing => {
                    self.offset = offset;
                    return Ok(by_library(changed));
                }
                Sequel::Unknown => {
                    self.offset = conn.end_of_change_log().await?;
                    let libraries = self.sight.libraries().iter();
                    return Ok(libraries
                        .map(|&library| LibraryChange { library, items: None })
                        .collect());
                }
            }
        }
    }
}

fn by_library(changed: Vec<(LibraryId, ItemId)>) -> Vec<LibraryChange> {
    let change = |(library, items): (_, Vec<_>)| LibraryChange {
        library,
        items: (items.len() <= MOST_ITEMS).then_some(items),
    };
    changed.into_iter().unique().into_group_map().into_iter().map(change).collect()
}
