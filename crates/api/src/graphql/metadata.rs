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

/// What the item's own file name says. Ister's apps take episode titles from here alone.
pub(super) fn metadata(item: &Item) -> Option<Vec<Metadata>> {
    let title = Some(item.name.clone()).filter(|name| !name.is_empty());
    let from_name = (title.is_some() || item.released.is_some()).then(|| Metadata {
        id: item.id.into(),
        source_uri: None,
        source: Some(MetadataSource::LocalFile),
        language: None,
        title,
        description: None,
        released: item.released.clone(),
        genre: None,
    });
    Some(from_name.into_iter().collect())
}
