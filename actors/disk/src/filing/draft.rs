//! What a reader makes of a media file, before it is matched with the catalogue.

use std::fmt::Display;

use playhouse_books::BookError;
use playhouse_media::ProbeError;
use playhouse_model::*;
use playhouse_naming::{match_key, sort_key};
use playhouse_sidecars::SidecarError;
use playhouse_store::Item;

pub(crate) struct Contents {
    pub info: Option<MediaInfo>,
    pub publication: Option<PublicationInfo>,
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
    pub credits: Vec<CreditDraft>,
    pub descriptions: Vec<(ItemKind, DescriptionSource, Description)>,
}

impl Placement {
    pub fn credit(&mut self, on: ItemKind, role: CreditRole, name: &str) {
        self.credits.push(CreditDraft { on, role, name: name.to_owned() });
    }

    pub fn describe(
        &mut self,
        item: ItemKind,
        source: DescriptionSource,
        description: Description,
    ) {
        if description != Description::default() {
            self.descriptions.push((item, source, description));
        }
    }

    pub fn add_cover(&mut self, of: ItemKind, origin: ImageOrigin) {
        self.pictures.push(Picture { of, role: ImageRole::Cover, origin });
    }
}

/// In billing order among those on the same item.
#[derive(Debug, Clone)]
pub(crate) struct CreditDraft {
    pub on: ItemKind,
    pub role: CreditRole,
    pub name: String,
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
    /// Further identities, by which it finds its item when `identity` does not.
    pub seeks: Vec<String>,
    /// Further identities, by which other drafts may find its item.
    pub answers_to: Vec<String>,
    /// Its identities hold in the whole library, whatever parent each file gives it.
    pub stands_alone: bool,
    pub name: String,
    pub sort_name: String,
    pub series_index: Option<f64>,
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
            seeks: Vec::new(),
            answers_to: Vec::new(),
            stands_alone: false,
            name: name.to_owned(),
            sort_name: sort_key(name),
            series_index: None,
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

    /// Whether `item` is another work, whatever their names.
    pub fn contradicts(&self, item: &Item) -> bool {
        self.provider_ids.contradict(&item.provider_ids)
            || self.series_index.zip(item.series_index).is_some_and(|(a, b)| a != b)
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

macro_rules! problem_from {
    ($($error:ident),+) => {$(
        impl From<$error> for Problem {
            fn from(error: $error) -> Self {
                match error {
                    $error::Unreadable(error) => error.into(),
                    broken => Self { state: FileState::Broken, sentence: broken.to_string() },
                }
            }
        }
    )+};
}

problem_from!(ProbeError, BookError, SidecarError);
