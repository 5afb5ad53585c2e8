//! Commands to the caller's own devices. They reach a device that is subscribed at the moment, and
//! are never replayed.

use std::future::ready;

use async_graphql::Subscription;
use futures_util::{Stream, StreamExt};
use playhouse_model::Timestamp;
use playhouse_model::together::{self, DeviceAction, PlayerNews};

use super::broadcast;
use super::devices::{last_heard_from, own_device};
use super::playback_commands::controlled_session;
use crate::graphql::media_of::MediaType;
use crate::graphql::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "DeviceAction")]
enum DeviceCommandType {
    PlayMedia,
    TakeoverQueue,
    StartFollow,
    HandoffQueue,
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
pub(super) struct DeviceCommandMutation;

#[Object]
impl DeviceCommandMutation {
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
            broadcast(session, PlayerNews::ToDevice(command));
        }
        Ok(is_sent)
    }
}

#[derive(Default)]
pub(super) struct DeviceCommandSubscription;

#[Subscription]
impl DeviceCommandSubscription {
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
