//! Writes cues for players.

use super::styled::TAGS;
use super::{Cue, Subtitles, time};

impl Subtitles {
    /// An SRT file in which every cue comes `delay_ms` later.
    pub fn to_srt(&self, delay_ms: u64) -> String {
        let block = |(counter, cue): (u64, &Cue)| {
            format!("{counter}\n{}\n{}\n\n", timing(cue, delay_ms, ','), cue.text)
        };
        (1..).zip(&self.cues).map(block).collect()
    }

    /// A WebVTT file in which every cue comes `delay_ms` later.
    pub fn to_webvtt(&self, delay_ms: u64) -> String {
        let block =
            |cue: &Cue| format!("{}\n{}\n\n", timing(cue, delay_ms, '.'), escape(&cue.text));
        let mut file = String::from("WEBVTT\n\n");
        file.extend(self.cues.iter().map(block));
        file
    }
}

/// The first line of a WebVTT cue whose text is not for reading.
pub fn webvtt_timing(times_ms: std::ops::Range<u64>) -> String {
    timing(&Cue { start_ms: times_ms.start, end_ms: times_ms.end, text: String::new() }, 0, '.')
}

fn timing(cue: &Cue, delay_ms: u64, decimal_mark: char) -> String {
    let stamp = |ms: u64| time::format(ms.saturating_add(delay_ms), decimal_mark);
    format!("{} --> {}", stamp(cue.start_ms), stamp(cue.end_ms))
}

/// Escapes all of `text` but its style tags.
fn escape(text: &str) -> String {
    let tags = TAGS.into_iter().flat_map(|(opening, closing)| [opening, closing]);
    tags.fold(htmlize::escape_text(text).into_owned(), |escaped, tag| {
        escaped.replace(htmlize::escape_text(tag).as_ref(), tag)
    })
}
