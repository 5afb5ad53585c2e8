//! A reading as JSON and as a line of text, both from one list of fields.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::{Book, Reading, Title};

/// Keys and values in the order in which they are shown.
#[derive(Default)]
struct Fields(Vec<(&'static str, Value)>);

impl Fields {
    /// Leaves out a value that is absent.
    fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        let value = serde_json::to_value(value).ok().filter(|value| !value.is_null());
        self.0.extend(value.map(|value| (key, value)));
        self
    }

    /// Writes a whole number as `3`, not `3.0`.
    fn with_decimal(self, key: &'static str, number: Option<f64>) -> Self {
        match number {
            Some(whole) if whole.fract() == 0.0 => self.with(key, whole as u64),
            _ => self.with(key, number),
        }
    }

    fn with_title(self, key: &'static str, title: &Title) -> Self {
        self.with(key, &title.name)
            .with("year", title.year)
            .with("tmdb", &title.ids.tmdb)
            .with("imdb", &title.ids.imdb)
            .with("tvdb", &title.ids.tvdb)
    }

    fn with_book(self, key: &'static str, book: &Book) -> Self {
        self.with(key, &book.title)
            .with("author", &book.author)
            .with("series", &book.series)
            .with_decimal("volume", book.volume)
            .with("year", book.year)
    }
}

impl Reading {
    fn fields(&self) -> Fields {
        let fields = Fields::default();
        match self {
            Self::Movie(movie) => fields
                .with_title("title", &movie.title)
                .with("part", movie.part)
                .with("edition", &movie.edition),
            Self::Episode(episode) => fields
                .with_title("show", &episode.show)
                .with("season", episode.season)
                .with("episode", episode.episode)
                .with("last_episode", episode.last_episode)
                .with("air_date", episode.air_date.map(|date| date.to_string()))
                .with("part", episode.part)
                .with("title", &episode.title),
            Self::Extra(extra) => fields
                .with("title", &extra.title)
                .with("category", extra.category.to_string())
                .with_title("owner", &extra.owner),
            Self::Track(track) => fields
                .with("artist", &track.artist)
                .with("album", &track.album)
                .with("year", track.year)
                .with("disc", track.disc)
                .with("track", track.track)
                .with("title", &track.title)
                .with("track_artist", &track.track_artist),
            Self::Book(book) => fields.with_book("title", book),
            Self::Chapter(chapter) => fields
                .with_book("book", &chapter.book)
                .with("disc", chapter.disc)
                .with("chapter", chapter.chapter)
                .with("title", &chapter.title),
            Self::Comic(comic) => fields
                .with("series", &comic.series)
                .with("series_year", comic.series_year)
                .with_decimal("volume", comic.volume)
                .with_decimal("chapter", comic.chapter)
                .with("year", comic.year)
                .with("title", &comic.title),
            Self::Subtitle(subtitle) => fields
                .with("language", subtitle.language)
                .with("forced", subtitle.forced)
                .with("sdh", subtitle.sdh),
            Self::Artwork(artwork) => {
                fields.with("role", artwork.role).with("season", artwork.season)
            }
            Self::Skipped(reason) => fields.with("reason", reason.to_string()),
            Self::Nfo | Self::Lyrics | Self::Ignored => fields,
        }
    }
}

impl Serialize for Reading {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kind = ("kind", Value::from(<&str>::from(self)));
        serializer.collect_map([kind].into_iter().chain(self.fields().0))
    }
}

/// `episode: show "Pike Row", season 1, episode 2`
impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.into())?;
        if let Self::Skipped(reason) = self {
            return write!(formatter, ": {reason}");
        }
        let mut separator = ':';
        for (key, value) in self.fields().0 {
            let key = key.replace('_', " ");
            match value {
                Value::Bool(false) => continue,
                Value::Bool(true) => write!(formatter, "{separator} {key}")?,
                value => write!(formatter, "{separator} {key} {value}")?,
            }
            separator = ',';
        }
        Ok(())
    }
}
