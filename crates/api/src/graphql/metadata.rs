//! What is known of an item, from admins, files and providers.

use playhouse_model::{Description, DescriptionSource};
use playhouse_store::Statement;

use super::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(super) enum MetadataSource {
    Tmdb,
    Musicbrainz,
    CoverArtArchive,
    WikimediaCommons,
    Wikipedia,
    Wikidata,
    OpenLibrary,
    PodcastFeed,
    LocalFile,
    Tvmaze,
}

impl MetadataSource {
    pub fn of(source: DescriptionSource) -> Self {
        use DescriptionSource as Source;
        match source {
            Source::Tmdb => Self::Tmdb,
            Source::Tvmaze => Self::Tvmaze,
            Source::Musicbrainz => Self::Musicbrainz,
            Source::CoverArtArchive => Self::CoverArtArchive,
            Source::WikimediaCommons => Self::WikimediaCommons,
            Source::Wikipedia => Self::Wikipedia,
            Source::Wikidata => Self::Wikidata,
            Source::OpenLibrary => Self::OpenLibrary,
            Source::PodcastFeed => Self::PodcastFeed,
            Source::Edit
            | Source::Nfo
            | Source::Embedded
            | Source::LyricsFile
            | Source::EmbeddedLyrics => Self::LocalFile,
        }
    }
}

#[derive(SimpleObject)]
pub(super) struct Metadata {
    id: ID,
    source_uri: Option<String>,
    source: Option<MetadataSource>,
    language: Option<String>,
    title: Option<String>,
    description: Option<String>,
    released: Option<String>,
    genre: Option<String>,
}

pub(super) async fn metadata(ctx: &Context<'_>, item: &Item) -> Result<Option<Vec<Metadata>>> {
    let statements = load(ctx, DescriptionsOf(item.id)).await?;
    Ok(Some(entries(item, &statements, session(ctx)?.services().providers.languages())))
}

/// Apps show one entry and take titles from here alone, so each entry is whole. First come those
/// without a language, one for each source in order of precedence, with their gaps filled from the
/// sources after them. Then comes one for each of `languages` that a provider has text in.
fn entries(item: &Item, statements: &[Statement], languages: &[String]) -> Vec<Metadata> {
    let title = Some(item.name.clone()).filter(|name| !name.is_empty());
    let from_path =
        Description { title, released: item.released.clone(), ..Description::default() };
    let in_order = |first: Option<&String>| {
        let place_of = |language: &String| {
            languages.iter().position(|it| it == language).unwrap_or(usize::MAX)
        };
        let mut sorted: Vec<_> = statements.iter().collect();
        sorted.sort_by_key(|said| {
            let language = said.language.as_ref().filter(|language| Some(*language) != first);
            (
                DescriptionSource::PROVIDERS.contains(&said.source),
                language.map(place_of),
                said.source,
            )
        });
        sorted
    };
    let entry = |number: usize, said: &[&Statement], language: Option<&String>| {
        let contents = said.iter().map(|said| said.content.clone());
        let whole = contents.rev().fold(from_path.clone(), |later, content| content.or(later));
        // A licence asks for credit where its text is shown.
        let credited = said.iter().find(|said| said.content.text.is_some()).or(said.first());
        Metadata {
            id: uuid::Uuid::from_u128(item.id.0.as_u128() ^ number as u128).into(),
            source_uri: credited.and_then(|said| said.content.url.clone()),
            source: Some(
                credited.map_or(MetadataSource::LocalFile, |said| MetadataSource::of(said.source)),
            ),
            language: language.cloned(),
            title: whole.title,
            description: whole.text,
            released: whole.released,
            genre: Some(whole.genres.join(", ")).filter(|genres| !genres.is_empty()),
        }
    };

    let usual = in_order(languages.first());
    let first_provider =
        usual.iter().position(|it| DescriptionSource::PROVIDERS.contains(&it.source));
    let count = first_provider
        .map_or(usual.len(), |place| place + 1)
        .max(usize::from(from_path != Description::default()));
    let mut entries: Vec<_> =
        (0..count).map(|place| entry(place + 1, &usual[place..], None)).collect();
    for language in languages
        .iter()
        .filter(|it| statements.iter().any(|said| said.language.as_ref() == Some(it)))
    {
        entries.push(entry(entries.len() + 1, &in_order(Some(language)), Some(language)));
    }
    entries
}
