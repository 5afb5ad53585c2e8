//! The stream that a track is.

use mkv_element::prelude::TrackEntry;
use playhouse_model::{Stream, StreamKind};

use super::first_blocks::FirstBlock;
use crate::probe::{known_language, non_empty};
use crate::source::Oddity;
use crate::{codec_config, codec_string};

const VIDEO: u64 = 1;
const AUDIO: u64 = 2;
const SUBTITLE: u64 = 17;

pub fn is_video_or_audio(track: &TrackEntry) -> bool {
    matches!(*track.track_type, VIDEO | AUDIO)
}

pub fn describe(
    track: &TrackEntry,
    index: u32,
    first_block: Option<&FirstBlock>,
) -> Result<Stream, Oddity> {
    let (kind, codec) = kind_and_codec(track).ok_or(Oddity::Unsupported("an unfamiliar codec"))?;
    let mut stream = Stream {
        index,
        kind,
        codec: codec.into(),
        language: known_language(&track.language),
        title: track.name.as_deref().and_then(non_empty),
        is_default: *track.flag_default != 0,
        is_forced: *track.flag_forced != 0,
        ..Stream::default()
    };
    let number = |value: u64| u32::try_from(value).unwrap_or(0);
    match (kind, &track.video, &track.audio) {
        (StreamKind::Video, Some(video), _) => {
            (stream.width, stream.height) =
                (number(*video.pixel_width), number(*video.pixel_height));
            let format = super::picture::format(track, video, codec);
            stream.picture =
                Some(format.ok_or(Oddity::Unsupported("a picture that no header describes"))?);
        }
        (StreamKind::Audio, _, Some(audio)) => {
            stream.channels = number(*audio.channels);
            let rate = audio.output_sampling_frequency.as_deref();
            stream.sample_rate = match codec {
                "opus" => codec_config::OPUS_SAMPLE_RATE,
                _ => *rate.unwrap_or(&audio.sampling_frequency) as u32,
            };
        }
        _ => {}
    }

    let config = track.codec_private.as_deref().unwrap_or_default();
    stream.codec_string = match codec {
        "h264" => Some(codec_config::h264(config)?),
        "hevc" => Some(codec_config::hevc(config)?),
        "av1" => Some(codec_config::av1(config)?),
        "vp9" => {
            let format = first_block.and_then(|block| vp9_profile_and_depth(&block.frame_head));
            let (profile, depth) = format.ok_or(Oddity::Unsupported("VP9 without a keyframe"))?;
            Some(codec_string::vp9(profile, depth, stream.width, stream.height))
        }
        "aac" => {
            let aac = codec_config::aac(config)?;
            stream.channels = aac.channels.unwrap_or(stream.channels);
            stream.sample_rate = aac.sample_rate(stream.sample_rate);
            Some(aac.codec_string)
        }
        _ => codec_string::plain(codec),
    };
    Ok(stream)
}

fn kind_and_codec(track: &TrackEntry) -> Option<(StreamKind, &'static str)> {
    let id: &str = &track.codec_id;
    Some(match *track.track_type {
        VIDEO => (StreamKind::Video, video_codec(id)?),
        AUDIO => (StreamKind::Audio, audio_codec(id)?),
        SUBTITLE => (StreamKind::Subtitle, subtitle_codec(id)?),
        _ => return None,
    })
}

fn video_codec(id: &str) -> Option<&'static str> {
    Some(match id {
        "V_MPEG4/ISO/AVC" => "h264",
        "V_MPEGH/ISO/HEVC" => "hevc",
        "V_AV1" => "av1",
        "V_VP8" => "vp8",
        "V_VP9" => "vp9",
        "V_MPEG2" => "mpeg2video",
        "V_MPEG4/ISO/ASP" => "mpeg4",
        _ => return None,
    })
}

fn audio_codec(id: &str) -> Option<&'static str> {
    Some(match id {
        "A_AAC" => "aac",
        "A_AC3" => "ac3",
        "A_EAC3" => "eac3",
        "A_DTS" => "dts",
        "A_TRUEHD" => "truehd",
        "A_FLAC" => "flac",
        "A_OPUS" => "opus",
        "A_VORBIS" => "vorbis",
        "A_MPEG/L2" => "mp2",
        "A_MPEG/L3" => "mp3",
        _ => return None,
    })
}

fn subtitle_codec(id: &str) -> Option<&'static str> {
    Some(match id {
        "S_TEXT/UTF8" => "subrip",
        "S_TEXT/ASS" | "S_TEXT/SSA" => "ass",
        "D_WEBVTT/SUBTITLES" => "webvtt",
        "S_HDMV/PGS" => "hdmv_pgs_subtitle",
        "S_VOBSUB" => "dvd_subtitle",
        "S_DVBSUB" => "dvb_subtitle",
        _ => return None,
    })
}

/// Reads the uncompressed header of a VP9 keyframe.
fn vp9_profile_and_depth(frame: &[u8]) -> Option<(u8, u8)> {
    const FRAME_MARKER: u64 = 0b10;
    const SYNC_CODE: u64 = 0x49_83_42;
    let mut bits = u64::from_be_bytes(*frame.first_chunk()?);
    let mut take = |count: u32| {
        let value = bits >> (u64::BITS - count);
        bits <<= count;
        value
    };
    let marker = take(2);
    let profile = (take(1) | (take(1) << 1)) as u8;
    // Four flags, after a reserved bit in profile 3.
    take(if profile == 3 { 5 } else { 4 });
    if marker != FRAME_MARKER || take(24) != SYNC_CODE {
        return None;
    }
    let depth = match (profile, take(1)) {
        (0 | 1, _) => 8,
        (_, 0) => 10,
        _ => 12,
    };
    Some((profile, depth))
}
