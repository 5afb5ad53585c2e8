//! Cuts fragmented MP4. ffmpeg writes a fragment for each frame, so that none waits in its muxer;
//! here they are gathered into few.

use super::cuts::{Cuts, Sorter};
use super::{CutError, Cutter, Piece};
use crate::mp4::{self, Fragment, Sample};
use crate::time::TICKS_PER_SECOND;

/// Bounds the memory that a long segment of a high bit rate takes.
const FRAGMENT_BYTES: usize = 4 << 20;

pub struct Fmp4Cutter {
    sorter: Sorter,
    /// The bytes of boxes that have not fully arrived.
    unread: Vec<u8>,
    timescale: Option<u32>,
    /// The samples whose data is in the next `mdat`.
    announced: Vec<Sample>,
    fragment: Fragment,
    fragments_written: u32,
    pieces: Vec<Piece>,
}

impl Fmp4Cutter {
    pub fn new(cuts: Cuts) -> Self {
        Self {
            sorter: Sorter::new(cuts),
            unread: Vec::new(),
            timescale: None,
            announced: Vec::new(),
            fragment: Fragment::default(),
            fragments_written: 0,
            pieces: Vec::new(),
        }
    }

    fn take_box(&mut self, kind: &[u8; 4], mut body: &[u8]) -> Result<(), CutError> {
        match kind {
            b"moov" => self.timescale = mp4::timescale(body),
            b"moof" => self.announced = mp4::samples(body).ok_or(CutError::WrongContainer)?,
            b"mdat" => {
                for sample in std::mem::take(&mut self.announced) {
                    let data = body.split_off(..sample.bytes as usize);
                    self.take_sample(sample, data.ok_or(CutError::WrongContainer)?)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn take_sample(&mut self, sample: Sample, data: &[u8]) -> Result<(), CutError> {
        let timescale = self.timescale.ok_or(CutError::WrongContainer)?;
        let time =
            sample.presentation_time().saturating_mul(TICKS_PER_SECOND) / i64::from(timescale);
        let verdict = self.sorter.sort(time, sample.is_keyframe)?;
        for _ in 0..verdict.ended_segments {
            self.write_fragment(true);
        }
        if verdict.is_kept {
            if !self.fragment.leads_to(&sample) || self.fragment.data_bytes() > FRAGMENT_BYTES {
                self.write_fragment(false);
            }
            self.fragment.push(sample, data);
        }
        Ok(())
    }

    fn write_fragment(&mut self, ends_segment: bool) {
        self.fragments_written += 1;
        self.pieces.push(Piece { bytes: self.fragment.take(self.fragments_written), ends_segment });
    }
}

impl Cutter for Fmp4Cutter {
    fn push(&mut self, bytes: &[u8]) -> Result<Vec<Piece>, CutError> {
        let mut unread = std::mem::take(&mut self.unread);
        unread.extend_from_slice(bytes);
        let mut rest = unread.as_slice();
        while let Some((kind, body)) = mp4::split_box(&mut rest) {
            self.take_box(kind, body)?;
        }
        unread.drain(..unread.len() - rest.len());
        self.unread = unread;
        Ok(std::mem::take(&mut self.pieces))
    }

    fn finish(&mut self) -> Result<Vec<Piece>, CutError> {
        for _ in 0..self.sorter.finish()? {
            self.write_fragment(true);
        }
        Ok(std::mem::take(&mut self.pieces))
    }

    fn is_done(&self) -> bool {
        self.sorter.is_done()
    }
}
