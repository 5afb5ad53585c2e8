//! The master playlist: variants of the video, each with a group of audio renditions.

use std::collections::{BTreeSet, HashSet};

use playhouse_model::{Stream, StreamKind};

use crate::ladder::{Rung, ladder};
use crate::name::{AudioQuality, Name, Track, VideoQuality};
use crate::offer::{Offer, copied_audio_codec};
use crate::parts::Parts;
use crate::plan::AAC_BITRATE;
use crate::playlist::HEADER;
use crate::time::MILLISECOND;

/// `None` if there is neither video nor audio. `file_bytes` is the size of all parts together.
/// `query` is appended to every address.
pub fn master_playlist(
    parts: &Parts,
    file_bytes: u64,
    offer: Offer,
    query: &str,
) -> Option<String> {
    let info = parts.first();
    let body = match info.video() {
        Some(video) => video_master(parts, video, file_bytes, offer, query),
        None => audio_master(parts, info.streams_of(StreamKind::Audio).next()?, offer, query),
    };
    Some(format!("{HEADER}{body}"))
}

/// One audio stream as a group offers it.
struct Rendition<'a> {
    track: Track,
    codec: &'a str,
    peak_bitrate: u64,
    channels: u32,
}

impl<'a> Rendition<'a> {
    /// A stream that cannot be copied is AAC in every group, so that no language goes missing.
    fn of(parts: &Parts, stream: &'a Stream, group: AudioQuality) -> Self {
        let (quality, (codec, bitrate), channels) = match copied_audio_codec(stream) {
            Some(copied) if group == AudioQuality::Copy && parts.can_copy_audio(stream.index) => {
                (group, copied, stream.channels)
            }
            _ => (AudioQuality::StereoAac, ("mp4a.40.2", AAC_BITRATE), 2),
        };
        let track = Track::Audio { stream_index: stream.index, quality };
        // Each small audio frame is padded to whole MPEG-TS packets.
        Self { track, codec, peak_bitrate: bitrate * 3 / 2, channels }
    }
}

fn audio_master(parts: &Parts, stream: &Stream, offer: Offer, query: &str) -> String {
    let variants = offer.audio_qualities(parts, [stream]).iter().map(|&quality| {
        let Rendition { track, codec, peak_bitrate, .. } = Rendition::of(parts, stream, quality);
        let uri = Name::Playlist(track).uri(query);
        format!("#EXT-X-STREAM-INF:BANDWIDTH={peak_bitrate},CODECS=\"{codec}\"\n{uri}\n")
    });
    variants.collect()
}

fn video_master(
    parts: &Parts,
    video: &Stream,
    file_bytes: u64,
    offer: Offer,
    query: &str,
) -> String {
    let audio: Vec<&Stream> = parts.first().streams_of(StreamKind::Audio).collect();
    let variants = offer.video_variants(parts);
    let mut text = String::new();
    for group in [AudioQuality::Copy, AudioQuality::StereoAac] {
        if variants.iter().any(|(_, used)| *used == group) {
            text += &audio_group(parts, &audio, group, query);
        }
    }
    for (quality, group) in variants {
        let (width, height, codec, video_bitrate) = match quality {
            VideoQuality::Copy => {
                let bitrate = copied_peak_bitrate(parts, video, file_bytes);
                (video.width, video.height, video.codec_string.clone(), bitrate)
            }
            VideoQuality::H264 { height } => {
                let rung = Rung::of(video, height);
                (rung.width, height, Some(rung.codec_string()), rung.peak_bitrate())
            }
        };
        let renditions = || audio.iter().map(|stream| Rendition::of(parts, stream, group));
        let audio_bitrate = renditions().map(|audio| audio.peak_bitrate).max().unwrap_or(0);
        let bandwidth = video_bitrate.saturating_add(audio_bitrate);
        text += &format!("#EXT-X-STREAM-INF:BANDWIDTH={bandwidth},RESOLUTION={width}x{height}");
        // A list without the video's codec would make players take the variant for audio.
        if let Some(codec) = &codec {
            let audio_codecs: BTreeSet<&str> = renditions().map(|audio| audio.codec).collect();
            let codecs: Vec<&str> = std::iter::once(codec.as_str()).chain(audio_codecs).collect();
            text += &format!(",CODECS=\"{}\"", quotable(&codecs.join(",")));
        }
        if !audio.is_empty() {
            text += &format!(",AUDIO=\"audio-{group}\"");
        }
        text += &format!("\n{}\n", Name::Playlist(Track::Video(quality)).uri(query));
    }
    text
}

/// Twice the file's average, and above every encoded variant: players take the highest figure
/// for the best picture, and would otherwise choose an encode of a well compressed source.
fn copied_peak_bitrate(parts: &Parts, video: &Stream, file_bytes: u64) -> u64 {
    let average = file_bytes.saturating_mul(8_000) / (parts.duration() / MILLISECOND).max(1) as u64;
    let above_encodes = ladder(video).map(|rung| rung.peak_bitrate().saturating_add(100_000));
    above_encodes.fold(average.saturating_mul(2), u64::max)
}

fn audio_group(parts: &Parts, streams: &[&Stream], group: AudioQuality, query: &str) -> String {
    let default = streams.iter().position(|stream| stream.is_default).unwrap_or(0);
    let mut names = HashSet::new();
    let mut text = String::new();
    for (position, stream) in streams.iter().enumerate() {
        let label =
            |text: &Option<String>| text.as_deref().map(quotable).filter(|label| !label.is_empty());
        let language = label(&stream.language).unwrap_or_else(|| "und".into());
        let mut name = label(&stream.title).unwrap_or_else(|| language.clone());
        // Players merge renditions that share a name.
        while !names.insert(name.clone()) {
            name += &format!(" ({})", position + 1);
        }
        let Rendition { track, channels, .. } = Rendition::of(parts, stream, group);
        let is_default = if position == default { "YES" } else { "NO" };
        text += &format!(
            "#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID=\"audio-{group}\",LANGUAGE=\"{language}\",\
             NAME=\"{name}\",DEFAULT={is_default},AUTOSELECT=YES,CHANNELS=\"{}\",URI=\"{}\"\n",
            channels.max(1),
            Name::Playlist(track).uri(query),
        );
    }
    text
}

/// Playlists have no escapes, so a title must lose whatever would end its quotes or its line.
fn quotable(text: &str) -> String {
    text.replace('"', "'").replace('\\', "/").replace(char::is_control, " ").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use playhouse_model::MediaInfo;

    use super::*;
    use crate::fixtures::{audio, film, single};

    const EVERYTHING: Offer = Offer { direct: true, transcode: true, copy_video: true };

    fn variants(info: &MediaInfo, offer: Offer) -> Vec<String> {
        let text = master_playlist(&single(info.clone()), 1_000, offer, "").unwrap();
        text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
    }

    #[test]
    fn a_direct_master_keeps_every_language() {
        let offer = Offer { transcode: false, ..EVERYTHING };
        assert_eq!(
            master_playlist(&single(film()), 75_000_000, offer, "token=a").unwrap(),
            r#"#EXTM3U
#EXT-X-VERSION:6
#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="audio-copy",LANGUAGE="eng",NAME="eng",DEFAULT=NO,AUTOSELECT=YES,CHANNELS="6",URI="stream_audio_1_copy.m3u8?token=a"
#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="audio-copy",LANGUAGE="nld",NAME="nld",DEFAULT=YES,AUTOSELECT=YES,CHANNELS="2",URI="stream_audio_2_192k.m3u8?token=a"
#EXT-X-STREAM-INF:BANDWIDTH=20960000,RESOLUTION=1920x1080,CODECS="hvc1.1.6.L120.90,ac-3,mp4a.40.2",AUDIO="audio-copy"
stream_video_copy.m3u8?token=a
"#
        );
    }

    #[test]
    fn the_copy_outranks_every_encode_even_when_the_file_is_small() {
        let text = master_playlist(&single(film()), 1_000, EVERYTHING, "").unwrap();
        let bandwidths: Vec<u64> = (text.split("BANDWIDTH=").skip(1))
            .map(|rest| rest.split(',').next().unwrap().parse().unwrap())
            .collect();
        assert_eq!(bandwidths.len(), 5);
        assert!(bandwidths.is_sorted_by(|better, worse| better > worse), "{bandwidths:?}");
        assert!(
            text.contains("\"hvc1.1.6.L120.90,mp4a.40.2\",AUDIO=\"audio-192k\"\nstream_video_copy")
        );
    }

    #[test]
    fn video_that_cannot_be_copied_is_encoded_even_if_nobody_asked() {
        let offer = Offer { direct: true, transcode: false, copy_video: false };
        assert_eq!(variants(&film(), offer), ["stream_video_1080p.m3u8"]);
    }

    #[test]
    fn audio_files_get_variants_of_their_first_stream() {
        let song = |codec| MediaInfo { streams: vec![audio(0, codec)], ..film() };
        assert_eq!(
            variants(&song("mp3"), EVERYTHING),
            ["stream_audio_0_copy.m3u8", "stream_audio_0_192k.m3u8"]
        );
        assert_eq!(variants(&song("flac"), EVERYTHING), ["stream_audio_0_192k.m3u8"]);
    }

    #[test]
    fn titles_are_made_safe_and_distinct() {
        let mut info = film();
        for stream in &mut info.streams {
            stream.title = Some("The \"cut\"\nof 1999".into());
        }
        let text = master_playlist(&single(info), 1_000, EVERYTHING, "").unwrap();
        assert!(text.contains("NAME=\"The 'cut' of 1999\","));
        assert!(text.contains("NAME=\"The 'cut' of 1999 (2)\","));
    }
}
