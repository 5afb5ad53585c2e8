//! Turns the text in feeds into clean values.

use std::sync::LazyLock;

use itertools::Itertools;
use jiff::fmt::rfc2822::DateTimeParser;
use playhouse_model::Timestamp;
use regex::Regex;
use url::Url;

const MAX_LINE_CHARS: usize = 500;
const MAX_DESCRIPTION_CHARS: usize = 10_000;
const MAX_URL_BYTES: usize = 2000;
/// The API gives milliseconds in 32 bits.
const MAX_SECONDS: f64 = 2_000_000.0;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"<[a-zA-Z/!][^<>]*>"));
static LINE_BREAK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)</?(?:p|br|div|li|h[1-6])\b"));
/// RFC 822 with its usual slips: wrong weekdays, whole names of months, short hours, no zone.
static MAIL_DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?-u)(\d\d?) +([a-zA-Z]{3})[a-zA-Z]*,? +(\d{2,4})(?: +(\d\d?)(:\d\d(?::\d\d)?) *(?:GMT|UTC)?([-+:\w]*))?",
    )
});

fn collapse_spaces(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !c.is_whitespace(), "").split_whitespace().join(" ")
}

pub(crate) fn line(text: &str) -> Option<String> {
    let line: String = collapse_spaces(text).chars().take(MAX_LINE_CHARS).collect();
    Some(line.trim_end().to_owned()).filter(|line| !line.is_empty())
}

/// Titles are often escaped twice.
pub(super) fn title(text: &str) -> Option<String> {
    line(&htmlize::unescape_attribute(text))
}

/// Plain text from what may be HTML, with a blank line between paragraphs.
pub(super) fn description(text: &str) -> Option<String> {
    let flowed = if LINE_BREAK.is_match(text) { text.replace('\n', " ") } else { text.to_owned() };
    let plain = MARKUP.replace_all(
        &flowed,
        |tag: &regex::Captures| {
            if LINE_BREAK.is_match(&tag[0]) { "\n" } else { "" }
        },
    );
    let lines = htmlize::unescape(plain).lines().map(collapse_spaces).collect_vec();
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
    let text = paragraphs.map(|lines| lines.join("\n")).join("\n\n");
    Some(text.chars().take(MAX_DESCRIPTION_CHARS).collect()).filter(|_| !text.is_empty())
}

pub(super) fn time(text: &str) -> Option<Timestamp> {
    let text = line(text)?;
    let Some(found) = MAIL_DATE.captures(&text) else {
        return text.parse().or_else(|_| format!("{text}Z").parse()).ok();
    };
    let part = |index, default| found.get(index).map_or(default, |part| part.as_str());
    let date = format!("{} {} {}", &found[1], &found[2], &found[3]);
    let local = format!("{date} {:0>2}{}", part(4, "0"), part(5, ":00"));
    let in_zone = |zone: &str| DateTimeParser::new().parse_timestamp(format!("{local} {zone}"));
    let instant = in_zone(&part(6, "").replace(':', "")).or_else(|_| in_zone("GMT")).ok()?;
    Some(Timestamp(instant.as_millisecond()))
}

/// From seconds, `M:S` or `H:M:S`.
pub(super) fn duration_ms(text: &str) -> Option<i64> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| {
        Some(sum * 60.0 + part.trim().parse::<f64>().ok().filter(|part| *part >= 0.0)?)
    })?;
    (seconds > 0.0 && seconds < MAX_SECONDS).then(|| (seconds * 1000.0).round() as i64)
}

fn fetchable(mut url: Url) -> Option<Url> {
    url.set_fragment(None);
    let is_web = ["http", "https"].contains(&url.scheme());
    (is_web && url.as_str().len() <= MAX_URL_BYTES).then_some(url)
}

/// An address in the feed at `base`.
pub(crate) fn link(base: &Url, text: &str) -> Option<Url> {
    fetchable(base.join(Some(text.trim()).filter(|text| !text.is_empty())?).ok()?)
}

/// An address as people paste it, which may be a link that is meant for a podcast app.
pub(crate) fn feed_address(text: &str) -> Result<Url, String> {
    let text = text.trim();
    let address = match text.split_once(':') {
        Some(("feed" | "itpc" | "pcast" | "podcast", rest)) if rest.starts_with("//") => {
            format!("https:{rest}")
        }
        Some(("feed", rest)) => rest.to_owned(),
        _ => text.to_owned(),
    };
    address.parse().ok().and_then(fetchable).ok_or_else(|| {
        format!("A feed's address must start with http:// or https:// and have at most {MAX_URL_BYTES} characters.")
    })
}
