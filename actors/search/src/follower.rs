//! Brings an index from its stored offset to the end of the change log.

use std::collections::HashSet;

use anyhow::Result;
use playhouse_model::ItemId;
use playhouse_store::search::{Offset, Sequel};
use playhouse_store::{Lock, Store, Turn};
use tokio::sync::{Mutex, Notify};

use crate::document::Document;
use crate::index::{Basis, Draft, Index};

/// The most items that are in memory at once.
const PAGE: usize = 1000;

pub(crate) struct Follower {
    pub store: Store,
    pub index: Box<dyn Index>,
    /// A search has failed, so the index may be lost.
    pub doubted: Notify,
    writing: Mutex<()>,
}

impl Follower {
    pub fn new(store: Store, index: Box<dyn Index>) -> Self {
        Self { store, index, doubted: Notify::new(), writing: Mutex::new(()) }
    }

    /// Goes as far as the log went when it began, and so ends during a scan too.
    pub async fn catch_up(&self) -> Result<()> {
        let _writing = self.writing.lock().await;
        let mut turn = match self.index.is_shared() {
            true => self.store.take_turn(Lock::SearchIndex).await?,
            false => Turn::default(),
        };
        let outcome = self.follow(&mut turn).await;
        turn.end().await?;
        outcome
    }

    async fn follow(&self, turn: &mut Turn) -> Result<()> {
        let goal = self.store.read().await?.end_of_change_log().await?;
        let Some(mut offset) = self.index.offset().await? else { return self.rebuild(turn).await };
        while offset != goal {
            let sequel = self.store.read().await?.changes_after(offset).await?;
            match sequel {
                Sequel::Nothing => break,
                Sequel::Changes { items, asks_for_rebuild: false, until } => {
                    self.update(items, until, turn).await?;
                    offset = if until.position < goal.position { until } else { goal };
                }
                Sequel::Changes { .. } | Sequel::Unknown => return self.rebuild(turn).await,
            }
        }
        Ok(())
    }

    async fn update(&self, changed: Vec<ItemId>, until: Offset, turn: &mut Turn) -> Result<()> {
        let items = self.store.read().await?.with_dependents(changed).await?;
        let mut draft = self.index.begin(Basis::Live).await?;
        for page in items.chunks(PAGE) {
            let documents = self.documents(page).await?;
            let present: HashSet<_> = documents.iter().map(|document| document.id).collect();
            let gone = page.iter().copied().filter(|id| !present.contains(id)).collect();
            turn.renew().await?;
            draft.put(documents, gone).await?;
        }
        commit(draft, until, turn).await
    }

    /// The offset is taken first, so whatever changes meanwhile is still ahead of the new index.
    async fn rebuild(&self, turn: &mut Turn) -> Result<()> {
        let offset = self.store.read().await?.end_of_change_log().await?;
        let (mut draft, mut last) = (self.index.begin(Basis::Empty).await?, None);
        loop {
            let page = self.store.read().await?.item_ids_after(last, PAGE as i64).await?;
            if page.is_empty() {
                return commit(draft, offset, turn).await;
            }
            turn.renew().await?;
            draft.put(self.documents(&page).await?, Vec::new()).await?;
            last = page.last().copied();
        }
    }

    async fn documents(&self, items: &[ItemId]) -> Result<Vec<Document>> {
        let searchables = self.store.read().await?.searchables(items).await?;
        Ok(searchables.into_iter().map(Document::from).collect())
    }
}

async fn commit(draft: Box<dyn Draft>, offset: Offset, turn: &mut Turn) -> Result<()> {
    turn.renew().await?;
    draft.commit(offset).await
}
