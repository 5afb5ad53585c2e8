//! What the embedded index and Typesense both do.

use anyhow::Result;
use futures_util::future::BoxFuture;
use playhouse_model::{ItemId, LibraryId};
use playhouse_store::search::Offset;

use crate::document::Document;
use crate::words::Phrase;

/// Raise this when words or documents are made differently, and every index rebuilds.
const FORMAT: u32 = 1;

pub(crate) trait Index: Send + Sync {
    /// Whether all nodes write to the same one.
    fn is_shared(&self) -> bool;

    /// How far it has followed the log. `None` if it is missing or unusable.
    fn offset(&self) -> BoxFuture<'_, Result<Option<Offset>>>;

    fn begin(&self, basis: Basis) -> BoxFuture<'_, Result<Box<dyn Draft>>>;

    /// Up to `limit` matches in `libraries`, roughly the best first.
    fn find<'a>(
        &'a self,
        query: &'a Phrase,
        libraries: &'a [LibraryId],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>>>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    Live,
    /// Built beside the live index, which it replaces at its commit.
    Empty,
}

/// Changes to an index. If it is dropped, the offset stays and they are made again.
pub(crate) trait Draft: Send {
    /// `gone` may name items that the index never had.
    fn put(&mut self, documents: Vec<Document>, gone: Vec<ItemId>) -> BoxFuture<'_, Result<()>>;

    fn commit(self: Box<Self>, offset: Offset) -> BoxFuture<'static, Result<()>>;
}

/// One title of an item that matches.
pub(crate) struct Candidate {
    pub id: ItemId,
    pub title: Phrase,
}

/// An offset as the text that an index keeps.
pub(crate) fn stamp(offset: Offset) -> String {
    serde_json::json!([FORMAT, offset.position, offset.mark]).to_string()
}

pub(crate) fn read_stamp(stamp: &str) -> Option<Offset> {
    let (format, position, mark): (u32, _, _) = serde_json::from_str(stamp).ok()?;
    (format == FORMAT).then_some(Offset { position, mark })
}
