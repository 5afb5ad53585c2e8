//! The two ways in which MP4 stores chapters.

use mp4_atom::{Chpl, ChplEntry};
use playhouse_model::ChapterMark;

use super::atoms::Atoms;
use super::track::Track;
use super::{microseconds, samples, timeline};
use crate::probe::{milliseconds, non_empty};
use crate::source::{Oddity, Source};

const MAX_CHAPTERS: usize = 10_000;

/// Nero's way: a list in the movie's user data.
pub fn from_list(source: &mut Source, user_data: &Atoms) -> Result<Vec<ChapterMark>, Oddity> {
    const TIMESCALE: u32 = 10_000_000;
    let entries = user_data.optional::<Chpl>(source)?.into_iter().flat_map(|list| list.entries);
    entries.map(|ChplEntry { start, title }| mark(start.into(), TIMESCALE, &title)).collect()
}

/// Apple's way: a text track whose samples are the titles.
pub fn from_track(source: &mut Source, track: &Track) -> Result<Vec<ChapterMark>, Oddity> {
    let times = timeline::composition_times(source, track)?;
    let mut chapters = Vec::new();
    for (time, mut sample) in times.zip(samples::spans(source, track, MAX_CHAPTERS)?) {
        let length = source.read(sample.take(2)?)?;
        let length = u16::from_be_bytes([length[0], length[1]]);
        let title = str::from_utf8(source.read(sample.take(length.into())?)?)
            .map_err(|_| Oddity::Unsupported("a chapter title that is not UTF-8"))?;
        chapters.push(mark(time.into(), track.timescale(), title.trim_end_matches('\0'))?);
    }
    Ok(chapters)
}

fn mark(ticks: i128, timescale: u32, title: &str) -> Result<ChapterMark, Oddity> {
    let start_ms = milliseconds(microseconds(ticks, timescale)?).try_into().unwrap_or(0);
    Ok(ChapterMark { start_ms, title: non_empty(title) })
}
