//! Where an app gets, uses and gives up its tokens.

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::web::{Data, Form, ReqData};
use playhouse_oidc::challenge_of;
use playhouse_oidc::own::UserClaims;
use playhouse_store::{CodeBinding, GrantRefusal, Viewer};
use serde::Deserialize;
use url::Url;

use super::DEVICE_GRANT;
use super::reply::{OAuthError, check_client, uncached};
use crate::Services;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::http) struct TokenRequest {
    client_id: String,
    grant_type: String,
    code: String,
    code_verifier: String,
    redirect_uri: String,
    device_code: String,
    refresh_token: String,
}

impl TokenRequest {
    fn binding(&self) -> CodeBinding {
        CodeBinding {
            // Parsed, as at the start: libraries differ on the slash after a bare port.
            redirect_uri: Url::parse(&self.redirect_uri).map(String::from).unwrap_or_default(),
            challenge: challenge_of(&self.code_verifier),
        }
    }
}

pub(in crate::http) async fn exchange(
    services: Data<Services>,
    form: actix_web::Result<Form<TokenRequest>>,
) -> Result<HttpResponse, OAuthError> {
    let Form(asked) = form?;
    check_client(&asked.client_id)?;
    let key = services.own_issuer.key(&services.store).await?;
    let mut tx = services.store.write().await?;
    let redemption = match asked.grant_type.as_str() {
        "authorization_code" => tx.redeem_authorization_code(&asked.code, &asked.binding()).await?,
        "refresh_token" => tx.redeem_refresh_token(&asked.refresh_token).await?,
        DEVICE_GRANT => tx.redeem_device_code(&asked.device_code).await?,
        _ => return Err(OAuthError::new("unsupported_grant_type", "There is no such grant type.")),
    };
    let tokens = match redemption {
        Ok(grant) => Ok(services.own_issuer.issue(key, &mut tx, &grant).await?),
        Err(refusal) => Err(refusal),
    };
    tx.commit().await?;
    if matches!(tokens, Err(GrantRefusal::Reused)) {
        tracing::warn!("an app was signed out, because its code or refresh token was used twice");
    }
    Ok(uncached(StatusCode::OK, tokens?))
}

#[derive(Deserialize)]
pub(in crate::http) struct Revocation {
    token: String,
}

/// RFC 7009. An unknown token is no error.
pub(in crate::http) async fn revoke(
    services: Data<Services>,
    form: actix_web::Result<Form<Revocation>>,
) -> Result<HttpResponse, OAuthError> {
    let Form(Revocation { token }) = form?;
    let mut tx = services.store.write().await?;
    tx.revoke_grant(&token).await?;
    tx.commit().await?;
    Ok(HttpResponse::Ok().finish())
}

pub(in crate::http) async fn user_info(viewer: ReqData<Viewer>) -> HttpResponse {
    uncached(StatusCode::OK, UserClaims::from(&viewer.user))
}
