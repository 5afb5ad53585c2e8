//! Live status: what the nodes are doing.

mod audience;
mod types;

use std::sync::Arc;

use async_graphql::Subscription;
use futures_util::{Stream, StreamExt};

use self::audience::Audience;
use self::types::{ServerActivityEvent, ServerActivitySnapshot};
use super::prelude::*;
use super::together::now_playing;

#[derive(Default)]
pub(super) struct ActivityQuery;

#[Object]
impl ActivityQuery {
    async fn server_activity_snapshot(&self, ctx: &Context<'_>) -> Result<ServerActivitySnapshot> {
        let session = session(ctx)?;
        let (board, audience) = (session.services().status.board(), Audience::of(session).await?);
        let mut transcodes = Vec::new();
        for report in board.nodes.iter() {
            transcodes.extend(audience.transcodes(report).await);
        }
        Ok(ServerActivitySnapshot {
            nodes: board.nodes.iter().map(|report| audience.node_activity(report)).collect(),
            queue_stats: board.queues.0.iter().flat_map(|it| audience.queue_stats(it)).collect(),
            recent_failures: board
                .failures
                .recent
                .iter()
                .filter_map(|it| audience.failure(it))
                .collect(),
            now_playing: now_playing(&session.viewer, &board.sessions),
            transcodes,
        })
    }
}

#[derive(Default)]
pub(super) struct ActivitySubscription;

#[Subscription]
impl ActivitySubscription {
    /// The present state of each node and of the queues, then what changes.
    async fn server_activity(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = ServerActivityEvent> + use<>> {
        let session = session(ctx)?;
        let activity = session.services().status.activity();
        let audience = Arc::new(Audience::of(session).await?);
        Ok(activity.filter_map(move |activity| {
            let audience = audience.clone();
            async move { audience.event(&activity).await }
        }))
    }
}
