//! Subtitles and fonts, and the subtitles that helpers upload.

use std::path::PathBuf;

use playhouse_disk::UploadName;
use playhouse_model::events::ViewerSubtitleRequested;
use playhouse_model::{Directory, HelperJob, Stream};
use playhouse_store::{File, Sight, Subtitle};
use playhouse_subtitles::{Asset, Name, Rendition, Sidecar, SubtitleError, Video, is_extractable};
use playhouse_transcoder::SubtitleRendition;

use crate::Services;
use crate::error::{ApiError, Result};

/// Far more than the heaviest typesetting.
const MAX_TEXT_BYTES: usize = 64 << 20;
const MAX_SENTENCE_BYTES: usize = 32 << 10;

impl From<SubtitleError> for ApiError {
    fn from(error: SubtitleError) -> Self {
        match error {
            SubtitleError::NotFound(sentence) => Self::NotFound(sentence),
            SubtitleError::Unavailable(sentence) => Self::Unavailable(sentence),
        }
    }
}

/// `parts` are this node's files of one film, in order.
pub(super) async fn asset(
    services: &Services,
    sight: &Sight,
    parts: &[(File, PathBuf)],
    name: &Name,
    query: &str,
) -> Result<Asset> {
    let read = async |video: &Video, stream: &Stream| {
        let order = async {
            let (file, _) = parts.iter().find(|(file, _)| file.id == video.id).expect("a part");
            let ordered = order(services, file, stream.index).await;
            ordered.map_err(|error| SubtitleError::Unavailable(error.to_string()))
        };
        services.extractions.embedded().read(video, stream, order).await
    };
    Ok(playhouse_subtitles::serve(read, &videos(services, sight, parts).await?, name, query)
        .await?)
}

/// What a master playlist offers.
pub(super) async fn renditions(
    services: &Services,
    sight: &Sight,
    parts: &[(File, PathBuf)],
) -> Result<Vec<SubtitleRendition>> {
    let listed = |Rendition { playlist, name, language, is_default, is_forced }| {
        SubtitleRendition { playlist, name, language, is_default, is_forced }
    };
    let videos = videos(services, sight, parts).await?;
    Ok(playhouse_subtitles::renditions(&videos).into_iter().map(listed).collect())
}

pub(super) async fn upload(
    services: &Services,
    file: &File,
    name: &str,
    body: &[u8],
) -> Result<()> {
    let name = UploadName::parse(name)
        .ok_or_else(|| ApiError::bad_request("This is not the name of subtitles."))?;
    let mut streams = file.info.iter().flat_map(|info| &info.streams);
    if !streams.any(|stream| stream.index == name.stream_index() && is_extractable(stream)) {
        return Err(ApiError::bad_request("The file has no such subtitle stream."));
    }
    let limit = match name {
        UploadName::Text(_) => MAX_TEXT_BYTES,
        UploadName::Problem(_) => MAX_SENTENCE_BYTES,
    };
    if body.len() > limit {
        return Err(ApiError::bad_request("This is too large for subtitles."));
    }
    services.extractions.accept(file, name, body.into()).await.map_err(ApiError::internal)
}

/// Has this node or a helper extract a stream, ahead of their background work.
async fn order(services: &Services, file: &File, stream_index: u32) -> Result<()> {
    let (extractions, runtime, file_id) = (&services.extractions, &services.runtime, file.id);
    let given_up = extractions.note_absent(file_id, stream_index).await;
    if let Some(problem) = given_up.map_err(ApiError::internal)? {
        return Err(ApiError::Unavailable(problem));
    }
    let directories = services.store.read().await?.directories().await?;
    let directory = directory_of(&directories, file)?;
    if !runtime.duties().offloads(HelperJob::Subtitles, directory) {
        return extractions.hurry(file_id, stream_index).await.map_err(ApiError::internal);
    }
    let event = ViewerSubtitleRequested { file_id, stream_index };
    let asked = runtime.ask_helpers(HelperJob::Subtitles, directory, &event).await;
    asked.map_err(|no_helper| ApiError::Unavailable(no_helper.to_string()))
}

fn directory_of<'a>(directories: &'a [Directory], file: &File) -> Result<&'a Directory> {
    let directory = directories.iter().find(|directory| directory.id == file.directory_id);
    directory.ok_or_else(|| ApiError::no_such("directory"))
}

async fn videos(
    services: &Services,
    sight: &Sight,
    parts: &[(File, PathBuf)],
) -> Result<Vec<Video>> {
    let ids: Vec<_> = parts.iter().map(|(file, _)| file.id).collect();
    let mut conn = services.store.read().await?;
    let beside = conn.subtitles_of(sight, &ids).await?;
    let extracted = conn.extracted_streams(sight, &ids).await?;
    let directories = if beside.is_empty() { Vec::new() } else { conn.directories().await? };
    let video = |(file, path): &(File, PathBuf)| {
        let sidecars = beside.iter().filter(|found| found.video == file.id).map(|found| {
            let Subtitle { file_id, language, is_forced, is_sdh, .. } = found.subtitle.clone();
            let path = found.path.below(&directory_of(&directories, file)?.path);
            Ok(Sidecar { id: file_id, path, language, is_forced, is_sdh })
        });
        let extracted = extracted.iter().filter(|(video, _)| *video == file.id);
        let info = file.info.clone();
        Ok(Video {
            id: file.id,
            path: path.clone(),
            version: file.stamp().version(),
            info: info.ok_or_else(|| ApiError::bad_request("This file has no video or sound."))?,
            extracted: extracted.map(|(_, index)| *index).collect(),
            sidecars: sidecars.collect::<Result<_>>()?,
        })
    };
    parts.iter().map(video).collect()
}
