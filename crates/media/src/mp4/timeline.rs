//! When a track's samples are shown: their decoding times, plus their composition offsets, moved
//! by the track's edit list.

use std::iter::repeat_n;
use std::ops::Range;

use mp4_atom::{Ctts, Elst, ElstEntry, Stss, Stts};

use super::track::Track;
use super::{microseconds, rescale};
use crate::probe::milliseconds;
use crate::source::{Oddity, Source};

/// Nearly two days at 60 frames a second. A few bytes of table can claim billions.
const MAX_SAMPLES: u64 = 10_000_000;

/// The only kind of edit list that is read here: a pause, then one stretch of the media.
/// In the track's ticks.
pub struct Edit {
    pub delay: i64,
    pub shown: Range<i64>,
}

impl Edit {
    pub fn of(
        source: &mut Source,
        track: &Track,
        movie_timescale: u32,
    ) -> Result<Option<Self>, Oddity> {
        const UNFAMILIAR: Oddity = Oddity::Unsupported("an elaborate edit list");
        let list: Option<Elst> = track.atoms.inside(source, b"edts")?.optional(source)?;
        let Some(Elst { entries }) = list else { return Ok(None) };
        let length = |entry: &ElstEntry| {
            rescale(entry.segment_duration.into(), movie_timescale, track.timescale())
        };
        let (delay, stretch) = match &entries[..] {
            [stretch] => (0, stretch),
            [pause, stretch] if pause.media_time.is_none() => (length(pause)?, stretch),
            _ => return Err(UNFAMILIAR),
        };
        let from = stretch.media_time.ok_or(UNFAMILIAR)?.cast_signed();
        Ok(Some(Self { delay, shown: from..from.saturating_add(length(stretch)?) }))
    }
}

/// When the track begins, in microseconds.
pub fn start(source: &mut Source, track: &Track, movie_timescale: u32) -> Result<i64, Oddity> {
    let ticks = match Edit::of(source, track, movie_timescale)? {
        Some(edit) => edit.delay,
        None => first_offset(source, track)?.into(),
    };
    microseconds(ticks.into(), track.timescale())
}

/// The shortest of the lengths that the header, the samples and the edit list give.
pub fn duration_ms(
    source: &mut Source,
    track: &Track,
    movie_timescale: u32,
) -> Result<Option<u64>, Oddity> {
    let edit = Edit::of(source, track, movie_timescale)?;
    let edited = edit.map_or(i128::MAX, |Edit { delay, shown }| {
        i128::from(delay) + i128::from(shown.end) - i128::from(shown.start)
    });
    let ticks = edited.min(totals(source, track)?.1.min(track.media_header.duration).into());
    let duration = milliseconds(microseconds(ticks, track.timescale())?);
    Ok(duration.try_into().ok().filter(|&duration| duration > 0))
}

/// How many samples the track has, and how many ticks they last.
pub fn totals(source: &mut Source, track: &Track) -> Result<(u64, u64), Oddity> {
    let runs = track.sample_tables.decode::<Stts>(source)?.entries;
    Ok(runs.iter().fold((0, 0), |(samples, ticks), run| {
        let count = u64::from(run.sample_count);
        (samples + count, ticks.saturating_add(count * u64::from(run.sample_delta)))
    }))
}

/// The first sample's composition offset, without decoding the table of all of them.
fn first_offset(source: &mut Source, track: &Track) -> Result<i32, Oddity> {
    const FIRST_OFFSET_AT: u64 = 12;
    let Some(table) = track.sample_tables.find(b"ctts") else { return Ok(0) };
    let bytes = source.read(table.after(FIRST_OFFSET_AT).first(4))?;
    Ok(bytes.try_into().map_or(0, i32::from_be_bytes))
}

/// In microseconds. Keyframes after the end of the edit are never shown and are left out.
pub fn keyframes(
    source: &mut Source,
    track: &Track,
    movie_timescale: u32,
) -> Result<Vec<i64>, Oddity> {
    let edit = Edit::of(source, track, movie_timescale)?;
    let shown = edit.as_ref().map_or(i64::MIN..i64::MAX, |edit| edit.shown.clone());
    // Without this table, every sample is a keyframe.
    let listed: Option<Stss> = track.sample_tables.optional(source)?;
    let mut listed = listed.map(|table| table.entries.into_iter().peekable());

    let mut times = Vec::new();
    let mut first_shown = None;
    for (number, time) in (1..).zip(composition_times(source, track)?) {
        if shown.contains(&time) {
            first_shown = Some(time.min(first_shown.unwrap_or(time)));
        }
        let is_keyframe = listed.as_mut().is_none_or(|listed| listed.next_if_eq(&number).is_some());
        if is_keyframe && time < shown.end {
            // Of those before the edit, ffmpeg reads only the one that decoding starts from.
            if time <= shown.start {
                times.clear();
            }
            times.push(time);
        }
    }
    if listed.is_some_and(|mut listed| listed.next().is_some()) {
        return Err(Oddity::Unsupported("keyframes that are not samples"));
    }

    let first_shown = first_shown.ok_or(Oddity::Unsupported("a track that shows nothing"))?;
    // ffmpeg puts the first whole frame at the start of the edit, even if the cut is in mid-frame.
    let shift = edit.map_or(0, |edit| i128::from(edit.delay) - i128::from(first_shown));
    times
        .into_iter()
        .map(|time| microseconds(i128::from(time) + shift, track.timescale()))
        .collect()
}

/// From when until when each of the first `count` samples of a text track is shown, in
/// microseconds. Empty for those that the edit leaves out.
pub(super) fn shown_times(
    source: &mut Source,
    track: &Track,
    movie_timescale: u32,
    count: usize,
) -> Result<Vec<Range<i64>>, Oddity> {
    let edit = Edit::of(source, track, movie_timescale)?;
    let Edit { delay, shown } = edit.unwrap_or(Edit { delay: 0, shown: 0..i64::MAX });
    let on_timeline = |ticks: i64| {
        let since_start =
            i128::from(ticks.min(shown.end).max(shown.start)) - i128::from(shown.start);
        microseconds(since_start + i128::from(delay), track.timescale())
    };
    let end = totals(source, track)?.1.cast_signed();
    let times: Vec<i64> = composition_times(source, track)?.take(count).chain([end]).collect();
    times.windows(2).map(|pair| Ok(on_timeline(pair[0])?..on_timeline(pair[1])?)).collect()
}

/// Each sample's time before edits, in the track's ticks and in decoding order.
pub fn composition_times(
    source: &mut Source,
    track: &Track,
) -> Result<impl Iterator<Item = i64> + use<>, Oddity> {
    let durations = track.sample_tables.decode::<Stts>(source)?.entries;
    if durations.iter().map(|run| u64::from(run.sample_count)).sum::<u64>() > MAX_SAMPLES {
        return Err(Oddity::Unsupported("too many samples"));
    }
    if durations.iter().any(|run| run.sample_delta.cast_signed() < 0) {
        return Err(Oddity::Unsupported("time that runs backwards"));
    }
    let offsets = track.sample_tables.optional::<Ctts>(source)?.into_iter();
    // Writers put negative offsets even into the version of the table that is unsigned.
    let mut offsets = offsets
        .flat_map(|table| table.entries)
        .flat_map(|run| repeat_n(run.sample_offset as i32, run.sample_count as usize));
    let durations =
        durations.into_iter().flat_map(|run| repeat_n(run.sample_delta, run.sample_count as usize));
    Ok(durations.scan(0, move |decoding_time, duration| {
        let time = *decoding_time + i64::from(offsets.next().unwrap_or(0));
        *decoding_time += i64::from(duration);
        Some(time)
    }))
}
