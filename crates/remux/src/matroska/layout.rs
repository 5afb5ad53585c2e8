//! Where in a file each time is.

use mkv_element::prelude::{CuePoint, Cues, Segment};
use playhouse_media::matroska::Matroska;
use playhouse_media::matroska::elements::{self, Elements};
use playhouse_media::source::{Source, Span};

use super::blocks::{self, next_cluster};
use crate::error::{Result, broken, unsupported};
use crate::time::{NANOSECONDS, rescale};

/// All times here are in the file's ticks.
pub struct Layout {
    /// From the first cluster to the end of the segment.
    pub clusters: Span,
    pub tick_ns: u64,
    /// Of all tracks, by time.
    cues: Vec<Cue>,
}

#[derive(Clone, Copy)]
pub struct Cue {
    pub time: i64,
    pub track: u64,
    /// The offset in the file.
    pub cluster: u64,
}

impl Layout {
    pub fn read(source: &mut Source, file: &Matroska) -> Result<Self> {
        if !(1..=NANOSECONDS).contains(&file.tick_ns) {
            return Err(broken("an impossible unit of time"));
        }
        let segment = Elements::list(source, source.whole())?.find::<Segment>();
        let segment = segment.ok_or_else(|| broken("no segment"))?;
        let mut cues = Vec::new();
        for point in file.sections.inside::<Cues>(source)?.all::<CuePoint>() {
            let point: CuePoint = elements::decode(source, point)?;
            let time = blocks::checked_time(*point.cue_time)?;
            cues.extend(point.cue_track_positions.iter().map(|at| Cue {
                time,
                track: *at.cue_track,
                cluster: segment.after(*at.cue_cluster_position).start,
            }));
        }
        if cues.is_empty() {
            return Err(unsupported("Matroska without cues"));
        }
        cues.sort_by_key(|cue| cue.time);
        cues.shrink_to_fit();
        Ok(Self { clusters: file.clusters, tick_ns: file.tick_ns, cues })
    }

    pub fn ticks(&self, nanoseconds: i64) -> i64 {
        rescale(nanoseconds, 1, self.tick_ns)
    }

    pub fn nanoseconds(&self, ticks: i64) -> i64 {
        rescale(ticks, self.tick_ns, 1)
    }

    /// The track's first cue whose time is not `too_early`.
    pub fn first_cue(&self, track: u64, too_early: impl Fn(i64) -> bool) -> Option<Cue> {
        let from = self.cues.partition_point(|cue| too_early(cue.time));
        self.cues[from..].iter().find(|cue| cue.track == track).copied()
    }

    pub fn clusters_from(&self, cue: Cue) -> Span {
        self.clusters.after(cue.cluster.saturating_sub(self.clusters.start))
    }

    /// The clusters from the last one that begins by `time`.
    pub fn clusters_at(&self, source: &mut Source, time: i64) -> Result<Span> {
        let earlier = &self.cues[..self.cues.partition_point(|cue| cue.time <= time)];
        let mut found = earlier.last().map_or(self.clusters, |&cue| self.clusters_from(cue));
        // Cues can be many clusters apart, and stepping over one is cheaper than searching it.
        let mut rest = found;
        while let Some(cluster) = next_cluster(source, &mut rest)?
            && cluster.time <= time
        {
            found.start = cluster.offset;
        }
        Ok(found)
    }
}
