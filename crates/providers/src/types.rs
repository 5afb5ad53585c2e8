//! What providers are asked, and what they answer.

use playhouse_model::events::RemoteImage;
use playhouse_model::{Description, DescriptionSource, ProviderIds};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Movie,
    Show,
    Album,
    Artist,
    Book,
    Author,
    ComicSeries,
}

/// What is known of an item before any provider is asked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wanted {
    pub subject: Subject,
    pub title: String,
    pub year: Option<i32>,
    /// An album's artist or a book's author. For an artist or an author, one of their works.
    pub companion: Option<String>,
    /// From names, tags and NFO files.
    pub ids: ProviderIds,
}

/// One entry of one provider.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    pub provider: DescriptionSource,
    pub id: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Found(Reference),
    /// There are candidates, and none is clearly the one.
    Doubtful,
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    pub reference: Reference,
    pub title: String,
    pub year: Option<i32>,
    /// What tells it from the others, such as its artist or the start of its plot.
    pub detail: Option<String>,
    /// From 0 to 1.
    pub score: f64,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Details {
    pub texts: Vec<Text>,
    /// Of release, or of birth.
    pub year: Option<i32>,
    /// In billing order.
    pub cast: Vec<Part>,
    /// At most one in each role.
    pub images: Vec<RemoteImage>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Text {
    pub source: DescriptionSource,
    /// Three letters, or `None` for what is the same in every language.
    pub language: Option<String>,
    pub content: Description,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub name: String,
    pub character: Option<String>,
    pub is_guest: bool,
    pub portrait: Option<RemoteImage>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Season {
    pub details: Details,
    pub episodes: Vec<Episode>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Episode {
    pub number: i32,
    pub details: Details,
}

/// What a provider's terms ask to be shown.
#[derive(Debug, Clone, Copy)]
pub struct Attribution {
    pub source: DescriptionSource,
    pub name: &'static str,
    pub url: &'static str,
    pub notice: Option<&'static str>,
    pub license: Option<&'static str>,
}
