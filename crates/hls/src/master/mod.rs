//! The master playlist: variants of the video, each with groups of audio and subtitle renditions.

mod renditions;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use playhouse_model::{DynamicRange, Stream, StreamKind};

pub use self::renditions::SubtitleRendition;
use self::renditions::{AudioRendition, audio_group, quotable, subtitle_group};
use crate::codecs::picture;
use crate::ladder::{Rung, ladder, shown_size};
use crate::name::Name;
use crate::offer::{Offer, Refusal};
use crate::parts::Parts;
use crate::plan::raised_frame_rate;
use crate::playlist::HEADER;
use crate::time::MILLISECOND;
use crate::track::{AudioQuality, Media, VideoQuality};

#[derive(Debug)]
pub struct Master<'a> {
    pub parts: &'a Parts,
    /// The size of all parts together.
    pub file_bytes: u64,
    pub offer: Offer,
    pub subtitles: &'a [SubtitleRendition],
    /// Appended to every address.
    pub query: &'a str,
}

impl Master<'_> {
    pub fn playlist(&self) -> Result<String, Refusal> {
        let variants = self.offer.video_variants(self.parts)?;
        let Some(video) = self.parts.first().video() else { return self.audio_playlist() };
        let mut text = HEADER.to_owned();
        for group in [AudioQuality::Copy, AudioQuality::StereoAac] {
            if variants.iter().any(|(_, used)| *used == group) {
                text += &audio_group(self, group);
            }
        }
        text += &subtitle_group(self.subtitles, self.query);
        text.extend(
            variants.into_iter().map(|(quality, group)| self.variant(video, quality, group)),
        );
        Ok(text)
    }

    fn audio_playlist(&self) -> Result<String, Refusal> {
        let (stream, qualities) = self.offer.audio_variants(self.parts)?;
        let variants = qualities.iter().map(|&quality| {
            let AudioRendition { track, codec, peak_bitrate, .. } =
                AudioRendition::of(self, stream, quality);
            let uri = Name::Playlist(track).uri(self.query);
            format!("#EXT-X-STREAM-INF:BANDWIDTH={peak_bitrate},CODECS=\"{codec}\"\n{uri}\n")
        });
        Ok(HEADER.to_owned() + &variants.collect::<String>())
    }

    fn variant(&self, video: &Stream, quality: VideoQuality, group: AudioQuality) -> String {
        let ((width, height), codec, video_bitrate) = match quality {
            VideoQuality::Copy => {
                (shown_size(video), video.codec_string.clone(), self.copied_peak_bitrate(video))
            }
            VideoQuality::H264 { height, .. } => {
                let rung = Rung::of(video, height);
                ((rung.width, height), Some(rung.codec_string()), rung.peak_bitrate())
            }
        };
        let audio: Vec<_> = (self.parts.first().streams_of(StreamKind::Audio))
            .map(|stream| AudioRendition::of(self, stream, group))
            .collect();
        let audio_bitrate = audio.iter().map(|audio| audio.peak_bitrate).max().unwrap_or(0);
        let bandwidth = video_bitrate.saturating_add(audio_bitrate);
        let mut text =
            format!("#EXT-X-STREAM-INF:BANDWIDTH={bandwidth},RESOLUTION={width}x{height}");
        // A list without the video's codec would make players take the variant for audio.
        if let Some(codec) = &codec {
            let audio_codecs: BTreeSet<&str> = audio.iter().map(|audio| audio.codec).collect();
            let codecs: Vec<&str> = std::iter::once(codec.as_str()).chain(audio_codecs).collect();
            text += &format!(",CODECS=\"{}\"", quotable(&codecs.join(",")));
        }
        text += &picture_attributes(video, quality);
        if !audio.is_empty() {
            text += &format!(",AUDIO=\"audio-{group}\"");
        }
        if !self.subtitles.is_empty() {
            text += ",SUBTITLES=\"subs\"";
        }
        let track = Media::Video(quality).within(self.offer.container);
        format!("{text}\n{}\n", Name::Playlist(track).uri(self.query))
    }

    /// Twice the file's average, and above every encoded variant: players take the highest figure
    /// for the best picture, and would otherwise choose an encode of a well compressed source.
    fn copied_peak_bitrate(&self, video: &Stream) -> u64 {
        let duration_ms = (self.parts.duration() / MILLISECOND).max(1) as u64;
        let average = self.file_bytes.saturating_mul(8_000) / duration_ms;
        let above_encodes = ladder(video).map(|rung| rung.peak_bitrate().saturating_add(100_000));
        above_encodes.fold(average.saturating_mul(2), u64::max)
    }
}

/// `FRAME-RATE` where it is known, and `VIDEO-RANGE` where the source is not SDR.
fn picture_attributes(video: &Stream, quality: VideoQuality) -> String {
    let is_copied = quality == VideoQuality::Copy;
    let raised_rate = raised_frame_rate(video).filter(|_| !is_copied).map(f64::from);
    let rate = raised_rate.or(picture(video).frames_per_second);
    let range = match picture(video).range {
        DynamicRange::Sdr => "",
        _ if !is_copied => ",VIDEO-RANGE=SDR",
        DynamicRange::Hlg => ",VIDEO-RANGE=HLG",
        DynamicRange::Pq | DynamicRange::DolbyVisionOnly => ",VIDEO-RANGE=PQ",
    };
    rate.map(|rate| format!(",FRAME-RATE={rate:.3}")).unwrap_or_default() + range
}
