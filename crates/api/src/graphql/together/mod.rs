//! Playing together: sessions, who may see and control them, followers, and devices.

mod device_commands;
mod devices;
mod followers;
mod playback_commands;
mod sessions;
mod sharing;

use async_graphql::{MergedObject, MergedSubscription};
use playhouse_model::status::StatusMessage;
use playhouse_model::together::PlayerNews;
use playhouse_status::Board;

pub(super) use self::playback_commands::{command_for, send};
pub(super) use self::sessions::{PlayState, PlaybackSession, RepeatMode, now_playing};
pub(super) use self::sharing::RemoteControlScope;
use super::prelude::*;

#[derive(MergedObject, Default)]
pub(super) struct TogetherQuery(
    sharing::SharingQuery,
    followers::FollowerQuery,
    devices::DeviceQuery,
);

#[derive(MergedObject, Default)]
pub(super) struct TogetherMutation(
    sharing::SharingMutation,
    followers::FollowerMutation,
    devices::DeviceMutation,
    playback_commands::PlaybackCommandMutation,
    device_commands::DeviceCommandMutation,
);

#[derive(MergedSubscription, Default)]
pub(super) struct TogetherSubscription(
    sessions::SessionSubscription,
    playback_commands::PlaybackCommandSubscription,
    device_commands::DeviceCommandSubscription,
);

fn broadcast(session: &Session, news: PlayerNews) {
    session.services().runtime.status().publish(StatusMessage::Player(news));
}

/// Tells every node, and returns once this one knows, so that the caller's next request finds it.
pub(super) async fn publish(
    session: &Session,
    news: PlayerNews,
    has_arrived: impl FnMut(&Board) -> bool,
) {
    broadcast(session, news);
    session.services().status.settle(has_arrived).await;
}
