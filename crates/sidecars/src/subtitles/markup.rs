//! The HTML-like markup in SRT and WebVTT cues.
//!
//! Only known tags are markup: `<sighs>` and `a < b` are text.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::overrides::Overrides;
use super::styled::{Style, StyledText};

/// SRT files converted from ASS keep tags such as `{\an8}`.
static SRT_MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?ix)
        <(?<closing>/)?(?<tag>[ibus]|br|em|strong|font|span)(?:\s+[a-z-]+\s*=[^<>]*)?\s*/?>
        | \{(?<overrides>\\[^{}]*)\}
        | (?<line_break>(?-i:\\N))",
    )
    .expect("a valid pattern")
});

static WEBVTT_MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?ix)
        <(?<closing>/)?(?<tag>[ibucv]|br|font|lang|ruby|rt)(?:[.\s][^<>]*)?/?>
        | <[0-9]+:[0-9:.]+>
        | \{(?<overrides>\\[^{}]*)\}",
    )
    .expect("a valid pattern")
});

pub(super) fn read_srt(source: &str) -> String {
    read(source, &SRT_MARKUP, |run| run.into())
}

pub(super) fn read_webvtt(source: &str) -> String {
    read(source, &WEBVTT_MARKUP, |run| htmlize::unescape_attribute(run))
}

fn read(source: &str, markup: &Regex, unescape: fn(&str) -> Cow<'_, str>) -> String {
    let mut text = StyledText::default();
    let mut state = Overrides::new(Style::default());
    let mut done = 0;
    for found in markup.captures_iter(source) {
        let whole = found.get_match();
        state.write(&mut text, &unescape(&source[done..whole.start()]));
        done = whole.end();

        let opens = found.name("closing").is_none();
        match found.name("tag").map(|tag| tag.as_str().to_lowercase()).as_deref() {
            Some("br") => state.write(&mut text, "\n"),
            Some("em") => state.style.italic = opens,
            Some("strong") => state.style.bold = opens,
            Some(tag) => state.style.switch(tag, opens),
            None if found.name("line_break").is_some() => state.write(&mut text, "\n"),
            None => state.apply(found.name("overrides").map_or("", |block| block.as_str())),
        }
    }
    state.write(&mut text, &unescape(&source[done..]));
    text.finish()
}
