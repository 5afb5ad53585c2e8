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
        Podcast,
        PodcastEpisode,
    }
}

impl ItemKind {
    /// Whether it can stand in a play queue.
    pub fn is_playable(self) -> bool {
        matches!(self, Self::Movie | Self::Episode) || self.is_audio()
    }

    pub fn is_audio(self) -> bool {
        matches!(self, Self::Track | Self::Chapter | Self::PodcastEpisode)
    }

    /// Whether people come back to where they stopped in it.
    pub fn is_resumed(self) -> bool {
        self == Self::Book || self.is_playable() && self != Self::Track
    }
}

word_enum! {
    pub enum ImageRole {
        Cover,
        Background,
        Logo,
    }
}

word_enum! {
    /// What a list of items is ordered by.
    pub enum Sorting {
        DateCreated,
        Name,
        ReleaseYear,
    }
}

/// How a list is ordered. Ties are broken by id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "sql", derive(diesel::Queryable))]
pub struct Order {
    pub sorting: Sorting,
    pub descending: bool,
}

impl Order {
    pub const BY_NAME: Self = Self { sorting: Sorting::Name, descending: false };
    pub const NEWEST_FIRST: Self = Self { sorting: Sorting::DateCreated, descending: true };

    /// This order, except where the caller has asked for another.
    pub fn unless(self, sorting: Option<Sorting>, descending: Option<bool>) -> Self {
        Self {
            sorting: sorting.unwrap_or(self.sorting),
            descending: descending.unwrap_or(self.descending),
        }
    }
}

word_enum! {
    pub enum Rank {
        RecentlyPlayed,
        MostPlayed,
        HighestRated,
        RecentlyAdded,
    }
}

/// The ids under which outside catalogues know an item.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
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

impl ProviderIds {
    /// Each id that is known, with its provider's name.
    pub fn known(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.all().into_iter().filter_map(|(provider, id)| Some((provider, id?)))
    }

    /// Whether some provider knows the two under different ids, which makes them different works.
    pub fn contradict(&self, other: &Self) -> bool {
        let mut pairs = self.all().into_iter().zip(other.all());
        pairs.any(|((_, ours), (_, theirs))| ours.zip(theirs).is_some_and(|(a, b)| a != b))
    }

    /// These ids, with the gaps filled from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            tmdb: self.tmdb.or(other.tmdb),
            imdb: self.imdb.or(other.imdb),
            tvdb: self.tvdb.or(other.tvdb),
            musicbrainz: self.musicbrainz.or(other.musicbrainz),
        }
    }

    fn all(&self) -> [(&'static str, Option<&str>); 4] {
        [
            ("tmdb", self.tmdb.as_deref()),
            ("imdb", self.imdb.as_deref()),
            ("tvdb", self.tvdb.as_deref()),
            ("musicbrainz", self.musicbrainz.as_deref()),
        ]
    }
}

/// Where in its file the pixels of an image are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
pub enum ImageOrigin {
    /// The file is the image.
    File,
    /// The file is an image that was downloaded.
    Fetched(crate::DescriptionSource),
    /// A frame of a video.
    Still { at_ms: u64 },
    /// The picture in an audio file's tags.
    AudioCover,
    /// The cover or first page of a book or comic.
    BookCover,
}

json_column!(ProviderIds, ImageOrigin);
