//! Who sent a request.

use actix_web::http::header;
use actix_web::web::Query;
use actix_web::{HttpMessage, HttpRequest};
use playhouse_model::TokenKind;
use playhouse_store::Viewer;
use serde::Deserialize;

use super::{Access, services_of};
use crate::error::{ApiError, Result};

const STREAM_COOKIE: &str = "IsterStreamToken";

/// Refuses the request, or leaves its [`Viewer`] in the extensions for the route to take.
pub(super) async fn check(access: Access, request: &HttpRequest) -> Result<()> {
    let viewer = match access {
        Access::Public => return Ok(()),
        Access::Media => media_viewer(request).await?,
    };
    request.extensions_mut().insert(viewer.ok_or(ApiError::NOT_SIGNED_IN)?);
    Ok(())
}

/// The holder of a session or an API token.
pub(super) async fn account_viewer(request: &HttpRequest) -> Result<Option<Viewer>> {
    let viewer = viewer_of(request, bearer(request)).await?;
    Ok(viewer.filter(|viewer| viewer.token_kind != TokenKind::Stream))
}

async fn media_viewer(request: &HttpRequest) -> Result<Option<Viewer>> {
    if let Some(viewer) = viewer_of(request, bearer(request)).await? {
        return Ok(Some(viewer));
    }
    // Addresses get copied, cast and logged, so an account's token is not accepted in one.
    let secret = token_in_address(request)
        .or_else(|| Some(request.cookie(STREAM_COOKIE)?.value().to_owned()));
    let viewer = viewer_of(request, secret.as_deref()).await?;
    Ok(viewer.filter(|viewer| viewer.token_kind == TokenKind::Stream))
}

pub(super) fn token_in_address(request: &HttpRequest) -> Option<String> {
    #[derive(Deserialize)]
    struct Parameters {
        token: String,
    }
    Query::<Parameters>::from_query(request.query_string()).ok().map(|query| query.0.token)
}

fn bearer(request: &HttpRequest) -> Option<&str> {
    let (scheme, secret) =
        request.headers().get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| secret.trim())
}

async fn viewer_of(request: &HttpRequest, secret: Option<&str>) -> Result<Option<Viewer>> {
    let Some(secret) = secret else { return Ok(None) };
    Ok(services_of(request)?.store.read().await?.authenticate(secret).await?)
}
