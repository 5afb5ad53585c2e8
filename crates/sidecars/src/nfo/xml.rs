//! Finds the XML in an NFO file and builds its tree, forgiving the slips of hand editing.

use std::borrow::Cow;
use std::sync::LazyLock;

use htmlize::unescape_attribute;
use playhouse_model::ItemKind;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use regex::{Captures, Regex};

use crate::SidecarError;
use crate::limits::{MAX_NFO_DEPTH, MAX_NFO_ELEMENTS};
use crate::text::is_unprintable;

const ROOTS: [(&str, ItemKind); 8] = [
    ("movie", ItemKind::Movie),
    ("musicvideo", ItemKind::Movie),
    ("tvshow", ItemKind::Show),
    ("season", ItemKind::Season),
    ("episodedetails", ItemKind::Episode),
    ("album", ItemKind::Album),
    ("artist", ItemKind::Person),
    ("book", ItemKind::Book),
];

/// A root tag that is empty or followed by markup, which tells it from prose that mentions one.
/// Comments match too, so that a root inside one is stepped over.
static ROOT_OR_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    let names = ROOTS.map(|(name, _)| name).join("|");
    let root = format!(r"<(?<root>{names})(?:\s[^<>]*)?(?:/>|>\s*<)");
    Regex::new(&format!(r"(?is)<!--.*?(?:-->|\z)|{root}")).expect("a valid pattern")
});

/// A `<` that starts no markup, as in `I <3 you`, or a CDATA section, where any `<` is allowed.
static BARE_BRACKET_OR_CDATA: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!\[CDATA\[.*?(?:\]\]>|\z)|(?<bare><+)(?<next>[^\p{L}_/!?<])")
        .expect("a valid pattern")
});

pub(super) struct Document {
    pub records: Vec<Record>,
    /// What follows the last record.
    pub trailing_text: String,
}

/// The XML about one item.
pub(super) struct Record {
    pub kind: ItemKind,
    pub root: Element,
}

/// An element, with its name and attribute names in lower case.
#[derive(Default)]
pub(super) struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    text: String,
    children: Vec<Element>,
}

impl Element {
    pub fn children(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The texts of the children with these names, in the order of `names`, without blank ones.
    pub fn texts(&self, names: &[&str]) -> impl Iterator<Item = &str> {
        names.iter().flat_map(|name| self.children(name)).filter_map(Element::text)
    }

    pub fn text(&self) -> Option<&str> {
        Some(self.text.trim()).filter(|text| !text.is_empty())
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
    }

    fn new(tag: &BytesStart) -> Self {
        let attributes = tag
            .html_attributes()
            .with_checks(false)
            .map_while(Result::ok)
            .map(|attribute| (attribute.key.0.to_lowercase(), attribute.value.into_owned()))
            .collect();
        Self { name: tag.name().0.to_lowercase(), attributes, ..Self::default() }
    }

    fn adopt(&mut self, child: Element) {
        // Plots pasted from web pages bring HTML, whose text belongs to the plot.
        match child.name.as_str() {
            "a" | "b" | "em" | "font" | "i" | "span" | "strong" | "u" => self.text += &child.text,
            "br" | "div" | "p" => self.text.extend(["\n", &child.text]),
            _ => self.children.push(child),
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Document, SidecarError> {
    let text = escape_bare_brackets(text);
    let mut rest = text.as_ref();
    let mut records = Vec::new();
    let mut elements_left = MAX_NFO_ELEMENTS;
    while let Some((start, kind)) = find_root(rest) {
        if rest[..start].contains("<!ENTITY") {
            return Err(SidecarError::broken("The XML declares entities, which are not allowed."));
        }
        let (root, length) = read_tree(&rest[start..], &mut elements_left)?;
        records.push(Record { kind, root });
        rest = &rest[start + length..];
    }
    if records.is_empty() && text.trim_start().starts_with("<?xml") {
        return Err(SidecarError::broken("The XML does not describe an item the way Kodi does."));
    }
    Ok(Document { records, trailing_text: unescape_attribute(rest).into_owned() })
}

fn escape_bare_brackets(text: &str) -> Cow<'_, str> {
    BARE_BRACKET_OR_CDATA.replace_all(text, |found: &Captures| match found.name("bare") {
        Some(brackets) => "&lt;".repeat(brackets.len()) + &found["next"],
        None => found[0].to_owned(),
    })
}

fn find_root(text: &str) -> Option<(usize, ItemKind)> {
    ROOT_OR_COMMENT.captures_iter(text).find_map(|found| {
        let root = found.name("root")?.as_str();
        let (_, kind) = ROOTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(root))?;
        Some((found.get_match().start(), *kind))
    })
}

/// The element that `text` starts with, and how many bytes it takes.
fn read_tree(text: &str, elements_left: &mut usize) -> Result<(Element, usize), SidecarError> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    config.expand_empty_elements = true;

    let mut open = OpenElements::default();
    loop {
        let event = reader.read_event().map_err(|error| {
            SidecarError::broken(format!("The XML is malformed ({}).", error.to_string().trim()))
        })?;
        match event {
            Event::Start(tag) => {
                *elements_left = elements_left.checked_sub(1).ok_or_else(too_many_elements)?;
                open.start(Element::new(&tag))?;
            }
            Event::End(tag) => {
                if let Some(root) = open.end(&tag.name().0.to_lowercase()) {
                    return Ok((root, reader.buffer_position() as usize));
                }
            }
            Event::Text(text) => open.write(&text),
            Event::CData(text) => open.write(&text),
            // The rules for attributes leave `R&notes;` alone, where those for text find `&not`.
            Event::GeneralRef(name) => open.write(&unescape_attribute(format!("&{};", &*name))),
            Event::Eof => return Err(SidecarError::broken("The XML is cut off before its end.")),
            _ => {}
        }
    }
}

fn too_many_elements() -> SidecarError {
    SidecarError::broken(format!("The XML has more than {MAX_NFO_ELEMENTS} elements."))
}

/// The elements whose end tags are still to come, outermost first.
#[derive(Default)]
struct OpenElements(Vec<Element>);

impl OpenElements {
    fn start(&mut self, element: Element) -> Result<(), SidecarError> {
        if self.0.len() == MAX_NFO_DEPTH {
            return Err(SidecarError::broken(format!(
                "The XML is nested more than {MAX_NFO_DEPTH} levels deep."
            )));
        }
        let is_line_break = element.name == "br";
        self.0.push(element);
        if is_line_break {
            self.end("br");
        }
        Ok(())
    }

    fn write(&mut self, text: &str) {
        if let Some(element) = self.0.last_mut() {
            // Character references can spell what `tidy` has removed.
            element.text.extend(text.chars().filter(|&c| c != '\r' && !is_unprintable(c)));
        }
    }

    /// Ends the element called `name` and any left open inside it. Returns the root once it ends.
    fn end(&mut self, name: &str) -> Option<Element> {
        let depth = self.0.iter().rposition(|element| element.name == name)?;
        loop {
            let mut element = self.0.pop()?;
            let forgot_end_tag = self.0.len() > depth;
            let Some(parent) = self.0.last_mut() else { return Some(element) };
            if !forgot_end_tag {
                parent.adopt(element);
                return None;
            }
            // What followed the forgotten end tag only seems to be inside the element.
            let followers = std::mem::take(&mut element.children);
            parent.adopt(element);
            parent.children.extend(followers);
        }
    }
}
