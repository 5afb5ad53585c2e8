//! Editions of a film, such as a director's cut.

use crate::name::Name;
use crate::title::TitleSpan;

/// Enough for `The Director's Cut`.
const MOST_TOKENS: usize = 4;

/// The edition that `name` gives after the token `title_end`, or declares as `{edition-...}`.
pub(crate) fn find(name: &Name, title_end: usize) -> Option<String> {
    let is_declared = |&i: &usize| name.word(i) == "edition" && name.gap(i).contains('{');
    match (0..name.len()).find(is_declared) {
        Some(index) => name.phrase(index + 1..name.after_bracket(index)),
        None => (title_end..name.len()).find_map(|i| known_at(name, i)).map(str::to_owned),
    }
}

pub(crate) fn known_at(name: &Name, index: usize) -> Option<&'static str> {
    Some(match (name.word(index), name.word(index + 1)) {
        ("directors", "cut") | ("director", "s") => "Director's Cut",
        ("final", "cut") => "Final Cut",
        ("special", "edition") => "Special Edition",
        ("ultimate", "edition" | "cut") => "Ultimate Edition",
        ("extended", _) => "Extended",
        ("theatrical", _) => "Theatrical",
        ("unrated", _) => "Unrated",
        ("uncut", _) => "Uncut",
        ("remastered", _) => "Remastered",
        ("criterion", _) => "Criterion",
        ("imax", _) => "IMAX",
        _ => return None,
    })
}

/// `span` without an edition that comes before the year, as in `Moss (Unrated) (2010)`.
pub(crate) fn outside_title(name: &Name, mut span: TitleSpan) -> TitleSpan {
    let end = span.words.end;
    let ends_title = |&start: &usize| {
        let first = start + usize::from(name.word(start) == "the");
        // In `The Final Cut` and `A Life Uncut` the words are the title's own.
        let is_set_apart = name.opens_bracket(start)
            || name.follows_dash(start)
            || (name.is_dotted() && !matches!(name.word_before(start), "the" | "a"));
        is_set_apart
            && first < end
            && known_at(name, first).is_some()
            && (first + 1..end).all(|i| matches!(name.word(i), "s" | "cut" | "edition" | "version"))
    };
    let earliest = end.saturating_sub(MOST_TOKENS).max(span.words.start + 1);
    span.words.end = (earliest..end).find(ends_title).unwrap_or(end);
    span
}
