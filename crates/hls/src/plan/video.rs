//! The options of a pass that copies or encodes video.

use playhouse_model::Stream;

use super::{Plan, RunUp, words};
use crate::ladder::Rung;
use crate::name::VideoQuality;
use crate::time::{MILLISECOND, Micros, SECOND, TICKS_PER_SECOND, duration};

/// The time before a join into which late frames are squeezed, at a thousand times their speed.
const SQUEEZE_ROOM: Micros = 10 * MILLISECOND;

impl Plan<'_> {
    pub(super) fn video_coding(&self, quality: VideoQuality) -> Vec<String> {
        let video = self.info().video().expect("every part of a video track has video");
        let codec = match quality {
            VideoQuality::Copy => self.copy_video(video),
            VideoQuality::H264 { height } => self.h264(video, Rung::of(self.first_video(), height)),
        };
        [words(&format!("-map 0:{}", video.index)), codec].concat()
    }

    fn first_video(&self) -> &Stream {
        self.parts.first().video().expect("every part of a video track has video")
    }

    fn copy_video(&self, video: &Stream) -> Vec<String> {
        let mut options = words("-c:v copy");
        if video.codec == "h264" && self.info().container != "mpegts" {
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
        if self.is_followed() {
            filters.push(self.squeeze_before_join());
        }
        // Browsers decode only 8-bit 4:2:0, which needs even sides.
        let (Rung { width, height }, first) = (rung, self.first_video());
        if (video.width, video.height) == (first.width, first.height) {
            filters.push(format!("scale=-2:{height},format=yuv420p"));
        } else {
            // Black bars give a part of another shape the size of the first. It is fitted by
            // its shape on screen, since its pixels may not be square.
            let fitted_width = format!("min({width},2*ceil({height}*dar/2))");
            let fitted_height = format!("min({height},2*ceil({width}/dar/2))");
            filters
                .push(format!("scale='{fitted_width}':'{fitted_height}',setsar=1,format=yuv420p"));
            filters.push(format!("pad={width}:{height}:-1:-1"));
        }
        filters.join(",")
    }

    /// B-frames in AVI come out late, so the last would fall on or after the next part's first.
    fn squeeze_before_join(&self) -> String {
        let limit = self.file_time(duration(self.info()) - SQUEEZE_ROOM);
        format!("settb=1/{TICKS_PER_SECOND},setpts='min(PTS,({limit}+(T-({limit}))/1000)/TB)'")
    }
}
