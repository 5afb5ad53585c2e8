//! Subtitle playlists, which follow from the parts' durations alone.

use playhouse_model::StreamId;

use crate::{Name, Video};

/// A film's text is smaller than a second of its video, so each part is one segment. No cue then
/// spans two, which players would either lose after a seek or show twice.
pub fn webvtt(parts: &[Video], id: StreamId, query: &str) -> String {
    let segment =
        |(index, part): (usize, &Video)| (Name::WebVttSegment(id, index), part.info.duration_ms);
    write(&parts.iter().enumerate().map(segment).collect::<Vec<_>>(), query)
}

pub fn srt(parts: &[Video], id: StreamId, query: &str) -> String {
    write(&[(Name::Srt(id), parts.iter().map(|part| part.info.duration_ms).sum())], query)
}

fn write(segments: &[(Name, u64)], query: &str) -> String {
    let longest = segments.iter().map(|(_, ms)| ms.div_ceil(1000)).fold(1, u64::max);
    let separator = if query.is_empty() { "" } else { "?" };
    let mut text = format!(
        "#EXTM3U\n#EXT-X-VERSION:6\n#EXT-X-TARGETDURATION:{longest}\n\
         #EXT-X-MEDIA-SEQUENCE:0\n#EXT-X-PLAYLIST-TYPE:VOD\n"
    );
    for (name, ms) in segments {
        text += &format!("#EXTINF:{}.{:03},\n{name}{separator}{query}\n", ms / 1000, ms % 1000);
    }
    text + "#EXT-X-ENDLIST\n"
}
