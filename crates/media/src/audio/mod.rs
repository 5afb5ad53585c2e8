//! Reads songs and audiobooks: their sound, their tags and their cover.
//!
//! The common formats are read in process. At anything unusual, such as a damaged tag, ffprobe
//! takes over, so that every file that ffmpeg can play is accepted.

mod adts;
mod artists;
mod contents;
mod fields;
mod formats;
mod tags;
#[cfg(test)]
mod tests;

use std::path::Path;

use playhouse_model::{MediaInfo, Stream};

pub use self::artists::{ArtistCredit, ArtistRules};
use self::contents::Contents;
use self::fields::Fields;
use self::formats::Purpose;
pub use self::tags::Tags;
use crate::probe::{is_playable, open_non_empty, probe_in_process};
use crate::source::{Oddity, Source};
use crate::{Ffmpeg, ProbeError, ffprobe};

#[derive(Debug, Clone, PartialEq)]
pub struct AudioFile {
    /// Has exactly one stream: the audio that a player would pick.
    pub info: MediaInfo,
    pub tags: Tags,
}

/// Reads a file's sound, chapters and tags. Its content decides how, not its name.
pub fn read_audio(ffmpeg: &Ffmpeg, path: &Path) -> Result<AudioFile, ProbeError> {
    let mut source = open_non_empty(path)?;
    let ask_ffprobe = |oddity: Oddity| {
        tracing::debug!(path = %path.display(), %oddity, "asking ffprobe");
        ffprobe::probe_with_tags(ffmpeg, path)
    };
    match formats::read(&mut source, Purpose::Describe) {
        Ok((contents, Some(info))) => assemble(info, contents),
        Ok((contents, None)) => {
            let info = probe_in_process(&mut source)
                .or_else(|oddity| ask_ffprobe(oddity).map(|report| report.info))?;
            assemble(info, contents)
        }
        Err(oddity) => {
            let report = ask_ffprobe(oddity)?;
            let has_cover = report.cover_index.is_some();
            let mut contents = Contents { has_cover, ..Contents::default() };
            contents.fields.add_tag(report.file_tags);
            contents.fields.add_tag(report.audio_tags);
            assemble(report.info, contents)
        }
    }
}

/// The front cover, or else the first picture, if the file's tags can be read in process.
pub(crate) fn cover_in_process(path: &Path) -> Result<Option<Vec<u8>>, Oddity> {
    let (contents, _) = formats::read(&mut Source::open(path)?, Purpose::TakeCover)?;
    Ok(contents.cover.map(lofty::picture::Picture::into_data))
}

fn assemble(mut info: MediaInfo, contents: Contents) -> Result<AudioFile, ProbeError> {
    info.streams.retain(is_playable);
    let audio = info.default_audio().cloned();
    let audio = audio
        .ok_or_else(|| ProbeError::Broken("The file has no audio that can be played.".into()))?;
    // In Ogg, ffprobe takes the title of the song for that of the stream.
    info.streams = vec![Stream { title: None, ..audio }];
    info.replay_gain = tags::replay_gain(&contents.fields);
    if info.chapters.is_empty() {
        info.chapters = contents.chapters;
    }
    info.chapters.sort_by_key(|chapter| chapter.start_ms);
    for chapter in &mut info.chapters {
        chapter.title = chapter.title.as_deref().and_then(Fields::clean);
    }
    Ok(AudioFile { info, tags: Tags::new(&contents.fields, contents.has_cover) })
}
