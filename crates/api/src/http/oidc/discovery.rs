use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, Responder};
use serde_json::json;

use super::DEVICE_GRANT;
use crate::Services;
use crate::error::Result;
use crate::http::server::addresses;

pub(in crate::http) async fn document(
    services: Data<Services>,
    request: HttpRequest,
) -> impl Responder {
    let issuer = addresses(&services, &request).api;
    Json(json!({
        "issuer": issuer,
        "authorization_endpoint": format!("{issuer}/oidc/authorize"),
        "device_authorization_endpoint": format!("{issuer}/oidc/device-code"),
        "token_endpoint": format!("{issuer}/oidc/token"),
        "revocation_endpoint": format!("{issuer}/oidc/revoke"),
        "userinfo_endpoint": format!("{issuer}/oidc/userinfo"),
        "jwks_uri": format!("{issuer}/oidc/jwks"),
        "scopes_supported": ["openid"],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": ["authorization_code", "refresh_token", DEVICE_GRANT],
        "code_challenge_methods_supported": ["S256"],
        "subject_types_supported": ["public"],
        "id_token_signing_alg_values_supported": ["ES256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "claims_supported": ["sub", "name", "preferred_username", "roles"],
        "request_uri_parameter_supported": false,
    }))
}

pub(in crate::http) async fn keys(services: Data<Services>) -> Result<impl Responder> {
    let key = services.own_issuer.key(&services.store).await?;
    Ok(Json(json!({ "keys": [key.public] })))
}
