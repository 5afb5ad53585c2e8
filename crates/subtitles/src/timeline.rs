//! Puts the subtitles of a film's parts on the player's timeline and writes them out.

use playhouse_sidecars::{Cue, Script, Subtitles};

/// The timestamp of position zero in media segments. Ister's native apps count on it, and show
/// SRT cues this much early.
const STREAM_START_MS: u64 = 1480;

/// hls.js and Safari place cues by this map, and ffmpeg (so mpv) ignores it. They agree only if it
/// changes nothing, so the cues themselves carry the media's timestamps.
const SEGMENT_HEADER: &str = "WEBVTT\nX-TIMESTAMP-MAP=LOCAL:00:00:00.000,MPEGTS:0";

/// The subtitles of one part.
pub struct Piece {
    pub script: Script,
    /// The time in the script at which the part starts.
    pub origin_ms: i64,
    /// The position at which the part starts.
    pub start_ms: u64,
    /// The position at which the next part starts.
    pub end_ms: Option<u64>,
}

impl Piece {
    fn delay_ms(&self) -> i64 {
        self.start_ms.cast_signed().saturating_sub(self.origin_ms)
    }

    fn cues(&self) -> impl Iterator<Item = Cue> {
        let end_ms = self.end_ms.unwrap_or(u64::MAX);
        let place =
            move |ms: u64| ms.saturating_add_signed(self.delay_ms()).clamp(self.start_ms, end_ms);
        let cues = self.script.subtitles.cues.iter().cloned();
        cues.map(move |cue| Cue { start_ms: place(cue.start_ms), end_ms: place(cue.end_ms), ..cue })
            .filter(|cue| cue.start_ms < cue.end_ms)
    }
}

fn joined(pieces: &[Piece]) -> Subtitles {
    Subtitles { cues: pieces.iter().flat_map(Piece::cues).collect() }
}

pub fn srt(pieces: &[Piece]) -> String {
    joined(pieces).to_srt(STREAM_START_MS)
}

pub fn webvtt(pieces: &[Piece]) -> String {
    joined(pieces).to_webvtt(0)
}

pub fn webvtt_segment(pieces: &[Piece]) -> String {
    joined(pieces).to_webvtt(STREAM_START_MS).replacen("WEBVTT", SEGMENT_HEADER, 1)
}

/// `None` unless every piece is ASS. Later parts add their styles and events as further sections.
pub fn ass(pieces: &[Piece]) -> Option<String> {
    let mut scripts = pieces.iter().map(|piece| piece.script.to_ass(piece.delay_ms()));
    let mut whole = scripts.next()??;
    for script in scripts {
        let script = script?;
        let lowercase = script.to_ascii_lowercase();
        let after_info = lowercase.find("[v4").or_else(|| lowercase.find("[events]"))?;
        whole.extend(["\n", &script[after_info..]]);
    }
    Some(whole)
}
