//! Text subtitles: reads SRT, WebVTT and ASS/SSA, and writes SRT and WebVTT.

mod ass;
mod blocks;
mod markup;
mod overrides;
mod script;
mod styled;
mod time;
mod write;

use std::path::Path;

pub use self::write::webvtt_timing;
use crate::SidecarError;
pub use script::Script;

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
    Ok(Script::read(path)?.subtitles)
}
