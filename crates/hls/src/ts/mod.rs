//! MPEG-TS (ISO/IEC 13818-1): reading ffmpeg's packets, and writing a remuxed track without it.

mod framing;
pub mod packet;
mod write;

use self::framing::Framing;
use self::write::Writer;
use crate::mp4;
use crate::time::TICKS_PER_SECOND;

/// Turns the fragmented MP4 of one track into MPEG-TS with the same frames and times.
#[derive(Debug)]
pub struct Transmuxer {
    timescale: u32,
    framing: Framing,
}

impl Transmuxer {
    /// `None` unless the track is H.264, HEVC, AAC, AC-3 or E-AC-3, of a kind that fits.
    pub fn new(init_section: &[u8]) -> Option<Self> {
        let moov = mp4::find(init_section, &[b"moov"])?;
        let (kind, entry) = mp4::sample_entry(moov)?;
        Some(Self { timescale: mp4::timescale(moov)?, framing: Framing::of(kind, entry)? })
    }

    /// Takes one `moof` and its `mdat`. A damaged frame is left out, so that the rest plays on.
    pub fn segment(&self, fragment: &[u8]) -> Option<Vec<u8>> {
        let mut data = mp4::find(fragment, &[b"mdat"])?;
        let ticks = |time: i64| time.saturating_mul(TICKS_PER_SECOND) / i64::from(self.timescale);
        let mut writer = Writer::new(self.framing.codec, data.len());
        let mut frame = Vec::new();
        for sample in mp4::samples(mp4::find(fragment, &[b"moof"])?)? {
            frame.clear();
            let bytes = data.split_off(..sample.bytes as usize)?;
            if self.framing.wrap(bytes, sample.is_keyframe, &mut frame).is_some() {
                let (shown, decoded) =
                    (ticks(sample.presentation_time()), ticks(sample.decoding_time));
                writer.write_frame(&frame, shown, decoded, sample.is_keyframe);
            }
        }
        Some(writer.finish())
    }
}
