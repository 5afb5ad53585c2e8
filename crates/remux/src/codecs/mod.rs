//! What each codec needs to live in MP4: a sample entry and, for audio, the length of its frames.

pub mod aac;
mod bits;
pub mod dolby;
pub mod flac;
pub mod opus;

use mp4_atom::{Audio, FixedPoint};

use crate::boxes::{boxed, encoded};
use crate::error::{Result, unsupported};

/// Enough of a frame's beginning to tell its length.
pub const FRAME_HEAD_BYTES: usize = 16;
const USUAL_SAMPLE_BITS: u16 = 16;

/// An audio codec, as set up for one track.
pub struct AudioFormat {
    pub entry: AudioEntry,
    pub frame_length: FrameLength,
    /// Frames start a whole number of these many samples after the first.
    pub grid: u32,
}

pub struct AudioEntry {
    pub kind: [u8; 4],
    pub sample_rate: u32,
    pub sample_bits: u16,
    /// A whole box, such as `esds`.
    pub configuration: Vec<u8>,
}

impl AudioEntry {
    pub fn encode(&self, channels: u32) -> Result<Vec<u8>> {
        let fields = Audio {
            data_reference_index: 1,
            channel_count: channels as u16,
            sample_size: self.sample_bits,
            // Where the rate does not fit, players take it from the configuration.
            sample_rate: FixedPoint::new(self.sample_rate.try_into().unwrap_or(0), 0),
        };
        Ok(boxed(&self.kind, &[&encoded(&fields)?, &self.configuration]))
    }
}

#[derive(Clone, Copy)]
pub enum FrameLength {
    Fixed(u32),
    /// Read from the first [`FRAME_HEAD_BYTES`] of each frame.
    Stated(fn(&[u8]) -> Option<u32>),
}

impl AudioFormat {
    fn fixed(kind: &[u8; 4], sample_rate: u32, configuration: Vec<u8>, length: u32) -> Self {
        let entry =
            AudioEntry { kind: *kind, sample_rate, sample_bits: USUAL_SAMPLE_BITS, configuration };
        Self { entry, frame_length: FrameLength::Fixed(length), grid: length }
    }
}

/// The kinds of a video codec's sample entry and of the configuration box inside it.
pub fn video_boxes(codec: &str) -> Result<(&'static [u8; 4], &'static [u8; 4])> {
    match codec {
        "h264" => Ok((b"avc1", b"avcC")),
        "hevc" => Ok((b"hvc1", b"hvcC")),
        "av1" => Ok((b"av01", b"av1C")),
        other => Err(unsupported(format!("the codec {other}"))),
    }
}

/// The labels `avc1` and `hvc1` promise that the parameter sets are in the configuration.
pub fn check_video_configuration(codec: &str, record: &[u8]) -> Result<()> {
    let is_complete = match codec {
        "h264" => matches!(record, [1, _, _, _, _, sets, ..] if sets & 0x1f > 0),
        "hevc" => matches!(record.get(22), Some(3..)) && record[..2] != [0, 0],
        _ => record.len() >= 4,
    };
    if is_complete { Ok(()) } else { Err(unsupported("video without a whole configuration")) }
}
