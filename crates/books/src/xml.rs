//! A forgiving XML reader, since books are full of undeclared prefixes, HTML entities and bare
//! ampersands. Entities that a document defines are never expanded.

use std::ops::Range;

use playhouse_sidecars::decode_text;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::limits::{MAX_XML_DEPTH, MAX_XML_ELEMENTS};
use crate::text;

/// Completes the sentence "The entry NAME ...".
#[derive(Debug, thiserror::Error)]
pub enum XmlProblem {
    #[error("is not valid XML")]
    Malformed,
    #[error("has more than {MAX_XML_ELEMENTS} elements")]
    TooManyElements,
    #[error("nests more than {MAX_XML_DEPTH} elements deep")]
    TooDeep,
}

/// All elements in document order. Names are matched without prefix and in any letter case.
#[derive(Default)]
pub struct Document {
    nodes: Vec<Node>,
    text: String,
}

struct Node {
    name: String,
    attributes: Vec<(String, String)>,
    /// The part of the document's text inside this element. Empty if it is never closed.
    text: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: &'a Node,
    document: &'a Document,
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, XmlProblem> {
        let source = decode_text(bytes);
        let mut reader = Reader::from_str(&source);
        let config = reader.config_mut();
        config.allow_dangling_amp = true;
        config.allow_unmatched_ends = true;
        config.check_end_names = false;
        config.expand_empty_elements = true;

        let mut document = Self::default();
        let mut open = Vec::new();
        loop {
            match reader.read_event().map_err(|_| XmlProblem::Malformed)? {
                Event::Start(_) if open.len() == MAX_XML_DEPTH => return Err(XmlProblem::TooDeep),
                Event::Start(tag) => open.push(document.start(&tag)?),
                Event::End(tag) => document.end(tag.local_name().into_inner(), &mut open),
                Event::Text(text) => document.text.push_str(&text),
                Event::CData(text) => document.text.push_str(&text),
                Event::GeneralRef(name) => {
                    document.text.push_str(&htmlize::unescape(format!("&{};", &*name)));
                }
                Event::Eof if document.nodes.is_empty() => return Err(XmlProblem::Malformed),
                Event::Eof => return Ok(document),
                _ => {}
            }
        }
    }

    fn start(&mut self, tag: &BytesStart) -> Result<usize, XmlProblem> {
        if self.nodes.len() == MAX_XML_ELEMENTS {
            return Err(XmlProblem::TooManyElements);
        }
        let name = tag.local_name().into_inner();
        if text::breaks_line(name) {
            self.text.push('\n');
        }
        let attributes = (tag.attributes().with_checks(false).map_while(Result::ok))
            .map(|attribute| {
                let value = htmlize::unescape_attribute(attribute.value);
                (attribute.key.local_name().into_inner().to_owned(), value.into_owned())
            })
            .collect();
        let text = self.text.len()..self.text.len();
        self.nodes.push(Node { name: name.to_owned(), attributes, text });
        Ok(self.nodes.len() - 1)
    }

    /// Also drops what was left open inside, such as HTML's `<br>`.
    fn end(&mut self, name: &str, open: &mut Vec<usize>) {
        let matches = |&node: &usize| self.nodes[node].name.eq_ignore_ascii_case(name);
        if let Some(depth) = open.iter().rposition(matches) {
            self.nodes[open[depth]].text.end = self.text.len();
            open.truncate(depth);
        }
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = Element<'a>> {
        (self.nodes.iter())
            .filter(move |node| node.name.eq_ignore_ascii_case(name))
            .map(|node| Element { node, document: self })
    }

    /// The text of the first such element, or nothing.
    pub fn text_of(&self, name: &str) -> &str {
        self.all(name).next().map_or("", Element::text)
    }
}

impl<'a> Element<'a> {
    /// Trimmed, and including the text of the elements inside.
    pub fn text(self) -> &'a str {
        self.document.text[self.node.text.clone()].trim()
    }

    /// Trimmed, and empty if the attribute is missing.
    pub fn attribute(self, name: &str) -> &'a str {
        let found = self.node.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map_or("", |(_, value)| value.trim())
    }

    /// Whether the attribute, as a list separated by spaces, holds the word.
    pub fn has(self, attribute: &str, word: &str) -> bool {
        self.attribute(attribute).split_whitespace().any(|each| each.eq_ignore_ascii_case(word))
    }
}
