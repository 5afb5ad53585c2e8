//! The options of a pass that copies or encodes video.

use playhouse_model::Stream;

use super::bounds::LONGEST_PAUSE;
use super::{Plan, words};
use crate::codecs::picture;
use crate::ladder::{Rung, shown_size};
use crate::time::{MILLISECOND, Micros, TICKS_PER_SECOND, duration};
use crate::track::{Container, VideoQuality};

/// The time before a join into which late frames are squeezed, at a thousand times their speed.
const SQUEEZE_ROOM: Micros = 10 * MILLISECOND;

const LOWEST_FRAME_RATE: f64 = 4.0;
const RAISED_FRAME_RATE: u32 = 10;

/// The rate to which the frames of a slide show are repeated, since hls.js stalls at a segment
/// without any.
pub fn raised_frame_rate(video: &Stream) -> Option<u32> {
    (picture(video).frames_per_second? < LOWEST_FRAME_RATE).then_some(RAISED_FRAME_RATE)
}

impl Plan<'_> {
    pub(super) fn video_coding(&self, quality: VideoQuality) -> Vec<String> {
        let video = self.info().video().expect("every part of a video track has video");
        match quality {
            VideoQuality::Copy => self.copy_video(video),
            VideoQuality::H264 { height, .. } => {
                self.h264(video, Rung::of(self.first_video(), height))
            }
        }
    }

    fn first_video(&self) -> &Stream {
        self.parts.first().video().expect("every part of a video track has video")
    }

    fn copy_video(&self, video: &Stream) -> Vec<String> {
        let repair = match (video.codec.as_str(), self.track.container) {
            // ffmpeg repeats the parameter sets only at IDR frames, so a player that starts in
            // the middle of open-GOP video would show nothing.
            ("h264", Container::Ts) if self.info().container != "mpegts" => {
                "-bsf:v h264_mp4toannexb,dump_extra=freq=keyframe"
            }
            // Safari refuses ffmpeg's default label, `hev1`.
            ("hevc", Container::Fmp4) => "-tag:v hvc1",
            _ => "",
        };
        words(&format!("-map 0:{} -c:v copy {repair}", video.index))
    }

    fn h264(&self, video: &Stream, rung: Rung) -> Vec<String> {
        let keyframes: Vec<String> = (self.segments.start..=self.segments.end)
            .filter(|&segment| segment < self.grid.segment_count())
            .map(|segment| self.file_time(self.grid.start(segment)))
            .collect();
        let mut options = vec![
            self.filter_options(video, rung),
            self.encoder.options(rung),
            // Otherwise frames are dropped, repeated or moved to fit a constant rate.
            format!("-fps_mode passthrough -enc_time_base 1:{TICKS_PER_SECOND}"),
            // A list, since an expression counts from the first frame, which differs by pass.
            format!("-force_key_frames {}", keyframes.join(",")),
        ];
        if self.track.container == Container::Fmp4 {
            // The init section may be from another encoder or part, with other parameter sets.
            options.push("-bsf:v dump_extra=freq=keyframe".into());
            if self.part > 0 || self.is_followed() {
                // B-frames start decoding early, by more in a part with a lower frame rate, and
                // players drop a frame that is due before the last of the part before.
                options.push("-bf 0".into());
            }
        }
        words(&options.join(" "))
    }

    fn filter_options(&self, video: &Stream, rung: Rung) -> String {
        let filters =
            [self.timing_filters(video), self.picture_filters(video, rung)].concat().join(",");
        let (index, last) = (video.index, self.encoder.last_filters());
        let Some(subtitle) = self.burned_subtitle() else {
            return format!("-map 0:{index} -vf {filters},{last}");
        };
        // Subtitles are drawn after tone mapping, which would dim them. Their canvas is stretched
        // over the picture, as those of a cropped film would otherwise lie outside it.
        let Rung { width, height } = rung;
        format!(
            "-filter_complex [0:{index}]{filters}[picture];[0:{}]scale={width}:{height}[text];\
             [picture][text]overlay=eof_action=pass,{last}[burned] -map [burned]",
            subtitle.index
        )
    }

    /// The filters that decide which frames are encoded, and when they are shown.
    fn timing_filters(&self, video: &Stream) -> Vec<String> {
        let mut filters = Vec::new();
        if video.codec == "hevc" && self.seek_position().is_some() {
            // After a seek that lands between keyframes, this decoder gives grey frames.
            filters.push("select=key+selected_n".into());
        }
        filters.extend(raised_frame_rate(video).map(|rate| format!("fps={rate}")));
        if self.segments.start > 0 {
            filters.push(self.drop_run_up());
        }
        if self.is_followed() {
            filters.push(self.squeeze_before_join());
        }
        filters
    }

    /// Encoding the run-up would delay the first segment, yet without it the cutter cannot tell a
    /// seek that landed late from a pause between frames. So after such a seek more is dropped
    /// than the cutter accepts.
    fn drop_run_up(&self) -> String {
        // Earlier by more than timestamps are rounded.
        let from = self.file_time(self.start() - MILLISECOND);
        if !self.can_retry() {
            return format!("select='gte(t,{from})'");
        }
        let in_time = self.file_time(self.start() + MILLISECOND);
        let too_late = self.file_time(self.start() + LONGEST_PAUSE + MILLISECOND);
        format!("select='gte(t,if(lte(start_t,{in_time}),{from},{too_late}))'")
    }

    /// The filters that make the picture progressive, of the rung's size, and SDR. ffmpeg itself
    /// has turned it upright before them.
    fn picture_filters(&self, video: &Stream, Rung { width, height }: Rung) -> Vec<String> {
        let mut filters = Vec::new();
        if picture(video).is_interlaced {
            // A frame for each field, the default, would double the work and break FRAME-RATE.
            filters.push("bwdif=mode=send_frame".into());
        }
        let has_rungs_shape =
            video.picture.is_some() && shown_size(video) == shown_size(self.first_video());
        filters.push(if has_rungs_shape {
            format!("scale={width}:{height},setsar=1")
        } else {
            // Fitted by its shape on screen, since its pixels may not be square.
            let fitted_width = format!("min({width},2*ceil({height}*dar/2))");
            let fitted_height = format!("min({height},2*ceil({width}/dar/2))");
            format!("scale='{fitted_width}':'{fitted_height}',setsar=1")
        });
        // After scaling, as it is the slowest filter by far.
        filters.extend(self.tone_mapping.clone());
        if !has_rungs_shape {
            // Black bars give a part of another shape the size of the first.
            filters.push(format!("format=yuv420p,pad={width}:{height}:-1:-1"));
        }
        filters
    }

    /// B-frames in AVI come out late, so the last would fall on or after the next part's first.
    fn squeeze_before_join(&self) -> String {
        let limit = self.file_time(duration(self.info()) - SQUEEZE_ROOM);
        format!("settb=1/{TICKS_PER_SECOND},setpts='min(PTS,({limit}+(T-({limit}))/1000)/TB)'")
    }
}
