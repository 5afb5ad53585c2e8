//! The language and flags at the end of a subtitle's name.

use crate::name::Name;
use crate::{Subtitle, language_code};

/// Enough for `.default.pt-BR.forced.sdh.2`.
const MOST_SUFFIX_TOKENS: usize = 7;

pub(crate) fn read(stem: &Name) -> Subtitle {
    let (start, language) = suffix(stem);
    let has = |words: &[&str], from| (from..stem.len()).any(|i| words.contains(&stem.word(i)));
    Subtitle {
        language: language.map(|(_, code)| code),
        forced: has(&["forced", "foreign"], start),
        // After a language `hi` is hearing-impaired; alone it is Hindi.
        sdh: has(&["sdh", "cc"], start) || language.is_some_and(|(at, _)| has(&["hi"], at + 1)),
    }
}

/// The token at which the language and flags start.
pub(crate) fn suffix_start(stem: &Name) -> usize {
    suffix(stem).0
}

/// Where the suffix starts, and the position and code of its language.
fn suffix(stem: &Name) -> (usize, Option<(usize, &'static str)>) {
    let earliest = stem.len().saturating_sub(MOST_SUFFIX_TOKENS);
    let language = (earliest..stem.len()).find_map(|i| Some((i, language_at(stem, i)?)));
    let end = language.map_or(stem.len(), |(index, _)| index);
    let flags = (earliest..end).rev().take_while(|&i| is_flag(stem.word(i))).count();
    (end - flags, language)
}

fn is_flag(word: &str) -> bool {
    matches!(word, "forced" | "foreign" | "sdh" | "cc" | "default" | "full")
}

/// The language at `index`, if all that follows only qualifies it.
fn language_at(stem: &Name, index: usize) -> Option<&'static str> {
    let written = stem.written(index);
    let is_set_apart = index == 0
        || stem.gap(index).contains(['.', '_', '-', '(', ')', '[', ']'])
        || written.len() > 3;
    // `Dr.No` and `Let.It.Be` end in words, not in codes.
    let is_capitalised_word = written.len() == 2
        && written.starts_with(char::is_uppercase)
        && written.ends_with(char::is_lowercase);
    if !is_set_apart || is_capitalised_word || !stem.stands_alone(index) {
        return None;
    }
    let is_code = written.len() <= 3 && written.bytes().all(|byte| byte.is_ascii_lowercase());
    let qualifies = |i: usize| {
        let word = stem.word(i);
        let is_region = i == index + 1 && matches!(stem.gap(i), "-" | "_") && word.len() <= 4;
        // Jellyfin allows a title after the code: `.en.Commentary`.
        let is_label = is_code
            && stem.gap(index) == "."
            && stem.written(i).starts_with(char::is_uppercase)
            && language_code(word).is_none();
        is_flag(word)
            || word == "hi"
            || stem.number(i).is_some_and(|number| number < 100)
            || is_region
            || is_label
            || (stem.bracket(i) == Some('(') && stem.number(i).is_none() && written.len() > 3)
            || matches!(word, "simplified" | "traditional" | "commentary" | "signs" | "songs")
    };
    language_code(written).filter(|_| (index + 1..stem.len()).all(qualifies))
}
