//! Who is playing what.

use async_graphql::Subscription;
use futures_util::{Stream, StreamExt};
use playhouse_model::together;
use playhouse_status::Sessions;
use playhouse_store::Viewer;

use crate::graphql::media_of::MediaType;
use crate::graphql::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlayState {
    Playing,
    Paused,
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "together::RepeatMode")]
pub(crate) enum RepeatMode {
    None,
    All,
    One,
}

#[derive(SimpleObject, Clone, PartialEq)]
pub(crate) struct PlaybackSession {
    play_queue_id: ID,
    play_queue_item_id: Option<ID>,
    user_id: ID,
    user_name: Option<String>,
    media_type: Option<MediaType>,
    media_id: Option<ID>,
    title: Option<String>,
    duration_in_milliseconds: Option<i64>,
    artwork_image_id: Option<ID>,
    progress_in_milliseconds: i64,
    play_state: PlayState,
    node_name: String,
    updated_at: String,
    controllable: bool,
    follower_count: usize,
    /// For the session's owner only.
    device_id: Option<ID>,
    /// For the session's owner only.
    device_name: Option<String>,
    anchor_position_ms: Option<i32>,
    anchor_server_time_ms: Option<f64>,
    repeat_mode: Option<RepeatMode>,
}

/// The sessions that are shared with the viewer or that they follow, in the libraries that they may see.
pub(crate) fn now_playing(viewer: &Viewer, sessions: &Sessions) -> Vec<PlaybackSession> {
    let user = viewer.user.id;
    let follows = |session| sessions.followers_of(session).any(|it| it.seat.device.user == user);
    let shown = sessions
        .playing
        .iter()
        .filter(|it| viewer.may_see(it.library) && (it.rules.show_to(user) || follows(it)));
    let described = shown.map(|session| {
        let (player, is_own) = (session.player, session.rules.owner == user);
        PlaybackSession {
            play_queue_id: session.play_queue.into(),
            play_queue_item_id: Some(session.entry.into()),
            user_id: session.rules.owner.into(),
            user_name: Some(session.user_name.clone()),
            media_type: Some(MediaType::of(session.kind)),
            media_id: Some(session.item.into()),
            title: Some(session.title.clone()),
            duration_in_milliseconds: Some(session.duration_ms),
            artwork_image_id: session.artwork.map(ID::from),
            progress_in_milliseconds: session.progress_ms,
            play_state: if player.is_paused { PlayState::Paused } else { PlayState::Playing },
            node_name: session.node.clone(),
            updated_at: session.at.to_string(),
            controllable: session.rules.let_control(user),
            follower_count: sessions.followers_of(session).count(),
            device_id: player.device.filter(|_| is_own).map(ID::from),
            device_name: session.device_name.clone().filter(|_| is_own),
            anchor_position_ms: player.anchor_position_ms,
            anchor_server_time_ms: player.anchor_server_time_ms,
            repeat_mode: player.repeat.map(Into::into),
        }
    });
    described.collect()
}

#[derive(Default)]
pub(super) struct SessionSubscription;

#[Subscription]
impl SessionSubscription {
    /// All that is playing and is shared with the caller, now and after each change.
    async fn now_playing(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Vec<PlaybackSession>> + use<>> {
        let session = session(ctx)?;
        let (viewer, mut seen) = (session.viewer.clone(), None);
        Ok(session.services().status.sessions().filter_map(move |sessions| {
            let playing = now_playing(&viewer, &sessions);
            // A message without a change would tell of a session that is hidden.
            let is_news = seen.as_ref() != Some(&playing);
            std::future::ready(is_news.then(|| seen.insert(playing).clone()))
        }))
    }
}
