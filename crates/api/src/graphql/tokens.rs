//! The tokens that a signed-in user can make and end.

use playhouse_model::{TokenId, TokenKind};
use playhouse_store::IssuedToken;

use super::context::Session;
use super::prelude::*;

#[derive(SimpleObject)]
struct ApiToken {
    id: ID,
    label: String,
    created_at: String,
}

#[derive(SimpleObject)]
struct NewApiToken {
    id: ID,
    /// Shown this once.
    token: String,
}

#[derive(SimpleObject)]
struct StreamToken {
    id: ID,
    token: String,
    expires_at: String,
}

#[derive(Default)]
pub(super) struct TokenQuery;

#[Object]
impl TokenQuery {
    async fn api_tokens(&self, ctx: &Context<'_>) -> Result<Vec<ApiToken>> {
        let session = session(ctx)?;
        let tokens = session.read().await?.api_tokens(session.viewer.user.id).await?.into_iter();
        let listed = tokens.map(|token| ApiToken {
            id: token.id.into(),
            label: token.label,
            created_at: token.created_at.to_string(),
        });
        Ok(listed.collect())
    }
}

#[derive(Default)]
pub(super) struct TokenMutation;

#[Object]
impl TokenMutation {
    /// A token that opens media and nothing else, for a day or until the caller signs out.
    async fn create_stream_token(&self, ctx: &Context<'_>) -> Result<StreamToken> {
        let session = session(ctx)?;
        let IssuedToken { token, secret } =
            issue(session, TokenKind::Stream, "", Some(session.viewer.token)).await?;
        Ok(StreamToken {
            id: token.id.into(),
            token: secret,
            expires_at: token.expires_at.to_string(),
        })
    }

    async fn create_api_token(&self, ctx: &Context<'_>, label: String) -> Result<NewApiToken> {
        let issued = issue(session(ctx)?, TokenKind::Api, label.trim(), None).await?;
        Ok(NewApiToken { id: issued.token.id.into(), token: issued.secret })
    }

    async fn revoke_api_token(&self, ctx: &Context<'_>, id: ID) -> Result<bool> {
        revoke(session(ctx)?, parse_id(&id)?).await
    }

    /// Ends the token that this request came with.
    async fn sign_out(&self, ctx: &Context<'_>) -> Result<bool> {
        let session = session(ctx)?;
        revoke(session, session.viewer.token).await
    }
}

async fn issue(
    session: &Session,
    kind: TokenKind,
    label: &str,
    parent: Option<TokenId>,
) -> Result<IssuedToken> {
    let mut tx = session.write().await?;
    if !tx.is_still_signed_in(&session.viewer).await? {
        return Err(ApiError::NOT_SIGNED_IN);
    }
    let issued = tx.issue_token(session.viewer.user.id, kind, label, parent).await?;
    tx.commit().await?;
    Ok(issued)
}

async fn revoke(session: &Session, token: TokenId) -> Result<bool> {
    let mut tx = session.write().await?;
    let existed = tx.revoke_token(session.viewer.user.id, token).await?;
    tx.commit().await?;
    if existed {
        session.announce_change_of_access();
    }
    Ok(existed)
}
