//! Stream details for tests.

use playhouse_model::{MediaInfo, PictureFormat, Stream, StreamKind};

use crate::{Container, Offer, Parts, Track};

pub const EVERYTHING: Offer = Offer {
    direct: true,
    transcode: true,
    copy_video: true,
    container: Container::Ts,
    burned_subtitle: None,
};

pub fn track(name: &str) -> Track {
    Track::parse(name).unwrap()
}

pub fn single(info: MediaInfo) -> Parts {
    Parts::new(vec![info]).unwrap()
}

/// A minute of 1080p HEVC with English AC-3 and, as the default, Dutch FLAC.
pub fn film() -> MediaInfo {
    let video = Stream {
        kind: StreamKind::Video,
        codec: "hevc".into(),
        codec_string: Some("hvc1.1.6.L120.90".into()),
        width: 1920,
        height: 1080,
        ..Stream::default()
    };
    MediaInfo {
        container: "matroska".into(),
        duration_ms: 60_000,
        streams: vec![
            video,
            Stream { language: Some("eng".into()), ..audio(1, "ac3") },
            Stream { language: Some("nld".into()), is_default: true, ..audio(2, "flac") },
        ],
        ..MediaInfo::default()
    }
}

pub fn audio(index: u32, codec: &str) -> Stream {
    Stream { index, kind: StreamKind::Audio, codec: codec.into(), channels: 6, ..Stream::default() }
}

pub fn film_with(change: impl FnOnce(&mut PictureFormat)) -> MediaInfo {
    let mut info = film();
    change(info.streams[0].picture.insert(PictureFormat::default()));
    info
}

pub fn subtitle(index: u32, codec: &str) -> Stream {
    Stream { index, kind: StreamKind::Subtitle, codec: codec.into(), ..Stream::default() }
}
