//! Text subtitles: reads SRT, WebVTT and ASS/SSA, and writes SRT and WebVTT.

mod ass;
mod blocks;
mod markup;
mod overrides;
mod styled;
mod time;
mod write;

use std::collections::HashSet;
use std::path::Path;

use crate::limits::{MAX_SUBTITLE_BYTES, read_limited};
use crate::text::{looks_binary, tidy};
use crate::{SidecarError, decode_text};
use blocks::Dialect;

/// The start of the MPEG stream in a VobSub `.sub` file.
const VOBSUB_MAGIC: &[u8] = b"\0\0\x01\xba";
const VOBSUB_INDEX_MAGIC: &[u8] = b"# VobSub index file";

/// The cues of one subtitle file.
#[derive(Default, Debug, Clone, PartialEq, Eq)]
pub struct Subtitles {
    /// In order of their start.
    pub cues: Vec<Cue>,
}

/// Text that is on screen for a while.
#[derive(Default, Debug, Clone, PartialEq, Eq, Hash)]
pub struct Cue {
    pub start_ms: u64,
    pub end_ms: u64,
    /// Lines, none of them blank, with well-nested `<i>`, `<b>` and `<u>` as the only markup.
    /// Nothing is escaped.
    pub text: String,
}

/// Reads SRT, WebVTT or ASS/SSA, going by the content and not the file's extension.
///
/// Cues that no player would show, having no text or no duration, are left out.
pub fn read_subtitles(path: &Path) -> Result<Subtitles, SidecarError> {
    let bytes = read_limited(path, MAX_SUBTITLE_BYTES)?;
    if bytes.starts_with(VOBSUB_MAGIC) || bytes.starts_with(VOBSUB_INDEX_MAGIC) {
        return Err(SidecarError::broken("The file holds VobSub pictures, not text subtitles."));
    }
    let text = decode_text(&bytes);
    let mut cues = parse(&tidy(&text));
    // ASS repeats a line on several layers to draw outlines and glows.
    let mut seen = HashSet::new();
    cues.retain(|cue| {
        cue.start_ms < cue.end_ms && !cue.text.is_empty() && seen.insert(cue.clone())
    });
    cues.sort_by_key(|cue| cue.start_ms);
    if cues.is_empty() {
        return Err(SidecarError::broken(if looks_binary(&text) {
            "The file holds binary data, not text subtitles."
        } else {
            "The file has no SRT, WebVTT or ASS cues."
        }));
    }
    Ok(Subtitles { cues })
}

fn parse(text: &str) -> Vec<Cue> {
    let header = text.trim_start().get(..6).unwrap_or_default();
    if header.eq_ignore_ascii_case("WEBVTT") {
        return blocks::parse(text, Dialect::WebVtt);
    }
    let cues = ass::parse(text);
    if cues.is_empty() { blocks::parse(text, Dialect::Srt) } else { cues }
}
