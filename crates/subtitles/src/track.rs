//! A video's text subtitles, wherever they are kept, and their counterparts in later parts.

use std::path::Path;

use playhouse_model::{Stream, StreamId};
use playhouse_naming::language_code;
use playhouse_ocr::is_recognisable;

use crate::{Sidecar, SubtitleError, Video, is_extractable};

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Embedded(&'a Stream),
    Sidecar(&'a Path),
}

#[derive(Clone, Copy)]
pub struct Track<'a> {
    pub id: StreamId,
    pub origin: Origin<'a>,
    pub title: Option<&'a str>,
    pub language: Option<&'a str>,
    pub is_default: bool,
    pub is_forced: bool,
    pub is_sdh: bool,
    /// False for pictures that have yet to be read, which can be asked for all the same.
    pub is_on_offer: bool,
}

impl<'a> Track<'a> {
    /// The embedded ones come first.
    pub fn all_of(video: &'a Video) -> impl Iterator<Item = Self> {
        let streams = video.info.streams.iter().filter(|stream| is_extractable(stream));
        let embedded = streams.map(|stream| Self::embedded(video, stream));
        embedded.chain(video.sidecars.iter().map(Self::sidecar))
    }

    /// For each part, the track that stands for the first part's track `id`.
    pub fn through(parts: &'a [Video], id: StreamId) -> Result<Vec<Option<Self>>, SubtitleError> {
        let wanted = parts.first().and_then(|first| {
            Self::all_of(first).find(|track| track.id == id || track.source_id(first) == Some(id))
        });
        let wanted = wanted.ok_or_else(|| SubtitleError::no_such("text subtitles"))?;
        let alike = |part| Self::all_of(part).filter(|track| track.traits() == wanted.traits());
        // Of several that are alike, the second continues in the second.
        let rank = alike(&parts[0]).take_while(|track| track.id != wanted.id).count();
        Ok(parts.iter().map(|part| alike(part).nth(rank).or_else(|| alike(part).next())).collect())
    }

    fn source_id(&self, video: &Video) -> Option<StreamId> {
        match self.origin {
            Origin::Embedded(stream) => Some(StreamId::of(video.id, stream.index)),
            Origin::Sidecar(_) => None,
        }
    }

    fn embedded(video: &Video, stream: &'a Stream) -> Self {
        let is_pictures = is_recognisable(stream);
        let id_of = if is_pictures { StreamId::of_recognised } else { StreamId::of };
        Self {
            id: id_of(video.id, stream.index),
            is_on_offer: !is_pictures || video.extracted.contains(&stream.index),
            origin: Origin::Embedded(stream),
            title: stream.title.as_deref(),
            language: stream.language.as_deref(),
            is_default: stream.is_default,
            is_forced: stream.is_forced,
            is_sdh: stream.title.as_ref().is_some_and(|title| title.contains("SDH")),
        }
    }

    fn sidecar(sidecar: &'a Sidecar) -> Self {
        Self {
            id: StreamId(sidecar.id.0),
            origin: Origin::Sidecar(&sidecar.path),
            title: None,
            language: sidecar.language.as_deref(),
            is_default: false,
            is_forced: sidecar.is_forced,
            is_sdh: sidecar.is_sdh,
            is_on_offer: true,
        }
    }

    /// A language can have two codes, such as `dut` and `nld`.
    fn traits(&self) -> (Option<&'a str>, bool, bool) {
        let language = self.language.map(|code| language_code(code).unwrap_or(code));
        (language, self.is_forced, self.is_sdh)
    }
}
