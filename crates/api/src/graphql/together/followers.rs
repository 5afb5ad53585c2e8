//! Devices that play along with a session.

use playhouse_model::together::{
    Follower, OwnedDevice, PlaybackAction, PlaybackCommand, PlayerNews, Seat,
};
use playhouse_model::{DeviceId, QueueRules, Timestamp, UserId};

use super::devices::DevicePlatform;
use super::playback_commands::controlled_session;
use super::{command_for, publish, send};
use crate::graphql::prelude::*;

/// Of one user at one session.
const MAX_DEVICES: usize = 20;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum FollowResult {
    Ok,
    NotFound,
    NoLibraryAccess,
}

#[derive(SimpleObject)]
struct SessionFollower {
    user_id: ID,
    user_name: Option<String>,
    device_id: String,
    device_name: Option<String>,
    platform: Option<DevicePlatform>,
    since: String,
}

/// The rules and the followers of a session, if it is the caller's.
fn own_party(session: &Session, queue: &ID) -> Result<Option<(QueueRules, Vec<Follower>)>> {
    let sessions = session.services().status.board().sessions;
    let playing = sessions.playing.get(&parse_id(queue)?);
    Ok(playing.filter(|playing| playing.rules.owner == session.viewer.user.id).map(|playing| {
        (playing.rules.clone(), sessions.followers_of(playing).map(|it| (**it).clone()).collect())
    }))
}

#[derive(Default)]
pub(super) struct FollowerQuery;

#[Object]
impl FollowerQuery {
    /// For the session's owner only.
    async fn session_followers(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
    ) -> Result<Vec<SessionFollower>> {
        let followers =
            own_party(session(ctx)?, &play_queue_id)?.into_iter().flat_map(|party| party.1);
        let listed = followers.map(|follower| SessionFollower {
            user_id: follower.seat.device.user.into(),
            user_name: Some(follower.user_name),
            device_id: follower.seat.device.id.to_string(),
            device_name: follower.device_name,
            platform: follower.platform.map(Into::into),
            since: follower.since.to_string(),
        });
        Ok(listed.collect())
    }
}

#[derive(Default)]
pub(super) struct FollowerMutation;

#[Object]
impl FollowerMutation {
    /// Joins or leaves a session. A follower lapses after a minute unless this is repeated.
    async fn follow_play_queue(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        device_id: String,
        active: bool,
    ) -> Result<FollowResult> {
        let session = session(ctx)?;
        let viewer = &session.viewer;
        let device = OwnedDevice { user: viewer.user.id, id: parse_id(&device_id.into())? };
        let seat = Seat { queue: parse_id(&play_queue_id)?, device };
        if !active {
            publish(session, PlayerNews::Left(seat), |board| !board.sessions.is_taken(seat)).await;
            return Ok(FollowResult::Ok);
        }
        let sessions = session.services().status.board().sessions;
        let playing = controlled_session(session, seat.queue).await?;
        let Some(playing) = playing.filter(|_| !sessions.is_barred(seat)) else {
            return Ok(FollowResult::NotFound);
        };
        if !viewer.may_see(playing.library) {
            return Ok(FollowResult::NoLibraryAccess);
        }
        let own = sessions.followers_of(&playing).filter(|it| it.seat.device.user == device.user);
        if !sessions.is_taken(seat) && own.count() >= MAX_DEVICES {
            return Err(ApiError::BadRequest(format!(
                "A user may follow with {MAX_DEVICES} devices."
            )));
        }
        let known = session.read().await?.device(device.user, device.id).await?;
        let follower = Follower {
            seat,
            user_name: viewer.user.name.clone(),
            libraries: viewer.libraries().to_vec(),
            platform: known.as_ref().map(|device| device.platform),
            device_name: known.map(|device| device.name),
            since: Timestamp::now(),
        };
        publish(session, PlayerNews::Following(follower), |board| board.sessions.is_taken(seat))
            .await;
        Ok(FollowResult::Ok)
    }

    /// Ends the caller's session at once, unless a device other than `deviceId` has taken it over.
    async fn end_playback_session(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        device_id: Option<ID>,
    ) -> Result<bool> {
        let session = session(ctx)?;
        let (queue, device) = (parse_id(&play_queue_id)?, optional_id(device_id)?);
        let sessions = session.services().status.board().sessions;
        let is_own = sessions.playing.get(&queue).is_some_and(|playing| {
            playing.rules.owner == session.viewer.user.id
                && (device.is_none() || playing.player.device == device)
        });
        if is_own {
            publish(session, PlayerNews::Ended(queue), |board| {
                board.sessions.playing.get(&queue).is_none()
            })
            .await;
        }
        Ok(is_own)
    }

    /// Sends away one device, or all of a user's, and bars them for a minute.
    async fn remove_follower(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        user_id: ID,
        device_id: Option<String>,
    ) -> Result<bool> {
        let session = session(ctx)?;
        let (user, device): (UserId, Option<DeviceId>) =
            (parse_id(&user_id)?, optional_id(device_id.map(ID))?);
        let Some((rules, mut followers)) = own_party(session, &play_queue_id)? else {
            return Ok(false);
        };
        followers.retain(|Follower { seat, .. }| {
            seat.device.user == user && device.is_none_or(|device| device == seat.device.id)
        });
        for &Follower { seat, .. } in &followers {
            publish(session, PlayerNews::Removed(seat), |board| board.sessions.is_barred(seat))
                .await;
            let stop = command_for(session, seat.queue, rules.clone(), PlaybackAction::StopFollow);
            send(session, PlaybackCommand { target: Some(seat.device), ..stop });
        }
        Ok(!followers.is_empty())
    }
}
