//! Finds where two runs of frames hold the same sound.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use crate::frames::{Frame, SILENT};

/// How many bits differ between unrelated frames, on average.
const UNRELATED: f32 = Frame::BITS as f32 / 2.0;
/// A frame with fewer differing bits speaks for a match, and one with more against it.
const TOLERATED: f32 = 12.5;
/// A match ends where the evidence has fallen as far as three unrelated seconds would take it.
const LONGEST_FALL: f32 = 30.0 * (UNRELATED - TOLERATED);

/// Shifts are proposed by frames that agree in one of these runs of bits.
const KEY_BITS: u32 = 14;
const KEY_POSITIONS: [u32; 3] = [0, 9, 18];
/// A key that is more common tells little, and would make a drone take quadratic time.
const MOST_FRAMES_PER_KEY: usize = 24;
const SHIFTS_TRIED: usize = 24;

/// Frames that sound like those of another episode.
#[derive(Debug, Clone)]
pub(crate) struct Match {
    pub frames: Range<usize>,
    /// What to add to a frame's position to get that of its counterpart.
    pub shift: isize,
    pub evidence: f32,
}

impl Match {
    pub fn counterpart(&self) -> Range<usize> {
        let moved = |at: usize| at.saturating_add_signed(self.shift);
        moved(self.frames.start)..moved(self.frames.end)
    }

    /// The average share of the bits that differ.
    pub fn error_rate(&self) -> f32 {
        (TOLERATED - self.evidence / self.frames.len() as f32) / Frame::BITS as f32
    }
}

/// Frames, with the positions at which each key occurs.
pub(crate) struct Index<'a> {
    frames: &'a [Frame],
    /// Where each key's positions begin in `positions`.
    starts: Vec<u32>,
    positions: Vec<u32>,
}

impl<'a> Index<'a> {
    pub fn new(frames: &'a [Frame]) -> Self {
        let mut starts = vec![0; (KEY_POSITIONS.len() << KEY_BITS) + 1];
        keys_of(frames).for_each(|(key, _)| starts[key] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut positions = vec![0; total as usize];
        for (key, at) in keys_of(frames) {
            starts[key] -= 1;
            positions[starts[key] as usize] = at as u32;
        }
        Self { frames, starts, positions }
    }

    /// The matches of at least `shortest` frames. Music that repeats itself gives several.
    pub fn matches(&self, other: &[Frame], shortest: usize) -> Vec<Match> {
        let at_shift = |shift| {
            let scores =
                (0..self.frames.len()).map(|at| evidence_at(self.frames, at, other, shift));
            let runs = runs_of(scores, shortest).into_iter();
            runs.map(move |(frames, evidence)| Match { frames, shift, evidence })
        };
        self.likely_shifts(other).flat_map(at_shift).collect()
    }

    fn likely_shifts(&self, other: &[Frame]) -> impl Iterator<Item = isize> + use<> {
        let length = self.frames.len();
        let mut votes = vec![0_u32; length + other.len() + 1];
        for (key, theirs) in keys_of(other) {
            let ours = &self.positions[self.starts[key] as usize..self.starts[key + 1] as usize];
            if ours.len() <= MOST_FRAMES_PER_KEY {
                ours.iter().for_each(|ours| votes[length + theirs - *ours as usize] += 1);
            }
        }
        let peaks =
            votes.array_windows().zip(1_isize..).filter_map(|([before, here, after], at)| {
                (here > before && here >= after).then_some((Reverse(before + here + after), at))
            });
        peaks.k_smallest(SHIFTS_TRIED).map(move |(_, at)| at - length.cast_signed())
    }
}

fn keys_of(frames: &[Frame]) -> impl Iterator<Item = (usize, usize)> {
    let sounding = frames.iter().enumerate().filter(|(_, frame)| **frame != SILENT);
    sounding.flat_map(|(at, frame)| {
        KEY_POSITIONS.into_iter().enumerate().map(move |(number, position)| {
            (number << KEY_BITS | (frame >> position) as usize & ((1 << KEY_BITS) - 1), at)
        })
    })
}

/// Positive if one frame and its counterpart seem to be the same sound.
pub(crate) fn evidence_at(ours: &[Frame], at: usize, theirs: &[Frame], shift: isize) -> f32 {
    match (ours[at], theirs.get(at.wrapping_add_signed(shift))) {
        (SILENT, _) | (_, None | Some(&SILENT)) => TOLERATED - UNRELATED,
        (ours, Some(theirs)) => TOLERATED - (ours ^ theirs).count_ones() as f32,
    }
}

/// The runs of at least `shortest` scores that add up to a peak, each with its sum.
pub(crate) fn runs_of(
    scores: impl Iterator<Item = f32>,
    shortest: usize,
) -> Vec<(Range<usize>, f32)> {
    let mut runs = Vec::new();
    let (mut run, mut sum, mut peak) = (0..0, 0.0, 0.0);
    for (next, score) in (1..).zip(scores.chain([f32::NEG_INFINITY])) {
        sum += score;
        if sum > peak {
            (run.end, peak) = (next, sum);
        } else if sum <= 0.0 || peak - sum > LONGEST_FALL {
            if run.len() >= shortest {
                runs.push((run, peak));
            }
            (run, sum, peak) = (next..next, 0.0, 0.0);
        }
    }
    runs
}
