//! Remote control of a play queue. Commands reach those who are subscribed at the moment, and are
//! never replayed.

use std::future::ready;

use async_graphql::Subscription;
use futures_util::{Stream, StreamExt};
use playhouse_model::together::{self, PlaybackAction, PlayerNews};
use playhouse_model::{PlayQueueId, QueueRules, Timestamp};
use playhouse_store::Viewer;

use super::{RepeatMode, broadcast};
use crate::graphql::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "PlaybackAction")]
enum PlaybackCommandType {
    Play,
    Pause,
    Next,
    Previous,
    Seek,
    SkipToItem,
    QueueChanged,
    StopFollow,
    SetRepeat,
    Stop,
}

#[derive(SimpleObject)]
struct PlaybackCommand {
    play_queue_id: ID,
    command: PlaybackCommandType,
    position_in_milliseconds: Option<i32>,
    play_queue_item_id: Option<ID>,
    target_device_id: Option<String>,
    repeat_mode: Option<RepeatMode>,
    timestamp: String,
}

impl PlaybackCommand {
    /// By the sharing that held when it was sent, not when the viewer subscribed.
    fn for_viewer(command: &together::PlaybackCommand, viewer: &Viewer) -> Option<Self> {
        let is_meant = match command.target {
            Some(device) => device.user == viewer.user.id,
            None => {
                command.rules.let_control(viewer.user.id)
                    && command
                        .library
                        .map_or(command.rules.owner == viewer.user.id, |it| viewer.may_see(it))
            }
        };
        is_meant.then(|| Self {
            play_queue_id: command.queue.into(),
            command: command.action.into(),
            position_in_milliseconds: command.position_ms,
            play_queue_item_id: command.entry.map(ID::from),
            target_device_id: command.target.map(|device| device.id.to_string()),
            repeat_mode: command.repeat.map(Into::into),
            timestamp: command.at.to_string(),
        })
    }
}

/// A live session that the caller may control, with its rules as they are stored.
pub(super) async fn controlled_session(
    session: &Session,
    queue: PlayQueueId,
) -> Result<Option<together::PlaybackSession>> {
    let playing = session.services().status.board().sessions.playing.get(&queue).cloned();
    let stored = session.read().await?.play_queue(&session.viewer, queue).await?;
    Ok(playing
        .zip(stored)
        .map(|(playing, (_, rules))| together::PlaybackSession { rules, ..(*playing).clone() }))
}

pub(crate) fn command_for(
    session: &Session,
    queue: PlayQueueId,
    rules: QueueRules,
    action: PlaybackAction,
) -> together::PlaybackCommand {
    let sessions = session.services().status.board().sessions;
    together::PlaybackCommand {
        queue,
        rules,
        library: sessions.playing.get(&queue).map(|playing| playing.library),
        action,
        position_ms: None,
        entry: None,
        target: None,
        repeat: None,
        at: Timestamp::now(),
    }
}

pub(crate) fn send(session: &Session, command: together::PlaybackCommand) {
    broadcast(session, PlayerNews::ToQueue(Box::new(command)));
}

#[derive(Default)]
pub(super) struct PlaybackCommandMutation;

#[Object]
impl PlaybackCommandMutation {
    /// False without a live session or the right to control it.
    async fn send_playback_command(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        command: PlaybackCommandType,
        position_in_milliseconds: Option<i32>,
        play_queue_item_id: Option<ID>,
        repeat_mode: Option<RepeatMode>,
    ) -> Result<bool> {
        let (session, queue) = (session(ctx)?, parse_id(&play_queue_id)?);
        let playing = controlled_session(session, queue).await?.filter(|playing| {
            session.viewer.may_see(playing.library) && command != PlaybackCommandType::StopFollow
        });
        let Some(playing) = playing else { return Ok(false) };
        let command = together::PlaybackCommand {
            position_ms: position_in_milliseconds,
            entry: optional_id(play_queue_item_id)?,
            repeat: repeat_mode.map(Into::into),
            ..command_for(session, queue, playing.rules, command.into())
        };
        send(session, command);
        Ok(true)
    }
}

#[derive(Default)]
pub(super) struct PlaybackCommandSubscription;

#[Subscription]
impl PlaybackCommandSubscription {
    /// For those who may control the queue.
    async fn playback_commands(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
    ) -> Result<impl Stream<Item = PlaybackCommand> + use<>> {
        let (session, queue) = (session(ctx)?, parse_id(&play_queue_id)?);
        let (viewer, commands) = (session.viewer.clone(), session.services().status.commands());
        let known = session.read().await?.play_queue(&viewer, queue).await?;
        known.ok_or_else(|| ApiError::no_such("play queue"))?;
        Ok(commands.filter_map(move |news| match &*news {
            PlayerNews::ToQueue(command) if command.queue == queue => {
                ready(PlaybackCommand::for_viewer(command, &viewer))
            }
            _ => ready(None),
        }))
    }
}
