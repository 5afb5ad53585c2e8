//! Chapters, attachments and tags.

use mkv_element::prelude::{
    AttachedFile, Attachments, ChapString, ChapterAtom, ChapterDisplay, ChapterTimeStart, Chapters,
    EditionEntry, FileData, FileDescription, FileMediaType, FileName, SimpleTag, Tag, TagName,
    TagString, Tags, Targets, TrackEntry,
};
use playhouse_model::{ChapterMark, Stream, StreamKind};

use super::elements::Elements;
use super::track::is_video_or_audio;
use crate::embedded::fonts::Attachment;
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

/// The name and place of every attachment.
pub fn attached_files(
    source: &mut Source,
    sections: &Elements,
    first_index: u32,
) -> Result<Vec<Attachment>, Oddity> {
    let mut attachments = Vec::new();
    let files = sections.inside::<Attachments>(source)?;
    for (stream_index, file) in (first_index..).zip(files.all::<AttachedFile>()) {
        let file = Elements::list(source, file)?;
        let name = String::from(&*file.decode::<FileName>(source)?);
        attachments.extend(file.find::<FileData>().map(|data| Attachment {
            stream_index,
            name,
            data,
        }));
    }
    Ok(attachments)
}

/// Gives `streams`, which begin with the `tracks`, their durations. A tag can also replace the
/// title or language in a track's or chapter's own header. That is rare.
pub fn apply_tags(
    source: &mut Source,
    sections: &Elements,
    tracks: &[TrackEntry],
    streams: &mut [Stream],
) -> Result<(), Oddity> {
    for tags in sections.all::<Tags>() {
        for tag in Elements::list(source, tags)?.all::<Tag>() {
            let tag = Elements::list(source, tag)?;
            let Some(of) = tag.optional::<Targets>(source)? else { continue };
            if of.tag_track_uid.is_empty() && of.tag_chapter_uid.is_empty() {
                continue;
            }
            let target = tracks.iter().position(|track| {
                is_video_or_audio(track)
                    && of.tag_track_uid.iter().any(|uid| **uid == *track.track_uid)
            });
            for pair in tag.all::<SimpleTag>() {
                let pair = Elements::list(source, pair)?;
                let name: TagName = pair.decode(source)?;
                if name.eq_ignore_ascii_case("title") || name.eq_ignore_ascii_case("language") {
                    return Err(Oddity::Unsupported("a tag that overrides a header"));
                }
                if let Some(target) = target
                    && let Some(value) = pair.optional::<TagString>(source)?
                    && let Some(duration_ms) = tagged_duration_ms(&name, &value)
                {
                    streams[target].duration_ms = Some(duration_ms);
                }
            }
        }
    }
    Ok(())
}

/// Reads a tag such as `DURATION=01:30:00.250000000`. ffprobe may append a language to the name.
pub fn tagged_duration_ms(name: &str, value: &str) -> Option<u64> {
    if name.split('-').next() != Some("DURATION") {
        return None;
    }
    let mut fields = value.trim_end_matches('\0').split(':');
    let seconds =
        fields.try_fold(0.0, |sum, field| Some(sum * 60.0 + field.parse::<f64>().ok()?))?;
    Some((seconds * 1000.0).round() as u64).filter(|&duration| duration > 0)
}
