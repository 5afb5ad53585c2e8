//! A short pass over a test pattern, which shows whether an encoder works on this machine.

use std::ffi::OsString;

use playhouse_model::{MediaInfo, Stream, StreamKind};

use super::{Encoder, Plan, RunUp, words};
use crate::grid::Grid;
use crate::parts::Parts;
use crate::track::{Container, Media, VideoQuality};

/// Large enough for every hardware encoder.
const WIDTH: u32 = 640;
const HEIGHT: u32 = 360;
const SECONDS: u64 = 3;

/// Less than any encoded second of the pattern, and more than a segment without frames.
const LEAST_SEGMENT_BYTES: usize = 1_000;

pub struct Trial {
    encoder: Encoder,
    parts: Parts,
    grid: Grid,
}

impl Trial {
    pub fn of(encoder: Encoder) -> Self {
        let video =
            Stream { kind: StreamKind::Video, width: WIDTH, height: HEIGHT, ..Stream::default() };
        let info = MediaInfo {
            duration_ms: SECONDS * 1_000,
            streams: vec![video],
            ..MediaInfo::default()
        };
        let grid = Grid::for_encoded_video(&info, &[]);
        Self { encoder, parts: Parts::new(vec![info]).expect("one part needs no joining"), grid }
    }

    pub fn arguments(&self) -> Vec<OsString> {
        let input =
            format!("-f lavfi -i testsrc2=size={WIDTH}x{HEIGHT}:rate=10:duration={SECONDS}");
        self.plan().arguments(words(&input).into_iter().map(OsString::from).collect())
    }

    /// Whether ffmpeg's `output` has a keyframe wherever one was asked for.
    pub fn is_passed_by(&self, output: &[u8]) -> bool {
        let mut cutter = self.plan().cutter();
        let Ok(pieces) = cutter.push(output) else { return false };
        let filled = pieces.iter().filter(|piece| piece.bytes.len() >= LEAST_SEGMENT_BYTES);
        filled.count() == self.grid.segment_count()
    }

    fn plan(&self) -> Plan<'_> {
        let quality = VideoQuality::H264 { height: HEIGHT, burned_subtitle: None };
        Plan {
            parts: &self.parts,
            part: 0,
            track: Media::Video(quality).within(Container::Ts),
            grid: &self.grid,
            segments: 0..self.grid.segment_count(),
            run_up: RunUp::Short,
            encoder: self.encoder,
            tone_mapping: None,
        }
    }
}
