//! Reads Matroska and WebM files from their headers, to the same result as ffprobe.

pub mod elements;
mod first_blocks;
mod metadata;
mod picture;
pub(crate) mod subtitles;
mod track;

use mkv_element::prelude::{
    Attachments, Chapters, Cluster, CuePoint, Cues, Duration, Element, Info, SeekHead, Segment,
    Tags, TimestampScale, TrackEntry, Tracks, VInt64,
};
use playhouse_model::MediaInfo;

use self::elements::Elements;
pub use self::metadata::tagged_duration_ms;
use crate::embedded::fonts::Attachment;
use crate::probe::milliseconds;
use crate::source::{Oddity, Source, Span};

pub fn is_signature(head: &[u8]) -> bool {
    head.starts_with(&[0x1a, 0x45, 0xdf, 0xa3])
}

pub fn probe(source: &mut Source) -> Result<MediaInfo, Oddity> {
    let file = Matroska::read(source, &[Chapters::ID, Attachments::ID, Tags::ID])?;
    let blocks = first_blocks::find(source, file.clusters, &file.tracks)?;
    let mut streams = Vec::new();
    let mut starts = Vec::new();
    for ((index, track), block) in (0..).zip(&file.tracks).zip(blocks) {
        streams.push(track::describe(track, index, block.as_ref())?);
        if let Some(block) = block {
            starts.push(file.microseconds(track, block.timestamp)?);
        }
    }
    let start = starts.into_iter().min().ok_or(Oddity::Unsupported("no video or audio"))?;
    streams.extend(metadata::attachments(source, &file.sections, streams.len() as u32)?);
    metadata::apply_tags(source, &file.sections, &file.tracks, &mut streams)?;
    let duration_ns = *file.info.decode::<Duration>(source)? * file.tick_ns as f64;
    if duration_ns <= 0.0 {
        return Err(Oddity::Unsupported("a file without a duration"));
    }
    Ok(MediaInfo {
        container: "matroska".into(),
        duration_ms: milliseconds((duration_ns / 1000.0) as i64).unsigned_abs(),
        start_ms: milliseconds(start),
        streams,
        chapters: metadata::chapters(source, &file.sections)?,
        ..MediaInfo::default()
    })
}

pub(crate) fn attached_files(source: &mut Source) -> Result<Vec<Attachment>, Oddity> {
    let file = Matroska::read(source, &[Attachments::ID])?;
    metadata::attached_files(source, &file.sections, file.tracks.len() as u32)
}

/// The keyframes that the cues list, which is all of them with the usual muxers.
pub fn keyframes(source: &mut Source, stream_index: u32) -> Result<Vec<i64>, Oddity> {
    let file = Matroska::read(source, &[Cues::ID])?;
    let track = file.tracks.get(stream_index as usize);
    let track = track.ok_or(Oddity::Unsupported("a stream that is not a track"))?;
    let mut times = Vec::new();
    for cue in file.sections.inside::<Cues>(source)?.all::<CuePoint>() {
        let cue: CuePoint = elements::decode(source, cue)?;
        if cue.cue_track_positions.iter().any(|at| *at.cue_track == *track.track_number) {
            times.push(file.microseconds(track, cue.cue_time.cast_signed())?);
        }
    }
    Ok(times)
}

pub struct Matroska {
    /// The segment's body, from which cues count their positions.
    segment: Span,
    /// The segment's children other than clusters.
    pub sections: Elements,
    /// From the first cluster to the end of the segment.
    pub clusters: Span,
    info: Elements,
    pub tracks: Vec<TrackEntry>,
    pub tick_ns: u64,
}

impl Matroska {
    /// Of the sections that follow the clusters, only the `wanted` are looked up: each is a seek.
    pub fn read(source: &mut Source, wanted: &[VInt64]) -> Result<Self, Oddity> {
        let segment = Elements::list(source, source.whole())?.find::<Segment>();
        let segment = segment.ok_or(Oddity::Unsupported("no segment"))?;
        let mut sections = Elements::default();
        let mut rest = segment;
        let clusters = loop {
            let from_here = rest;
            match elements::next(source, &mut rest)? {
                Some((id, _)) if id == Cluster::ID => break from_here,
                Some((id, body)) => sections.push(id, body),
                None => return Err(Oddity::Unsupported("no clusters")),
            }
        };

        // A file that was edited in place has a second seek head, which the first points to.
        follow_seek_heads(source, &mut sections, segment, clusters, &[SeekHead::ID])?;
        let wanted = [wanted, &[Info::ID, Tracks::ID]].concat();
        follow_seek_heads(source, &mut sections, segment, clusters, &wanted)?;

        let info = sections.inside::<Info>(source)?;
        let entries = sections.inside::<Tracks>(source)?;
        let tracks = entries.all::<TrackEntry>().map(|entry| elements::decode(source, entry));
        Ok(Self {
            tracks: tracks.collect::<Result<_, _>>()?,
            tick_ns: *info.optional::<TimestampScale>(source)?.unwrap_or_default(),
            segment,
            sections,
            clusters,
            info,
        })
    }

    /// The presentation time of a block. ffmpeg subtracts the codec's delay in whole ticks.
    fn microseconds(&self, track: &TrackEntry, timestamp: i64) -> Result<i64, Oddity> {
        let tick_ns = i128::from(self.tick_ns);
        (i128::from(*track.codec_delay) + tick_ns / 2)
            .checked_div(tick_ns)
            .and_then(|delay| (i128::from(timestamp) - delay).checked_mul(tick_ns))
            .and_then(|nanoseconds| (nanoseconds + 500).div_euclid(1000).try_into().ok())
            .ok_or(Oddity::Unsupported("an impossible time"))
    }
}

/// Adds the `wanted` sections that lie beyond the start of the clusters.
fn follow_seek_heads(
    source: &mut Source,
    sections: &mut Elements,
    segment: Span,
    clusters: Span,
    wanted: &[VInt64],
) -> Result<(), Oddity> {
    let heads: Vec<Span> = sections.all::<SeekHead>().collect();
    for head in heads {
        for seek in elements::decode::<SeekHead>(source, head)?.seek {
            let id = seek.seek_id.iter().fold(0, |id, &byte| (id << 8) | u64::from(byte));
            let mut target = segment.after(*seek.seek_position);
            if target.start < clusters.start
                || wanted.iter().all(|wanted| wanted.as_encoded() != id)
            {
                continue;
            }
            match elements::next(source, &mut target)? {
                Some((found, body)) if found.as_encoded() == id => sections.push(found, body),
                _ => return Err(Oddity::Unsupported("a seek head that points astray")),
            }
        }
    }
    Ok(())
}
