//! Sessions, API tokens and stream tokens. Only their hashes are stored.

mod codes;
mod devices;
mod grants;
mod keys;

use sha2::{Digest, Sha256};

pub use self::codes::*;
pub use self::devices::*;
pub use self::grants::*;
use crate::prelude::*;

#[derive(Debug, Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = tokens)]
pub struct Token {
    pub id: TokenId,
    pub user_id: UserId,
    pub kind: TokenKind,
    pub label: String,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
}

impl Token {
    pub(crate) fn new(user_id: UserId, kind: TokenKind, label: &str) -> Self {
        let (id, label, now) = (TokenId::generate(), label.to_owned(), Timestamp::now());
        Self { id, user_id, kind, label, created_at: now, expires_at: now + kind.lifetime() }
    }
}

/// A new token and its secret, which cannot be had again.
pub struct IssuedToken {
    pub token: Token,
    pub secret: String,
}

/// 256 random bits, in hexadecimal.
pub fn new_secret() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

/// Secrets are long and random, so a fast hash is enough.
pub(crate) fn hash_of(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}

impl Conn {
    pub async fn api_tokens(&mut self, user: UserId) -> Result<Vec<Token>> {
        Ok(run!(
            self,
            load,
            tokens::table
                .filter(tokens::user_id.eq(user).and(tokens::kind.eq(TokenKind::Api)))
                .order(tokens::id)
                .select(Token::as_select())
        )?)
    }
}

impl Tx {
    /// Whether the viewer's token is still there. No password changes until this transaction ends.
    pub async fn is_still_signed_in(&mut self, viewer: &Viewer) -> Result<bool> {
        self.lock(crate::Lock::Accounts).await?;
        let is_there = diesel::dsl::exists(tokens::table.find(viewer.token));
        Ok(run!(self, get_result, diesel::select(is_there))?)
    }

    /// Issues a token that ends, at the latest, when `parent` is revoked.
    pub async fn issue_token(
        &mut self,
        user: UserId,
        kind: TokenKind,
        label: &str,
        parent: Option<TokenId>,
    ) -> Result<IssuedToken> {
        if kind == TokenKind::Api {
            crate::check_name("token", label)?;
        }
        let secret = match kind {
            // Ister's protocol promises a UUID.
            TokenKind::Stream => uuid::Uuid::new_v4().to_string(),
            _ => new_secret(),
        };
        let token = Token::new(user, kind, label);
        self.keep_token(&token, &secret, parent).await?;
        Ok(IssuedToken { token, secret })
    }

    pub(crate) async fn keep_token(
        &mut self,
        token: &Token,
        secret: &str,
        parent: Option<TokenId>,
    ) -> Result<()> {
        let expired =
            tokens::user_id.eq(token.user_id).and(tokens::expires_at.lt(token.created_at));
        run!(self, execute, delete(tokens::table.filter(expired)))?;
        run!(
            self,
            execute,
            insert_into(tokens::table).values((
                token,
                tokens::secret_hash.eq(hash_of(secret)),
                tokens::parent_id.eq(parent),
            ))
        )?;
        Ok(())
    }

    pub async fn end_token_at(&mut self, token: TokenId, end: Timestamp) -> Result<()> {
        run!(self, execute, update(tokens::table.find(token)).set(tokens::expires_at.eq(end)))?;
        Ok(())
    }

    /// Returns whether `user` had that token.
    pub async fn revoke_token(&mut self, user: UserId, token: TokenId) -> Result<bool> {
        let theirs = tokens::table.find(token).filter(tokens::user_id.eq(user));
        Ok(run!(self, execute, delete(theirs))? > 0)
    }
}
