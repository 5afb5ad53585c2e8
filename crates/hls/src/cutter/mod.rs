//! Cuts the output of one pass into the segments that the playlist promised.
//!
//! A segment starts at the first keyframe at or after its position on the grid. That rule looks
//! only at timestamps, so passes agree on every cut wherever they started. ffmpeg's own segment
//! muxer counts from the first packet it happens to get, and cannot be made to wait.

mod cuts;
mod fmp4;
mod ts;

pub(crate) use self::cuts::Cuts;
use self::fmp4::Fmp4Cutter;
use self::ts::TsCutter;
use crate::track::Container;

/// Bytes to append to a segment. Segments come in order, each as one or more pieces.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub bytes: Vec<u8>,
    pub ends_segment: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CutError {
    /// A pass with a longer run-up may do better.
    #[error("ffmpeg started past the wanted position.")]
    Overshot,
    #[error("ffmpeg found nothing to play in the stream.")]
    NoFrames,
    #[error("ffmpeg wrote something other than the container it was asked for.")]
    WrongContainer,
}

pub trait Cutter: Send {
    /// Takes the next bytes of ffmpeg's output, in chunks of any size.
    fn push(&mut self, bytes: &[u8]) -> Result<Vec<Piece>, CutError>;

    /// Ends the remaining segments after ffmpeg's last byte. Those past the end of a stream that
    /// is shorter than its file hold no frames.
    fn finish(&mut self) -> Result<Vec<Piece>, CutError>;

    /// Whether every segment of the pass has ended, so that ffmpeg can be stopped.
    fn is_done(&self) -> bool;
}

pub(crate) fn cutter(container: Container, cuts: Cuts) -> Box<dyn Cutter> {
    match container {
        Container::Ts => Box::new(TsCutter::new(cuts)),
        Container::Fmp4 => Box::new(Fmp4Cutter::new(cuts)),
    }
}
