//! Reads a podcast's RSS in one pass.

use std::collections::{HashMap, HashSet};

use htmlize::unescape_attribute;
use itertools::Itertools;
use playhouse_model::Timestamp;
use quick_xml::events::{BytesStart, Event};
use url::Url;

use super::{values, xml};

pub(crate) const MAX_FEED_BYTES: usize = 50 << 20;
pub(super) const MAX_EPISODES: usize = 20_000;
const MAX_FIELDS: usize = 200;
const ITUNES: &str = "itunes.com/dtds/podcast-1.0.dtd";

pub(crate) struct Channel {
    pub title: Option<String>,
    pub author: Option<String>,
    pub description: Option<String>,
    pub cover: Option<Url>,
    pub new_address: Option<Url>,
    /// In the feed's order, without repeats and without items that have nothing to play.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Default, Hash)]
pub(crate) struct Entry {
    pub guid: Option<String>,
    pub url: String,
    pub title: String,
    pub description: Option<String>,
    pub published_at: Option<Timestamp>,
    pub episode_number: Option<i32>,
    pub season_number: Option<i32>,
    pub duration_ms: Option<i64>,
}

/// The text of the children of the channel or of an item, by name. The first of a name counts.
#[derive(Default)]
struct Fields(HashMap<String, String>);

impl Fields {
    fn add(&mut self, name: String, text: String) {
        if self.0.len() < MAX_FIELDS && !text.trim().is_empty() {
            self.0.entry(name).or_insert(text);
        }
    }

    fn first<T>(&self, names: &[&str], read: impl Fn(&str) -> Option<T>) -> Option<T> {
        names.iter().find_map(|name| read(self.0.get(*name)?))
    }

    fn into_entry(self, base: &Url) -> Option<Entry> {
        let number = |name| self.first(&[name], |text| text.trim().parse().ok());
        let link = |text: &str| values::link(base, text);
        Some(Entry {
            guid: self.first(&["guid"], values::line),
            url: self.first(&["enclosure", "other enclosure"], link)?.into(),
            title: self
                .first(&["title", "itunes:title"], values::title)
                .unwrap_or("Untitled".into()),
            description: self
                .first(&["content:encoded", "description", "itunes:summary"], values::description),
            published_at: self.first(&["pubdate", "dc:date"], values::time),
            episode_number: number("itunes:episode"),
            season_number: number("itunes:season"),
            duration_ms: self.first(&["itunes:duration"], values::duration_ms),
        })
    }

    fn into_channel(self, base: &Url, entries: Vec<Entry>) -> Channel {
        let link = |text: &str| values::link(base, text);
        Channel {
            title: self.first(&["title", "itunes:title"], values::title),
            author: self.first(&["itunes:author", "author"], values::title),
            description: self.first(&["description", "itunes:summary"], values::description),
            cover: self.first(&["itunes:image", "image/url"], link),
            new_address: self.first(&["itunes:new-feed-url"], link),
            entries: entries
                .into_iter()
                .unique_by(|it| (it.guid.clone(), it.url.clone()))
                .collect(),
        }
    }
}

/// Where in the document the reading is.
#[derive(Default)]
struct Reading {
    itunes_prefixes: HashSet<String>,
    channel: Option<Fields>,
    item: Option<Fields>,
    in_image: bool,
    /// A name, and the text so far. Markup within it is kept, as it is mostly unescaped HTML.
    field: Option<(String, String)>,
}

impl Reading {
    fn name(&self, written: &str) -> String {
        let name = written.to_lowercase();
        match name.split_once(':') {
            Some((prefix, local)) if self.itunes_prefixes.contains(prefix) => {
                format!("itunes:{local}")
            }
            _ => name,
        }
    }

    fn start(&mut self, tag: &BytesStart) {
        for (key, value) in xml::attributes(tag) {
            if let Some(prefix) = key.strip_prefix("xmlns:")
                && value.to_lowercase().ends_with(ITUNES)
            {
                self.itunes_prefixes.insert(prefix.to_owned());
            }
        }
        let name = self.name(tag.name().0);
        match name.as_str() {
            "channel" if self.channel.is_none() => self.channel = Some(Fields::default()),
            _ if self.channel.is_none() => {}
            "item" => {
                self.end_field();
                self.item = Some(Fields::default());
            }
            "enclosure" => self.add_enclosure(tag),
            _ if self.field.is_some() => self.write(&format!("<{name}>")),
            "image" if self.item.is_none() => self.in_image = true,
            "itunes:image" => {
                self.field = Some((name, xml::attribute(tag, "href").unwrap_or_default()))
            }
            _ => self.field = Some((name, String::new())),
        }
    }

    /// Audio goes before video. Blogs also enclose pictures and documents.
    fn add_enclosure(&mut self, tag: &BytesStart) {
        let kind = xml::attribute(tag, "type").unwrap_or_default().to_lowercase();
        let name = match kind.split_once('/') {
            Some(("audio", _)) => "enclosure",
            Some(("image", _) | (_, "pdf")) => return,
            _ => "other enclosure",
        };
        if let (Some(item), Some(url)) = (&mut self.item, xml::attribute(tag, "url")) {
            item.add(name.into(), url);
        }
    }

    /// Returns the item that this ends.
    fn end(&mut self, name: &str) -> Option<Fields> {
        match &self.field {
            _ if name == "item" => {
                self.end_field();
                return self.item.take();
            }
            Some((open, _)) if open == name => self.end_field(),
            Some(_) if name != "br" => self.write(&format!("</{name}>")),
            None if name == "image" => self.in_image = false,
            _ => {}
        }
        None
    }

    fn end_field(&mut self) {
        let Some((name, text)) = self.field.take() else { return };
        match (&mut self.item, &mut self.channel) {
            (None, Some(channel)) if self.in_image => channel.add(format!("image/{name}"), text),
            (Some(fields), _) | (None, Some(fields)) => fields.add(name, text),
            (None, None) => {}
        }
    }

    fn write(&mut self, more: &str) {
        if let Some((_, text)) = &mut self.field {
            text.push_str(more);
        }
    }
}

/// `base` is the address that the feed came from.
pub(crate) fn read(bytes: &[u8], base: &Url) -> Result<Channel, String> {
    let text = xml::decode(bytes);
    let mut reader = xml::reader(&text);
    let (mut reading, mut entries) = (Reading::default(), Vec::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) => reading.start(&tag),
            Ok(Event::End(tag)) => {
                let name = reading.name(tag.name().0);
                if let Some(channel) = reading.channel.take_if(|_| name == "channel") {
                    return Ok(channel.into_channel(base, entries));
                }
                entries.extend(reading.end(&name).and_then(|item| item.into_entry(base)));
                if entries.len() > MAX_EPISODES {
                    return Err(format!("The feed has more than {MAX_EPISODES} episodes."));
                }
            }
            Ok(Event::Text(text)) => reading.write(&text),
            Ok(Event::CData(text)) => reading.write(&text),
            // The rules for attributes leave `?a&copy=1;` in an address alone.
            Ok(Event::GeneralRef(name)) => {
                reading.write(&unescape_attribute(format!("&{};", &*name)))
            }
            Ok(Event::Eof) | Err(_) if reading.channel.is_none() => {
                return Err("The address leads to something other than an RSS feed.".into());
            }
            Ok(Event::Eof) | Err(_) => return Err("The feed is cut off or malformed.".into()),
            Ok(_) => {}
        }
    }
}
