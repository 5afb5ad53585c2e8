use std::path::PathBuf;

use actix_web::http::header;
use actix_web::web::{Data, Path, Query, ReqData};
use actix_web::{HttpRequest, HttpResponse};
use playhouse_model::FileId;
use playhouse_store::{File, Sight};
use playhouse_transcoder::{Asset, Body, Options, Source};
use serde::Deserialize;

use super::credentials::token_in_address;
use super::media::{media_file, send_file};
use super::owner::{Place, place_of};
use super::subtitles::{self, SubtitleName};
use crate::Services;
use crate::error::{ApiError, Result};

const CACHE_CONTROL: &str = "private, max-age=7200";

#[derive(Deserialize)]
pub(super) struct Variants {
    direct: Option<bool>,
    transcode: Option<bool>,
    parts: Option<Parts>,
}

/// By default the first file of a split work plays on through the others.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Parts {
    One,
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
    if let Some(name) = SubtitleName::parse(&name) {
        return subtitles::send(&services, &sight, &file, name).await;
    }
    let mut parts = vec![source_of(file, path)?];
    if variants.parts.is_none() {
        parts.extend(later_parts(&services, id).await?);
    }
    let token = token_in_address(&request).map(|token| ("token", token));
    let passed_on =
        token.into_iter().chain(variants.parts.as_ref().map(|Parts::One| ("parts", "one".into())));
    let options = Options {
        direct: variants.direct.unwrap_or(true),
        transcode: variants.transcode.unwrap_or(true),
        query: url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs(passed_on)
            .finish(),
    };
    let Asset { content_type, body } =
        services.streaming.serve_parts(parts, &name, &options).await?;
    match body {
        Body::File(path) => send_file(&request, &path, Some(content_type), CACHE_CONTROL).await,
        Body::Bytes(bytes) => Ok(HttpResponse::Ok()
            .content_type(content_type)
            .insert_header((header::CACHE_CONTROL, CACHE_CONTROL))
            .body(bytes)),
    }
}

fn source_of(file: File, path: PathBuf) -> Result<Source> {
    let version = format!("{:x}", file.stamp().version());
    let info =
        file.info.ok_or_else(|| ApiError::bad_request("This file has no video or sound."))?;
    Ok(Source { id: file.id, path, version, info })
}

/// Up to the first that lies on another node.
async fn later_parts(services: &Services, first: FileId) -> Result<Vec<Source>> {
    let (mut conn, mut sources) = (services.store.read().await?, Vec::new());
    for file in conn.later_parts(first).await? {
        let Place::Here(path) =
            place_of(services, &mut conn, file.directory_id, &file.path).await?
        else {
            break;
        };
        sources.push(source_of(file, path)?);
    }
    Ok(sources)
}
