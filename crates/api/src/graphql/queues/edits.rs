//! Changes to a queue, by its owner or by those who may control it.

use playhouse_model::together::PlaybackAction;
use playhouse_store::Edit;

use super::PlayQueue;
use crate::graphql::media_of::MediaType;
use crate::graphql::prelude::*;
use crate::graphql::together::{command_for, send};

#[derive(Default)]
pub(super) struct Edits;

#[Object]
impl Edits {
    /// Without `afterPlayQueueItemId`, at the end.
    async fn add_play_queue_item(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        media_type: MediaType,
        media_id: ID,
        after_play_queue_item_id: Option<ID>,
    ) -> Result<PlayQueue> {
        let session = session(ctx)?;
        let item = load_one(ctx, ItemWithId(parse_id(&media_id)?)).await?;
        let item =
            item.filter(|item| item.kind.is_playable() && MediaType::of(item.kind) == media_type);
        let items = vec![item.ok_or_else(|| ApiError::no_such("item to play"))?.id];
        let after = optional_id(after_play_queue_item_id)?;
        edit(session, &play_queue_id, Edit::Add { items, after }).await
    }

    async fn add_play_queue_album(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        album_id: ID,
    ) -> Result<PlayQueue> {
        let session = session(ctx)?;
        let tracks = load(ctx, ChildrenOf(parse_id(&album_id)?)).await?.into_iter();
        let items: Vec<_> =
            tracks.filter(|it| it.kind == ItemKind::Track).map(|it| it.id).collect();
        if items.is_empty() {
            return Err(ApiError::no_such("album"));
        }
        edit(session, &play_queue_id, Edit::Add { items, after: None }).await
    }

    /// Without `afterPlayQueueItemId`, to the front.
    async fn move_play_queue_item(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        play_queue_item_id: ID,
        after_play_queue_item_id: Option<ID>,
    ) -> Result<PlayQueue> {
        let session = session(ctx)?;
        let (entry, after) =
            (parse_id(&play_queue_item_id)?, optional_id(after_play_queue_item_id)?);
        edit(session, &play_queue_id, Edit::Move { entry, after }).await
    }

    async fn remove_play_queue_item(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        play_queue_item_id: ID,
    ) -> Result<PlayQueue> {
        edit(session(ctx)?, &play_queue_id, Edit::Remove(parse_id(&play_queue_item_id)?)).await
    }
}

async fn edit(session: &Session, id: &ID, edit: Edit) -> Result<PlayQueue> {
    let id = parse_id(id)?;
    let (queue, rules) =
        session.transact(async |tx| tx.edit_play_queue(&session.viewer, id, edit).await).await?;
    send(session, command_for(session, id, rules, PlaybackAction::QueueChanged));
    Ok(PlayQueue(queue))
}
