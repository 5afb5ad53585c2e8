//! What a client is told when a request fails, in GraphQL and in HTTP.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use async_graphql::ErrorExtensionValues;
use playhouse_oidc::OidcError;
use playhouse_store::StoreError;
use playhouse_transcoder::StreamError;

pub(crate) type Result<T, E = ApiError> = std::result::Result<T, E>;

/// Each message is a sentence for the person who asked.
#[derive(Debug, Clone, thiserror::Error)]
pub enum ApiError {
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Unauthorized(&'static str),
    #[error("Only an admin may do this.")]
    Forbidden,
    #[error("{0}")]
    TooLarge(String),
    /// The same request may work a little later.
    #[error("{0}")]
    TooMany(String),
    #[error("{0}")]
    Unavailable(String),
    /// The cause is logged and not sent, as it may name what the client must not see.
    #[error("Something went wrong on the server; its log has the details.")]
    Internal,
}

impl ApiError {
    pub(crate) const NOT_SIGNED_IN: Self = Self::Unauthorized("Sign in to continue.");

    pub(crate) fn bad_request(sentence: impl ToString) -> Self {
        Self::BadRequest(sentence.to_string())
    }

    /// Also the answer for what exists but is denied.
    pub(crate) fn no_such(thing: &str) -> Self {
        Self::NotFound(format!("There is no such {thing}."))
    }

    pub(crate) fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!("a request failed: {cause:#}");
        Self::Internal
    }

    pub(crate) fn extensions(&self) -> ErrorExtensionValues {
        let classification = match self {
            Self::BadRequest(_) | Self::TooLarge(_) | Self::TooMany(_) => "BAD_REQUEST",
            Self::NotFound(_) => "NOT_FOUND",
            Self::Unauthorized(_) => "UNAUTHORIZED",
            Self::Forbidden => "FORBIDDEN",
            Self::Unavailable(_) | Self::Internal => "INTERNAL_ERROR",
        };
        let mut extensions = ErrorExtensionValues::default();
        extensions.set("classification", classification);
        extensions
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Refused(sentence) => Self::BadRequest(sentence),
            StoreError::NoSuch(thing) => Self::no_such(thing),
            StoreError::Unreachable(cause) => {
                tracing::warn!(cause, "the database cannot be reached");
                Self::Unavailable("The database cannot be reached; try again shortly.".into())
            }
            StoreError::Unwritable(cause) => {
                tracing::warn!(cause, "the database cannot be written to");
                Self::Unavailable("Nothing can be saved; the server's disk may be full.".into())
            }
            other => Self::internal(other),
        }
    }
}

impl From<OidcError> for ApiError {
    fn from(error: OidcError) -> Self {
        match error {
            OidcError::Refused(sentence) => Self::BadRequest(sentence),
            OidcError::Unavailable(sentence) => Self::Unavailable(sentence),
            OidcError::Store(error) => error.into(),
            OidcError::Internal(cause) => Self::internal(cause),
        }
    }
}

impl From<StreamError> for ApiError {
    fn from(error: StreamError) -> Self {
        match error {
            StreamError::BadRequest(sentence) => Self::BadRequest(sentence),
            StreamError::NotFound(sentence) => Self::NotFound(sentence),
            StreamError::Unavailable(sentence) => Self::Unavailable(sentence),
        }
    }
}

impl From<tokio::task::JoinError> for ApiError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}

impl From<ApiError> for async_graphql::Error {
    fn from(error: ApiError) -> Self {
        Self { message: error.to_string(), source: None, extensions: Some(error.extensions()) }
    }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        match self {
            Self::BadRequest(_) => StatusCode::BAD_REQUEST,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Unauthorized(_) => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooMany(_) => StatusCode::TOO_MANY_REQUESTS,
            Self::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// Problem details, as in RFC 9457.
    fn error_response(&self) -> HttpResponse {
        let status = self.status_code();
        let mut response = HttpResponse::build(status);
        if status == StatusCode::UNAUTHORIZED {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.content_type("application/problem+json").json(serde_json::json!({
            "status": status.as_u16(),
            "title": status.canonical_reason(),
            "detail": self.to_string(),
        }))
    }
}
