//! What helpers have made of this node's files.

use actix_web::HttpResponse;
use actix_web::web::{Data, Path, Payload, Query, ReqData};
use playhouse_model::FileId;
use playhouse_store::Sight;
use serde::Deserialize;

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
            Ok(HttpResponse::NoContent().finish())
        }
        _ => {
            drop((path, bytes));
            Err(ApiError::bad_request("This is not the name of a segment or of subtitles."))
        }
    }
}
