//! One folder or file name, split into words and numbers.

mod phrase;

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::keys::{fold_into, is_word_character};

/// Later numbers are parts of titles, such as 2049.
const YEARS: Range<u32> = 1880..2040;

/// A name as tokens: runs of letters and runs of digits, so `S01E02` is `s`, `01`, `e`, `02`.
///
/// Tokens are addressed by index, and any index may be asked about: those past the end are empty.
pub(crate) struct Name<'a> {
    text: Cow<'a, str>,
    folded: String,
    tokens: Vec<Token>,
}

struct Token {
    in_text: Range<usize>,
    in_folded: Range<usize>,
    bracket: Option<char>,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = if text.is_ascii() { Cow::Borrowed(text) } else { text.nfc().collect() };
        let mut folded = String::with_capacity(text.len());
        let mut tokens = Vec::with_capacity(text.len() / 3 + 1);
        let mut bracket = None;
        let mut position = 0;
        while let Some(first) = text[position..].chars().next() {
            let start = position;
            if is_word_character(first) {
                position += token_length(&text[start..], is_digit(first));
                let folded_start = folded.len();
                fold_into(&mut folded, &text[start..position]);
                let in_folded = folded_start..folded.len();
                tokens.push(Token { in_text: start..position, in_folded, bracket });
                continue;
            }
            position += first.len_utf8();
            match first {
                '(' | '（' => bracket = bracket.or(Some('(')),
                '[' | '【' => bracket = Some('['),
                '{' => bracket = Some('{'),
                ')' | '）' if bracket == Some('(') => bracket = None,
                ']' | '】' | '}' => bracket = None,
                _ => {}
            }
        }
        Self { text, folded, tokens }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// The index of the last token.
    pub fn last(&self) -> usize {
        self.len().saturating_sub(1)
    }

    /// The name as it was written, up to the separator before the token `end`.
    pub fn text_before(&self, end: usize) -> &str {
        if end >= self.len() {
            return &self.text;
        }
        let separators = [' ', '.', '-', '_', '(', '['];
        self.text[..self.start_of(end)].trim_end_matches(separators)
    }

    /// All tokens, folded and run together.
    pub fn key(&self) -> &str {
        &self.folded
    }

    /// The tokens in `range`, folded and run together.
    pub fn key_of(&self, range: Range<usize>) -> &str {
        let offset = |index| self.tokens.get(index).map(|token: &Token| token.in_folded.start);
        let [start, end] = [range.start, range.end].map(|i| offset(i).unwrap_or(self.folded.len()));
        self.folded.get(start..end).unwrap_or("")
    }

    /// A token in lower case and without accents.
    pub fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.folded[token.in_folded.clone()])
    }

    /// The token before `index`; empty for the first.
    pub fn word_before(&self, index: usize) -> &str {
        index.checked_sub(1).map_or("", |before| self.word(before))
    }

    /// A token as it was written.
    pub fn written(&self, index: usize) -> &str {
        &self.text[self.start_of(index)..self.end_of(index)]
    }

    /// What separates a token from the one before it.
    pub fn gap(&self, index: usize) -> &str {
        &self.text[self.gap_start(index)..self.start_of(index)]
    }

    /// Whether a token touches the one before it.
    pub fn is_glued(&self, index: usize) -> bool {
        index > 0 && index < self.len() && self.gap(index).is_empty()
    }

    pub fn stands_alone(&self, index: usize) -> bool {
        !self.is_glued(index) && !self.is_glued(index + 1)
    }

    /// Whether a dash with space around it, as in `Show - 07`, comes before a token.
    pub fn follows_dash(&self, index: usize) -> bool {
        let gap = self.gap(index);
        gap.chars().count() > 1 && gap.contains(['-', '–', '—'])
    }

    /// The kind of bracket that a token is in.
    pub fn bracket(&self, index: usize) -> Option<char> {
        self.tokens.get(index)?.bracket
    }

    pub fn opens_bracket(&self, index: usize) -> bool {
        self.bracket(index).is_some() && self.gap(index).contains(OPENING)
    }

    pub fn closes_bracket(&self, index: usize) -> bool {
        self.gap(index + 1).contains(CLOSING)
    }

    /// The first token after the bracket that `index` is in.
    pub fn after_bracket(&self, index: usize) -> usize {
        (index..self.len()).find(|&i| self.closes_bracket(i)).map_or(self.len(), |i| i + 1)
    }

    pub fn number(&self, index: usize) -> Option<u32> {
        self.word(index).parse().ok()
    }

    pub fn is_zero_padded(&self, index: usize) -> bool {
        self.word(index).len() > 1 && self.word(index).starts_with('0')
    }

    /// A number such as `12` or `12.5`, and the token after it.
    pub fn decimal(&self, index: usize) -> Option<(f64, usize)> {
        let whole = f64::from(self.number(index)?);
        let has_tenths = self.gap(index + 1) == "."
            && self.word(index + 1).len() == 1
            && !self.is_glued(index + 2);
        Some(match self.number(index + 1).filter(|_| has_tenths) {
            Some(tenths) => ((whole * 10.0 + f64::from(tenths)) / 10.0, index + 2),
            None => (whole, index + 1),
        })
    }

    pub fn year(&self, index: usize) -> Option<u16> {
        let year = self.number(index).filter(|year| YEARS.contains(year))?;
        (self.word(index).len() == 4 && self.stands_alone(index)).then_some(year as u16)
    }

    /// A year that starts a bracket: `(2014)`, `[2014]`, `(2014-2019)`.
    pub fn bracketed_year(&self, index: usize) -> Option<u16> {
        self.year(index).filter(|_| self.opens_bracket(index))
    }

    /// Whether dots or underscores stand in for spaces, as in release names.
    pub fn is_dotted(&self) -> bool {
        !self.text.contains(' ') && self.text.contains(['.', '_'])
    }

    /// The first token after those that spell `key`, if the name goes on so at `start`.
    pub fn after_key(&self, start: usize, key: &str) -> Option<usize> {
        let mut rest = key;
        let mut index = start;
        while !rest.is_empty() && index < self.len() {
            rest = rest.strip_prefix(self.word(index))?;
            index += 1;
        }
        (rest.is_empty() && index > start).then_some(index)
    }

    /// Splits `range` at each spaced dash that is outside brackets.
    pub fn segments(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let is_cut = |&i: &usize| {
            self.follows_dash(i) && (self.bracket(i).is_none() || self.opens_bracket(i))
        };
        let mut start = range.start;
        let ends = range.clone().skip(1).filter(is_cut).chain([range.end]);
        ends.map(|end| std::mem::replace(&mut start, end)..end).filter(|s| !s.is_empty()).collect()
    }

    fn start_of(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(self.text.len(), |token| token.in_text.start)
    }

    fn end_of(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(self.text.len(), |token| token.in_text.end)
    }

    fn gap_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.end_of(before))
    }
}

const OPENING: [char; 5] = ['(', '[', '{', '（', '【'];
const CLOSING: [char; 5] = [')', ']', '}', '）', '】'];

fn is_digit(c: char) -> bool {
    c.is_ascii_digit() || ('０'..='９').contains(&c)
}

fn token_length(text: &str, is_number: bool) -> usize {
    let mut previous = ' ';
    for (offset, c) in text.char_indices() {
        // `ShowS01E02`, and `星の郵便局第09話`, where 第 starts the number.
        let starts_marker = (c == '第' && offset > 0)
            || (c == 'S' && previous.is_lowercase() && text[offset + 1..].starts_with(is_digit));
        if !is_word_character(c) || is_digit(c) != is_number || starts_marker {
            return offset;
        }
        previous = c;
    }
    text.len()
}
