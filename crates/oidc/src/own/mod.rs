//! Playhouse as an issuer.

pub mod authorization;
mod signing_key;

use std::time::Duration;

use playhouse_model::{Timestamp, UserId};
use playhouse_store::{Grant, Store, Tx, User, new_secret};
use serde::Serialize;
use tokio::sync::OnceCell;
use url::Url;

use self::signing_key::SigningKey;
use super::{CLIENT_ID, cryptography};
use crate::error::Result;

#[derive(Debug, Clone)]
pub struct OwnSettings {
    /// Allowed besides those of Ister's apps.
    pub extra_redirects: Vec<Url>,
    pub access_lifetime: Duration,
}

pub struct OwnIssuer {
    pub settings: OwnSettings,
    key: OnceCell<SigningKey>,
}

#[derive(Serialize)]
pub struct TokenSet {
    token_type: &'static str,
    scope: &'static str,
    expires_in: u64,
    access_token: String,
    id_token: String,
    refresh_token: String,
}

#[derive(Serialize)]
pub struct UserClaims {
    sub: UserId,
    name: String,
    preferred_username: String,
    roles: &'static [&'static str],
}

impl From<&User> for UserClaims {
    fn from(user: &User) -> Self {
        Self {
            sub: user.id,
            name: user.name.clone(),
            preferred_username: user.name.clone(),
            roles: if user.is_admin { &["user", "admin"] } else { &["user"] },
        }
    }
}

#[derive(Serialize)]
struct TokenClaims<'a> {
    #[serde(flatten)]
    user: UserClaims,
    iss: &'a str,
    aud: &'a str,
    jti: String,
    iat: i64,
    exp: i64,
    auth_time: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    nonce: Option<&'a str>,
}

impl OwnIssuer {
    pub fn new(settings: OwnSettings) -> Self {
        cryptography::install();
        Self { settings, key: OnceCell::new() }
    }

    /// May write, so it must not be called during a transaction.
    pub async fn key(&self, store: &Store) -> Result<&SigningKey> {
        self.key.get_or_try_init(|| SigningKey::load(store)).await
    }

    /// The access token is also stored, like any other, so that it can be ended before its time.
    pub async fn issue(&self, key: &SigningKey, tx: &mut Tx, grant: &Grant) -> Result<TokenSet> {
        let now = Timestamp::now();
        let expires_at = now + self.settings.access_lifetime;
        let claims = |nonce| TokenClaims {
            user: (&grant.user).into(),
            iss: &grant.issuer,
            aud: CLIENT_ID,
            jti: new_secret(),
            iat: now.0 / 1000,
            exp: expires_at.0 / 1000,
            auth_time: grant.signed_in_at.0 / 1000,
            nonce,
        };
        let access_token = key.sign("at+jwt", &claims(None))?;
        tx.add_access_token(grant.user.id, grant.id, &access_token, expires_at).await?;
        Ok(TokenSet {
            token_type: "Bearer",
            scope: "openid",
            expires_in: self.settings.access_lifetime.as_secs(),
            access_token,
            id_token: key.sign("JWT", &claims(grant.nonce.as_deref()))?,
            refresh_token: tx.issue_refresh_token(grant.id).await?,
        })
    }
}
