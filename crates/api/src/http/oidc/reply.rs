//! Answers to an app, in OAuth's forms.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use playhouse_oidc::CLIENT_ID;
use playhouse_store::{GrantRefusal, StoreError};
use serde::Serialize;
use serde_json::json;

use crate::ApiError;

#[derive(Debug, thiserror::Error)]
#[error("{description}")]
pub(in crate::http) struct OAuthError {
    status: StatusCode,
    code: &'static str,
    description: String,
}

impl OAuthError {
    pub fn new(code: &'static str, description: impl ToString) -> Self {
        Self { status: StatusCode::BAD_REQUEST, code, description: description.to_string() }
    }
}

pub(super) fn check_client(client_id: &str) -> Result<(), OAuthError> {
    if client_id == CLIENT_ID {
        return Ok(());
    }
    Err(OAuthError::new("invalid_client", format!("The client_id must be {CLIENT_ID}.")))
}

pub(super) fn uncached(status: StatusCode, body: impl Serialize) -> HttpResponse {
    HttpResponse::build(status).insert_header((header::CACHE_CONTROL, "no-store")).json(body)
}

impl ResponseError for OAuthError {
    fn status_code(&self) -> StatusCode {
        self.status
    }

    fn error_response(&self) -> HttpResponse {
        uncached(self.status, json!({ "error": self.code, "error_description": self.description }))
    }
}

impl From<GrantRefusal> for OAuthError {
    fn from(refusal: GrantRefusal) -> Self {
        use GrantRefusal::*;
        let (code, description) = match refusal {
            Unknown => ("invalid_grant", "The code or token is unknown or has ended."),
            Reused => {
                ("invalid_grant", "The code or token was used before, so its sign-in has ended.")
            }
            Mismatch => {
                ("invalid_grant", "The verifier or the redirect is not that of the request.")
            }
            Pending => ("authorization_pending", "The user has not answered yet."),
            PolledTooSoon => ("slow_down", "Wait longer between requests."),
            Denied => ("access_denied", "The user turned this device away."),
            DeviceCodeExpired => ("expired_token", "The device code has expired."),
        };
        Self::new(code, description)
    }
}

impl From<ApiError> for OAuthError {
    fn from(error: ApiError) -> Self {
        let status = error.status_code();
        let code = if status.is_server_error() { "server_error" } else { "invalid_request" };
        Self { status, ..Self::new(code, error) }
    }
}

impl From<StoreError> for OAuthError {
    fn from(error: StoreError) -> Self {
        ApiError::from(error).into()
    }
}

impl From<playhouse_oidc::OidcError> for OAuthError {
    fn from(error: playhouse_oidc::OidcError) -> Self {
        ApiError::from(error).into()
    }
}

/// A form that cannot be read.
impl From<actix_web::Error> for OAuthError {
    fn from(error: actix_web::Error) -> Self {
        Self::new("invalid_request", error)
    }
}
