//! Who sent a request.

use std::net::{IpAddr, Ipv4Addr};

use actix_web::http::header;
use actix_web::web::Query;
use actix_web::{HttpMessage, HttpRequest};
use playhouse_model::TokenKind;
use playhouse_store::{Permit, Sight, Viewer};
use serde::Deserialize;

use super::{Access, services_of};
use crate::Services;
use crate::error::{ApiError, Result};

const STREAM_COOKIE: &str = "IsterStreamToken";

/// Marks a request that another node has passed on.
pub(super) struct FromNode;

/// Refuses the request, or leaves its [`Sight`] or [`Viewer`] in the extensions for the route to take.
pub(super) async fn check(access: Access, request: &HttpRequest) -> Result<()> {
    match access {
        Access::Public => {}
        Access::Media | Access::Original | Access::Upload => {
            let sight = media_sight(access, request).await?.ok_or(ApiError::NOT_SIGNED_IN)?;
            request.extensions_mut().insert(sight);
        }
        Access::Reader => {
            let viewer = streaming_viewer(request).await?.ok_or(ApiError::NOT_SIGNED_IN)?;
            request.extensions_mut().insert(viewer);
        }
        Access::Account => {
            let viewer = account_viewer(request).await?.ok_or(ApiError::NOT_SIGNED_IN)?;
            request.extensions_mut().insert(viewer);
        }
        Access::Admin => {
            if !account_viewer(request).await?.ok_or(ApiError::NOT_SIGNED_IN)?.user.is_admin {
                return Err(ApiError::Forbidden);
            }
        }
    }
    Ok(())
}

pub(super) fn address_of(request: &HttpRequest) -> IpAddr {
    let peer = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip());
    let headers = request.headers().get_all(header::X_FORWARDED_FOR);
    let forwarded_for = headers.map(|value| value.to_str().unwrap_or_default());
    services_of(request).map_or(peer, |services| services.proxies.sender(peer, forwarded_for))
}

pub(super) async fn account_viewer(request: &HttpRequest) -> Result<Option<Viewer>> {
    let Some(secret) = bearer(request) else { return Ok(None) };
    account_of(services_of(request)?, secret).await
}

/// The holder of any token but a stream token.
pub(super) async fn account_of(services: &Services, secret: &str) -> Result<Option<Viewer>> {
    let viewer = holder_of(services, secret).await?;
    Ok(viewer.filter(|viewer| viewer.token_kind != TokenKind::Stream))
}

async fn holder_of(services: &Services, secret: &str) -> Result<Option<Viewer>> {
    let known = services.store.read().await?.authenticate(secret).await?;
    match (known, &services.outside_issuer) {
        (None, Some(outside)) => Ok(outside.admit(&services.store, secret).await?),
        (known, _) => Ok(known),
    }
}

async fn media_sight(access: Access, request: &HttpRequest) -> Result<Option<Sight>> {
    let file = request.match_info().get("id").and_then(|id| id.parse().ok());
    let permits: &[Option<Permit>] = match (access, file) {
        (Access::Upload, Some(file)) => &[Some(Permit::Upload(file))],
        (Access::Upload, None) => &[],
        (Access::Original, Some(file)) => &[Some(Permit::Download(file)), None],
        _ => &[None],
    };
    if let Some(secret) = bearer(request) {
        let mut conn = services_of(request)?.store.read().await?;
        for &permit in permits {
            if let Some(sight) = conn.authenticate_node(secret, permit).await? {
                request.extensions_mut().insert(FromNode);
                return Ok(Some(sight));
            }
        }
    }
    if access == Access::Upload {
        return Ok(None);
    }
    let Some(viewer) = streaming_viewer(request).await? else { return Ok(None) };
    request.extensions_mut().insert(viewer.user.id);
    Ok(Some(viewer.sight))
}

/// The holder of any token in the header, or of a stream token in the address or the cookie.
async fn streaming_viewer(request: &HttpRequest) -> Result<Option<Viewer>> {
    let services = services_of(request)?;
    if let Some(secret) = bearer(request)
        && let Some(viewer) = holder_of(services, secret).await?
    {
        return Ok(Some(viewer));
    }
    let secret = token_in_address(request)
        .or_else(|| Some(request.cookie(STREAM_COOKIE)?.value().to_owned()));
    let Some(secret) = secret else { return Ok(None) };
    // Addresses get copied, cast and logged, so an account's token is not accepted in one.
    let viewer = services.store.read().await?.authenticate(&secret).await?;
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
    bearer_in(request.headers().get(header::AUTHORIZATION)?.to_str().ok()?)
}

pub(super) fn bearer_in(authorization: &str) -> Option<&str> {
    let (scheme, secret) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| secret.trim())
}
