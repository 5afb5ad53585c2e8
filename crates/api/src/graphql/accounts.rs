//! Users and their passwords.

use std::time::Duration;

use playhouse_model::status::StatusMessage;
use playhouse_model::together::PlayerNews;
use playhouse_model::{TokenKind, UserId};
use playhouse_store::Tx;

use super::libraries::Library;
use super::prelude::*;
use crate::password;

/// Short, because the issuer cannot tell us when it closes an account or takes a role away.
const OUTSIDE_SESSION: Duration = Duration::from_hours(24 * 7);

#[derive(SimpleObject)]
struct Me {
    id: ID,
    name: Option<String>,
    email: Option<String>,
    is_admin: bool,
    /// False for an account that an outside issuer keeps.
    has_password: bool,
}

impl From<store::User> for Me {
    fn from(user: store::User) -> Self {
        Self {
            id: user.id.into(),
            name: Some(user.name),
            email: user.email,
            is_admin: user.is_admin,
            has_password: user.issuer.is_none(),
        }
    }
}

#[derive(SimpleObject)]
struct User {
    #[graphql(flatten)]
    account: Me,
    granted_libraries: Vec<Library>,
}

#[derive(SimpleObject)]
#[graphql(name = "Session")]
pub(super) struct NewSession {
    /// To be sent as `Authorization: Bearer TOKEN`.
    token: String,
    me: Me,
}

pub(super) async fn open_session(mut tx: Tx, user: store::User) -> Result<NewSession> {
    let issued = tx.issue_token(user.id, TokenKind::Session, "", None).await?;
    if user.issuer.is_some() {
        tx.end_token_at(issued.token.id, issued.token.created_at + OUTSIDE_SESSION).await?;
    }
    tx.commit().await?;
    Ok(NewSession { token: issued.secret, me: user.into() })
}

/// Ends what outlasts a user's tokens: their WebSockets and their playback sessions.
fn sign_out_everywhere(session: &Session, user: UserId) {
    session.announce_change_of_access();
    let services = session.services();
    let sessions = services.status.board().sessions;
    for playing in sessions.playing.iter().filter(|playing| playing.rules.owner == user) {
        let ended = StatusMessage::Player(PlayerNews::Ended(playing.play_queue));
        services.runtime.status().publish(ended);
    }
}

#[derive(Default)]
pub(super) struct AccountQuery;

#[Object]
impl AccountQuery {
    async fn me(&self, ctx: &Context<'_>) -> Result<Me> {
        Ok(session(ctx)?.viewer.user.clone().into())
    }

    async fn users(&self, ctx: &Context<'_>) -> Result<Vec<User>> {
        let session = admin(ctx)?;
        let libraries = &session.layout().await?.libraries;
        let mut conn = session.read().await?;
        let grants = conn.library_grants().await?;
        let users = conn.users().await?.into_iter().map(|user| {
            let granted =
                libraries.iter().filter(|library| grants.contains(&(user.id, library.library_id)));
            User { granted_libraries: granted.cloned().collect(), account: user.into() }
        });
        Ok(users.collect())
    }
}

#[derive(Default)]
pub(super) struct AccountMutation;

#[Object]
impl AccountMutation {
    /// Ends all the user's sessions and tokens, and starts a new session.
    async fn change_password(
        &self,
        ctx: &Context<'_>,
        current_password: String,
        new_password: String,
    ) -> Result<NewSession> {
        let session = session(ctx)?;
        if session.viewer.user.issuer.is_some() {
            return Err(ApiError::bad_request(
                "This account has no password here; change it where you sign in.",
            ));
        }
        let (services, name) = (session.services(), &session.viewer.user.name);
        let proof = services
            .gate
            .check_password(&services.store, session.caller.address, name, &current_password)
            .await?;
        let hash = password::hash(&new_password).await?;
        let (user, mut tx) = proof.act(&services.store).await?;
        tx.set_password(user.id, &hash).await?;
        open_session(tx, user)
            .await
            .inspect(|_| sign_out_everywhere(session, session.viewer.user.id))
    }

    async fn create_user(
        &self,
        ctx: &Context<'_>,
        name: String,
        password: String,
        is_admin: bool,
    ) -> Result<User> {
        let session = admin(ctx)?;
        let hash = password::hash(&password).await?;
        let mut tx = session.write().await?;
        let user = tx.add_user(&name, &hash, is_admin).await?;
        tx.commit().await?;
        Ok(User { account: user.into(), granted_libraries: Vec::new() })
    }

    /// Also deletes the user's progress.
    async fn delete_user(&self, ctx: &Context<'_>, id: ID) -> Result<bool> {
        let (session, user) = (admin(ctx)?, parse_id(&id)?);
        let mut tx = session.write().await?;
        let existed = tx.remove_user(user).await?;
        tx.commit().await?;
        sign_out_everywhere(session, user);
        Ok(existed)
    }
}
