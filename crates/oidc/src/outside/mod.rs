//! Signing in with an issuer such as Keycloak or Authentik.

mod claims;
mod keys;
mod provider;

use jsonwebtoken::dangerous::insecure_decode_claims;
use playhouse_store::{OutsideProfile, OutsideToken, Store, Viewer};
use url::Url;

use self::claims::Claims;
use self::provider::Provider;
use super::{challenge_of, cryptography};
use crate::error::{OidcError, Result};

#[derive(Debug, Clone)]
pub struct OutsideSettings {
    /// Compared exactly, a final slash included.
    pub issuer: String,
    /// What users know it as.
    pub name: String,
    pub client_id: String,
    pub audience: Option<String>,
    pub roles_claim: Option<String>,
    pub user_role: String,
    pub admin_role: String,
}

pub struct OutsideIssuer {
    settings: OutsideSettings,
    provider: Provider,
}

impl OutsideIssuer {
    /// Calls nobody, so a node starts while its issuer is down.
    pub fn new(settings: OutsideSettings) -> Self {
        cryptography::install();
        Self { provider: Provider::new(&settings), settings }
    }

    pub fn issuer(&self) -> &str {
        &self.settings.issuer
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    /// Checks an access token that the store does not know. If it passes, the store knows it until
    /// it expires.
    pub async fn admit(&self, store: &Store, secret: &str) -> Result<Option<Viewer>> {
        let Some(claims) = self.access_claims(secret).await? else { return Ok(None) };
        let (session, expires_at) = (claims.session(), claims.expires_at());
        let Some(profile) = self.settings.profile_of(&[claims]) else {
            tracing::info!("refused an outside token that has neither role");
            return Ok(None);
        };
        let mut tx = store.write().await?;
        tx.admit_outside_token(&OutsideToken { secret, profile, session, expires_at }).await?;
        let viewer = tx.authenticate(secret).await?;
        tx.commit().await?;
        Ok(viewer)
    }

    pub async fn authorization_url(
        &self,
        redirect_uri: &str,
        state: &str,
        verifier: &str,
    ) -> Result<Url> {
        let mut url =
            self.provider.discovered(None).await?.endpoints.authorization_endpoint.clone();
        // The challenge is also the nonce, so that no node has to remember one.
        let challenge = challenge_of(verifier);
        url.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("client_id", &self.settings.client_id),
            ("scope", "openid profile email"),
            ("redirect_uri", redirect_uri),
            ("state", state),
            ("nonce", &challenge),
            ("code_challenge", &challenge),
            ("code_challenge_method", "S256"),
        ]);
        Ok(url)
    }

    /// Whom the issuer gave `code` for.
    pub async fn redeem(
        &self,
        redirect_uri: &str,
        code: &str,
        verifier: &str,
    ) -> Result<OutsideProfile> {
        let OutsideSettings { name, client_id, user_role, .. } = &self.settings;
        let refused =
            || OidcError::Refused(format!("{name} did not confirm the sign-in; try again."));
        let form = [
            ("grant_type", "authorization_code"),
            ("client_id", client_id),
            ("redirect_uri", redirect_uri),
            ("code", code),
            ("code_verifier", verifier),
        ];
        let tokens = self.provider.exchange(&form).await?.ok_or_else(refused)?;
        let identity = self.verified(&tokens.id_token).await?;
        let identity = identity
            .filter(|claims| claims.is_id_token_for(client_id, &challenge_of(verifier)))
            .ok_or_else(refused)?;
        // Issuers differ in which of the three they put names and roles in.
        let mut said = vec![identity];
        said.extend(self.access_claims(&tokens.access_token).await?);
        said.extend(self.provider.user_info(&tokens.access_token).await);
        self.settings.profile_of(&said).ok_or_else(|| {
            OidcError::Refused(format!(
                "Your account at {name} lacks the role \"{user_role}\"; ask an admin for it."
            ))
        })
    }

    async fn access_claims(&self, token: &str) -> Result<Option<Claims>> {
        Ok(self.verified(token).await?.filter(|claims| {
            let passes = self.settings.accepts_as_access_token(claims);
            if !passes {
                tracing::info!(
                    "refused an outside token that is not an access token for this server"
                );
            }
            passes
        }))
    }

    async fn verified(&self, token: &str) -> Result<Option<Claims>> {
        // Only a token that claims to be the issuer's is worth a call to it.
        let unchecked = insecure_decode_claims::<Claims>(token).ok();
        let header = unchecked
            .filter(|claims| claims.text("iss") == Some(self.issuer()))
            .and_then(|_| jsonwebtoken::decode_header(token).ok());
        let Some(header) = header else { return Ok(None) };
        let discovered = self.provider.discovered(header.kid.as_deref()).await?;
        let verified = discovered.keys.verify(token, &header, self.issuer());
        Ok(verified.inspect_err(|cause| tracing::info!(%cause, "refused an outside token")).ok())
    }
}
