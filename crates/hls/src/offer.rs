//! Which tracks a master playlist pairs up.

use playhouse_model::{Stream, StreamKind};

use crate::ladder::ladder;
use crate::parts::Parts;
use crate::track::{AudioQuality, Container, Media, Track, VideoQuality};

/// What a player asked to be offered.
#[derive(Debug, Clone, Copy)]
pub struct Offer {
    /// Copied audio, and copied video if `copy_video` allows it.
    pub direct: bool,
    pub transcode: bool,
    /// Whether the video can be copied and its keyframes are known.
    pub copy_video: bool,
    pub container: Container,
    pub burned_subtitle: Option<u32>,
}

/// What a player picks from an offer. By default, the first variant and the default audio.
#[derive(Debug, Clone, Copy, Default)]
pub struct Taste {
    pub audio_stream: Option<u32>,
    pub max_height: Option<u32>,
}

/// Why there is nothing to offer.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There is nothing to play with both direct and transcode turned off.")]
    NothingAsked,
    #[error("The file has no video or audio.")]
    NoStreams,
    #[error(
        "Stream {0} is not a picture subtitle (PGS, VobSub or DVB) of a video, \
         so it cannot be burned in."
    )]
    NoPictureSubtitle(u32),
    #[error(
        "The video is Dolby Vision profile 5, whose colours would be wrong if it were encoded. \
         Play it directly, in a player that supports Dolby Vision."
    )]
    DolbyVisionOnly,
}

impl Offer {
    /// The tracks with which a player of this taste starts.
    pub fn first_tracks(self, parts: &Parts, taste: Taste) -> Result<Vec<Track>, Refusal> {
        let variants = self.video_variants(parts)?;
        let fits = |(video, _): &&(VideoQuality, _)| {
            let height = match video {
                VideoQuality::H264 { height, .. } => Some(*height),
                VideoQuality::Copy => parts.first().video().map(|video| video.height),
            };
            taste.max_height.is_none() || height <= taste.max_height
        };
        let Some(&(video, group)) = variants.iter().find(fits).or(variants.last()) else {
            let (stream, qualities) = self.audio_variants(parts)?;
            return Ok(vec![self.audio_track(parts, stream, qualities[0])]);
        };
        let mut streams = parts.first().streams_of(StreamKind::Audio);
        let wanted = streams.find(|stream| Some(stream.index) == taste.audio_stream);
        let audio =
            wanted.or(parts.first().default_audio()).map(|it| self.audio_track(parts, it, group));
        Ok(std::iter::once(Media::Video(video).within(self.container)).chain(audio).collect())
    }

    /// Pairs of video and audio quality, best first. Empty only if the file has no video.
    pub(crate) fn video_variants(
        self,
        parts: &Parts,
    ) -> Result<Vec<(VideoQuality, AudioQuality)>, Refusal> {
        let Self { direct, transcode, burned_subtitle, .. } = self;
        if !direct && !transcode {
            return Err(Refusal::NothingAsked);
        }
        if let Some(index) = burned_subtitle.filter(|&index| !parts.can_burn(index)) {
            return Err(Refusal::NoPictureSubtitle(index));
        }
        let Some(video) = parts.first().video() else { return Ok(Vec::new()) };
        let audio = self.audio_qualities(parts, parts.first().streams_of(StreamKind::Audio));
        let mut rungs = (ladder(video).filter(|_| parts.can_encode_video()))
            .map(|rung| VideoQuality::H264 { height: rung.height, burned_subtitle });
        let mut variants = Vec::new();
        if direct && self.copy_video && burned_subtitle.is_none() {
            variants.extend(audio.iter().map(|&audio| (VideoQuality::Copy, audio)));
        }
        if transcode {
            variants.extend(rungs.map(|video| (video, AudioQuality::StereoAac)));
        } else if variants.is_empty() {
            variants.extend(rungs.next().map(|video| (video, audio[0])));
        }
        if variants.is_empty() { Err(Refusal::DolbyVisionOnly) } else { Ok(variants) }
    }

    /// The stream that an audio file plays, and its qualities, best first.
    pub(crate) fn audio_variants(
        self,
        parts: &Parts,
    ) -> Result<(&Stream, &'static [AudioQuality]), Refusal> {
        let stream = parts.first().streams_of(StreamKind::Audio).next();
        let stream = stream.ok_or(Refusal::NoStreams)?;
        Ok((stream, self.audio_qualities(parts, [stream])))
    }

    /// A stream that cannot be copied is AAC in every group, so that no language goes missing.
    pub(crate) fn audio_track(self, parts: &Parts, stream: &Stream, group: AudioQuality) -> Track {
        let can_copy = parts.can_copy_audio(stream.index, self.container);
        let quality = if can_copy { group } else { AudioQuality::StereoAac };
        Media::Audio { stream_index: stream.index, quality }.within(self.container)
    }

    /// The qualities in which to offer `streams`, best first. Never empty.
    fn audio_qualities<'a>(
        self,
        parts: &Parts,
        streams: impl IntoIterator<Item = &'a Stream>,
    ) -> &'static [AudioQuality] {
        let can_copy = |audio: &Stream| parts.can_copy_audio(audio.index, self.container);
        match (self.direct && streams.into_iter().any(can_copy), self.transcode) {
            (true, true) => &[AudioQuality::Copy, AudioQuality::StereoAac],
            (true, false) => &[AudioQuality::Copy],
            (false, _) => &[AudioQuality::StereoAac],
        }
    }
}

#[cfg(test)]
mod tests {
    use playhouse_model::{DynamicRange, MediaInfo};

    use super::*;
    use crate::fixtures::{EVERYTHING, film, film_with, single, subtitle};

    fn first_tracks(info: MediaInfo, offer: Offer) -> Result<String, Refusal> {
        let tracks = offer.first_tracks(&single(info), Taste::default())?;
        Ok(tracks.iter().map(Track::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_taste_picks_the_audio_and_caps_the_picture() {
        let taste = Taste { audio_stream: Some(1), max_height: Some(720) };
        let tracks = EVERYTHING.first_tracks(&single(film()), taste).unwrap();
        assert_eq!(format!("{} {}", tracks[0], tracks[1]), "video_720p audio_1_192k");
    }

    #[test]
    fn flac_is_copied_only_into_fragmented_mp4() {
        let fmp4 = Offer { container: Container::Fmp4, ..EVERYTHING };
        assert_eq!(first_tracks(film(), EVERYTHING).unwrap(), "video_copy audio_2_192k");
        assert_eq!(first_tracks(film(), fmp4).unwrap(), "video_copy_fmp4 audio_2_copy_fmp4");
    }

    #[test]
    fn only_picture_subtitles_are_burned_in_and_then_no_copy_is_offered() {
        let mut info = film();
        info.streams.extend([subtitle(3, "subrip"), subtitle(4, "dvd_subtitle")]);
        let burning = |index| {
            first_tracks(info.clone(), Offer { burned_subtitle: Some(index), ..EVERYTHING })
        };
        assert_eq!(burning(4).unwrap(), "video_1080p_burn4 audio_2_192k");
        for index in [0, 3, 5] {
            assert_eq!(burning(index), Err(Refusal::NoPictureSubtitle(index)));
        }
    }

    #[test]
    fn dolby_vision_without_a_base_layer_is_copied_or_refused() {
        let info = film_with(|picture| picture.range = DynamicRange::DolbyVisionOnly);
        let variants = EVERYTHING.video_variants(&single(info.clone())).unwrap();
        assert!(variants.iter().all(|(video, _)| *video == VideoQuality::Copy));
        let refused = first_tracks(info, Offer { direct: false, ..EVERYTHING });
        assert_eq!(refused, Err(Refusal::DolbyVisionOnly));
    }
}
