//! What admins can see of the actors, and do to them and to dead letters.

use std::pin::pin;
use std::time::Duration;

use futures_util::StreamExt;
use playhouse_model::status::{ActorAction, ActorCommand, StatusMessage};
use playhouse_runtime::Verdict;
use playhouse_status::Board;

use super::prelude::*;
use crate::inspection::{NodeActors, inspect};

const ANSWER_TIME: Duration = Duration::from_secs(5);

#[derive(SimpleObject)]
struct DeadLetter {
    id: ID,
    /// The queue in which it failed.
    queue: Option<String>,
    error: Option<String>,
    failed_at: Option<String>,
    attempts: i32,
    body: String,
}

#[derive(SimpleObject)]
struct EventKind {
    /// As in the names of its queues.
    name: &'static str,
    event_type: &'static str,
    /// `Global`, `Node` or `Directory`.
    scopes: Vec<&'static str>,
    /// The names of the events that handling it can send.
    leads_to: Vec<&'static str>,
}

#[derive(Default)]
pub(super) struct ActorQuery;

#[Object]
impl ActorQuery {
    async fn event_graph(&self, ctx: &Context<'_>) -> Result<Vec<EventKind>> {
        admin(ctx)?;
        let kind = |&model::Declaration { name, event_type, scopes, leads_to, .. }| EventKind {
            name,
            event_type,
            scopes: scopes.into(),
            leads_to: leads_to.into(),
        };
        Ok(model::events::declarations().map(kind).collect())
    }

    /// The supervision tree of each node.
    async fn actors(&self, ctx: &Context<'_>) -> Result<Vec<NodeActors>> {
        Ok(inspect(admin(ctx)?.services()))
    }

    /// Oldest first.
    async fn dead_letters(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 100)] limit: usize,
    ) -> Result<Vec<DeadLetter>> {
        let letters =
            admin(ctx)?.services().runtime.dead_letters(limit).await.map_err(unavailable)?;
        let letters = letters.into_iter().map(|letter| DeadLetter {
            id: letter.message_id.into(),
            queue: letter.failure.as_ref().map(|failure| failure.queue.to_string()),
            failed_at: letter.failure.as_ref().map(|failure| failure.at.to_string()),
            error: letter.failure.map(|failure| failure.error),
            attempts: letter.failed_attempts,
            body: String::from_utf8_lossy(&letter.body).into_owned(),
        });
        Ok(letters.collect())
    }
}

#[derive(Default)]
pub(super) struct ActorMutation;

#[Object]
impl ActorMutation {
    /// Stops a handler until it is resumed or its node restarts. Its events wait in its queue.
    async fn pause_actor(&self, ctx: &Context<'_>, node: String, actor: String) -> Result<bool> {
        command(ctx, ActorCommand { node, actor, action: ActorAction::Pause }).await
    }

    async fn resume_actor(&self, ctx: &Context<'_>, node: String, actor: String) -> Result<bool> {
        command(ctx, ActorCommand { node, actor, action: ActorAction::Resume }).await
    }

    /// Breaks off what the actor is doing. A handler starts that batch again, at no cost in attempts.
    async fn restart_actor(&self, ctx: &Context<'_>, node: String, actor: String) -> Result<bool> {
        command(ctx, ActorCommand { node, actor, action: ActorAction::Restart }).await
    }

    /// Sends these dead letters, or all, back to their queues. Returns how many.
    async fn replay_dead_letters(&self, ctx: &Context<'_>, ids: Option<Vec<ID>>) -> Result<usize> {
        settle(ctx, ids, Verdict::Replay).await
    }

    /// Deletes these dead letters, or all. Returns how many.
    async fn discard_dead_letters(&self, ctx: &Context<'_>, ids: Option<Vec<ID>>) -> Result<usize> {
        settle(ctx, ids, Verdict::Discard).await
    }
}

/// Returns once the actor's node has reported that it is done.
async fn command(ctx: &Context<'_>, command: ActorCommand) -> Result<bool> {
    let services = admin(ctx)?.services();
    let actor_on = |board: &Board| {
        board.nodes.get(&command.node)?.actors().find(|actor| actor.id() == command.actor).cloned()
    };
    let before = actor_on(&services.status.board())
        .ok_or_else(|| ApiError::no_such("actor on a running node"))?;
    if before.queue.is_none() && command.action != ActorAction::Restart {
        return Err(ApiError::bad_request("Only an actor with a queue can be paused."));
    }
    services.runtime.status().publish(StatusMessage::Command(command.clone()));
    let is_done = |board: &Board| {
        actor_on(board).is_some_and(|actor| match command.action {
            ActorAction::Pause => actor.paused,
            ActorAction::Resume => !actor.paused,
            ActorAction::Restart => actor.restarts > before.restarts,
        })
    };
    let boards = pin!(services.status.boards());
    let done =
        tokio::time::timeout(ANSWER_TIME, boards.any(|board| std::future::ready(is_done(&board))))
            .await;
    done.map_err(|_| unavailable(format!("The node {} has not answered", command.node)))
}

async fn settle(ctx: &Context<'_>, ids: Option<Vec<ID>>, verdict: Verdict) -> Result<usize> {
    let runtime = &admin(ctx)?.services().runtime;
    let ids = ids.map(|ids| ids.iter().map(parse_id).collect::<Result<Vec<_>>>()).transpose()?;
    runtime.settle_dead_letters(ids.as_deref(), verdict).await.map_err(unavailable)
}

fn unavailable(cause: impl std::fmt::Display) -> ApiError {
    ApiError::Unavailable(format!("{cause}."))
}
