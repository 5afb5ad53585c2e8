//! Which segment each frame belongs to, whatever the container.

use std::collections::VecDeque;

use super::CutError;

/// No real audio frame is this short.
const SQUEEZED_TICKS: i64 = 10;

/// Where to cut, in ticks.
#[derive(Debug, Default)]
pub struct Cuts {
    /// Frames before this are run-up. `None` keeps all from the start of the file.
    pub start: Option<i64>,
    /// The end of each segment. `i64::MAX` lets a file's last take all that is left.
    pub ends: VecDeque<i64>,
    /// If the first frame is later than this, the seek may have skipped wanted frames.
    pub first_frame_by: Option<i64>,
    pub is_audio: bool,
}

/// What to do with a frame.
pub struct Verdict {
    /// How many segments end before it.
    pub ended_segments: usize,
    pub is_kept: bool,
}

/// Follows the frames of a pass, in decoding order.
#[derive(Debug)]
pub struct Sorter {
    cuts: Cuts,
    latest_frame: Option<i64>,
    in_run_up: bool,
}

impl Sorter {
    pub fn new(cuts: Cuts) -> Self {
        Self { in_run_up: cuts.start.is_some(), cuts, latest_frame: None }
    }

    pub fn is_done(&self) -> bool {
        self.cuts.ends.is_empty()
    }

    /// Roughly the time of the next frame.
    pub fn expected_time(&self) -> i64 {
        self.latest_frame.or(self.cuts.start).unwrap_or(0)
    }

    pub fn sort(&mut self, time: i64, is_keyframe: bool) -> Result<Verdict, CutError> {
        let previous = self.latest_frame.replace(time);
        if previous.is_none() && self.cuts.first_frame_by.is_some_and(|limit| time > limit) {
            return Err(CutError::Overshot);
        }
        let mut ended_segments = 0;
        if is_keyframe || self.cuts.is_audio {
            self.in_run_up &= self.cuts.start.is_some_and(|start| time < start);
            ended_segments = self.cuts.ends.iter().take_while(|&&end| time >= end).count();
            self.cuts.ends.drain(..ended_segments);
        }
        // When the channel layout changes, as in broadcasts, ffmpeg rebuilds its filters, pads
        // from the start of the pass again, and squeezes that silence in at one tick a frame.
        let is_squeezed =
            self.cuts.is_audio && previous.is_some_and(|last| time < last + SQUEEZED_TICKS);
        Ok(Verdict { ended_segments, is_kept: !self.in_run_up && !is_squeezed && !self.is_done() })
    }

    /// How many segments are left to end after the last frame.
    pub fn finish(&mut self) -> Result<usize, CutError> {
        match self.latest_frame {
            None if self.cuts.start.is_none() => Err(CutError::NoFrames),
            None if self.cuts.first_frame_by.is_some() => Err(CutError::Overshot),
            _ => Ok(std::mem::take(&mut self.cuts.ends).len()),
        }
    }
}
