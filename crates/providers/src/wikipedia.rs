//! The opening of an item's article in each configured language, and its picture.

use playhouse_fetch::Site;
use playhouse_model::{Description, DescriptionSource, ImageRole};
use playhouse_store::Pause;
use reqwest::header::HeaderMap;
use serde::Deserialize;

use crate::reply::{image, text};
use crate::wikidata::Entity;
use crate::{Details, Providers};

#[derive(Deserialize)]
struct Summary {
    r#type: String,
    extract: Option<String>,
    wikibase_item: Option<String>,
    thumbnail: Option<Thumbnail>,
}

#[derive(Deserialize)]
struct Thumbnail {
    source: Option<String>,
}

pub async fn articles(providers: &Providers, entity: &Entity) -> Result<Details, Pause> {
    let mut details = Details::default();
    for language in providers.languages.iter() {
        let Some(title) = entity.article_title(language.two_letters()) else { continue };
        let title = title.replace(' ', "_");
        let url = |segments: &[&str]| {
            providers.outside.url_in(language.two_letters(), Site::Wikipedia, segments, &[])
        };
        let address = url(&["api", "rest_v1", "page", "summary", &title]);
        let summary: Option<Summary> =
            providers.get_url(Site::Wikipedia, address, HeaderMap::new()).await?;
        // A title may redirect to the article on something wider, such as an album's artist.
        let is_about_it = |summary: &Summary| {
            summary.r#type == "standard"
                && summary.wikibase_item.as_ref().is_none_or(|item| *item == entity.id)
        };
        let Some(summary) = summary.filter(is_about_it) else { continue };
        let page = Some(url(&["wiki", &title]).into());
        let content = Description { text: summary.extract, url: page, ..Description::default() };
        details.texts.extend(text(DescriptionSource::Wikipedia, Some(language.code), content));
        // Taken as given, since most other widths are refused.
        if let Some(picture) = summary.thumbnail.and_then(|it| it.source)
            && details.images.is_empty()
        {
            let source = if picture.contains("/commons/") {
                DescriptionSource::WikimediaCommons
            } else {
                DescriptionSource::Wikipedia
            };
            details.images.push(image(ImageRole::Cover, source, picture));
        }
    }
    Ok(details)
}
