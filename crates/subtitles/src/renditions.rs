//! The subtitles that a master playlist offers.

use std::collections::HashSet;

use crate::track::Track;
use crate::{Name, Video};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rendition {
    /// The file name of the WebVTT playlist.
    pub playlist: String,
    /// Unlike that of any other rendition, and free of quotes and line breaks.
    pub name: String,
    pub language: Option<String>,
    /// True for one rendition at most.
    pub is_default: bool,
    pub is_forced: bool,
}

/// The text subtitles of the first part.
pub fn renditions(parts: &[Video]) -> Vec<Rendition> {
    let tracks: Vec<Track> =
        parts.iter().take(1).flat_map(Track::all_of).filter(|it| it.is_on_offer).collect();
    let default = tracks.iter().find(|track| track.is_default).map(|track| track.id);
    let mut taken = HashSet::new();
    let rendition = |track: &Track| {
        let label = label(track);
        let mut name = label.clone();
        let mut number = 1;
        while !taken.insert(name.clone()) {
            number += 1;
            name = format!("{label} {number}");
        }
        Rendition {
            playlist: Name::WebVttPlaylist(track.id).to_string(),
            name,
            language: track.language.map(String::from),
            is_default: default == Some(track.id),
            is_forced: track.is_forced,
        }
    };
    tracks.iter().map(rendition).collect()
}

fn label(track: &Track) -> String {
    let title = track.title.filter(|title| !title.trim().is_empty());
    let label = title.or(track.language).unwrap_or("Subtitles");
    let mut label = label.replace('"', "'").replace(char::is_control, " ");
    for (applies, flag) in [(track.is_forced, "Forced"), (track.is_sdh, "SDH")] {
        if applies && !label.to_lowercase().contains(&flag.to_lowercase()) {
            label += &format!(" ({flag})");
        }
    }
    label
}
