//! Chapters, attachments and tags.

use mkv_element::prelude::{
    AttachedFile, Attachments, ChapString, ChapterAtom, ChapterDisplay, ChapterTimeStart, Chapters,
    EditionEntry, FileDescription, FileMediaType, SimpleTag, Tag, TagName, Tags, Targets,
};
use playhouse_model::{ChapterMark, Stream, StreamKind};

use super::elements::Elements;
use crate::probe::{UNKNOWN_CODEC, milliseconds, non_empty};
use crate::source::{Oddity, Source};

/// The top-level chapters. Like ffmpeg, this runs the editions together and passes over any
/// chapter that does not start later than the one before.
pub fn chapters(source: &mut Source, sections: &Elements) -> Result<Vec<ChapterMark>, Oddity> {
    let mut chapters = Vec::new();
    let mut latest_ns = 0;
    for edition in sections.inside::<Chapters>(source)?.all::<EditionEntry>() {
        for chapter in Elements::list(source, edition)?.all::<ChapterAtom>() {
            let chapter = Elements::list(source, chapter)?;
            let start_ns = *chapter.decode::<ChapterTimeStart>(source)?;
            if latest_ns > 0 && start_ns <= latest_ns {
                continue;
            }
            latest_ns = start_ns;
            // Of titles in several languages, ffmpeg keeps the last.
            let title: Option<ChapString> = match chapter.all::<ChapterDisplay>().last() {
                Some(display) => Elements::list(source, display)?.optional(source)?,
                None => None,
            };
            chapters.push(ChapterMark {
                start_ms: milliseconds((start_ns / 1000).cast_signed()).unsigned_abs(),
                title: title.as_deref().and_then(non_empty),
            });
        }
    }
    Ok(chapters)
}

/// Fonts and the like, which are numbered after the tracks. Pictures take a number too.
pub fn attachments(
    source: &mut Source,
    sections: &Elements,
    first_index: u32,
) -> Result<Vec<Stream>, Oddity> {
    let mut streams = Vec::new();
    let files = sections.inside::<Attachments>(source)?;
    for (index, file) in (first_index..).zip(files.all::<AttachedFile>()) {
        let file = Elements::list(source, file)?;
        let codec = match &*file.decode::<FileMediaType>(source)? {
            "image/jpeg" | "image/png" | "image/gif" | "image/tiff" => continue,
            "application/x-truetype-font" => "ttf",
            media_type if media_type.starts_with("application/x-font") => "ttf",
            "application/vnd.ms-opentype" => "otf",
            _ => UNKNOWN_CODEC,
        };
        streams.push(Stream {
            index,
            kind: StreamKind::Attachment,
            codec: codec.into(),
            title: file.optional::<FileDescription>(source)?.as_deref().and_then(non_empty),
            ..Stream::default()
        });
    }
    Ok(streams)
}

/// A tag can replace the title or language in a track's or chapter's own header. That is rare.
pub fn refuse_overriding_tags(source: &mut Source, sections: &Elements) -> Result<(), Oddity> {
    for tags in sections.all::<Tags>() {
        for tag in Elements::list(source, tags)?.all::<Tag>() {
            let tag = Elements::list(source, tag)?;
            let targets: Option<Targets> = tag.optional(source)?;
            if targets.is_none_or(|of| of.tag_track_uid.is_empty() && of.tag_chapter_uid.is_empty())
            {
                continue;
            }
            for pair in tag.all::<SimpleTag>() {
                let name: TagName = Elements::list(source, pair)?.decode(source)?;
                if name.eq_ignore_ascii_case("title") || name.eq_ignore_ascii_case("language") {
                    return Err(Oddity::Unsupported("a tag that overrides a header"));
                }
            }
        }
    }
    Ok(())
}
