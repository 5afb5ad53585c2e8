//! An app's sign-in. Its codes and tokens all hang on one row of `tokens`, and end with it.

use std::time::Duration;

use super::{Token, hash_of, new_secret};
use crate::prelude::*;
use crate::{Lock, User};

/// How long a refresh token still works after its use, in case the reply was lost.
const REFRESH_GRACE: Duration = Duration::from_mins(1);
/// How long the reuse of a refresh token is told apart from a mistake.
const REUSE_MEMORY: Duration = Duration::from_hours(24 * 30);

pub struct Grant {
    pub id: TokenId,
    pub user: User,
    /// The address by which the app knows this server. It holds, whichever node is asked later.
    pub issuer: String,
    pub signed_in_at: Timestamp,
    /// What the app asked to find in its first ID token.
    pub nonce: Option<String>,
}

/// Why a code or a refresh token yields nothing. The transaction is to be committed all the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GrantRefusal {
    Unknown,
    /// Someone else may hold it too, so the grant has been ended.
    Reused,
    /// The verifier or the redirect is not that of the request.
    Mismatch,
    Pending,
    PolledTooSoon,
    Denied,
    DeviceCodeExpired,
}

pub type Redemption = std::result::Result<Grant, GrantRefusal>;

impl Tx {
    /// A grant that lapses after `patience`, unless it gets an access token by then.
    pub(crate) async fn open_grant(
        &mut self,
        user: UserId,
        label: &str,
        patience: Duration,
    ) -> Result<TokenId> {
        let mut grant = Token::new(user, TokenKind::Grant, label);
        grant.expires_at = grant.created_at + patience;
        self.keep_token(&grant, &new_secret(), None).await?;
        Ok(grant.id)
    }

    pub(super) async fn live_grant(&mut self, id: TokenId) -> Result<Redemption> {
        let live = tokens::id.eq(id).and(tokens::expires_at.gt(Timestamp::now()));
        let found = run!(
            self,
            get_result,
            tokens::table.inner_join(users::table).filter(live).select((
                User::as_select(),
                tokens::label,
                tokens::created_at
            ))
        )
        .optional()?;
        let grant =
            |(user, issuer, signed_in_at)| Grant { id, user, issuer, signed_in_at, nonce: None };
        Ok(found.map(grant).ok_or(GrantRefusal::Unknown))
    }

    pub(super) async fn end_reused_grant(&mut self, id: TokenId) -> Result<Redemption> {
        run!(self, execute, delete(tokens::table.find(id)))?;
        Ok(Err(GrantRefusal::Reused))
    }

    /// Makes `secret` stand for the grant until `expires_at`, and keeps the grant alive.
    pub async fn add_access_token(
        &mut self,
        user: UserId,
        grant: TokenId,
        secret: &str,
        expires_at: Timestamp,
    ) -> Result<()> {
        self.end_token_at(grant, Timestamp::now() + TokenKind::Grant.lifetime()).await?;
        let token = Token { expires_at, ..Token::new(user, TokenKind::Access, "") };
        self.keep_token(&token, secret, Some(grant)).await
    }

    pub async fn issue_refresh_token(&mut self, grant: TokenId) -> Result<String> {
        let secret = new_secret();
        run!(
            self,
            execute,
            insert_into(refresh_tokens::table).values((
                refresh_tokens::secret_hash.eq(hash_of(&secret)),
                refresh_tokens::grant_id.eq(grant),
                refresh_tokens::usable_until.eq(Timestamp::NEVER),
            ))
        )?;
        Ok(secret)
    }

    pub async fn redeem_refresh_token(&mut self, secret: &str) -> Result<Redemption> {
        use refresh_tokens::{grant_id, table, usable_until};
        self.lock(Lock::Accounts).await?;
        let (hash, now) = (hash_of(secret), Timestamp::now());
        let found: Option<(TokenId, Timestamp)> =
            run!(self, get_result, table.find(&hash).select((grant_id, usable_until)))
                .optional()?;
        let Some((grant, until)) = found else { return Ok(Err(GrantRefusal::Unknown)) };
        if until <= now {
            return self.end_reused_grant(grant).await;
        }
        if until == Timestamp::NEVER {
            // The app has this one, so it has no need of any other.
            let of_grant = table.filter(grant_id.eq(grant));
            let forgotten = Timestamp(now.0 - REUSE_MEMORY.as_millis() as i64);
            run!(self, execute, delete(of_grant.filter(usable_until.lt(forgotten))))?;
            let still_usable = of_grant.filter(usable_until.gt(now));
            run!(self, execute, update(still_usable).set(usable_until.eq(now)))?;
            run!(
                self,
                execute,
                update(table.find(&hash)).set(usable_until.eq(now + REFRESH_GRACE))
            )?;
        }
        self.live_grant(grant).await
    }

    /// Ends the grant that a refresh token or an access token belongs to, if there is one.
    pub async fn revoke_grant(&mut self, secret: &str) -> Result<()> {
        self.lock(Lock::Accounts).await?;
        let hash = hash_of(secret);
        let by_refresh = refresh_tokens::table.find(&hash).select(refresh_tokens::grant_id);
        let by_access = tokens::table
            .filter(tokens::secret_hash.eq(&hash).and(tokens::kind.eq(TokenKind::Access)))
            .select(tokens::parent_id.assume_not_null());
        let mut grants: Vec<TokenId> = run!(self, load, by_refresh)?;
        grants.append(&mut run!(self, load, by_access)?);
        run_for_keys!(self, execute, grants, |ids| delete(
            tokens::table.filter(tokens::id.eq_any(ids))
        ))
    }
}
