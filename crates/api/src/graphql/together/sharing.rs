//! Who may see and control the caller's sessions.

use playhouse_model::together::PlayerNews;
use playhouse_model::{Control, ControlScope, Sharing, UserId};

use super::publish;
use crate::graphql::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::SharingScope")]
enum SharingScope {
    Everyone,
    Allowlist,
    Private,
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "ControlScope")]
pub(crate) enum RemoteControlScope {
    Private,
    Everyone,
    Allowlist,
    SameAsNowPlaying,
}

#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "PlaybackSharingSettingsInput")]
struct PlaybackSharingSettings {
    now_playing_scope: SharingScope,
    control_scope: RemoteControlScope,
    now_playing_allowed_user_ids: Vec<ID>,
    control_allowed_user_ids: Vec<ID>,
}

impl From<Sharing> for PlaybackSharingSettings {
    fn from(sharing: Sharing) -> Self {
        Self {
            now_playing_scope: sharing.scope.into(),
            control_scope: sharing.control.scope.into(),
            now_playing_allowed_user_ids: sharing.allowed.iter().map(ID::from).collect(),
            control_allowed_user_ids: sharing.control.allowed.iter().map(ID::from).collect(),
        }
    }
}

#[derive(SimpleObject)]
struct ShareableUser {
    id: ID,
    name: Option<String>,
}

/// Those of the ids that are users, each once.
async fn users_among(session: &Session, ids: &[ID]) -> Result<Vec<UserId>> {
    let ids: Vec<UserId> = ids.iter().map(parse_id).collect::<Result<_>>()?;
    let users = session.read().await?.users().await?;
    Ok(users.iter().map(|user| user.id).filter(|user| ids.contains(user)).collect())
}

#[derive(Default)]
pub(super) struct SharingQuery;

#[Object]
impl SharingQuery {
    async fn playback_sharing_settings(
        &self,
        ctx: &Context<'_>,
    ) -> Result<PlaybackSharingSettings> {
        let session = session(ctx)?;
        Ok(session.read().await?.sharing(session.viewer.user.id).await?.into())
    }

    /// Everyone but the caller.
    async fn shareable_users(&self, ctx: &Context<'_>) -> Result<Vec<ShareableUser>> {
        let session = session(ctx)?;
        let users = session.read().await?.users().await?.into_iter();
        let others = users.filter(|user| user.id != session.viewer.user.id);
        Ok(others.map(|user| ShareableUser { id: user.id.into(), name: Some(user.name) }).collect())
    }
}

#[derive(Default)]
pub(super) struct SharingMutation;

#[Object]
impl SharingMutation {
    /// Holds at once, also for sessions that are playing.
    async fn update_playback_sharing_settings(
        &self,
        ctx: &Context<'_>,
        input: PlaybackSharingSettings,
    ) -> Result<PlaybackSharingSettings> {
        let session = session(ctx)?;
        let user = session.viewer.user.id;
        let sharing = Sharing {
            scope: input.now_playing_scope.into(),
            allowed: users_among(session, &input.now_playing_allowed_user_ids).await?,
            control: Control {
                scope: input.control_scope.into(),
                allowed: users_among(session, &input.control_allowed_user_ids).await?,
            },
        };
        session.transact(async |tx| tx.set_sharing(user, &sharing).await).await?;
        publish(session, PlayerNews::SharingChanged(user, sharing.clone()), |board| {
            let mut rules = board.sessions.playing.iter().map(|playing| &playing.rules);
            rules.all(|rules| rules.owner != user || rules.sharing == sharing)
        })
        .await;
        Ok(sharing.into())
    }

    /// Says who may control one of the caller's queues. Null goes back to their usual setting.
    async fn set_session_sharing(
        &self,
        ctx: &Context<'_>,
        play_queue_id: ID,
        control_scope: Option<RemoteControlScope>,
        allowed_user_ids: Option<Vec<ID>>,
    ) -> Result<bool> {
        let (session, queue) = (session(ctx)?, parse_id(&play_queue_id)?);
        let allowed = users_among(session, &allowed_user_ids.unwrap_or_default()).await?;
        let control = control_scope.map(|scope| Control { scope: scope.into(), allowed });
        let is_own = session
            .transact(async |tx| {
                tx.set_queue_control(&session.viewer, queue, control.as_ref()).await
            })
            .await?;
        if is_own {
            publish(session, PlayerNews::ControlChanged(queue, control.clone()), |board| {
                board.sessions.playing.get(&queue).is_none_or(|it| it.rules.control == control)
            })
            .await;
        }
        Ok(is_own)
    }
}
