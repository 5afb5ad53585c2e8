//! One track of a movie, and the stream that it is.

use mp4_atom::{FourCC, Mdhd, Tkhd, Tref};
use playhouse_model::{Stream, StreamKind};

use super::atoms::Atoms;
use super::{VERSION_AND_FLAGS, sample_entry};
use crate::probe::{known_language, non_empty};
use crate::source::{Oddity, Source, Span};

const FORCED_ROLE: &[u8] = b"urn:mpeg:dash:role:2011\0forced-subtitle";

pub struct Track {
    pub header: Tkhd,
    pub media_header: Mdhd,
    pub atoms: Atoms,
    pub sample_tables: Atoms,
}

impl Track {
    pub fn read(source: &mut Source, trak: Span) -> Result<Self, Oddity> {
        let atoms = Atoms::list(source, trak)?;
        let media = atoms.inside(source, b"mdia")?;
        Ok(Self {
            header: atoms.decode(source)?,
            media_header: media.decode(source)?,
            sample_tables: media.inside(source, b"minf")?.inside(source, b"stbl")?,
            atoms,
        })
    }

    pub fn id(&self) -> u32 {
        self.header.track_id
    }

    pub fn timescale(&self) -> u32 {
        self.media_header.timescale
    }

    pub fn chapter_track_ids(&self, source: &mut Source) -> Result<Vec<u32>, Oddity> {
        let references = self.atoms.optional::<Tref>(source)?.into_iter();
        Ok(references
            .flat_map(|references| references.track_reference_type_boxes)
            .filter(|reference| reference.reference_type == FourCC::new(b"chap"))
            .flat_map(|reference| reference.track_ids)
            .collect())
    }

    pub fn describe(
        &self,
        source: &mut Source,
        index: u32,
        holds_chapters: bool,
    ) -> Result<Stream, Oddity> {
        let mut stream = sample_entry::describe(source, self)?;
        if holds_chapters {
            if stream.kind != StreamKind::Subtitle {
                return Err(Oddity::Unsupported("chapters that are not text"));
            }
            (stream.kind, stream.codec) = (StreamKind::Data, "bin_data".into());
        }
        let user_data = self.atoms.inside(source, b"udta")?;
        for role in user_data.all(b"kind") {
            stream.is_forced |=
                source.read(role.after(VERSION_AND_FLAGS))?.starts_with(FORCED_ROLE);
        }
        if let Some(name) = user_data.find(b"name") {
            let name = String::from_utf8_lossy(source.read(name)?);
            stream.title = non_empty(name.trim_end_matches('\0'));
        }
        Ok(Stream { index, language: self.language()?, is_default: self.header.enabled, ..stream })
    }

    /// QuickTime has numbers of its own for languages in the field that MP4 packs letters into.
    fn language(&self) -> Result<Option<String>, Oddity> {
        const QUICKTIME_ZERO: &str = "```";
        const QUICKTIME_UNSPECIFIED: &str = "\x7f\x7f\x7f";
        match &*self.media_header.language {
            QUICKTIME_ZERO => Ok(Some("eng".into())),
            QUICKTIME_UNSPECIFIED => Ok(None),
            code if code.bytes().all(|byte| byte.is_ascii_lowercase()) => Ok(known_language(code)),
            _ => Err(Oddity::Unsupported("a QuickTime language number")),
        }
    }
}
