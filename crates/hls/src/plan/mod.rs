//! One pass of ffmpeg over a run of segments: its arguments, and where to cut its output.

mod audio;
mod video;

use std::ffi::OsString;
use std::ops::Range;

use playhouse_model::MediaInfo;

pub use self::audio::AAC_BITRATE;
use self::audio::AUDIO_WARM_UP;
use crate::cutter::{Cuts, Cutter};
use crate::grid::{Grid, KEYFRAME_TOLERANCE};
use crate::name::{Track, VideoQuality};
use crate::offer::has_index;
use crate::packet::{MEDIA_ID, PROGRAM_MAP_ID};
use crate::parts::Parts;
use crate::time::{MILLISECOND, Micros, SECOND, STREAM_START, file_start, seconds, ticks};

/// Sound is cut this much before a join, as a file's start is known only to the millisecond.
const JOIN_TOLERANCE: Micros = MILLISECOND;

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

/// `track` must be one that [`Parts::has_track`] accepts. A pass stays within one `part`, and
/// `grid` and `segments` are those of that part.
#[derive(Debug, Clone)]
pub struct Plan<'a> {
    pub parts: &'a Parts,
    pub part: usize,
    pub track: Track,
    pub grid: &'a Grid,
    pub segments: Range<usize>,
    pub run_up: RunUp,
}

impl Plan<'_> {
    /// ffmpeg's arguments. `input` holds those that name the file, ending in `-i` and its path.
    /// ffmpeg writes one MPEG-TS stream to its standard output until it is stopped.
    pub fn arguments(&self, input: Vec<OsString>) -> Vec<OsString> {
        let input = if self.is_silence() { audio::silent_input() } else { input };
        let before = self.reading().into_iter().map(OsString::from);
        let after = [self.coding(), self.muxing()].concat().into_iter().map(OsString::from);
        before.chain(input).chain(after).collect()
    }

    pub fn cutter(&self) -> Cutter {
        let is_copied_video = self.track == Track::Video(VideoQuality::Copy);
        let tolerance = if is_copied_video { KEYFRAME_TOLERANCE } else { 0 };
        let is_audio = matches!(self.track, Track::Audio { .. });
        let ticks = |position| ticks(self.offset() + position);
        let cut = |segment| ticks(self.grid.start(segment) - tolerance);
        // Encoders put sound before a file's start and after its end, which would overlap the
        // neighbouring part. Every picture is kept.
        let join = |segment| is_audio.then(|| ticks(self.grid.start(segment) - JOIN_TOLERANCE));
        let end = |segment| match segment < self.grid.segment_count() {
            true => cut(segment),
            false => join(segment).filter(|_| self.is_followed()).unwrap_or(i64::MAX),
        };
        let can_retry = self.seek_position().is_some() && self.run_up.longer().is_some();
        Cutter::new(Cuts {
            start: match self.segments.start {
                0 => join(0).filter(|_| self.part > 0),
                segment => Some(cut(segment)),
            },
            ends: self.segments.clone().map(|segment| end(segment + 1)).collect(),
            first_frame_by: can_retry.then(|| ticks(self.start() + tolerance)),
            is_audio,
        })
    }

    fn info(&self) -> &MediaInfo {
        self.parts.info(self.part)
    }

    fn offset(&self) -> Micros {
        self.parts.offset(self.part)
    }

    fn is_followed(&self) -> bool {
        !self.parts.is_last(self.part)
    }

    fn start(&self) -> Micros {
        self.grid.start(self.segments.start)
    }

    fn file_time(&self, position: Micros) -> String {
        seconds(position.saturating_add(file_start(self.info())))
    }

    /// `None` if the run-up reaches back to the start of the file, or no file is read.
    fn seek_position(&self) -> Option<Micros> {
        // With an index ffmpeg lands on the keyframe before. Without, it lands between keyframes.
        let has_index = has_index(self.info());
        let run_up = match (self.run_up, self.track) {
            (RunUp::Short, Track::Video(_)) if has_index => 0,
            (RunUp::Short, Track::Audio { .. }) if has_index => 2 * AUDIO_WARM_UP,
            (RunUp::Short, _) => 3 * SECOND,
            (RunUp::Long, _) => 15 * SECOND,
            (RunUp::Longest, _) => 60 * SECOND,
        };
        Some(self.start() - run_up).filter(|&position| position > 0 && !self.is_silence())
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
        match self.track {
            Track::Video(quality) => self.video_coding(quality),
            Track::Audio { stream_index, quality } => self.audio_coding(stream_index, quality),
        }
    }

    fn muxing(&self) -> Vec<String> {
        let offset =
            seconds((STREAM_START + self.offset()).saturating_sub(file_start(self.info())));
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
    use crate::fixtures::{film, single};

    fn command(track: Track, segments: Range<usize>, run_up: RunUp) -> String {
        let info = MediaInfo { start_ms: 100_000, ..film() };
        let grid = Grid::regular(&info);
        let plan = Plan { parts: &single(info), part: 0, track, grid: &grid, segments, run_up };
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
