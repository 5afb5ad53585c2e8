//! How a sidecar meets its media, whichever of them is scanned first.
//!
//! A media file offers anchors, a sidecar wants some, and they meet where two are equal.

mod offered;
mod wanted;

pub use offered::offered_anchors;
use unicode_normalization::UnicodeNormalization;
pub use wanted::wanted_anchors;

use crate::path::MediaPath;
use crate::{Episode, match_key};

/// An opaque, case-folded string, meaningful within one directory of a library.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Anchor(pub String);

// Anchors are stored, so these prefixes cannot change without a full rescan.
const STEM: char = 'f';
const EPISODE: char = 'e';
/// Apart from `STEM`, since a picture or NFO file that is named after a track is its album's.
const LYRICS: char = 'l';
const FOLDER: char = 'd';
const SEASON: char = 's';
/// Apart from `FOLDER`, since an artist's folder can hold an album's tracks too.
const PERSON: char = 'p';

impl Anchor {
    /// Whether this stands for a whole folder, and not for one file or episode.
    pub fn is_folder(&self) -> bool {
        self.0.starts_with([FOLDER, SEASON, PERSON])
    }

    fn new(prefix: char, text: &str) -> Self {
        let text = if text.is_ascii() { text.to_owned() } else { text.nfc().collect() };
        // Stems keep their punctuation, but not a final dot that a label's separator swallows.
        Self(format!("{prefix}:{}", text.trim_end_matches([' ', '.']).to_lowercase()))
    }

    fn stem(folder: &str, stem: &str) -> Self {
        Self::new(STEM, &format!("{folder}/{stem}"))
    }

    fn lyrics(path: &MediaPath) -> Self {
        Self::new(LYRICS, &format!("{}/{}", path.prefix(path.depth()), path.stem.text()))
    }

    /// The library's root stands for nothing.
    fn folder(prefix: char, path: &MediaPath, depth: usize) -> Option<Self> {
        (depth > 0).then(|| Self::new(prefix, path.prefix(depth)))
    }

    fn season(path: &MediaPath, show_depth: usize, season: u32) -> Self {
        Self::new(SEASON, &format!("{}/{season}", path.prefix(show_depth)))
    }

    fn episode(episode: &Episode) -> Self {
        let show = format!("{}/{}", match_key(&episode.show.name), episode.show.year.unwrap_or(0));
        let place = match (episode.episode, episode.air_date) {
            (None, Some(date)) => date.to_string(),
            (number, _) => format!("{}x{}", episode.season.unwrap_or(1), number.unwrap_or(0)),
        };
        Self::new(EPISODE, &format!("{show}/{place}"))
    }
}
