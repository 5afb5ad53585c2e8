//! One pass of ffmpeg over a run of segments: its arguments, and where to cut its output.

mod audio;
mod bounds;
mod encoder;
#[cfg(test)]
mod tests;
mod trial;
mod video;

use std::ffi::OsString;
use std::ops::Range;

use playhouse_model::{MediaInfo, Stream};

pub use self::audio::AAC_BITRATE;
use self::audio::AUDIO_WARM_UP;
pub use self::encoder::Encoder;
pub use self::trial::Trial;
pub use self::video::raised_frame_rate;
use crate::codecs::has_index;
use crate::grid::Grid;
use crate::parts::Parts;
use crate::time::{Micros, SECOND, TICKS_PER_SECOND, file_start, seconds};
use crate::track::{Container, Media, Track, VideoQuality};
use crate::ts::packet::{MEDIA_ID, PROGRAM_MAP_ID};

/// A subtitle that came on longer than this before a pass starts is missed. Few stay so long.
const SUBTITLE_RUN_UP: Micros = 7 * SECOND;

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
    /// Software unless the track encodes video.
    pub encoder: Encoder,
    /// The filters that turn this part's video into SDR, if it is HDR.
    pub tone_mapping: Option<String>,
}

impl Plan<'_> {
    /// ffmpeg's arguments. `input` holds those that name the file, ending in `-i` and its path.
    /// ffmpeg writes one stream to its standard output until it is stopped.
    pub fn arguments(&self, input: Vec<OsString>) -> Vec<OsString> {
        self.arguments_with(input, "")
    }

    /// The arguments of an ffmpeg that stops after one frame, which is enough for its output to
    /// hold an [`init_section`](crate::init_section).
    pub fn init_arguments(&self, input: Vec<OsString>) -> Vec<OsString> {
        self.arguments_with(input, "-frames 1")
    }

    /// Whether ffmpeg is told to trust the file's header, which saves decoding the start of every
    /// stream. It then fails where it finds no frame at all, so a longer run-up probes.
    pub fn skips_probing(&self) -> bool {
        let is_described = self.stream().is_some_and(|stream| {
            matches!(&*stream.codec, "h264" | "hevc" | "aac" | "ac3" | "eac3" | "flac" | "opus")
        });
        // Matroska has no decoding times; ffmpeg works them out from what it probes. Hardware
        // encoders need the probed frame rate, and subtitles the probed size.
        let needs_probing = (self.track.is_copied() && self.info().container != "mov")
            || self.encoder != Encoder::Software
            || self.burned_subtitle().is_some();
        self.run_up == RunUp::Short && has_index(self.info()) && is_described && !needs_probing
    }

    /// `None` for the audio of a silent part.
    pub fn stream(&self) -> Option<&Stream> {
        self.parts.stream(self.part, self.track)
    }

    fn arguments_with(&self, input: Vec<OsString>, limit: &str) -> Vec<OsString> {
        let input = if self.stream().is_none() { audio::silent_input() } else { input };
        let before = self.reading().into_iter().map(OsString::from);
        let after = [self.coding(), words(limit), self.muxing()].concat();
        before.chain(input).chain(after.into_iter().map(OsString::from)).collect()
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

    fn burned_subtitle(&self) -> Option<&Stream> {
        let Media::Video(VideoQuality::H264 { burned_subtitle, .. }) = self.track.media else {
            return None;
        };
        self.parts.picture_subtitle(self.part, burned_subtitle?)
    }

    /// `None` if the run-up reaches back to the start of the file, or no file is read.
    fn seek_position(&self) -> Option<Micros> {
        // With an index ffmpeg lands on the keyframe before. Without, it lands between keyframes.
        let has_index = has_index(self.info());
        let run_up = match self.run_up {
            RunUp::Short if self.burned_subtitle().is_some() => SUBTITLE_RUN_UP,
            RunUp::Short if has_index && self.track.is_audio() => 2 * AUDIO_WARM_UP,
            RunUp::Short if has_index => 0,
            RunUp::Short => 3 * SECOND,
            RunUp::Long => 15 * SECOND,
            RunUp::Longest => 60 * SECOND,
        };
        Some(self.start() - run_up).filter(|&position| position > 0 && self.stream().is_some())
    }

    /// Whether a seek that lands late can be made up for.
    fn can_retry(&self) -> bool {
        self.seek_position().is_some() && self.run_up.longer().is_some()
    }

    fn reading(&self) -> Vec<String> {
        let mut options = words("-nostdin -hide_banner -nostats -loglevel error");
        options.extend(words(self.encoder.device_options()));
        // Otherwise each pass counts from zero, and players stall or drift after a seek.
        options.extend(words("-copyts"));
        if self.skips_probing() {
            options.extend(words("-nofind_stream_info"));
        }
        if let Some(position) = self.seek_position() {
            // Seek in file time: ffmpeg's idea of where the file starts may differ from ours.
            options.extend(words(&format!("-seek_timestamp 1 -ss {}", self.file_time(position))));
            // ffmpeg's own trimming would take away the run-up.
            options.extend(words("-noaccurate_seek"));
        }
        options
    }

    fn coding(&self) -> Vec<String> {
        match self.track.media {
            Media::Video(quality) => self.video_coding(quality),
            Media::Audio { quality, .. } => self.audio_coding(quality),
        }
    }

    fn muxing(&self) -> Vec<String> {
        let container = match self.track.container {
            Container::Ts => vec![
                // A delay would also pack several audio frames under one timestamp, across cuts.
                "-muxdelay 0 -muxpreload 0".into(),
                // The cutter knows packets by these ids.
                format!("-mpegts_pmt_start_pid {PROGRAM_MAP_ID} -mpegts_start_pid {MEDIA_ID}"),
                "-f mpegts".into(),
            ],
            Container::Fmp4 => vec![
                // `frag_every_frame` lets the cutter choose the cuts. `delay_moov` is for codecs
                // that only their first frame describes, such as AC-3. Without `frag_discont`, or
                // with an edit list, `tfdt` counts from zero in every pass.
                "-movflags frag_every_frame+delay_moov+frag_discont+default_base_moof+skip_trailer"
                    .into(),
                "-use_editlist 0".into(),
                // Otherwise it differs between parts, which share an init section when encoded.
                format!("-video_track_timescale {TICKS_PER_SECOND}"),
                // ffmpeg 5.1 otherwise refuses FLAC in MP4.
                "-strict experimental -f mp4".into(),
            ],
        };
        let options = [
            "-map_metadata -1 -map_chapters -1".into(),
            // Moves file time to ticks, and keeps the muxer from adding a shift of its own.
            format!("-output_ts_offset {} -avoid_negative_ts disabled", seconds(self.shift())),
            // Otherwise the end of a finished segment waits in ffmpeg's buffer.
            "-flush_packets 1".into(),
            container.join(" "),
            "pipe:1".into(),
        ];
        words(&options.join(" "))
    }
}

/// Splits options into arguments. Paths and other text from a file never pass through here.
fn words(options: &str) -> Vec<String> {
    options.split_whitespace().map(str::to_owned).collect()
}
