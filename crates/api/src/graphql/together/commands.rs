//! Remote control. Commands reach those who are subscribed at the moment, and are never replayed.

use std::future::ready;

use async_graphql::Subscription;
use futures_util::{Stream, StreamExt};
use playhouse_model::status::StatusMessage;
use playhouse_model::together::{self, DeviceAction, PlaybackAction, PlayerNews};
use playhouse_model::{PlayQueueId, QueueRules, Timestamp};
use playhouse_store::Viewer;

use super::RepeatMode;
use super::devices::{last_heard_from, own_device};
use crate::graphql::media_of::MediaType;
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

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "DeviceAction")]
enum DeviceCommandType {
    PlayMedia,
    TakeoverQueue,
    StartFollow,
    HandoffQueue,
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

#[derive(SimpleObject)]
struct DeviceCommand {
    device_id: ID,
    command: DeviceCommandType,
    media_type: Option<MediaType>,
    media_id: Option<ID>,
    start_id: Option<ID>,
    play_queue_id: Option<ID>,
    position_in_milliseconds: Option<f64>,
    target_device_id: Option<ID>,
    timestamp: String,
}

impl From<&together::DeviceCommand> for DeviceCommand {
    fn from(command: &together::DeviceCommand) -> Self {
        Self {
            device_id: command.device.id.into(),
            command: command.action.into(),
            media_type: command.media_type.map(Into::into),
            media_id: command.media.map(ID::from),
            start_id: command.start.map(ID::from),
            play_queue_id: command.queue.map(ID::from),
            position_in_milliseconds: command.position_ms,
            target_device_id: command.target.map(ID::from),
            timestamp: command.at.to_string(),
        }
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
    let news = PlayerNews::ToQueue(Box::new(command));
    session.services().runtime.status().publish(StatusMessage::Player(news));
}

/// Whether the devices and the session that a command names are there, and the caller's to use.
async fn can_be_obeyed(ctx: &Context<'_>, command: &together::DeviceCommand) -> Result<bool> {
    let session = session(ctx)?;
    let is_online =
        |id| last_heard_from(session, together::OwnedDevice { id, ..command.device }).is_some();
    if !is_online(command.device.id) {
        return Ok(false);
    }
    if command.action == DeviceAction::PlayMedia {
        let Some(media) = command.media.filter(|_| command.media_type.is_some()) else {
            return Ok(false);
        };
        return Ok(load_one(ctx, ItemWithId(media)).await?.is_some());
    }
    let Some(queue) = command.queue else { return Ok(false) };
    let playing = controlled_session(session, queue).await?;
    let Some(playing) = playing.filter(|it| session.viewer.may_see(it.library)) else {
        return Ok(false);
    };
    let is_own = playing.rules.owner == command.device.user;
    Ok(match command.action {
        DeviceAction::HandoffQueue => {
            is_own
                && playing.player.device.is_none_or(|device| device == command.device.id)
                && command.target.is_some_and(|it| it != command.device.id && is_online(it))
        }
        DeviceAction::TakeoverQueue => is_own,
        DeviceAction::StartFollow | DeviceAction::PlayMedia => true,
    })
}

#[derive(Default)]
pub(super) struct CommandMutation;

#[Object]
impl CommandMutation {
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

    /// To one of the caller's own devices that is online.
    async fn send_device_command(
        &self,
        ctx: &Context<'_>,
        device_id: ID,
        command: DeviceCommandType,
        media_type: Option<MediaType>,
        media_id: Option<ID>,
        start_id: Option<ID>,
        play_queue_id: Option<ID>,
        position_in_milliseconds: Option<f64>,
        target_device_id: Option<ID>,
    ) -> Result<bool> {
        let session = session(ctx)?;
        let command = together::DeviceCommand {
            device: own_device(session, &device_id)?,
            action: command.into(),
            media_type: media_type.map(Into::into),
            media: optional_id(media_id)?,
            start: optional_id(start_id)?,
            queue: optional_id(play_queue_id)?,
            position_ms: position_in_milliseconds,
            target: optional_id(target_device_id)?,
            at: Timestamp::now(),
        };
        let is_sent = can_be_obeyed(ctx, &command).await?;
        if is_sent {
            session
                .services()
                .runtime
                .status()
                .publish(StatusMessage::Player(PlayerNews::ToDevice(command)));
        }
        Ok(is_sent)
    }
}

#[derive(Default)]
pub(super) struct CommandSubscription;

#[Subscription]
impl CommandSubscription {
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

    async fn device_commands(
        &self,
        ctx: &Context<'_>,
        device_id: ID,
    ) -> Result<impl Stream<Item = DeviceCommand> + use<>> {
        let session = session(ctx)?;
        let (device, commands) =
            (own_device(session, &device_id)?, session.services().status.commands());
        let known = session.read().await?.device(device.user, device.id).await?;
        known.ok_or_else(|| ApiError::no_such("device"))?;
        Ok(commands.filter_map(move |news| match &*news {
            PlayerNews::ToDevice(command) if command.device == device => {
                ready(Some(command.into()))
            }
            _ => ready(None),
        }))
    }
}
