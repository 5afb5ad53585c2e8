//! Where the segments of a track start and end.

use std::ops::RangeInclusive;

use playhouse_model::{MediaInfo, Stream};

use crate::codecs::has_index;
use crate::time::{MILLISECOND, Micros, SECOND, duration, file_start};

/// Short, because a seek waits for one whole segment to be encoded.
const ENCODED_VIDEO_STEP: Micros = SECOND;
/// For the sound of a video, and the least for copied video.
const STEP: Micros = 2 * SECOND;
const AUDIO_ONLY_STEP: Micros = 10 * SECOND;

/// How far the index's time for a keyframe may be from ffmpeg's, through rounding.
pub const KEYFRAME_TOLERANCE: Micros = 2 * MILLISECOND;

/// The lengths from the last keyframe to the end of the file that become one segment. A shorter
/// tail is inside the last segment anyway; a longer one could take too long to encode.
const JOINED_TAIL: RangeInclusive<Micros> = STEP..=120 * SECOND;

/// The positions at which segments start. There is always at least one segment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    starts: Starts,
    duration: Micros,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Starts {
    Every { step: Micros, last_by: Micros },
    At(Vec<Micros>),
}

impl Grid {
    /// Encoded sound is padded to the end of the file.
    pub fn for_encoded_audio(info: &MediaInfo) -> Self {
        Self::even(info, audio_step(info), duration(info))
    }

    pub fn for_copied_audio(info: &MediaInfo, audio: &Stream) -> Self {
        Self::even(info, audio_step(info), early_end(info, audio).unwrap_or(duration(info)))
    }

    /// Whether [`Self::for_encoded_video`] has a use for keyframes that are quick to find.
    pub fn encoded_video_needs_keyframes(info: &MediaInfo) -> bool {
        has_index(info) && info.video().is_some_and(|video| video.duration_ms.is_none())
    }

    /// Where the video's length is unknown, no segment starts after the last of `keyframes`, which
    /// are in ascending file time and may be left out.
    pub fn for_encoded_video(info: &MediaInfo, keyframes: &[i64]) -> Self {
        let step = ENCODED_VIDEO_STEP;
        let last_keyframe = (keyframes.iter().skip(1).next_back())
            .map(|last| last.saturating_sub(file_start(info)))
            .filter(|&last| JOINED_TAIL.contains(&duration(info).saturating_sub(last)));
        let end = (info.video().and_then(|video| early_end(info, video)))
            .or(last_keyframe.map(|last| last + step));
        Self::even(info, step, end.unwrap_or(duration(info)))
    }

    /// Even steps for a stream that stops at `end`. The last segment takes the remainder of the
    /// file, since one of its own may lie past the last frame, and hls.js stalls at an empty one.
    fn even(info: &MediaInfo, step: Micros, end: Micros) -> Self {
        Self { starts: Starts::Every { step, last_by: end - step }, duration: duration(info) }
    }

    /// The grid of copied video, which can only be cut at `keyframes`, in ascending file time.
    ///
    /// `None` if the first lies before the start of the file, as in an MP4 that was trimmed
    /// without encoding. Segments cannot hide frames, so a copy would show what was cut off.
    pub fn for_copied_video(info: &MediaInfo, keyframes: &[i64]) -> Option<Self> {
        if keyframes.first()?.saturating_sub(file_start(info)) < -KEYFRAME_TOLERANCE {
            return None;
        }
        let duration = duration(info);
        let mut starts = vec![0];
        let mut earliest_cut = STEP;
        // The first keyframe belongs to the first segment, however late it comes.
        for keyframe in keyframes.iter().skip(1) {
            let position = keyframe.saturating_sub(file_start(info));
            if (earliest_cut..duration).contains(&position) {
                starts.push(position);
                earliest_cut = position + STEP;
            }
        }
        Some(Self { starts: Starts::At(starts), duration })
    }

    pub fn segment_count(&self) -> usize {
        match &self.starts {
            Starts::Every { step, last_by } => (last_by / step).max(0) as usize + 1,
            Starts::At(starts) => starts.len(),
        }
    }

    /// The position of `segment`; past the last segment, the end of the file.
    pub(crate) fn start(&self, segment: usize) -> Micros {
        match &self.starts {
            _ if segment >= self.segment_count() => self.duration,
            Starts::Every { step, .. } => step * segment as i64,
            Starts::At(starts) => starts[segment],
        }
    }

    pub(crate) fn lengths(&self) -> impl Iterator<Item = Micros> {
        (0..self.segment_count()).map(|segment| self.start(segment + 1) - self.start(segment))
    }

    /// The last segment that starts within `seconds` of the start of `segment`, but at least the
    /// one that follows it.
    pub fn segment_ahead(&self, segment: usize, seconds: u32) -> usize {
        let limit = self.start(segment) + i64::from(seconds) * SECOND;
        let within = (segment + 1..self.segment_count()).take_while(|&at| self.start(at) <= limit);
        within.last().unwrap_or(segment + 1).min(self.segment_count() - 1)
    }
}

fn audio_step(info: &MediaInfo) -> Micros {
    if info.video().is_some() { STEP } else { AUDIO_ONLY_STEP }
}

/// Where `stream` stops, if it is known to be shorter than its file.
fn early_end(info: &MediaInfo, stream: &Stream) -> Option<Micros> {
    let length = Micros::try_from(stream.duration_ms?).ok()?.saturating_mul(MILLISECOND);
    (1..duration(info)).contains(&length).then_some(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::film;

    fn lengths_ms(grid: &Grid) -> Vec<i64> {
        grid.lengths().map(|length| length / MILLISECOND).collect()
    }

    #[test]
    fn the_last_segment_takes_the_remainder() {
        let lasting = |duration_ms| Grid::for_encoded_audio(&MediaInfo { duration_ms, ..film() });
        assert_eq!(lengths_ms(&lasting(6_021)), [2_000, 2_000, 2_021]);
        assert_eq!(lengths_ms(&lasting(300)), [300]);
    }

    #[test]
    fn copied_video_is_cut_at_keyframes_two_seconds_apart_or_more() {
        let info = MediaInfo { start_ms: 100_000, duration_ms: 12_000, ..film() };
        let keyframes = [103, 104, 105, 106, 111, 113].map(|second| second * SECOND);
        let grid = Grid::for_copied_video(&info, &keyframes).unwrap();
        assert_eq!(lengths_ms(&grid), [4_000, 2_000, 5_000, 1_000]);
    }

    #[test]
    fn no_segment_of_encoded_video_starts_after_the_last_keyframe() {
        let last_length = |keyframe| {
            let grid = Grid::for_encoded_video(&film(), &[0, keyframe * SECOND]);
            lengths_ms(&grid).pop().unwrap()
        };
        assert_eq!([59, 49].map(last_length), [1_000, 11_000]);
    }

    #[test]
    fn no_segment_starts_after_the_end_of_a_short_stream() {
        let mut info = film();
        info.streams.iter_mut().for_each(|stream| stream.duration_ms = Some(4_500));
        assert_eq!(lengths_ms(&Grid::for_copied_audio(&info, &info.streams[1])), [2_000, 58_000]);
        assert_eq!(lengths_ms(&Grid::for_encoded_video(&info, &[])), [1_000, 1_000, 1_000, 57_000]);
    }

    #[test]
    fn looking_ahead_moves_at_least_one_segment_and_stops_at_the_last() {
        let grid = Grid::for_encoded_audio(&MediaInfo { duration_ms: 20_000, ..film() });
        assert_eq!([0, 7, 60].map(|seconds| grid.segment_ahead(2, seconds)), [3, 5, 9]);
        assert_eq!(grid.segment_ahead(9, 60), 9);
    }
}
