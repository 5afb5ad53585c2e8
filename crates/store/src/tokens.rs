//! Sessions, API tokens and stream tokens. Only their hashes are stored.

use sha2::{Digest, Sha256};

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

/// A new token and its secret, which cannot be had again.
pub struct IssuedToken {
    pub token: Token,
    pub secret: String,
}

pub(crate) fn new_secret() -> String {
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
        let now = Timestamp::now();
        let secret = match kind {
            // Ister's protocol promises a UUID.
            TokenKind::Stream => uuid::Uuid::new_v4().to_string(),
            TokenKind::Session | TokenKind::Api => new_secret(),
        };
        let token = Token {
            id: TokenId::generate(),
            user_id: user,
            kind,
            label: label.to_owned(),
            created_at: now,
            expires_at: now + kind.lifetime(),
        };
        let expired = tokens::user_id.eq(user).and(tokens::expires_at.lt(now));
        run!(self, execute, delete(tokens::table.filter(expired)))?;
        run!(
            self,
            execute,
            insert_into(tokens::table).values((
                &token,
                tokens::secret_hash.eq(hash_of(&secret)),
                tokens::parent_id.eq(parent),
            ))
        )?;
        Ok(IssuedToken { token, secret })
    }

    /// Returns whether `user` had that token.
    pub async fn revoke_token(&mut self, user: UserId, token: TokenId) -> Result<bool> {
        let theirs = tokens::table.find(token).filter(tokens::user_id.eq(user));
        Ok(run!(self, execute, delete(theirs))? > 0)
    }
}
