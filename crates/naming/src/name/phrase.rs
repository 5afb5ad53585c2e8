//! Turns some of a name's tokens back into text for people to read.

use std::ops::Range;

use super::{CLOSING, Name, OPENING};

const LEADING_PUNCTUATION: [char; 11] = ['(', '[', '\'', '"', '‘', '“', '«', '¿', '¡', '$', '「'];

impl Name<'_> {
    /// The text of `range` for display, with the punctuation that belongs to it.
    pub fn phrase(&self, range: Range<usize>) -> Option<String> {
        if range.start >= range.end.min(self.len()) {
            return None;
        }
        let last = range.end.min(self.len()) - 1;
        let core = &self.text[self.start_of(range.start)..self.end_of(last)];
        let (mut before, mut after) = (self.gap(range.start), self.gap(last + 1));
        if range.start > 0 {
            before = &before[before.trim_end_matches(LEADING_PUNCTUATION).len()..];
        }
        after = after.split(OPENING).next().unwrap_or("");
        after = after.split(['-', '–', '—', '_', '#', '|', '~']).next().unwrap_or("");
        let ends_in_initial = self.word(last).len() == 1
            && self.number(last).is_none()
            && self.word_before(last).len() == 1
            && self.gap(last) == ".";
        if after.ends_with('.') && last + 1 < self.len() && !ends_in_initial {
            after = after.trim_end_matches('.');
        }
        if !(core.contains(OPENING) || before.contains(OPENING) && range.start == 0) {
            after = after.split(CLOSING).next().unwrap_or("");
        }
        if !core.contains(CLOSING) && !after.contains(CLOSING) {
            before = before.trim_end_matches(OPENING);
        }
        let phrase = [before, core, after].concat();
        let phrase = phrase.trim_matches([' ', ',', ':', ';']);
        Some(if phrase.contains(' ') { phrase.to_owned() } else { restore_spaces(phrase) })
    }

    /// Like [`Self::phrase`], but the whole name where `range` holds nothing.
    pub fn phrase_or_all(&self, range: Range<usize>) -> String {
        self.phrase(range).unwrap_or_else(|| self.text.trim().to_owned())
    }
}

/// Turns `The.Quiet_Surveyor` into words, but keeps the dots of `R.O.O.K.` and `2.0`.
fn restore_spaces(phrase: &str) -> String {
    let is_numeric = !phrase.contains(char::is_alphabetic);
    let is_single = |piece: Option<&&str>| piece.is_some_and(|piece| piece.chars().count() == 1);
    let pieces: Vec<_> = phrase.split('.').collect();
    let mut spaced = String::with_capacity(phrase.len());
    for (index, piece) in pieces.iter().enumerate() {
        spaced.push_str(piece);
        let Some(next) = pieces.get(index + 1) else { break };
        let is_initial = is_single(Some(piece));
        let follows_initial = index > 0 && is_single(pieces.get(index - 1));
        let is_ellipsis = piece.is_empty() || next.is_empty();
        if is_numeric || is_ellipsis || (is_initial && is_single(Some(next))) {
            spaced.push('.');
        } else {
            spaced.push_str(if is_initial && follows_initial { ". " } else { " " });
        }
    }
    spaced.replace('_', " ").trim().to_owned()
}
