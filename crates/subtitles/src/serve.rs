//! Answers a request for one of the names.

use playhouse_model::{Stream, StreamId};
use playhouse_sidecars::Script;
use tokio::task::spawn_blocking;

use crate::timeline::{self, Piece};
use crate::track::{Origin, Track};
use crate::{Name, SubtitleError, Video, fonts, playlist};

const PLAYLIST: &str = "application/x-mpegURL";
const WEBVTT: &str = "text/vtt";
const SRT: &str = "application/x-subrip";
const ASS: &str = "text/x-ssa; charset=utf-8";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Asset {
    pub content_type: &'static str,
    pub bytes: Vec<u8>,
}

trait ReadStream: AsyncFn(&Video, &Stream) -> Result<Vec<u8>, SubtitleError> {}

impl<F: AsyncFn(&Video, &Stream) -> Result<Vec<u8>, SubtitleError>> ReadStream for F {}

/// `parts` are the files of one film, in order. `query` is URL-encoded, and goes on every
/// address in a playlist. `embedded` gives the text of a stream.
pub async fn serve(
    embedded: impl AsyncFn(&Video, &Stream) -> Result<Vec<u8>, SubtitleError>,
    parts: &[Video],
    name: &Name,
    query: &str,
) -> Result<Asset, SubtitleError> {
    let first = parts.first().ok_or_else(|| SubtitleError::no_such("part"))?.path.clone();
    let (content_type, text) = match *name {
        Name::FontList => return spawn_blocking(move || fonts::list(&first)).await?,
        Name::Font(index) => return spawn_blocking(move || fonts::read(&first, index)).await?,
        Name::WebVttPlaylist(id) => {
            Track::through(parts, id)?;
            (PLAYLIST, playlist::webvtt(parts, id, query))
        }
        Name::SrtPlaylist(id) => {
            Track::through(parts, id)?;
            (PLAYLIST, playlist::srt(parts, id, query))
        }
        Name::WebVttSegment(_, part) if part >= parts.len() => {
            return Err(SubtitleError::no_such("segment"));
        }
        Name::WebVttSegment(id, part) => {
            (WEBVTT, write(&embedded, parts, id, Some(part), timeline::webvtt_segment).await?)
        }
        Name::WebVtt(id) => (WEBVTT, write(&embedded, parts, id, None, timeline::webvtt).await?),
        Name::Srt(id) => (SRT, write(&embedded, parts, id, None, timeline::srt).await?),
        Name::Ass(id) => {
            let script = write(&embedded, parts, id, None, timeline::ass).await?;
            (ASS, script.ok_or_else(|| SubtitleError::no_such("ASS subtitles"))?)
        }
    };
    Ok(Asset { content_type, bytes: text.into() })
}

/// Hands `writer` the subtitles of all parts, or of `only_part`.
async fn write<T: Send + 'static>(
    embedded: &impl ReadStream,
    parts: &[Video],
    id: StreamId,
    only_part: Option<usize>,
    writer: fn(&[Piece]) -> T,
) -> Result<T, SubtitleError> {
    let mut pieces = Vec::new();
    let mut start_ms = 0;
    for (index, (part, track)) in parts.iter().zip(Track::through(parts, id)?).enumerate() {
        let end_ms = start_ms + part.info.duration_ms;
        if let Some(track) = track.filter(|_| only_part.is_none_or(|only| only == index)) {
            let end_ms = (index + 1 < parts.len()).then_some(end_ms);
            match script(embedded, part, track.origin).await {
                Ok((script, origin_ms)) => {
                    pieces.push(Piece { script, origin_ms, start_ms, end_ms });
                }
                // A later part's lost file should not cost the subtitles of the others.
                Err(SubtitleError::NotFound(_)) if index > 0 => {}
                Err(error) => return Err(error),
            }
        }
        start_ms = end_ms;
    }
    Ok(spawn_blocking(move || writer(&pieces)).await?)
}

/// The script, and the time in it at which the video starts.
async fn script(
    embedded: &impl ReadStream,
    video: &Video,
    origin: Origin<'_>,
) -> Result<(Script, i64), SubtitleError> {
    match origin {
        Origin::Embedded(stream) => {
            let bytes = embedded(video, stream).await?;
            Ok((spawn_blocking(move || Script::decode(&bytes)).await?, video.info.start_ms))
        }
        Origin::Sidecar(path) => {
            let path = path.to_owned();
            Ok((spawn_blocking(move || Script::read(&path)).await??, 0))
        }
    }
}
