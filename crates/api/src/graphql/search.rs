use std::collections::HashMap;

use async_graphql::{Subscription, Union};
use futures_util::{Stream, StreamExt};
use playhouse_model::events::SearchReindexRequested;

use super::books::Book;
use super::movies::Movie;
use super::music::{Album, Track};
use super::people::Person;
use super::podcasts::Podcast;
use super::prelude::*;
use super::shows::{Episode, Show};

const DEFAULT_SIZE: i32 = 20;
const LARGEST_SIZE: i32 = 200;

macro_rules! search_result {
    ($($kind:ident),+) => {
        #[derive(Union)]
        enum SearchResult {
            $($kind($kind)),+
        }

        impl SearchResult {
            fn of(item: Item) -> Option<Self> {
                match item.kind {
                    $(ItemKind::$kind => Some(Self::$kind($kind::wrap(item))),)+
                    _ => None,
                }
            }
        }
    };
}

search_result!(Movie, Show, Episode, Person, Album, Track, Book, Podcast);

#[derive(Default)]
pub(super) struct SearchQuery;

#[Object]
impl SearchQuery {
    /// The best matches first. `term` is plain text, and `size` is 20 unless given, at most 200.
    async fn search(
        &self,
        ctx: &Context<'_>,
        term: String,
        size: Option<i32>,
        library_id: Option<ID>,
    ) -> Result<Vec<SearchResult>> {
        let session = session(ctx)?;
        session.count_into_answer(ctx, 0)?;
        let viewer = &session.viewer.only(optional_id(library_id)?);
        let size = size.unwrap_or(DEFAULT_SIZE).clamp(1, LARGEST_SIZE) as usize;
        let ids = session.services().search.find(viewer, &term, size).await.map_err(|_| {
            ApiError::Unavailable("Search is not available now; try again shortly.".into())
        })?;
        session.count_into_answer(ctx, ids.len())?;
        // The index may be a moment behind, so the database has the last word on access.
        let items = session.read().await?.visible_items(viewer, &ids).await?;
        let mut items: HashMap<_, _> = items.into_iter().map(|item| (item.id, item)).collect();
        Ok(ids.iter().filter_map(|id| SearchResult::of(items.remove(id)?)).collect())
    }
}

#[derive(Default)]
pub(super) struct SearchMutation;

#[Object]
impl SearchMutation {
    /// Builds every search index anew. The old one answers until then.
    async fn reindex_search(&self, ctx: &Context<'_>) -> Result<bool> {
        let mut tx = admin(ctx)?.write().await?;
        tx.emit(&model::Global, &SearchReindexRequested {});
        tx.commit().await?;
        Ok(true)
    }
}

#[derive(SimpleObject)]
struct LibraryChange {
    library_id: ID,
    /// What has come, gone or changed. Null when that is more than 100 items.
    item_ids: Option<Vec<ID>>,
}

#[derive(Default)]
pub(super) struct SearchSubscription;

#[Subscription]
impl SearchSubscription {
    /// Changes to the items of the caller's libraries, gathered into at most two a second for each.
    async fn library_changed(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = LibraryChange> + use<>> {
        let session = session(ctx)?;
        let changes =
            session.services().search.library_changes(session.viewer.sight.clone()).await?;
        Ok(changes.map(|change| LibraryChange {
            library_id: change.library.into(),
            item_ids: change.items.map(|items| items.into_iter().map(ID::from).collect()),
        }))
    }
}
