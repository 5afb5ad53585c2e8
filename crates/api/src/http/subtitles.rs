//! Subtitle files beside a video, in the format that a player asks for.

use actix_web::HttpResponse;
use playhouse_model::FileId;
use playhouse_sidecars::{SidecarError, read_subtitles};
use playhouse_store::Sight;

use super::media::cannot_open;
use super::owner::{Place, place_of};
use crate::Services;
use crate::error::{ApiError, Result};

/// Ister's native apps always show SRT cues this much early, as its streams start this late.
const SRT_DELAY_MS: u64 = 1480;

/// `sub_{stream id}.srt` or `.vtt`
pub(super) struct SubtitleName {
    file: FileId,
    is_srt: bool,
}

impl SubtitleName {
    pub fn parse(name: &str) -> Option<Self> {
        let (id, extension) = name.strip_prefix("sub_")?.split_once('.')?;
        ["srt", "vtt"]
            .contains(&extension)
            .then_some(Self { file: id.parse().ok()?, is_srt: extension == "srt" })
    }
}

/// For a `video` on this node.
pub(super) async fn send(
    services: &Services,
    sight: &Sight,
    video: &playhouse_store::File,
    name: SubtitleName,
) -> Result<HttpResponse> {
    let mut conn = services.store.read().await?;
    let beside = conn
        .subtitles_of(sight, &[video.id])
        .await?
        .into_iter()
        .find(|beside| beside.subtitle.file_id == name.file);
    let beside = beside.ok_or_else(|| ApiError::no_such("subtitle file"))?;
    let Place::Here(path) = place_of(services, &mut conn, video.directory_id, &beside.path).await?
    else {
        return Err(ApiError::no_such("subtitle file"));
    };
    drop(conn);
    let subtitles =
        tokio::task::spawn_blocking(move || read_subtitles(&path)).await?.map_err(|error| {
            match error {
                SidecarError::Unreadable(error) => cannot_open(&error),
                broken => ApiError::NotFound(broken.to_string()),
            }
        })?;
    Ok(match name.is_srt {
        true => HttpResponse::Ok()
            .content_type("application/x-subrip")
            .body(subtitles.to_srt(SRT_DELAY_MS)),
        false => HttpResponse::Ok().content_type("text/vtt").body(subtitles.to_webvtt(0)),
    })
}
