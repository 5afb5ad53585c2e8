//! What a player sends every few seconds.

use itertools::Itertools;
use playhouse_model::together::{PlaybackSession, PlayerNews, PlayerState};
use playhouse_store::{Beat, Heartbeat, When};

use super::PlayQueue;
use super::prefetch::{StreamSettingsInput, prefetch_next};
use crate::graphql::prelude::*;
use crate::graphql::together::{PlayState, RepeatMode, publish};

#[derive(Default)]
pub(super) struct Heartbeats;

#[Object]
impl Heartbeats {
    /// A player's heartbeat. It is on disk when this returns. `playedAt` is for one that could
    /// not be sent at the time.
    async fn update_play_queue(
        &self,
        ctx: &Context<'_>,
        id: ID,
        progress_in_milliseconds: i32,
        play_queue_item_id: ID,
        stream_settings: Option<StreamSettingsInput>,
        play_state: Option<PlayState>,
        device_id: Option<ID>,
        anchor_position_ms: Option<i32>,
        anchor_server_time_ms: Option<f64>,
        repeat_mode: Option<RepeatMode>,
        played_at: Option<String>,
    ) -> Result<Option<PlayQueue>> {
        let session = session(ctx)?;
        let heartbeat = Heartbeat {
            queue: parse_id(&id)?,
            entry: parse_id(&play_queue_item_id)?,
            position_ms: progress_in_milliseconds.max(0).into(),
            when: parse_when(played_at.as_deref())?,
        };
        let player = PlayerState {
            is_paused: play_state == Some(PlayState::Paused),
            device: optional_id(device_id)?,
            anchor_position_ms,
            anchor_server_time_ms,
            repeat: repeat_mode.map(Into::into),
        };
        let is_live = heartbeat.when == When::Now;
        let mut tx = session.write().await?;
        let beat = tx.update_play_queue(&session.viewer, &heartbeat).await?;
        if let (Some(beat), Some(settings), true) = (&beat, stream_settings, is_live) {
            prefetch_next(&mut tx, &session.viewer, beat, &settings).await?;
        }
        tx.commit().await?;
        let Some(beat) = beat else { return Ok(None) };
        if is_live && let Some(playing) = describe(session, &beat, &heartbeat, player).await? {
            record_for_followers(session, &playing, &beat, &heartbeat).await;
            publish(session, PlayerNews::Heartbeat(Box::new(playing)), |board| {
                board.sessions.playing.get(&heartbeat.queue).is_some()
            })
            .await;
        }
        Ok(Some(PlayQueue(beat.queue)))
    }
}

/// Each in a transaction of its own, so that two parties cannot wait for each other's rows.
async fn record_for_followers(
    session: &Session,
    playing: &PlaybackSession,
    beat: &Beat,
    heartbeat: &Heartbeat,
) {
    let sessions = session.services().status.board().sessions;
    let followers =
        sessions.followers_of(playing).filter(|it| it.libraries.contains(&playing.library));
    let users = followers.map(|follower| follower.seat.device.user).unique().collect_vec();
    for user in users.into_iter().filter(|user| *user != playing.rules.owner) {
        // The owner's progress is safe, and a follower may have been deleted since they joined.
        let recording = session.transact(async |tx| tx.record_beat(user, beat, heartbeat).await);
        if let Err(error) = recording.await {
            tracing::warn!(%user, %error, "a follower's progress was not recorded");
        }
    }
}

async fn describe(
    session: &Session,
    beat: &Beat,
    heartbeat: &Heartbeat,
    player: PlayerState,
) -> Result<Option<PlaybackSession>> {
    let Some((item @ Item { library_id: Some(library), .. }, timeline)) = &beat.playing else {
        return Ok(None);
    };
    let (viewer, mut conn) = (&session.viewer, session.read().await?);
    let sessions = session.services().status.board().sessions;
    let known = sessions.playing.get(&heartbeat.queue);
    let (title, artwork) = match known.filter(|known| known.item == item.id) {
        Some(known) => (known.title.clone(), known.artwork),
        None => {
            let show = conn.visible_items(viewer, item.grandparent_id.as_slice()).await?.pop();
            let images = conn.images_of(viewer, &item.lineage().collect_vec()).await?;
            let artwork = images.iter().map(|placed| &placed.image).min_by_key(|image| image.role);
            (title_of(item, show.as_ref()), artwork.map(|image| image.id))
        }
    };
    let device = match player.device {
        Some(device) => conn.device(viewer.user.id, device).await?,
        None => None,
    };
    Ok(Some(PlaybackSession {
        play_queue: heartbeat.queue,
        entry: heartbeat.entry,
        rules: conn.rules_of(&beat.queue).await?,
        user_name: viewer.user.name.clone(),
        library: *library,
        item: item.id,
        kind: item.kind,
        title,
        artwork,
        duration_ms: timeline.end_ms(),
        progress_ms: heartbeat.position_ms,
        device_name: device.map(|device| device.name),
        player,
        node: session.services().node.name.clone(),
        at: beat.queue.updated_at,
    }))
}

fn title_of(item: &Item, show: Option<&Item>) -> String {
    match show.filter(|_| item.kind == ItemKind::Episode) {
        Some(show) => {
            format!("{} S{:02}E{:02} {}", show.name, item.group_number, item.number, item.name)
                .trim()
                .into()
        }
        None => item.name.clone(),
    }
}
