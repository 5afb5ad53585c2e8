//! The title, year and provider ids in the name of a film or show.

use std::ops::Range;

use playhouse_model::ProviderIds;

use crate::name::Name;
use crate::{Title, release};

/// Where in a name its title and year are.
#[derive(Clone)]
pub(crate) struct TitleSpan {
    pub words: Range<usize>,
    pub year: Option<u16>,
    /// Whether brackets or a release's format leave no doubt that `year` is one.
    pub year_is_certain: bool,
}

impl TitleSpan {
    /// Looks among the tokens before `end`.
    pub fn find(name: &Name, end: usize) -> Self {
        let leading_year = name.bracketed_year(0).filter(|_| name.closes_bracket(0) && end > 1);
        let start = if leading_year.is_some() { 1 } else { release::text_start(name) }.min(end);
        let rest = (start + 1).min(end)..end;
        let text_end = release::text_end(name, rest.clone());
        let text_end = (rest.start..text_end).find(|&i| ends_title(name, i)).unwrap_or(text_end);

        if let Some(index) = rest.clone().find(|&i| name.bracketed_year(i).is_some()) {
            let is_annotated = name.bracket(text_end).is_some() || name.is_dotted();
            let words = start..if is_annotated { index.min(text_end) } else { index };
            let words =
                match (words.start + 1..words.end).rfind(|&i| name.year(i) == name.year(index)) {
                    Some(repeated) if name.is_dotted() => start..repeated,
                    _ => words,
                };
            return Self { words, year: name.year(index), year_is_certain: true };
        }
        let is_release = name.is_dotted() || release::has_tag(name);
        let is_bare_year = |&i: &usize| {
            let is_last = i + 1 == text_end || name.follows_dash(i + 1);
            name.year(i).is_some() && (is_release || (is_last && name.word_before(i) != "of"))
        };
        match (rest.start..text_end).rfind(is_bare_year).filter(|_| leading_year.is_none()) {
            Some(i) => {
                // `Moss (Ann Lee, 2010)`: the whole bracket is a note.
                let note = name.bracket(i).and((rest.start..i).rfind(|&j| name.opens_bracket(j)));
                let words = start..note.unwrap_or(i);
                Self { words, year: name.year(i), year_is_certain: is_release }
            }
            None => Self {
                words: start..text_end,
                year: leading_year,
                year_is_certain: leading_year.is_some(),
            },
        }
    }

    pub fn of(name: &Name) -> Self {
        Self::find(name, name.len())
    }

    pub fn key<'a>(&self, name: &'a Name) -> &'a str {
        name.key_of(self.words.clone())
    }

    pub fn title(&self, name: &Name) -> Title {
        let mut text = name.phrase_or_all(self.words.clone());
        // In `Moss-Hill-2010-1080p` hyphens stand in for spaces.
        if self.year.is_some() && (1..name.len()).all(|i| matches!(name.gap(i), "-" | "")) {
            text = text.replace('-', " ");
        }
        Title { name: text, year: self.year, ids: ids(name) }
    }
}

/// A bare IMDb id, or a batch's range of episodes: `(01-12)`.
fn ends_title(name: &Name, index: usize) -> bool {
    let is_range =
        name.opens_bracket(index) && name.number(index).is_some() && name.gap(index + 1) == "-";
    is_range || is_imdb_id(name, index) || provider_value(name, index).is_some()
}

fn is_imdb_id(name: &Name, index: usize) -> bool {
    name.word(index) == "tt" && name.number(index + 1).is_some() && name.word(index + 1).len() >= 7
}

/// The number in `{tmdb-77}`, `[tvdbid=77]` and the like.
fn provider_value<'a>(name: &'a Name, index: usize) -> Option<&'a str> {
    let value = name.word(index + 1);
    match name.word(index) {
        "tmdb" | "tmdbid" | "tvdb" | "tvdbid" => name.number(index + 1).map(|_| value),
        "imdb" | "imdbid" => is_imdb_id(name, index + 1).then_some(value),
        _ => None,
    }
}

pub(crate) fn ids(name: &Name) -> ProviderIds {
    let mut ids = ProviderIds::default();
    for index in 0..name.len() {
        let value = || provider_value(name, index).map(str::to_owned);
        match name.word(index) {
            "tmdb" | "tmdbid" => ids.tmdb = value(),
            "tvdb" | "tvdbid" => ids.tvdb = value(),
            _ if is_imdb_id(name, index) => ids.imdb = Some(name.key_of(index..index + 2).into()),
            _ => {}
        }
    }
    ids
}

pub(crate) fn has_ids(name: &Name) -> bool {
    ids(name) != ProviderIds::default()
}

impl Title {
    /// Fills what this title lacks from another name of the same work.
    pub(crate) fn completed_by(mut self, other: Title) -> Self {
        self.year = self.year.or(other.year);
        self.ids.tmdb = self.ids.tmdb.or(other.ids.tmdb);
        self.ids.imdb = self.ids.imdb.or(other.ids.imdb);
        self.ids.tvdb = self.ids.tvdb.or(other.ids.tvdb);
        self
    }
}
