//! Finds samples in Matroska, through its cues.

mod audio;
mod blocks;
mod layout;
mod picture;
mod video;

use std::sync::Arc;

use mkv_element::prelude::{Cues, Element, TrackEntry};
use playhouse_media::matroska::Matroska;
use playhouse_media::source::Source;
use playhouse_model::{Stream, StreamKind};

use self::layout::Layout;
use crate::Track;
use crate::error::{Result, unsupported};

/// One result for each of `streams`.
pub fn tracks(source: &mut Source, streams: &[&Stream]) -> Result<Vec<Result<Track>>> {
    let file = Matroska::read(source, &[Cues::ID])?;
    let layout = Arc::new(Layout::read(source, &file)?);
    let open = |stream: &&Stream| {
        let entry = file.tracks.get(stream.index as usize);
        let entry = entry.ok_or_else(|| unsupported("a stream that is not a track"))?;
        let track = StoredTrack {
            layout: layout.clone(),
            number: *entry.track_number,
            stripped_header: stripped_header(entry)?,
        };
        match stream.kind {
            StreamKind::Video => video::open(source, track, entry, stream),
            _ => audio::open(source, track, entry, stream),
        }
    };
    Ok(streams.iter().map(open).collect())
}

/// Where and how a track's frames are stored.
struct StoredTrack {
    layout: Arc<Layout>,
    number: u64,
    stripped_header: Vec<u8>,
}

/// Of all content encodings, only header stripping leaves frames that can be copied.
fn stripped_header(entry: &TrackEntry) -> Result<Vec<u8>> {
    const COMPRESSION: u64 = 0;
    const FRAMES_ONLY: u64 = 1;
    const HEADER_STRIPPING: u64 = 3;
    let Some(encodings) = &entry.content_encodings else { return Ok(Vec::new()) };
    if let [only] = &encodings.content_encoding[..]
        && *only.content_encoding_type == COMPRESSION
        && *only.content_encoding_scope == FRAMES_ONLY
        && let Some(compression) = &only.content_compression
        && *compression.content_comp_algo == HEADER_STRIPPING
    {
        return Ok(compression.content_comp_settings.as_deref().unwrap_or_default().to_vec());
    }
    Err(unsupported("an encrypted or compressed track"))
}
