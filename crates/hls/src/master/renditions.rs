//! The audio and subtitle renditions of a master playlist.

use std::collections::HashSet;

use playhouse_model::{Stream, StreamKind};

use super::Master;
use crate::codecs::copied_audio_codec;
use crate::name::{Name, sibling_uri};
use crate::plan::AAC_BITRATE;
use crate::track::{AudioQuality, Track};

/// A subtitle playlist that is served beside the master.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SubtitleRendition {
    /// The playlist's file name.
    pub playlist: String,
    pub name: String,
    pub language: Option<String>,
    pub is_default: bool,
    pub is_forced: bool,
}

/// One audio stream as a group offers it.
pub struct AudioRendition<'a> {
    pub track: Track,
    pub codec: &'a str,
    pub peak_bitrate: u64,
    channels: u32,
}

impl<'a> AudioRendition<'a> {
    pub fn of(master: &Master, stream: &'a Stream, group: AudioQuality) -> Self {
        let track = master.offer.audio_track(master.parts, stream, group);
        let ((codec, bitrate), channels) =
            match copied_audio_codec(master.parts.first(), stream, track.container) {
                Some(copied) if track.is_copied() => (copied, stream.channels.max(1)),
                _ => (("mp4a.40.2", AAC_BITRATE), 2),
            };
        // In MPEG-TS each small audio frame is padded to whole packets.
        Self { track, codec, peak_bitrate: bitrate * 3 / 2, channels }
    }
}

pub fn audio_group(master: &Master, group: AudioQuality) -> String {
    let info = master.parts.first();
    let default = info.default_audio().map(|stream| stream.index);
    let mut labels = Labels::default();
    let lines = info.streams_of(StreamKind::Audio).map(|stream| {
        let AudioRendition { track, channels, .. } = AudioRendition::of(master, stream, group);
        format!(
            "#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID=\"audio-{group}\",{},DEFAULT={},AUTOSELECT=YES,\
             CHANNELS=\"{channels}\",URI=\"{}\"\n",
            labels.attributes(stream.language.as_deref(), stream.title.as_deref()),
            yes_or_no(default == Some(stream.index)),
            Name::Playlist(track).uri(master.query),
        )
    });
    lines.collect()
}

pub fn subtitle_group(subtitles: &[SubtitleRendition], query: &str) -> String {
    let default = subtitles.iter().position(|subtitle| subtitle.is_default);
    let mut labels = Labels::default();
    let lines = subtitles.iter().enumerate().map(|(position, subtitle)| {
        format!(
            "#EXT-X-MEDIA:TYPE=SUBTITLES,GROUP-ID=\"subs\",{},DEFAULT={},AUTOSELECT=YES,\
             FORCED={},URI=\"{}\"\n",
            labels.attributes(subtitle.language.as_deref(), Some(&subtitle.name)),
            yes_or_no(default == Some(position)),
            yes_or_no(subtitle.is_forced),
            sibling_uri(quotable(&subtitle.playlist), query),
        )
    });
    lines.collect()
}

/// The names given out in one group. Players merge renditions that share a name.
#[derive(Default)]
struct Labels(HashSet<String>);

impl Labels {
    /// `LANGUAGE` and `NAME` for the group's next rendition.
    fn attributes(&mut self, language: Option<&str>, title: Option<&str>) -> String {
        let label = |text: Option<&str>| text.map(quotable).filter(|label| !label.is_empty());
        let language = label(language).unwrap_or_else(|| "und".into());
        let mut name = label(title).unwrap_or_else(|| language.clone());
        while !self.0.insert(name.clone()) {
            name += &format!(" ({})", self.0.len() + 1);
        }
        format!("LANGUAGE=\"{language}\",NAME=\"{name}\"")
    }
}

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "YES" } else { "NO" }
}

/// Playlists have no escapes, so a title must lose whatever would end its quotes or its line, and
/// the `{$` that players take for the start of a variable.
pub fn quotable(text: &str) -> String {
    let text = text.replace('"', "'").replace('\\', "/").replace("{$", "{ $");
    text.replace(char::is_control, " ").trim().to_owned()
}
