//! The two ways in which MP4 stores chapters.

use mp4_atom::{Chpl, ChplEntry, Co64, Stco, Stsc, Stsz, StszSamples};
use playhouse_model::ChapterMark;

use super::atoms::Atoms;
use super::track::Track;
use super::{microseconds, timeline};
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
    for (time, position) in times.zip(sample_positions(source, track)?) {
        let mut sample = source.whole().after(position);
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

/// Samples lie back to back in chunks, and only the chunks' positions are stored.
fn sample_positions(source: &mut Source, track: &Track) -> Result<Vec<u64>, Oddity> {
    let tables = &track.sample_tables;
    let chunk_positions = match tables.optional::<Stco>(source)? {
        Some(table) => table.entries.into_iter().map(u64::from).collect(),
        None => tables.decode::<Co64>(source)?.entries,
    };
    let sizes = match tables.decode::<Stsz>(source)?.samples {
        StszSamples::Identical { count, size } if count as usize <= MAX_CHAPTERS => {
            vec![size; count as usize]
        }
        StszSamples::Different { sizes } if sizes.len() <= MAX_CHAPTERS => sizes,
        _ => return Err(Oddity::Unsupported("too many chapters")),
    };
    let mut sizes = sizes.into_iter();
    let mut runs = tables.decode::<Stsc>(source)?.entries.into_iter().peekable();

    let mut positions = Vec::new();
    let mut samples_per_chunk = 0;
    for (chunk, mut position) in (1..).zip(chunk_positions) {
        if let Some(run) = runs.next_if(|run| run.first_chunk == chunk) {
            samples_per_chunk = run.samples_per_chunk as usize;
        }
        for size in sizes.by_ref().take(samples_per_chunk) {
            positions.push(position);
            position = position.saturating_add(size.into());
        }
    }
    Ok(positions)
}
