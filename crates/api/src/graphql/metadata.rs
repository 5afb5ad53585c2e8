use playhouse_model::Description;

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

/// What NFO files say, then what the item's own files do. Ister's apps show only the first and
/// take titles from here alone, so each fills its gaps from those after it and from the path.
pub(super) async fn metadata(ctx: &Context<'_>, item: &Item) -> Result<Option<Vec<Metadata>>> {
    let title = Some(item.name.clone()).filter(|name| !name.is_empty());
    let mut known =
        Description { title, released: item.released.clone(), ..Description::default() };
    let mut entries = Vec::new();
    for said in load(ctx, DescriptionsOf(item.id)).await?.into_iter().rev() {
        known = said.content.or(known);
        entries.insert(
            0,
            Metadata::of(
                uuid::Uuid::from_u128(item.id.0.as_u128() ^ (said.source as u128 + 1)),
                &known,
            ),
        );
    }
    if entries.is_empty() && known != Description::default() {
        entries.push(Metadata::of(item.id.0, &known));
    }
    Ok(Some(entries))
}

impl Metadata {
    fn of(id: uuid::Uuid, description: &Description) -> Self {
        Self {
            id: id.into(),
            source_uri: None,
            source: Some(MetadataSource::LocalFile),
            // Ister's apps hide entries in languages other than English and Dutch.
            language: None,
            title: description.title.clone(),
            description: description.text.clone(),
            released: description.released.clone(),
            genre: Some(description.genres.join(", ")).filter(|genres| !genres.is_empty()),
        }
    }
}
