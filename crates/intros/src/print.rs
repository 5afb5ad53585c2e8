//! What is kept of an episode's sound.

use crate::Span;
use crate::frames::{FRAME_MS, Frame, LEAD_MS, SILENT, frames_of};

/// Anything shorter is not listened to.
pub const SHORTEST_EPISODE_MS: i64 = 60_000;
/// Room for a cold open of eight minutes and a long intro.
pub(crate) const HEAD_MS: i64 = 11 * 60_000;
pub(crate) const TAIL_MS: i64 = 5 * 60_000;

/// The fingerprint of an episode's start and end. The middle of a long one is left out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Print {
    pub(crate) duration_ms: i64,
    /// Those of each window in turn.
    frames: Vec<Frame>,
}

impl Print {
    /// Raise this when frames or their bytes change, so that stored prints are made again.
    pub const FORMAT: i64 = 1;

    /// `decode` gives the samples of a span of the episode.
    pub(crate) fn make<E>(
        duration_ms: i64,
        mut decode: impl FnMut(Span) -> Result<Vec<i16>, E>,
    ) -> Result<Self, E> {
        let mut frames = Vec::new();
        for window in windows(duration_ms) {
            let length = frames.len() + ((window.end - window.start) / FRAME_MS) as usize;
            frames.extend(frames_of(&decode(window)?));
            frames.resize(length, SILENT);
        }
        Ok(Self { duration_ms, frames })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.frames.iter().flat_map(|frame| frame.to_le_bytes()).collect()
    }

    pub fn from_bytes(duration_ms: i64, bytes: &[u8]) -> Self {
        let frames = bytes.as_chunks().0.iter().copied().map(Frame::from_le_bytes).collect();
        Self { duration_ms, frames }
    }

    pub(crate) fn head(&self) -> Excerpt<'_> {
        let length = self.frames.len().min((HEAD_MS / FRAME_MS) as usize);
        Excerpt { start_ms: 0, frames: &self.frames[..length] }
    }

    pub(crate) fn tail(&self) -> Excerpt<'_> {
        let skipped = self.frames.len().saturating_sub((TAIL_MS / FRAME_MS) as usize);
        let frames = &self.frames[skipped..];
        Excerpt { start_ms: self.duration_ms - frames.len() as i64 * FRAME_MS, frames }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Excerpt<'a> {
    start_ms: i64,
    pub frames: &'a [Frame],
}

impl Excerpt<'_> {
    /// In the episode's time.
    pub fn span_of(self, frames: &std::ops::Range<usize>) -> Span {
        let time = |frame: usize| self.start_ms + LEAD_MS + frame as i64 * FRAME_MS;
        time(frames.start)..time(frames.end)
    }
}

fn windows(duration_ms: i64) -> Vec<Span> {
    if duration_ms > HEAD_MS + TAIL_MS {
        vec![0..HEAD_MS, duration_ms - TAIL_MS..duration_ms]
    } else {
        std::iter::once(0..duration_ms).collect()
    }
}
