//! What files and providers say about items, beyond what identifies them.

use serde::{Deserialize, Serialize};

use crate::ProviderIds;

word_enum! {
    /// In order of precedence.
    pub enum DescriptionSource {
        /// What an admin has typed.
        Edit,
        Nfo,
        /// Tags, or the metadata inside a book.
        Embedded,
        PodcastFeed,
        Tmdb,
        Tvmaze,
        OpenLibrary,
        Wikipedia,
        Wikidata,
        Musicbrainz,
        CoverArtArchive,
        WikimediaCommons,
        LyricsFile,
        EmbeddedLyrics,
    }
}

impl DescriptionSource {
    pub const PROVIDERS: [Self; 6] = [
        Self::Tmdb,
        Self::Tvmaze,
        Self::OpenLibrary,
        Self::Wikipedia,
        Self::Wikidata,
        Self::Musicbrainz,
    ];
    pub const LYRICS: [Self; 2] = [Self::LyricsFile, Self::EmbeddedLyrics];
}

/// Stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
pub struct Description {
    pub title: Option<String>,
    /// A plot, a biography or lyrics.
    pub text: Option<String>,
    /// `YYYY-MM-DD`
    pub released: Option<String>,
    pub genres: Vec<String>,
    pub is_right_to_left: bool,
    pub provider_ids: ProviderIds,
    /// The page that it was taken from, which some licences ask to be named.
    pub url: Option<String>,
}

impl Description {
    /// This, with the gaps filled from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            title: self.title.or(other.title),
            text: self.text.or(other.text),
            released: self.released.or(other.released),
            genres: if self.genres.is_empty() { other.genres } else { self.genres },
            is_right_to_left: self.is_right_to_left || other.is_right_to_left,
            provider_ids: self.provider_ids.or(other.provider_ids),
            url: self.url.or(other.url),
        }
    }
}

impl CreditRole {
    pub const ACTING: [Self; 2] = [Self::Cast, Self::GuestStar];
}

word_enum! {
    /// What a person has to do with an item.
    pub enum CreditRole {
        AlbumArtist,
        Artist,
        FeaturedArtist,
        Author,
        Cast,
        GuestStar,
    }
}

/// What is known of an EPUB, a comic archive or a PDF. Stored with the file as JSON.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
pub struct PublicationInfo {
    pub page_count: Option<u32>,
    pub has_media_overlays: bool,
}

json_column!(Description, PublicationInfo);

word_enum! {
    /// What came of asking providers about an item.
    pub enum MatchState {
        Matched,
        /// An admin has picked the match, or said that there is none.
        Chosen,
        /// Left for an admin to decide.
        Doubtful,
        Unknown,
    }
}
