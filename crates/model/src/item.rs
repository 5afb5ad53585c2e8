//! The catalogue: works and what groups them.

use serde::{Deserialize, Serialize};

word_enum! {
    pub enum ItemKind {
        Movie,
        Show,
        Season,
        Episode,
        /// A trailer, featurette or the like, listed with its film or show.
        Extra,
        Person,
        Album,
        Track,
        /// A series of books or comics.
        Series,
        /// A book, or one volume or issue of a comic.
        Book,
        Chapter,
    }
}

word_enum! {
    pub enum ImageRole {
        Cover,
        Background,
        Logo,
    }
}

/// The ids under which outside catalogues know an item.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProviderIds {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tmdb: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imdb: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tvdb: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub musicbrainz: Option<String>,
}

json_column!(ProviderIds);
