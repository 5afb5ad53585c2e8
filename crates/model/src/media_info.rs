//! What a probe finds in a video or audio file. Stored with the file as JSON.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
pub struct MediaInfo {
    /// The name of ffmpeg's demuxer for the file, such as `matroska`, `mov` or `mpegts`.
    pub container: String,
    pub duration_ms: u64,
    /// The file's earliest timestamp. Positions in a player count from here.
    pub start_ms: i64,
    pub streams: Vec<Stream>,
    pub chapters: Vec<ChapterMark>,
    #[serde(skip_serializing_if = "ReplayGain::is_empty")]
    pub replay_gain: ReplayGain,
}

impl MediaInfo {
    pub fn streams_of(&self, kind: StreamKind) -> impl Iterator<Item = &Stream> {
        self.streams.iter().filter(move |stream| stream.kind == kind)
    }

    pub fn video(&self) -> Option<&Stream> {
        self.streams_of(StreamKind::Video).next()
    }

    /// The audio that a player picks when left to itself.
    pub fn default_audio(&self) -> Option<&Stream> {
        self.streams_of(StreamKind::Audio).min_by_key(|stream| !stream.is_default)
    }

    /// What to ask a browser's `canPlayType` to learn whether it plays the file as it is, such as
    /// `video/mp4; codecs="avc1.64001f,mp4a.40.2"`. `None` if the container or a codec has no
    /// name that browsers know.
    pub fn mime_type(&self) -> Option<String> {
        let played: Vec<&Stream> = self.video().into_iter().chain(self.default_audio()).collect();
        let family = if played.first()?.kind == StreamKind::Video { "video" } else { "audio" };
        let suits_webm =
            |stream: &&Stream| matches!(&*stream.codec, "vp8" | "vp9" | "av1" | "opus" | "vorbis");
        let is_plain_pcm = |stream: &Stream| {
            matches!(&*stream.codec, "pcm_u8" | "pcm_s16le" | "pcm_s24le" | "pcm_f32le")
        };
        let subtype = match &*self.container {
            "mov" => "mp4",
            "matroska" if played.iter().all(suits_webm) => "webm",
            "matroska" => "x-matroska",
            "mpegts" => "mp2t",
            "ogg" => "ogg",
            // Browsers turn these down when they come with a list of codecs, so the type is given
            // only for the codecs that they take it to mean.
            "mp3" if played[0].codec == "mp3" => return Some("audio/mpeg".into()),
            "wav" if is_plain_pcm(played[0]) => return Some("audio/wav".into()),
            "aac" | "flac" => return Some(format!("audio/{}", self.container)),
            _ => return None,
        };
        let codecs: Option<Vec<String>> = played.into_iter().map(Stream::browser_codec).collect();
        Some(format!("{family}/{subtype}; codecs=\"{}\"", codecs?.join(",")))
    }
}

/// One stream, numbered and named as ffprobe does. Attached pictures are left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stream {
    pub index: u32,
    pub kind: StreamKind,
    pub codec: String,
    /// The codec as RFC 6381 spells it, such as `avc1.640028`.
    pub codec_string: Option<String>,
    /// HEVC that an MP4 file labels `hev1`, which Safari refuses. `codec_string` says `hvc1`
    /// regardless, as a remuxed stream does.
    pub is_labelled_hev1: bool,
    /// Zero unless the stream is video.
    pub width: u32,
    pub height: u32,
    /// Zero unless the stream is audio.
    pub channels: u32,
    pub language: Option<String>,
    pub title: Option<String>,
    pub is_default: bool,
    pub is_forced: bool,
    /// Zero unless the stream is audio.
    pub sample_rate: u32,
    /// Where the container tells; a stream can end before its file does.
    pub duration_ms: Option<u64>,
    /// Present when the stream is video.
    pub picture: Option<PictureFormat>,
}

impl Stream {
    fn browser_codec(&self) -> Option<String> {
        let codec_string = self.codec_string.as_deref()?;
        Some(match &*self.codec {
            // `mp4a.40.34` is for HLS playlists; not every browser knows it in a file's type.
            "mp3" => "mp3".into(),
            "hevc" if self.is_labelled_hev1 => codec_string.replacen("hvc1", "hev1", 1),
            _ => codec_string.into(),
        })
    }
}

/// What must be known of a video to show it right.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureFormat {
    /// On average.
    pub frames_per_second: Option<f64>,
    /// A pixel's width over its height, unless it is square.
    pub pixel_aspect: Option<f64>,
    /// How far a player turns the picture clockwise: 0, 90, 180 or 270.
    pub rotation: u16,
    pub is_interlaced: bool,
    pub range: DynamicRange,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DynamicRange {
    #[default]
    Sdr,
    /// Also Dolby Vision with an HDR10 base layer.
    Pq,
    Hlg,
    /// Profile 5, whose colours are wrong without Dolby's own processing.
    DolbyVisionOnly,
}

word_enum! {
    #[derive(Default)]
    pub enum StreamKind {
        Video,
        Audio,
        Subtitle,
        Data,
        Attachment,
        #[default]
        Unknown,
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChapterMark {
    pub start_ms: u64,
    pub title: Option<String>,
}

/// How much to amplify a song so that all sound equally loud (-18 LUFS). A peak is the largest
/// sample, where 1 is full scale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReplayGain {
    pub track_gain_db: Option<f32>,
    pub track_peak: Option<f32>,
    pub album_gain_db: Option<f32>,
    pub album_peak: Option<f32>,
}

impl ReplayGain {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

json_column!(MediaInfo);
