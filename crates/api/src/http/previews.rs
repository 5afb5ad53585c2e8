//! Seek previews: `previews.vtt`, and the sheets that it points into.

use std::collections::HashMap;
use std::path::PathBuf;

use actix_web::{HttpRequest, HttpResponse};
use playhouse_media::picture::{Thumbnail, thumbnails};
use playhouse_model::Crop;
use playhouse_sidecars::webvtt_timing;
use playhouse_store::{File, Sight};

use super::file_body::send_file;
use super::hls::{CACHE_CONTROL, send_bytes};
use crate::Services;
use crate::error::{ApiError, Result};

pub(super) async fn serve(
    services: &Services,
    sight: &Sight,
    parts: &[(File, PathBuf)],
    name: &str,
    query: &str,
    request: &HttpRequest,
) -> Result<HttpResponse> {
    if name == "previews.vtt" {
        return Ok(send_bytes("text/vtt", index(services, sight, parts, query).await?.into()));
    }
    let sheet = || {
        let (part, sheet) = name.strip_prefix("preview_")?.strip_suffix(".jpg")?.split_once('_')?;
        let (file, _) = parts.get(part.parse::<usize>().ok()?)?;
        Some(services.previews.sheet(file.directory_id, file.id, sheet.parse().ok()?))
    };
    let path = sheet().ok_or_else(|| ApiError::no_such("sheet of previews"))?;
    send_file(request, &path, Some("image/jpeg"), CACHE_CONTROL).await
}

async fn index(
    services: &Services,
    sight: &Sight,
    parts: &[(File, PathBuf)],
    query: &str,
) -> Result<String> {
    let ids: Vec<_> = parts.iter().map(|(file, _)| file.id).collect();
    let surveys: HashMap<_, _> =
        services.store.read().await?.surveys_of(sight, &ids).await?.into_iter().collect();
    if surveys.values().all(|survey| survey.thumbnails == 0) {
        return Err(ApiError::NotFound("This file has no seek previews yet.".into()));
    }
    let (mut text, mut start_ms) = (String::from("WEBVTT\n\n"), 0);
    for (part, (file, _)) in parts.iter().enumerate() {
        let duration_ms = file.info.as_ref().map_or(0, |info| info.duration_ms);
        let survey = surveys.get(&file.id).copied().unwrap_or_default();
        for Thumbnail { times_ms, sheet, area: Crop { x, y, width, height } } in
            thumbnails(survey, duration_ms)
        {
            let timing = webvtt_timing(start_ms + times_ms.start..start_ms + times_ms.end);
            text += &format!(
                "{timing}\npreview_{part}_{sheet}.jpg?{query}#xywh={x},{y},{width},{height}\n\n"
            );
        }
        start_ms += duration_ms;
    }
    Ok(text)
}
