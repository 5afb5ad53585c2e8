//! Authorization codes, which a browser carries from the sign-in page to an app.

use std::time::Duration;

use super::{Grant, GrantRefusal, Redemption, hash_of, new_secret};
use crate::Lock;
use crate::prelude::*;

const CODE_LIFETIME: Duration = Duration::from_mins(2);

/// What ties a code to the app that asked for it.
#[derive(Debug, PartialEq, Eq, Queryable, Selectable, Insertable)]
#[diesel(table_name = authorization_codes)]
pub struct CodeBinding {
    pub redirect_uri: String,
    /// The hash of the app's PKCE verifier.
    pub challenge: String,
}

impl Tx {
    pub async fn issue_authorization_code(
        &mut self,
        user: UserId,
        issuer: &str,
        binding: &CodeBinding,
        nonce: Option<&str>,
    ) -> Result<String> {
        let (grant, code) = (self.open_grant(user, issuer, CODE_LIFETIME).await?, new_secret());
        run!(
            self,
            execute,
            insert_into(authorization_codes::table).values((
                binding,
                authorization_codes::secret_hash.eq(hash_of(&code)),
                authorization_codes::grant_id.eq(grant),
                authorization_codes::nonce.eq(nonce),
                authorization_codes::redeemed.eq(false),
            ))
        )?;
        Ok(code)
    }

    pub async fn redeem_authorization_code(
        &mut self,
        code: &str,
        shown: &CodeBinding,
    ) -> Result<Redemption> {
        use authorization_codes::{grant_id, redeemed, table};
        self.lock(Lock::Accounts).await?;
        let hash = hash_of(code);
        let found: Option<(CodeBinding, TokenId, Option<String>, bool)> = run!(
            self,
            get_result,
            table.find(&hash).select((
                CodeBinding::as_select(),
                grant_id,
                authorization_codes::nonce,
                redeemed
            ))
        )
        .optional()?;
        match found {
            None => Ok(Err(GrantRefusal::Unknown)),
            // Comes first, so that whoever only overheard a code cannot sign its owner out.
            Some((binding, ..)) if binding != *shown => Ok(Err(GrantRefusal::Mismatch)),
            Some((_, grant, _, true)) => self.end_reused_grant(grant).await,
            Some((_, grant, nonce, false)) => {
                run!(self, execute, update(table.find(&hash)).set(redeemed.eq(true)))?;
                Ok(self.live_grant(grant).await?.map(|grant| Grant { nonce, ..grant }))
            }
        }
    }
}
