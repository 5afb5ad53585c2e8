use actix_web::http::header;
use actix_web::web::{Data, Path, Query, ReqData};
use actix_web::{HttpRequest, HttpResponse};
use playhouse_model::FileId;
use playhouse_store::Sight;
use playhouse_transcoder::{Asset, Body, Options, Source};
use serde::Deserialize;

use super::credentials::token_in_address;
use super::media::{media_file, send_file};
use super::owner::Place;
use crate::Services;
use crate::error::{ApiError, Result};

const CACHE_CONTROL: &str = "private, max-age=7200";

#[derive(Deserialize)]
pub(super) struct Variants {
    direct: Option<bool>,
    transcode: Option<bool>,
}

/// A playlist or a segment.
pub(super) async fn asset(
    services: Data<Services>,
    sight: ReqData<Sight>,
    address: Path<(FileId, String)>,
    variants: Query<Variants>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (id, name) = address.into_inner();
    let (file, path) = match media_file(&services, &sight, id).await? {
        (file, Place::Here(path)) => (file, path),
        (_, Place::Elsewhere(owner)) => return services.peers.forward(&owner, &request).await,
    };
    let version = format!("{:x}", file.stamp().version());
    let info = file
        .info
        .ok_or_else(|| ApiError::Unavailable("The file has not been analysed yet.".into()))?;
    let token = token_in_address(&request).map(|token| ("token", token));
    let options = Options {
        direct: variants.direct.unwrap_or(true),
        transcode: variants.transcode.unwrap_or(true),
        query: url::form_urlencoded::Serializer::new(String::new()).extend_pairs(token).finish(),
    };
    let Asset { content_type, body } =
        services.streaming.serve(Source { id, path, version, info }, &name, &options).await?;
    match body {
        Body::File(path) => send_file(&request, &path, Some(content_type), CACHE_CONTROL).await,
        Body::Bytes(bytes) => Ok(HttpResponse::Ok()
            .content_type(content_type)
            .insert_header((header::CACHE_CONTROL, CACHE_CONTROL))
            .body(bytes)),
    }
}
