//! Playlists, segments, subtitles and fonts, which are all siblings of a master playlist.

use std::path::PathBuf;

use actix_web::http::header;
use actix_web::web::{Bytes, Data, Path, Query, ReqData};
use actix_web::{HttpRequest, HttpResponse};
use playhouse_model::{FileId, HelperJob, UserId};
use playhouse_store::{File, Sight};
use playhouse_transcoder::{Asset, Body, Container, Options, Site, Source, is_encoded_video};
use serde::Deserialize;

use super::credentials::token_in_address;
use super::file_body::send_file;
use super::media::media_file;
use super::owner::Place;
use super::subtitles;
use crate::Services;
use crate::error::{ApiError, Result};

pub(super) const CACHE_CONTROL: &str = "private, max-age=7200";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Parameters {
    direct: Option<bool>,
    transcode: Option<bool>,
    container: Option<ContainerName>,
    subtitle_format: Option<SubtitleFormat>,
    /// The stream index of a picture subtitle.
    burn_subtitle: Option<u32>,
    parts: Option<Parts>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum ContainerName {
    Ts,
    Fmp4,
}

/// Ister's native apps ask for SRT and load it themselves, so renditions would double their tracks.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
enum SubtitleFormat {
    Webvtt,
    Srt,
}

/// By default the first file of a split work plays on through the others.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Parts {
    One,
}

pub(super) async fn asset(
    services: Data<Services>,
    sight: ReqData<Sight>,
    user: Option<ReqData<UserId>>,
    address: Path<(FileId, String)>,
    parameters: Query<Parameters>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (id, name) = address.into_inner();
    // A node that passes a request on has counted it.
    let counted = user.filter(|_| is_encoded_video(&name));
    let _place = counted.map(|user| services.quotas.encoded_segments.take(*user)).transpose()?;
    let mut parts = match media_file(&services, &sight, id).await? {
        (file, Place::Here(path)) => vec![(file, path)],
        (_, Place::Elsewhere(owner)) => {
            return super::owner::forward(&services, &owner, &request).await;
        }
    };
    if parameters.parts.is_none() {
        parts.extend(services.store.read().await?.later_parts(id, services.node.id).await?);
    }
    let token = token_in_address(&request).map(|token| ("token", token));
    let passed_on = token
        .into_iter()
        .chain(parameters.parts.as_ref().map(|Parts::One| ("parts", "one".into())));
    let query =
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(passed_on).finish();

    if name.starts_with("preview") {
        return super::previews::serve(&services, &sight, &parts, &name, &query, &request).await;
    }
    if let Some(name) = playhouse_subtitles::Name::parse(&name) {
        let asset = subtitles::asset(&services, &sight, &parts, &name, &query).await?;
        return Ok(send_bytes(asset.content_type, asset.bytes.into()));
    }
    let mut options = Options {
        direct: parameters.direct.unwrap_or(true),
        transcode: parameters.transcode.unwrap_or(true),
        container: if parameters.container == Some(ContainerName::Fmp4) {
            Container::Fmp4
        } else {
            Container::Ts
        },
        burn_subtitle: parameters.burn_subtitle,
        query,
        subtitles: Vec::new(),
        ..Options::default()
    };
    if name == "master.m3u8" && parameters.subtitle_format != Some(SubtitleFormat::Srt) {
        options.subtitles = subtitles::renditions(&services, &sight, &parts).await?;
    }
    let sources = sources_of(&services, parts).await?;
    let Asset { content_type, body } =
        services.streaming.serve_parts(sources, &name, &options).await?;
    match body {
        Body::File(path) => send_file(&request, &path, Some(content_type), CACHE_CONTROL).await,
        Body::Bytes(bytes) => Ok(send_bytes(content_type, bytes)),
    }
}

pub(super) fn send_bytes(content_type: &str, bytes: Bytes) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(content_type)
        .insert_header((header::CACHE_CONTROL, CACHE_CONTROL))
        .body(bytes)
}

pub(super) async fn sources_of(
    services: &Services,
    parts: Vec<(File, PathBuf)>,
) -> Result<Vec<Source>> {
    let duties = services.runtime.duties();
    let mut offloaded = Vec::new();
    if !duties.lending.offloaded.is_empty() {
        offloaded = services.store.read().await?.directories().await?;
        offloaded.retain(|directory| duties.offloads(HelperJob::Transcode, directory));
    }
    let source = |part: (File, PathBuf)| {
        let directory = offloaded.iter().find(|directory| directory.id == part.0.directory_id);
        Ok(Source {
            site: directory.cloned().map_or(Site::Here, Site::Offloaded),
            ..source_of(part)?
        })
    };
    parts.into_iter().map(source).collect()
}

fn source_of((file, path): (File, PathBuf)) -> Result<Source> {
    Source::of(file, path, Site::Here)
        .ok_or_else(|| ApiError::bad_request("This file has no video or sound."))
}
