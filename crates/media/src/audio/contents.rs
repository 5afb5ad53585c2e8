//! Gathers the text, chapters and cover from each kind of tag.

use std::collections::HashMap;

use lofty::ape::ApeTag;
use lofty::id3::v2::{Frame, Id3v2Tag};
use lofty::mp4::{AtomData, AtomIdent, Ilst};
use lofty::ogg::OggPictureStorage;
use lofty::ogg::tag::VorbisComments;
use lofty::picture::{Picture, PictureType};
use lofty::tag::{ItemValue, Tag, TagType};
use playhouse_model::ChapterMark;

use super::fields::Fields;

/// Add a file's tags from the most trusted to the least.
#[derive(Default)]
pub struct Contents {
    pub fields: Fields,
    pub chapters: Vec<ChapterMark>,
    /// Can be true without `cover`, when the picture was not loaded.
    pub has_cover: bool,
    pub cover: Option<Picture>,
}

impl Contents {
    pub fn add_id3v2(&mut self, tag: Option<Id3v2Tag>) {
        let Some(tag) = tag else { return };
        // Genres can be numbers, which this looks up.
        let genres = tag.genres().into_iter().flatten();
        let mut fields: Vec<(String, String)> =
            genres.map(|genre| ("GENRE".into(), genre.into())).collect();
        for frame in tag {
            let id = frame.id_str().to_owned();
            match frame {
                Frame::Text(frame) => fields.push((id, frame.value.into())),
                Frame::Timestamp(frame) => fields.push((id, frame.timestamp.to_string())),
                Frame::UnsynchronizedText(frame) => fields.push((id, frame.content.into())),
                Frame::UserText(frame) => {
                    fields.push((frame.description.into(), frame.content.into()));
                }
                // Comments with a description hold programs' data, such as `iTunNORM`.
                Frame::Comment(frame) if frame.description.is_empty() => {
                    fields.push(("COMMENT".into(), frame.content.into()));
                }
                Frame::Chapter(frame) => self.chapters.push(ChapterMark {
                    start_ms: frame.times.start.into(),
                    title: frame.title().map(String::from),
                }),
                Frame::Picture(frame) => self.add_picture(frame.picture.into_owned()),
                _ => {}
            }
        }
        self.fields.add_tag(fields);
    }

    pub fn add_vorbis(&mut self, tag: Option<VorbisComments>) {
        let Some(mut tag) = tag else { return };
        self.fields.add_tag(tag.items());
        self.chapters.extend(vorbis_chapters(&tag));
        for (picture, _) in tag.remove_pictures() {
            self.add_picture(picture);
        }
    }

    pub fn add_mp4(&mut self, tag: Option<Ilst>) {
        let mut fields = Vec::new();
        for atom in tag.into_iter().flatten() {
            let name: String = match atom.ident() {
                AtomIdent::Fourcc(latin1) => latin1.iter().copied().map(char::from).collect(),
                AtomIdent::Freeform { name, .. } => name.to_string(),
            };
            for data in atom.into_data() {
                let text = match data {
                    AtomData::UTF8(text) | AtomData::UTF16(text) => text,
                    AtomData::SignedInteger(number) => number.to_string(),
                    AtomData::UnsignedInteger(number) => number.to_string(),
                    AtomData::Bool(flag) => flag.to_string(),
                    AtomData::Unknown { data, .. } => match (&*name, &data[..]) {
                        ("trkn" | "disk", &[_, _, high, low, ..]) => {
                            u16::from_be_bytes([high, low]).to_string()
                        }
                        _ => continue,
                    },
                    AtomData::Picture(picture) => {
                        self.add_picture(picture);
                        continue;
                    }
                };
                fields.push((name.clone(), text));
            }
        }
        self.fields.add_tag(fields);
    }

    pub fn add_ape(&mut self, tag: Option<ApeTag>) {
        let Some(tag) = tag else { return };
        let mut fields = Vec::new();
        for item in &tag {
            match item.value() {
                ItemValue::Text(text) => fields.push((item.key(), text)),
                ItemValue::Binary(bytes) if item.key().to_lowercase().starts_with("cover art") => {
                    if let Ok(picture) = Picture::from_ape_bytes(item.key(), bytes) {
                        self.add_picture(picture);
                    }
                }
                _ => {}
            }
        }
        self.fields.add_tag(fields);
    }

    /// For tags with a few fixed fields: ID3v1, and the text chunks of WAV and AIFF.
    pub fn add_basic(&mut self, tag: Option<impl Into<Tag>>) {
        let Some(tag): Option<Tag> = tag.map(Into::into) else { return };
        self.fields.add_tag(tag.items().filter_map(|item| {
            Some((item.key().map_key(TagType::VorbisComments)?, item.value().text()?))
        }));
    }

    /// Keeps the first front cover, or else the first picture.
    pub fn add_picture(&mut self, picture: Picture) {
        let is_front = |picture: &Picture| picture.pic_type() == PictureType::CoverFront;
        let is_better =
            self.cover.as_ref().is_none_or(|kept| is_front(&picture) && !is_front(kept));
        if is_better && !picture.data().is_empty() {
            (self.cover, self.has_cover) = (Some(picture), true);
        }
    }
}

/// Reads pairs such as `CHAPTER001=00:01:30.500` and `CHAPTER001NAME=Title`.
fn vorbis_chapters(tag: &VorbisComments) -> Vec<ChapterMark> {
    let fields = tag.items().filter_map(|(name, value)| {
        Some((name.to_ascii_uppercase().strip_prefix("CHAPTER")?.to_owned(), value))
    });
    let fields: HashMap<String, &str> = fields.collect();
    let chapter = |(number, time): (&String, &&str)| {
        let order: u32 = number.parse().ok()?;
        let seconds = time.trim().split(':').try_fold(0.0, |seconds, part| {
            part.parse::<f64>().ok().map(|part| seconds * 60.0 + part)
        })?;
        let title = fields.get(&format!("{number}NAME")).map(|&title| title.into());
        Some((order, ChapterMark { start_ms: (seconds * 1000.0).round() as u64, title }))
    };
    let mut chapters: Vec<_> = fields.iter().filter_map(chapter).collect();
    chapters.sort_by_key(|(order, _)| *order);
    chapters.into_iter().map(|(_, chapter)| chapter).collect()
}
