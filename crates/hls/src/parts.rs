//! The files that play as one stream: where each starts, and which tracks they have in common.

use playhouse_model::{DynamicRange, MediaInfo, Stream, StreamKind};

use crate::codecs::{can_copy_video, copied_audio_codec, picture, picture_subtitles};
use crate::ladder::{ladder, shown_size};
use crate::time::{Micros, duration};
use crate::track::{AudioQuality, Container, Media, Track, VideoQuality};

/// One file, or the files of a split film in playing order. Tracks are named after the first.
#[derive(Debug, Clone)]
pub struct Parts(Vec<MediaInfo>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum JoinError {
    #[error("There is no file to play.")]
    NoParts,
    #[error("Part {number} has no video, so it cannot be joined to the first.")]
    NoVideo { number: usize },
}

impl Parts {
    pub fn new(parts: Vec<MediaInfo>) -> Result<Self, JoinError> {
        let has_video = parts.first().ok_or(JoinError::NoParts)?.video().is_some();
        match parts.iter().position(|part| has_video && part.video().is_none()) {
            Some(part) => Err(JoinError::NoVideo { number: part + 1 }),
            None => Ok(Self(parts)),
        }
    }

    /// Whether some master playlist can list `track`.
    pub fn has_track(&self, track: Track) -> bool {
        match track.media {
            Media::Video(VideoQuality::Copy) => self.can_copy_video(track.container),
            Media::Video(VideoQuality::H264 { height, burned_subtitle }) => {
                let mut rungs = self.first().video().into_iter().flat_map(ladder);
                rungs.any(|rung| rung.height == height)
                    && self.can_encode_video()
                    && burned_subtitle.is_none_or(|index| self.can_burn(index))
            }
            Media::Audio { stream_index, quality: AudioQuality::Copy } => {
                self.can_copy_audio(stream_index, track.container)
            }
            Media::Audio { stream_index, .. } => self.audio(0, stream_index).is_some(),
        }
    }

    /// The stream that `track` is made from in `part`. `None` for the audio of a silent part.
    pub fn stream(&self, part: usize, track: Track) -> Option<&Stream> {
        match track.media {
            Media::Video(_) => self.info(part).video(),
            Media::Audio { stream_index, .. } => self.audio(part, stream_index),
        }
    }

    /// Players set up a decoder once, from the master playlist, so the parts must be alike.
    fn can_copy_video(&self, container: Container) -> bool {
        self.0.iter().all(|part| {
            let videos = self.first().video().zip(part.video());
            can_copy_video(part, container)
                && videos.is_some_and(|(first, video)| are_alike(first, video))
        })
    }

    /// Decoded like HDR10, Dolby Vision profile 5 comes out purple and green.
    pub(crate) fn can_encode_video(&self) -> bool {
        let mut videos = self.0.iter().filter_map(MediaInfo::video);
        videos.all(|video| picture(video).range != DynamicRange::DolbyVisionOnly)
    }

    pub(crate) fn can_copy_audio(&self, stream_index: u32, container: Container) -> bool {
        let Some(first) = self.audio(0, stream_index) else { return false };
        (0..self.0.len()).all(|part| {
            self.audio(part, stream_index).is_some_and(|audio| {
                are_alike(first, audio)
                    && copied_audio_codec(self.info(part), audio, container).is_some()
            })
        })
    }

    pub(crate) fn can_burn(&self, stream_index: u32) -> bool {
        self.first().video().is_some() && self.picture_subtitle(0, stream_index).is_some()
    }

    /// What continues the first part's picture subtitle `stream_index` in `part`: the one at the
    /// same place among the picture subtitles.
    pub(crate) fn picture_subtitle(&self, part: usize, stream_index: u32) -> Option<&Stream> {
        let place = picture_subtitles(self.first()).position(|it| it.index == stream_index)?;
        picture_subtitles(self.info(part)).nth(place)
    }

    /// What continues the first part's audio stream `stream_index` in `part`: the stream at the
    /// same place among the audio streams, or else the first. `None` if the part is silent.
    fn audio(&self, part: usize, stream_index: u32) -> Option<&Stream> {
        let audio_of = |part: usize| self.0[part].streams_of(StreamKind::Audio);
        let place = audio_of(0).position(|stream| stream.index == stream_index)?;
        audio_of(part).nth(place).or_else(|| audio_of(part).next())
    }

    pub(crate) fn first(&self) -> &MediaInfo {
        self.info(0)
    }

    pub(crate) fn info(&self, part: usize) -> &MediaInfo {
        &self.0[part]
    }

    pub(crate) fn is_last(&self, part: usize) -> bool {
        part + 1 == self.0.len()
    }

    /// How long the parts before `part` play.
    pub(crate) fn offset(&self, part: usize) -> Micros {
        self.0[..part].iter().map(duration).sum()
    }

    pub(crate) fn duration(&self) -> Micros {
        self.offset(self.0.len())
    }
}

fn are_alike(one: &Stream, other: &Stream) -> bool {
    let shape = |it: &Stream| (it.width, it.height, shown_size(it), it.channels);
    let profiles = one.codec_string.as_ref().zip(other.codec_string.as_ref());
    one.codec == other.codec
        && shape(one) == shape(other)
        && profiles.is_none_or(|(one, other)| one == other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{audio, film, film_with, single};

    fn followed_by(change: impl FnOnce(&mut MediaInfo)) -> Result<Parts, JoinError> {
        let mut second = film();
        change(&mut second);
        Parts::new(vec![film(), second])
    }

    #[test]
    fn only_what_is_alike_in_every_part_is_copied() {
        let copied = |change: fn(&mut MediaInfo)| {
            let parts = followed_by(change).unwrap();
            (parts.can_copy_video(Container::Ts), parts.can_copy_audio(1, Container::Ts))
        };
        assert_eq!(copied(|part| part.container = "mov".into()), (true, true));
        assert_eq!(copied(|part| part.container = "avi".into()), (false, true));
        assert_eq!(copied(|part| part.streams[0].codec = "h264".into()), (false, true));
        assert_eq!(copied(|part| part.streams[0].height = 800), (false, true));
        assert_eq!(
            copied(|part| part.streams[0].codec_string = Some("hvc1.2".into())),
            (false, true)
        );
        assert_eq!(copied(|part| part.streams[1].codec = "aac".into()), (true, false));
        assert_eq!(copied(|part| part.streams[1].channels = 2), (true, false));
        assert_eq!(copied(|part| part.streams.truncate(1)), (true, false));
    }

    #[test]
    fn rotated_video_and_av1_are_copied_only_into_fragmented_mp4() {
        let mut av1 = film();
        av1.streams[0].codec = "av1".into();
        for parts in [film_with(|picture| picture.rotation = 180), av1].map(single) {
            assert!(!parts.can_copy_video(Container::Ts) && parts.can_copy_video(Container::Fmp4));
        }
    }

    #[test]
    fn audio_is_matched_by_place_and_falls_back_to_the_first() {
        let matched = |indexes: &[u32]| {
            let streams = indexes.iter().map(|&index| audio(index, "ac3"));
            let parts = followed_by(|part| drop(part.streams.splice(1.., streams))).unwrap();
            parts.audio(1, 2).map(|stream| stream.index)
        };
        assert_eq!([matched(&[2, 5]), matched(&[4]), matched(&[])], [Some(5), Some(4), None]);
    }

    #[test]
    fn parts_that_cannot_be_joined_are_refused() {
        assert_eq!(Parts::new(Vec::new()).unwrap_err(), JoinError::NoParts);
        let error = followed_by(|part| drop(part.streams.remove(0))).unwrap_err();
        assert_eq!(error, JoinError::NoVideo { number: 2 });
    }
}
