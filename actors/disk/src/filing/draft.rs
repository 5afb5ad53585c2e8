//! What a reader makes of a media file, before it is matched with the catalogue.

use std::fmt::Display;

use playhouse_media::ProbeError;
use playhouse_model::{FileState, ImageOrigin, ImageRole, ItemKind, MediaInfo, ProviderIds};
use playhouse_naming::match_key;

pub(crate) struct Contents {
    pub info: MediaInfo,
    pub placements: Vec<Placement>,
}

/// One work in a file.
#[derive(Debug, Clone, Default)]
pub(crate) struct Placement {
    /// From the outermost grouping to the work itself: show, season, episode.
    pub lineage: Vec<Draft>,
    pub part: Option<i32>,
    pub edition: Option<String>,
    pub start_ms: i64,
    pub duration_ms: i64,
    pub pictures: Vec<Picture>,
}

/// An image that can be drawn from the file, for one item of the lineage.
#[derive(Debug, Clone)]
pub(crate) struct Picture {
    pub of: ItemKind,
    pub role: ImageRole,
    pub origin: ImageOrigin,
}

/// An item as one file describes it.
#[derive(Debug, Clone)]
pub(crate) struct Draft {
    pub kind: ItemKind,
    /// Equal for drafts of the same item, among those of one kind under one parent. It is stored.
    pub identity: String,
    pub name: String,
    pub year: i32,
    pub group_number: i32,
    pub number: i32,
    pub released: Option<String>,
    pub provider_ids: ProviderIds,
}

impl Draft {
    pub fn named(kind: ItemKind, name: &str) -> Self {
        Self {
            kind,
            identity: match_key(name),
            name: name.to_owned(),
            year: 0,
            group_number: 0,
            number: 0,
            released: None,
            provider_ids: ProviderIds::default(),
        }
    }

    pub fn numbered(kind: ItemKind, number: i32) -> Self {
        Self { number, ..Self::named(kind, "").told_apart_by(number) }
    }

    pub fn told_apart_by(self, detail: impl Display) -> Self {
        Self { identity: format!("{}/{detail}", self.identity), ..self }
    }
}

/// Why a file could not be read.
#[derive(Debug)]
pub(crate) struct Problem {
    pub state: FileState,
    pub sentence: String,
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self { state: FileState::Unreadable, sentence: format!("This cannot be opened: {error}.") }
    }
}

impl From<ProbeError> for Problem {
    fn from(error: ProbeError) -> Self {
        match error {
            ProbeError::Unreadable(error) => error.into(),
            broken => Self { state: FileState::Broken, sentence: broken.to_string() },
        }
    }
}
