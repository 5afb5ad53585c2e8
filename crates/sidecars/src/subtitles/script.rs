//! The text of a subtitle file, before it is reduced to cues.

use std::collections::HashSet;
use std::path::Path;

use super::blocks::{self, Dialect};
use super::{Subtitles, ass};
use crate::limits::{MAX_SUBTITLE_BYTES, read_limited};
use crate::text::{looks_binary, tidy};
use crate::{SidecarError, decode_text};

/// The start of the MPEG stream in a VobSub `.sub` file.
const VOBSUB_MAGIC: &[u8] = b"\0\0\x01\xba";
const VOBSUB_INDEX_MAGIC: &[u8] = b"# VobSub index file";

/// SRT, WebVTT or ASS/SSA, as it was written.
pub struct Script {
    text: String,
    /// Without the cues that no player would show, having no text or no duration.
    pub subtitles: Subtitles,
}

impl Script {
    /// Refuses a file without cues.
    pub fn read(path: &Path) -> Result<Self, SidecarError> {
        let bytes = read_limited(path, MAX_SUBTITLE_BYTES)?;
        if bytes.starts_with(VOBSUB_MAGIC) || bytes.starts_with(VOBSUB_INDEX_MAGIC) {
            return Err(SidecarError::broken(
                "The file holds VobSub pictures, not text subtitles.",
            ));
        }
        let script = Self::decode(&bytes);
        if script.subtitles.cues.is_empty() {
            return Err(SidecarError::broken(if looks_binary(&script.text) {
                "The file holds binary data, not text subtitles."
            } else {
                "The file has no SRT, WebVTT or ASS cues."
            }));
        }
        Ok(script)
    }

    pub fn decode(bytes: &[u8]) -> Self {
        let text = decode_text(bytes);
        Self { subtitles: parse(&text), text }
    }

    /// The script with its dialogue `delay_ms` later and all else unchanged. `None` unless it is
    /// ASS or SSA.
    pub fn to_ass(&self, delay_ms: i64) -> Option<String> {
        let is_ass = self.text.lines().any(|line| line.trim().eq_ignore_ascii_case("[Events]"));
        is_ass.then(|| {
            if delay_ms == 0 { self.text.clone() } else { ass::delayed(&self.text, delay_ms) }
        })
    }
}

fn parse(text: &str) -> Subtitles {
    let text = tidy(text);
    let header = text.trim_start().get(..6).unwrap_or_default();
    let mut cues = if header.eq_ignore_ascii_case("WEBVTT") {
        blocks::parse(&text, Dialect::WebVtt)
    } else {
        let cues = ass::parse(&text);
        if cues.is_empty() { blocks::parse(&text, Dialect::Srt) } else { cues }
    };
    // ASS repeats a line on several layers to draw outlines and glows.
    let mut seen = HashSet::new();
    cues.retain(|cue| {
        cue.start_ms < cue.end_ms && !cue.text.is_empty() && seen.insert(cue.clone())
    });
    cues.sort_by_key(|cue| cue.start_ms);
    Subtitles { cues }
}
