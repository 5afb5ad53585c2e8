//! One pass of ffmpeg over a run of segments: its arguments, and where to cut its output.

use std::ffi::OsString;
use std::ops::Range;

use playhouse_model::{MediaInfo, Stream};

use crate::cutter::{Cuts, Cutter};
use crate::grid::{Grid, KEYFRAME_TOLERANCE};
use crate::ladder::Rung;
use crate::name::{AudioQuality, Track, VideoQuality};
use crate::offer::has_index;
use crate::packet::{MEDIA_ID, PROGRAM_MAP_ID};
use crate::time::{
    MILLISECOND, Micros, SECOND, STREAM_START, TICKS_PER_SECOND, file_start, seconds, ticks,
};

pub const AAC_BITRATE: u64 = 192_000;
const AAC_SAMPLE_RATE: i64 = 48_000;
const AAC_FRAME_SAMPLES: i64 = 1_024;

/// Audio decoders and encoders both need a few frames before their output is right.
const AUDIO_WARM_UP: Micros = 250 * MILLISECOND;

/// How far before the first segment ffmpeg starts to read. Seeks are not exact in every file,
/// so a pass that lands late is tried again with the next longer run-up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RunUp {
    Short,
    Long,
    /// Takes whatever it gets.
    Longest,
}

impl RunUp {
    pub fn longer(self) -> Option<Self> {
        match self {
            Self::Short => Some(Self::Long),
            Self::Long => Some(Self::Longest),
            Self::Longest => None,
        }
    }
}

/// `track` must be one that [`has_track`](crate::has_track) accepts.
#[derive(Debug, Clone)]
pub struct Plan<'a> {
    pub info: &'a MediaInfo,
    pub track: Track,
    pub grid: &'a Grid,
    pub segments: Range<usize>,
    pub run_up: RunUp,
}

impl Plan<'_> {
    /// ffmpeg's arguments. `input` holds those that name the file, ending in `-i` and its path.
    /// ffmpeg writes one MPEG-TS stream to its standard output until it is stopped.
    pub fn arguments(&self, input: Vec<OsString>) -> Vec<OsString> {
        let before = self.reading().into_iter().map(OsString::from);
        let after = [self.coding(), self.muxing()].concat().into_iter().map(OsString::from);
        before.chain(input).chain(after).collect()
    }

    pub fn cutter(&self) -> Cutter {
        let is_copied_video = self.track == Track::Video(VideoQuality::Copy);
        let tolerance = if is_copied_video { KEYFRAME_TOLERANCE } else { 0 };
        let cut = |segment| match segment < self.grid.segment_count() {
            true => ticks(self.grid.start(segment) - tolerance),
            false => i64::MAX,
        };
        let can_retry = self.seek_position().is_some() && self.run_up.longer().is_some();
        Cutter::new(Cuts {
            start: (self.segments.start > 0).then(|| cut(self.segments.start)),
            ends: self.segments.clone().map(|segment| cut(segment + 1)).collect(),
            first_frame_by: can_retry.then(|| ticks(self.start() + tolerance)),
            is_audio: matches!(self.track, Track::Audio { .. }),
        })
    }

    fn start(&self) -> Micros {
        self.grid.start(self.segments.start)
    }

    fn file_time(&self, position: Micros) -> String {
        seconds(position.saturating_add(file_start(self.info)))
    }

    /// `None` if the run-up reaches back to the start of the file.
    fn seek_position(&self) -> Option<Micros> {
        // With an index ffmpeg lands on the keyframe before. Without, it lands between keyframes.
        let has_index = has_index(self.info);
        let run_up = match (self.run_up, self.track) {
            (RunUp::Short, Track::Video(_)) if has_index => 0,
            (RunUp::Short, Track::Audio { .. }) if has_index => 2 * AUDIO_WARM_UP,
            (RunUp::Short, _) => 3 * SECOND,
            (RunUp::Long, _) => 15 * SECOND,
            (RunUp::Longest, _) => 60 * SECOND,
        };
        Some(self.start() - run_up).filter(|&position| position > 0)
    }

    fn reading(&self) -> Vec<String> {
        let mut options = words("-nostdin -hide_banner -nostats -loglevel error");
        // Otherwise each pass counts from zero, and players stall or drift after a seek.
        options.extend(words("-copyts"));
        if let Some(position) = self.seek_position() {
            // Seek in file time: ffmpeg's idea of where the file starts may differ from ours.
            options.extend(words(&format!("-seek_timestamp 1 -ss {}", self.file_time(position))));
            // ffmpeg's own trimming would take away the run-up.
            options.extend(words("-noaccurate_seek"));
        }
        options
    }

    fn coding(&self) -> Vec<String> {
        let (stream_index, codec) = match self.track {
            Track::Video(quality) => {
                let video = self.info.video().expect("a file with a video track has video");
                let codec = match quality {
                    VideoQuality::Copy => self.copy_video(video),
                    VideoQuality::H264 { height } => self.h264(video, Rung::of(video, height)),
                };
                (video.index, codec)
            }
            Track::Audio { stream_index, quality } => match quality {
                AudioQuality::Copy => (stream_index, words("-c:a copy")),
                AudioQuality::StereoAac => (stream_index, self.aac()),
            },
        };
        [words(&format!("-map 0:{stream_index}")), codec].concat()
    }

    fn copy_video(&self, video: &Stream) -> Vec<String> {
        let mut options = words("-c:v copy");
        if video.codec == "h264" && self.info.container != "mpegts" {
            // ffmpeg repeats the parameter sets only at IDR frames, so a player that starts in
            // the middle of open-GOP video would show nothing.
            options.extend(words("-bsf:v h264_mp4toannexb,dump_extra=freq=keyframe"));
        }
        options
    }

    fn h264(&self, video: &Stream, rung: Rung) -> Vec<String> {
        let (level, bitrate) = (rung.level(), rung.max_bitrate());
        let keyframes: Vec<String> = (self.segments.start..=self.segments.end)
            .filter(|&segment| segment < self.grid.segment_count())
            .map(|segment| self.file_time(self.grid.start(segment)))
            .collect();
        let options = [
            format!("-vf {}", self.video_filters(video, rung)),
            // The default lookahead holds the first segment back for little gain.
            "-c:v libx264 -preset veryfast -crf 23 -rc-lookahead 10".into(),
            // These keep the promises of CODECS and BANDWIDTH in the master playlist.
            format!("-profile:v high -level:v {level} -maxrate {bitrate} -bufsize {bitrate}"),
            // Otherwise frames are dropped, repeated or moved to fit a constant rate.
            format!("-fps_mode passthrough -enc_time_base 1:{TICKS_PER_SECOND}"),
            // A list, since an expression counts from the first frame, which differs by pass.
            format!("-force_key_frames {}", keyframes.join(",")),
            // Otherwise a segment may refer to frames of the one before, from another pass.
            "-forced-idr 1".into(),
        ];
        words(&options.join(" "))
    }

    fn video_filters(&self, video: &Stream, rung: Rung) -> String {
        let mut filters = Vec::new();
        if video.codec == "hevc" && self.seek_position().is_some() {
            // After a seek that lands between keyframes, this decoder gives grey frames.
            filters.push("select=key+selected_n".into());
        }
        if self.segments.start > 0 {
            // Encode only enough of the run-up to show the cutter that no frame was skipped.
            let kept = if self.run_up == RunUp::Short { 100 * MILLISECOND } else { SECOND };
            filters.push(format!("trim=start={}", self.file_time(self.start() - kept)));
        }
        // Browsers decode only 8-bit 4:2:0, which needs even sides.
        filters.push(format!("scale=-2:{},format=yuv420p", rung.height));
        filters.join(",")
    }

    fn aac(&self) -> Vec<String> {
        let samples = |time: Micros| time.saturating_mul(AAC_SAMPLE_RATE) / SECOND;
        // Every pass starts a whole number of frames into the file. Otherwise the frames of two
        // passes overlap or leave a gap where they meet, which clicks.
        let skipped = samples((self.start() - AUDIO_WARM_UP).max(0));
        let skipped = skipped - skipped % AAC_FRAME_SAMPLES;
        let first_sample = samples(file_start(self.info)) + skipped;
        let length = samples(self.grid.start(self.segments.end)) - skipped;
        let filters = [
            format!("aformat=sample_rates={AAC_SAMPLE_RATE}:channel_layouts=stereo"),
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

    fn muxing(&self) -> Vec<String> {
        let offset = seconds(STREAM_START.saturating_sub(file_start(self.info)));
        let options = [
            "-map_metadata -1 -map_chapters -1".into(),
            // Moves file time to ticks, and keeps the muxer from adding a shift of its own.
            format!("-output_ts_offset {offset} -avoid_negative_ts disabled"),
            // A delay would also pack several audio frames under one timestamp, across cuts.
            "-muxdelay 0 -muxpreload 0".into(),
            // Otherwise the end of a finished segment waits in ffmpeg's buffer.
            "-flush_packets 1".into(),
            // The cutter knows packets by these ids.
            format!("-mpegts_pmt_start_pid {PROGRAM_MAP_ID} -mpegts_start_pid {MEDIA_ID}"),
            "-f mpegts pipe:1".into(),
        ];
        words(&options.join(" "))
    }
}

/// Splits options into arguments. Paths and other text from a file never pass through here.
fn words(options: &str) -> Vec<String> {
    options.split(' ').map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::film;

    fn command(track: Track, segments: Range<usize>, run_up: RunUp) -> String {
        let info = MediaInfo { start_ms: 100_000, ..film() };
        let plan = Plan { info: &info, track, grid: &Grid::regular(&info), segments, run_up };
        plan.arguments(vec!["-i".into(), "film".into()]).join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn a_pass_starts_at_its_first_segment_in_file_time() {
        let track = Track::Video(VideoQuality::H264 { height: 720 });
        let text = command(track, 10..12, RunUp::Short);
        assert!(text.contains("-ss 120.000000 -noaccurate_seek -i film"), "{text}");
        assert!(text.contains("-force_key_frames 120.000000,122.000000,124.000000 "), "{text}");
        assert!(text.contains("-output_ts_offset -98.520000 "), "{text}");
        assert!(command(track, 10..12, RunUp::Long).contains("-ss 105.000000 "));
        assert!(!command(track, 10..12, RunUp::Longest).contains("-ss "));
    }
}
