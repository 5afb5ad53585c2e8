use playhouse_store::{QueueRequest, Source};

use super::{PlayQueue, PlayQueueSourceType};
use crate::graphql::filters::{FilterKind, MediaFilterInput, view_of};
use crate::graphql::paging::{SortingEnum, SortingOrder};
use crate::graphql::prelude::*;
use crate::graphql::ranks::RankKind;

#[derive(InputObject)]
struct CreatePlayQueueInput {
    source_type: PlayQueueSourceType,
    source_id: Option<ID>,
    /// Without it, a show or a book starts where the user left off.
    start_id: Option<ID>,
    shuffle: Option<bool>,
    rank_kind: Option<RankKind>,
    filter: Option<MediaFilterInput>,
    filter_kind: Option<FilterKind>,
    library_id: Option<ID>,
    sorting: Option<SortingEnum>,
    sorting_order: Option<SortingOrder>,
}

impl CreatePlayQueueInput {
    fn into_request(self) -> Result<QueueRequest> {
        use PlayQueueSourceType as Type;
        let refuse = |sentence| Err(ApiError::bad_request(sentence));
        let source = match (self.source_type, &self.source_id, self.rank_kind, self.filter) {
            (Type::Filter, None, None, Some(filter)) => {
                let Some(kind) = self.filter_kind else {
                    return refuse("A filter needs a filterKind.");
                };
                let view = view_of(kind, filter, self.sorting, self.sorting_order);
                Source::Filter(view, optional_id(self.library_id)?)
            }
            (Type::Artist, Some(id), Some(rank), None) => {
                Source::Artist(parse_id(id)?, rank.into())
            }
            (Type::Artist, _, None, _) | (_, _, Some(_), None) if self.source_id.is_some() => {
                return refuse("An artist needs a rankKind, and no other source takes one.");
            }
            (_, _, _, Some(_)) => {
                return refuse(
                    "A filter goes with the source type FILTER, in place of a sourceId.",
                );
            }
            (Type::Artist, ..) | (_, None, ..) => return refuse("This source needs a sourceId."),
            (Type::Movie, Some(id), ..) => Source::Movie(parse_id(id)?),
            (Type::Show, Some(id), ..) => Source::Show(parse_id(id)?),
            (Type::Album, Some(id), ..) => Source::Album(parse_id(id)?),
            (Type::Book, Some(id), ..) => Source::Book(parse_id(id)?),
            (Type::Podcast, Some(id), ..) => Source::Podcast(parse_id(id)?),
            (Type::Library, Some(id), ..) => Source::Library(parse_id(id)?),
            (Type::Filter, Some(id), ..) => Source::SavedView(parse_id(id)?),
            (Type::Playlist, Some(id), ..) => Source::Playlist(parse_id(id)?),
        };
        Ok(QueueRequest {
            source,
            start: optional_id(self.start_id)?,
            shuffle: self.shuffle == Some(true),
        })
    }
}

#[derive(Default)]
pub(super) struct Creation;

#[Object]
impl Creation {
    async fn create_play_queue(
        &self,
        ctx: &Context<'_>,
        input: CreatePlayQueueInput,
    ) -> Result<PlayQueue> {
        let session = session(ctx)?;
        let plan = session.read().await?.plan_queue(&session.viewer, input.into_request()?).await?;
        session
            .transact(async |tx| tx.create_play_queue(&session.viewer, plan).await)
            .await
            .map(PlayQueue)
    }
}
