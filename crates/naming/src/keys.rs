//! Comparing and ordering names.

use std::cmp::Ordering;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A key that is equal for names that differ only in case, accents, Unicode form, punctuation,
/// spacing or `&` for `and`. Never empty for a name that is not.
pub fn match_key(name: &str) -> String {
    let folded = fold(name).replace('&', "and");
    let key: String = folded.chars().filter(|&c| is_word_character(c)).collect();
    [key, folded.trim().to_owned()].into_iter().find(|key| !key.is_empty()).unwrap_or(name.into())
}

/// A key whose byte order is the order of an A-Z list: folded, with numbers by value and
/// without a leading English article.
pub fn sort_key(name: &str) -> String {
    let folded = fold(name).replace('&', " and ").replace(['\'', '’'], "");
    let folded = folded.trim();
    let without_article =
        ["the ", "a ", "an "].iter().find_map(|article| folded.strip_prefix(article));
    let numbered = order_numbers(without_article.unwrap_or(folded));
    let words = numbered.split(|c| !is_word_character(c) && c != DECIMAL_MARK);
    let key = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if key.is_empty() { folded.to_owned() } else { key }
}

/// Of the ways in which files spell one name, the lowest wins, in whatever order they are read.
pub fn spelling_rank(name: &str) -> (bool, bool, &str) {
    let has_one_case = !name.contains(char::is_uppercase) || !name.contains(char::is_lowercase);
    (name.is_empty(), has_one_case, name)
}

/// Orders file names and paths as people count: `1`, `1.5`, `2`, `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let key = |name| order_numbers(&fold(name)).replace('/', "\0");
    key(a).cmp(&key(b)).then_with(|| a.cmp(b))
}

/// Sorts after any text that can follow a whole number, so `1 b` comes before `1.5 a`.
const DECIMAL_MARK: char = '~';

/// Prefixes each number with its length, which makes byte order numeric order.
fn order_numbers(text: &str) -> String {
    let mut ordered = String::with_capacity(text.len() + 8);
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        ordered.push_str(&rest[..start]);
        let (whole, after) = split_digits(&rest[start..]);
        let whole = whole.trim_start_matches('0');
        ordered.extend(std::iter::repeat_n('9', whole.len() / 9));
        ordered.push(char::from(b'0' + (whole.len() % 9) as u8));
        ordered.push_str(whole);
        rest = after;
        if let Some((fraction, after)) = rest.strip_prefix('.').map(split_digits)
            && !fraction.is_empty()
        {
            ordered.push(DECIMAL_MARK);
            ordered.push_str(fraction);
            rest = after;
        }
    }
    ordered + rest
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

pub(crate) fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c))
}

pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(&mut folded, text);
    folded
}

/// Lowercases, and strips accents from Latin and Greek. In other scripts marks tell letters apart.
pub(crate) fn fold_into(folded: &mut String, text: &str) {
    if text.is_ascii() {
        let start = folded.len();
        folded.push_str(text);
        folded[start..].make_ascii_lowercase();
        return;
    }
    let mut marks_are_accents = true;
    let unaccented = text.nfkd().flat_map(char::to_lowercase).filter(|&c| {
        if is_combining_mark(c) {
            return !marks_are_accents;
        }
        marks_are_accents = c < '\u{400}' || !c.is_alphabetic();
        true
    });
    for c in unaccented.nfc() {
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            'ø' => folded.push('o'),
            'đ' | 'ð' => folded.push('d'),
            'ł' => folded.push('l'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            _ => folded.push(c),
        }
    }
}
