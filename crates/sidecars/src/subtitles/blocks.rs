//! SRT and WebVTT, which share a layout: a label, a timing line, then text.
//!
//! Only timing lines are relied on, because labels and blank lines are so often missing or doubled.

use std::sync::LazyLock;

use regex::Regex;

use super::{Cue, markup, time};

static TIMING: LazyLock<Regex> = LazyLock::new(|| {
    let stamp = r"-?[0-9]+(?:: ?-?[0-9]+)+(?:[,.] ?-?[0-9]+)?";
    Regex::new(&format!(r"^(?:[0-9]+\s+)?({stamp})\s*[-–—]+ ?>\s*({stamp})"))
        .expect("a valid pattern")
});

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Srt,
    WebVtt,
}

pub(super) fn parse(text: &str, dialect: Dialect) -> Vec<Cue> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let timings: Vec<usize> = (0..lines.len()).filter(|&at| is_timing(lines[at])).collect();
    let Some(&first) = timings.first() else { return Vec::new() };
    let mut has_counter = last_written(&lines[..first]).is_some_and(|at| is_counter(lines[at]));

    let mut cues = Vec::new();
    for (index, &at) in timings.iter().enumerate() {
        let next = timings.get(index + 1);
        let mut body = &lines[at + 1..*next.unwrap_or(&lines.len())];
        if next.is_some() {
            let label = next_label(body, has_counter, dialect);
            has_counter = label.is_some_and(|at| is_counter(body[at]));
            body = &body[..label.unwrap_or(body.len())];
        }
        if let Some((start_ms, end_ms)) = times(lines[at]) {
            let text = match dialect {
                Dialect::Srt => markup::read_srt(&body.join("\n")),
                Dialect::WebVtt => markup::read_webvtt(&without_notes(body)),
            };
            cues.push(Cue { start_ms, end_ms, text });
        }
    }
    cues
}

/// A garbled timing line counts too, so that its cue is not shown as part of the one before.
fn is_timing(line: &str) -> bool {
    let garbled = line.split_once("-->").is_some_and(|(start, end)| {
        start.starts_with(|c: char| c.is_ascii_digit()) && start.contains(':') && end.contains(':')
    });
    garbled || TIMING.is_match(line)
}

fn times(line: &str) -> Option<(u64, u64)> {
    let (_, [start, end]) = TIMING.captures(line)?.extract();
    time::parse(start).zip(time::parse(end))
}

/// Where the next cue's counter or identifier is, in the lines between two timing lines.
fn next_label(body: &[&str], has_counter: bool, dialect: Dialect) -> Option<usize> {
    let at = last_written(body)?;
    let follows_blank = at > 0 && body[at - 1].is_empty();
    let touches_timing = at + 1 == body.len();
    let is_label = if is_counter(body[at]) {
        // Any one of these signs also fits a number that is spoken.
        [follows_blank, touches_timing, has_counter].iter().filter(|&&sign| sign).count() >= 2
    } else {
        dialect == Dialect::WebVtt && follows_blank && touches_timing
    };
    is_label.then_some(at)
}

fn last_written(lines: &[&str]) -> Option<usize> {
    lines.iter().rposition(|line| !line.is_empty())
}

fn is_counter(line: &str) -> bool {
    line.parse::<u64>().is_ok()
}

/// A WebVTT cue's text without the comment and style blocks that follow it.
fn without_notes(body: &[&str]) -> String {
    let is_note = |block: &[&str]| {
        let keyword = block.first().and_then(|line| line.split_whitespace().next());
        matches!(keyword, Some("NOTE" | "STYLE" | "REGION" | "WEBVTT"))
    };
    let blocks = body.split(|line| line.is_empty()).enumerate();
    let spoken = blocks.filter(|(index, block)| *index == 0 || !is_note(block));
    spoken.flat_map(|(_, block)| block).copied().collect::<Vec<_>>().join("\n")
}
