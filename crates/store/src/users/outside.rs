//! Users whose accounts an outside issuer keeps.

use crate::prelude::*;
use crate::tokens::hash_of;
use crate::{Lock, User};

/// What an issuer says of a user. What it leaves out stays as it was.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OutsideProfile {
    pub issuer: String,
    pub subject: String,
    pub name: Option<String>,
    pub email: Option<String>,
    pub is_admin: bool,
}

/// An access token whose signature and claims have been checked.
pub struct OutsideToken<'a> {
    pub secret: &'a str,
    pub profile: OutsideProfile,
    /// The issuer's name for the sign-in, which stays the same across refreshes.
    pub session: String,
    pub expires_at: Timestamp,
}

impl Tx {
    /// Adds or updates the user. Names play no part: anyone may be able to choose theirs.
    pub async fn save_outside_user(&mut self, profile: &OutsideProfile) -> Result<User> {
        self.lock(Lock::Accounts).await?;
        let OutsideProfile { issuer, subject, name, email, is_admin } = profile.clone();
        let same = users::table.filter(users::issuer.eq(&issuer).and(users::subject.eq(&subject)));
        let known = run!(self, get_result, same.select(User::as_select())).optional()?;
        let (id, known_name, known_email) = match known {
            Some(User { id, name, email, .. }) => (id, name, email),
            None => (UserId::generate(), subject.clone(), None),
        };
        let (name, email) = (name.unwrap_or(known_name), email.or(known_email));
        let said = (users::name.eq(&name), users::email.eq(&email), users::is_admin.eq(is_admin));
        run!(
            self,
            execute,
            insert_into(users::table)
                .values((
                    said,
                    users::id.eq(id),
                    users::login.eq(id.to_string()),
                    users::password_hash.eq(""),
                    users::issuer.eq(&issuer),
                    users::subject.eq(&subject),
                ))
                .on_conflict(users::id)
                .do_update()
                .set(said)
        )?;
        Ok(User { id, name, is_admin, email, issuer: Some(issuer) })
    }

    /// Makes the token known to [`Conn::authenticate`], unless it has been before.
    pub async fn admit_outside_token(&mut self, token: &OutsideToken<'_>) -> Result<()> {
        use admitted_tokens::{expires_at, secret_hash, table};
        self.lock(Lock::Accounts).await?;
        run!(self, execute, delete(table.filter(expires_at.lt(Timestamp::now()))))?;
        let hash = hash_of(token.secret);
        let row = (secret_hash.eq(&hash), expires_at.eq(token.expires_at));
        if run!(self, execute, insert_into(table).values(row).on_conflict_do_nothing())? == 0 {
            return Ok(());
        }
        let user = self.save_outside_user(&token.profile).await?.id;
        let same_session = tokens::table
            .filter(tokens::user_id.eq(user).and(tokens::kind.eq(TokenKind::Grant)))
            .filter(tokens::label.eq(&token.session));
        let grant = match run!(self, get_result, same_session.select(tokens::id)).optional()? {
            Some(grant) => grant,
            None => self.open_grant(user, &token.session, TokenKind::Grant.lifetime()).await?,
        };
        self.add_access_token(user, grant, token.secret, token.expires_at).await
    }
}
