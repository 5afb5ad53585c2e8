//! XML as it is found in the wild. Entities that a document declares are never expanded.

use std::borrow::Cow;
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use htmlize::unescape_attribute;
use quick_xml::Reader;
use quick_xml::events::BytesStart;
use regex::bytes::Regex;

static DECLARED_ENCODING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\A\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)"#).expect("a valid pattern")
});

/// What is valid UTF-8 is taken for it, since declarations outlive changes of encoding.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::from).unwrap_or_else(|_| {
        let declared = DECLARED_ENCODING.captures(bytes);
        let declared = declared.and_then(|found| Encoding::for_label(&found[1]));
        declared.unwrap_or(UTF_8).decode(bytes).0
    })
}

pub(super) fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    config.expand_empty_elements = true;
    reader
}

/// With their names in lower case.
pub(super) fn attributes<'a>(tag: &'a BytesStart) -> impl Iterator<Item = (String, String)> + 'a {
    let mut attributes = tag.html_attributes();
    attributes.with_checks(false);
    attributes.map_while(Result::ok).map(|attribute| {
        (attribute.key.0.to_lowercase(), unescape_attribute(attribute.value).into_owned())
    })
}

pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let (_, value) = attributes(tag).find(|(key, _)| key == name)?;
    Some(value).filter(|value| !value.trim().is_empty())
}
