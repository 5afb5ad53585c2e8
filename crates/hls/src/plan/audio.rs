//! The options of a pass that copies or encodes audio.

use std::ffi::OsString;

use super::{Plan, words};
use crate::time::{MILLISECOND, Micros, SECOND, file_start};
use crate::track::{AudioQuality, Container};

pub const AAC_BITRATE: u64 = 192_000;
const AAC_SAMPLE_RATE: i64 = 48_000;
const AAC_FRAME_SAMPLES: i64 = 1_024;

/// Audio decoders and encoders both need a few frames before their output is right.
pub const AUDIO_WARM_UP: Micros = 250 * MILLISECOND;

/// Stands in for a part without audio. It is a mere moment, which the AAC filters pad.
pub fn silent_input() -> Vec<OsString> {
    let options = format!("-f lavfi -t 0.01 -i anullsrc=sample_rate={AAC_SAMPLE_RATE}");
    words(&options).into_iter().map(OsString::from).collect()
}

impl Plan<'_> {
    pub(super) fn audio_coding(&self, quality: AudioQuality) -> Vec<String> {
        let index = self.stream().map_or(0, |stream| stream.index);
        let is_aac = self.stream().is_some_and(|stream| stream.codec == "aac");
        let codec = match quality {
            // The muxer refuses the ADTS headers that AAC has in broadcasts and in `.aac` files.
            AudioQuality::Copy if is_aac && self.track.container == Container::Fmp4 => {
                words("-c:a copy -bsf:a aac_adtstoasc")
            }
            AudioQuality::Copy => words("-c:a copy"),
            AudioQuality::StereoAac => self.aac(),
        };
        [words(&format!("-map 0:{index}")), codec].concat()
    }

    fn aac(&self) -> Vec<String> {
        let samples = |time: Micros| time.saturating_mul(AAC_SAMPLE_RATE) / SECOND;
        // Every pass starts a whole number of frames into the stream. Otherwise the frames of two
        // passes overlap or leave a gap where they meet, which clicks.
        let skipped = samples((self.offset() + self.start() - AUDIO_WARM_UP).max(0));
        // Counted from the start of the part, and so negative just after a join.
        let skipped = skipped - skipped % AAC_FRAME_SAMPLES - samples(self.offset());
        let first_sample = samples(file_start(self.info())) + skipped;
        let length = samples(self.grid.start(self.segments.end)) - skipped;
        let mut stereo = format!(
            "aformat=sample_fmts=fltp:sample_rates={AAC_SAMPLE_RATE}:channel_layouts=stereo"
        );
        if self.stream().is_some_and(|stream| stream.channels > 2) {
            // The sum of all channels clips in loud scenes. Turning it down as a whole, as ffmpeg
            // does for integer samples, would make speech hard to hear.
            stereo += ",alimiter=limit=0.9:attack=1:level=disabled";
        }
        let filters = [
            stereo,
            // Starts at that very sample, and fills gaps that would put sound ahead of picture.
            format!("aresample={AAC_SAMPLE_RATE}:async=1:first_pts={first_sample}"),
            // Players wait for ever where the sound ends before the picture does.
            format!("apad=whole_len={length}"),
            // Padding has no timestamps if the pass starts after the last sound.
            format!("asetpts=N+({first_sample})"),
        ];
        // The default coder takes several times as long, and sounds no better at this rate.
        words(&format!("-af {} -c:a aac -aac_coder fast -b:a {AAC_BITRATE}", filters.join(",")))
    }
}
