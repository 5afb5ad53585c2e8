//! What helpers have made of this node's files.

use std::time::SystemTime;

use actix_web::HttpResponse;
use actix_web::web::{Bytes, Data, Path, Payload, Query, ReqData};
use playhouse_model::{FileId, PassTicket, Timestamp};
use playhouse_store::Sight;
use serde::Deserialize;

use super::hls::sources_of;
use super::media::media_file;
use super::owner::Place;
use crate::Services;
use crate::error::{ApiError, Result};

/// Ten seconds of the heaviest Blu-ray, with room to spare.
const MAX_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Parameters {
    /// Of the file that the helper read.
    version: u64,
    /// For a segment: how many files its stream has.
    parts: Option<usize>,
    /// For a segment that was made in the background.
    keep_until: Option<i64>,
}

/// A name only says what the body is. It never becomes part of a path.
pub(super) async fn result(
    services: Data<Services>,
    sight: ReqData<Sight>,
    address: Path<(FileId, String)>,
    parameters: Query<Parameters>,
    body: Payload,
) -> Result<HttpResponse> {
    let (id, name) = address.into_inner();
    let (file, Place::Here(path)) = media_file(&services, &sight, id).await? else {
        return Err(ApiError::bad_request("This file belongs to another node."));
    };
    if file.stamp().version() != parameters.version {
        return Err(ApiError::bad_request("The file has changed since it was read."));
    }
    let bytes = body
        .to_bytes_limited(MAX_BYTES)
        .await
        .map_err(|_| ApiError::bad_request("An upload may have at most 256 MiB."))?
        .map_err(ApiError::bad_request)?;
    match name.split_once('_') {
        Some(("subtitle", _)) => {
            super::subtitles::upload(&services, &file, &name, &bytes).await?;
            Ok(HttpResponse::Ok().finish())
        }
        Some(("seg", _)) => {
            let mut parts = vec![(file, path)];
            parts.extend(services.store.read().await?.later_parts(id, services.node.id).await?);
            parts.truncate(parameters.parts.unwrap_or(usize::MAX));
            let keep_for =
                parameters.keep_until.map(|until| Timestamp(until).since(Timestamp::now()));
            let keep_until = keep_for.and_then(|time| SystemTime::now().checked_add(time));
            let sources = sources_of(&services, parts).await?;
            services.streaming.adopt(sources, &name, bytes, keep_until).await?;
            Ok(HttpResponse::Ok().finish())
        }
        _ => Err(ApiError::bad_request("This is not the name of a segment or of subtitles.")),
    }
}

/// A helper says that it is still making a viewer's pass, and learns how far to go.
pub(super) async fn check_in(
    services: Data<Services>,
    address: Path<(FileId, PassTicket)>,
    body: Bytes,
) -> Result<HttpResponse> {
    let (file, ticket) = address.into_inner();
    let report = serde_json::from_slice(&body).map_err(ApiError::bad_request)?;
    Ok(HttpResponse::Ok().json(services.streaming.check_in(file, ticket, report).await))
}
