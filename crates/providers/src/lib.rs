//! Clients of the services that describe media.

mod attribution;
mod musicbrainz;
mod open_library;
mod reply;
mod scoring;
#[cfg(feature = "testing")]
pub mod testing;
mod tmdb;
mod tvmaze;
mod types;
mod wikidata;
mod wikipedia;

use std::sync::Arc;

use itertools::Itertools;
use playhouse_fetch::Outside;
use playhouse_model::DescriptionSource;
use playhouse_naming::language_code;
use playhouse_store::{Pause, Store, StoreError};

use crate::musicbrainz::Musicbrainz;
use crate::open_library::OpenLibrary;
use crate::tmdb::Tmdb;
use crate::tvmaze::Tvmaze;
pub use crate::types::*;
use crate::wikidata::Wikidata;

const MAX_CAST: usize = 20;
const MAX_GENRES: usize = 5;

#[derive(Clone, Default)]
pub struct ProviderSettings {
    /// An API key or a read access token.
    pub tmdb_key: Option<String>,
    /// Best first, each as two letters with an optional region: `nl`, `pt-BR`. Never empty.
    pub languages: Vec<String>,
}

struct Language {
    /// As configured: `pt-BR`.
    locale: String,
    /// In three letters.
    code: &'static str,
}

impl Language {
    fn two_letters(&self) -> &str {
        self.locale.split('-').next().unwrap_or_default()
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Providers {
    outside: Outside,
    tmdb_key: Option<Arc<str>>,
    languages: Arc<[Language]>,
    language_codes: Arc<[String]>,
}

impl Providers {
    pub fn new(outside: Outside, settings: ProviderSettings) -> Self {
        let known = |locale: String| Some(Language { code: language_code(&locale)?, locale });
        let mut languages =
            settings.languages.into_iter().filter_map(known).unique_by(|it| it.code).collect_vec();
        if languages.is_empty() {
            languages.extend(known("en".into()));
        }
        let tmdb_key = settings.tmdb_key.as_deref().map(str::trim).filter(|key| !key.is_empty());
        Self {
            outside,
            tmdb_key: tmdb_key.map(Arc::from),
            language_codes: languages.iter().map(|it| it.code.to_owned()).collect(),
            languages: languages.into(),
        }
    }

    /// With the key that an admin has entered, unless the settings give one.
    pub async fn with_stored_key(&self, store: &Store) -> Result<Self, StoreError> {
        let tmdb_key = match &self.tmdb_key {
            Some(key) => Some(key.clone()),
            None => store.read().await?.provider_key(DescriptionSource::Tmdb).await?.map(Arc::from),
        };
        Ok(Self { tmdb_key, ..self.clone() })
    }

    pub fn has_tmdb_key(&self) -> bool {
        self.tmdb_key.is_some()
    }

    /// The configured languages in three letters, as [`Text::language`] has them.
    pub fn languages(&self) -> &[String] {
        &self.language_codes
    }

    /// The provider that is asked about a subject.
    pub fn provider_of(&self, subject: Subject) -> DescriptionSource {
        match subject {
            Subject::Movie | Subject::Show if self.tmdb_key.is_some() => DescriptionSource::Tmdb,
            Subject::Show => DescriptionSource::Tvmaze,
            Subject::Movie | Subject::ComicSeries => DescriptionSource::Wikidata,
            Subject::Album | Subject::Artist => DescriptionSource::Musicbrainz,
            Subject::Book | Subject::Author => DescriptionSource::OpenLibrary,
        }
    }

    /// Of the providers that these settings use.
    pub fn attributions(&self) -> Vec<Attribution> {
        let for_shows = self.tmdb().map_or(attribution::TVMAZE, |_| attribution::TMDB);
        [for_shows].into_iter().chain(attribution::ALWAYS_USED).collect()
    }

    /// By its ids if the provider knows any of them, else by its title and year.
    pub async fn identify(&self, wanted: &Wanted) -> Result<Verdict, Pause> {
        let (subject, ids) = (wanted.subject, &wanted.ids);
        let id = match (subject, self.tmdb()) {
            (Subject::Movie | Subject::Show, Some(tmdb)) => tmdb.look_up(subject, ids).await?,
            (Subject::Movie, None) => Wikidata(self).look_up_film(ids).await?,
            (Subject::Show, None) => Tvmaze(self).look_up(ids).await?,
            (Subject::Album | Subject::Artist, _) => {
                Musicbrainz(self).look_up(subject, ids).await?
            }
            (Subject::Book | Subject::Author | Subject::ComicSeries, _) => None,
        };
        Ok(match id {
            Some(id) => Verdict::Found(Reference { provider: self.provider_of(subject), id }),
            None => scoring::verdict(&self.candidates(wanted).await?),
        })
    }

    /// By title and year alone, best first.
    pub async fn candidates(&self, wanted: &Wanted) -> Result<Vec<Candidate>, Pause> {
        if wanted.title.trim().is_empty() {
            return Ok(Vec::new());
        }
        let hits = match (wanted.subject, self.tmdb()) {
            (Subject::Movie | Subject::Show, Some(tmdb)) => tmdb.search(wanted).await?,
            (Subject::Show, None) => Tvmaze(self).search(wanted).await?,
            (Subject::Movie | Subject::ComicSeries, _) => Wikidata(self).search(wanted).await?,
            (Subject::Album, _) => Musicbrainz(self).search_albums(wanted).await?,
            (Subject::Artist, _) => Musicbrainz(self).search_artists(wanted).await?,
            (Subject::Book, _) => OpenLibrary(self).search_books(wanted).await?,
            (Subject::Author, _) => OpenLibrary(self).search_authors(wanted).await?,
        };
        Ok(scoring::rank(wanted, self.provider_of(wanted.subject), hits))
    }

    /// `None` if the provider has no such entry, or cannot be asked with these settings.
    pub async fn details(
        &self,
        subject: Subject,
        reference: &Reference,
    ) -> Result<Option<Details>, Pause> {
        use DescriptionSource as Source;
        use Subject::*;
        let id = reference.id.as_str();
        match (reference.provider, subject, self.tmdb()) {
            (Source::Tmdb, Movie | Show, Some(tmdb)) => tmdb.details(subject, id).await,
            (Source::Tvmaze, Show, _) => Tvmaze(self).details(id).await,
            (Source::Wikidata, Movie | ComicSeries, _) => Wikidata(self).details(subject, id).await,
            (Source::Musicbrainz, Album | Artist, _) => {
                Musicbrainz(self).details(subject, id).await
            }
            (Source::OpenLibrary, Book, _) => OpenLibrary(self).book(id).await,
            (Source::OpenLibrary, Author, _) => OpenLibrary(self).author(id).await,
            _ => Ok(None),
        }
    }

    pub async fn season(&self, show: &Reference, number: i32) -> Result<Option<Season>, Pause> {
        match (show.provider, self.tmdb()) {
            (DescriptionSource::Tmdb, Some(tmdb)) => tmdb.season(&show.id, number).await,
            (DescriptionSource::Tvmaze, _) => Tvmaze(self).season(&show.id, number).await,
            _ => Ok(None),
        }
    }

    fn tmdb(&self) -> Option<Tmdb<'_>> {
        self.tmdb_key.as_deref().map(|key| Tmdb { providers: self, key })
    }
}
