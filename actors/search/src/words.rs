//! Turns titles and queries alike into plain words, so that no index meets syntax or accents.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The rest of a text is ignored, which bounds the cost of a query.
const MOST_CHARACTERS: usize = 200;
const MOST_WORDS: usize = 32;

/// Words in lower case, with one space between them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Phrase(String);

impl Phrase {
    pub fn of(text: &str) -> Self {
        let characters = || text.trim().chars().take(MOST_CHARACTERS);
        let bare =
            characters().filter(|&it| !is_apostrophe(it)).nfkd().filter(|&it| !is_accent(it));
        let mut spaced = String::new();
        for character in bare.nfc().flat_map(char::to_lowercase) {
            match plain_spelling(character) {
                Some(spelling) => spaced.push_str(spelling),
                None if !character.is_alphanumeric() && !is_combining_mark(character) => {
                    spaced.push(' ');
                }
                None if is_written_without_spaces(character) => {
                    spaced.extend([' ', character, ' '])
                }
                None => spaced.push(character),
            }
        }
        if spaced.trim().is_empty() {
            // Names such as "!!!" and "÷" are found by the numbers of their symbols.
            spaced =
                characters().map(|symbol| format!("u{:x}", u32::from(symbol))).take(8).join("");
        }
        Self(spaced.split_whitespace().take(MOST_WORDS).join(" "))
    }

    /// For text that was a phrase before it was stored.
    pub fn stored(text: &str) -> Self {
        Self(text.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    /// Without spaces, so that "Spider-Man" and "spiderman" are the same.
    pub fn joined(&self) -> String {
        self.words().collect()
    }
}

fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '’' | 'ʼ' | '´')
}

/// The marks of Latin, Greek, Cyrillic, Hebrew and Arabic that people leave out when they type.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bd}' | '\u{64b}'..='\u{652}')
}

/// For letters that Unicode does not take apart.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ı' => "i",
        'ς' => "σ",
        _ => return None,
    })
}

/// Thai, Lao, Chinese and Japanese, and Korean, which joins particles to its words.
fn is_written_without_spaces(character: char) -> bool {
    matches!(character,
        '\u{e00}'..='\u{eff}' | '\u{3005}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{20000}'..='\u{3ffff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_becomes_plain_words() {
        for (text, words) in [
            ("Amélie", "amelie"),
            ("Ocean’s  ELEVEN!", "oceans eleven"),
            ("Straße, Łódź & Røros", "strasse lodz roros"),
            ("title:(a OR -b)*", "title a or b"),
            ("ｺﾞジラ２", "ゴ ジ ラ 2"),
            ("기생충", "기 생 충"),
            ("!!!", "u21u21u21"),
            (" ", ""),
        ] {
            assert_eq!(Phrase::of(text).as_str(), words);
        }
    }
}
