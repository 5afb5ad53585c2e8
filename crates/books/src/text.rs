//! Turns the text found in metadata into clean values.

use jiff::civil::Date;

use crate::limits::{MAX_DESCRIPTION_CHARS, MAX_LINE_CHARS, MAX_LIST_ITEMS};

/// Leaves out the markers for "unknown": 101 in Calibre, and -1 in ComicInfo.xml.
const PLAUSIBLE_YEARS: std::ops::RangeInclusive<u16> = 1000..=2999;

pub fn line(text: &str) -> Option<String> {
    let line = collapse_spaces(text.trim_start().chars().take(MAX_LINE_CHARS));
    (!line.is_empty()).then_some(line)
}

/// Without blanks and repeats.
pub fn list<'a>(items: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut list = Vec::new();
    for item in items.filter_map(line).take(MAX_LIST_ITEMS) {
        if !list.contains(&item) {
            list.push(item);
        }
    }
    list
}

/// Plain text from text that may be HTML, with a blank line between paragraphs.
pub fn description(text: &str) -> Option<String> {
    let plain = htmlize::unescape(without_tags(text).unwrap_or_else(|| text.to_owned()));
    let plain: String = plain.chars().take(MAX_DESCRIPTION_CHARS).collect();
    let lines: Vec<_> = plain.lines().map(|line| collapse_spaces(line.chars())).collect();
    let paragraphs: Vec<_> = (lines.split(String::is_empty))
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n"))
        .collect();
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n"))
}

pub fn number(text: &str) -> Option<f64> {
    let text = text.trim_start_matches('#').replace(',', ".");
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn year(text: &str) -> Option<u16> {
    text.parse().ok().filter(|year| PLAUSIBLE_YEARS.contains(year))
}

/// `YYYY-MM-DD`, if there is such a day.
pub fn date(year: u16, month: &str, day: &str) -> Option<String> {
    let date = Date::new(year.try_into().ok()?, month.parse().ok()?, day.parse().ok()?);
    date.ok().map(|date| date.to_string())
}

pub fn language(text: &str) -> Option<String> {
    playhouse_naming::language_code(&line(text)?).map(str::to_owned)
}

/// Whether an HTML element of this name starts on a new line.
pub fn breaks_line(tag: &str) -> bool {
    ["p", "br", "div", "li", "tr", "blockquote", "hr", "h1", "h2", "h3", "h4", "h5", "h6"]
        .iter()
        .any(|block| tag.eq_ignore_ascii_case(block))
}

fn collapse_spaces(characters: impl Iterator<Item = char>) -> String {
    let text: String = characters.filter(|c| c.is_whitespace() || !c.is_control()).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `None` if the text has no tags, in which case its own line breaks count.
fn without_tags(html: &str) -> Option<String> {
    let html = html.replace(['\r', '\n'], " ");
    let mut pieces = html.split('<');
    let mut plain = pieces.next()?.to_owned();
    let mut has_tags = false;
    for piece in pieces {
        let opens_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || "/!".contains(c));
        let Some((tag, after)) = piece.split_once('>').filter(|_| opens_tag) else {
            plain.extend(["<", piece]);
            continue;
        };
        has_tags = true;
        if tag.split([' ', '/']).find(|word| !word.is_empty()).is_some_and(breaks_line) {
            plain.push('\n');
        }
        if !matches!(tag.split(' ').next(), Some("style" | "script")) {
            plain.push_str(after);
        }
    }
    has_tags.then_some(plain)
}
