//! Albums and artists from MusicBrainz, with covers from the Cover Art Archive.

use std::cmp::Reverse;

use itertools::Itertools;
use playhouse_fetch::Site;
use playhouse_model::{Description, DescriptionSource, ImageRole, ProviderIds};
use playhouse_naming::match_key;
use playhouse_store::Pause;
use serde::Deserialize;
use uuid::Uuid;

use crate::reply::{full_date, image, one_line, text, year_in};
use crate::scoring::{Hit, likeness};
use crate::wikidata::Wikidata;
use crate::{Details, MAX_GENRES, Providers, Subject, Wanted};

#[derive(Deserialize)]
struct Page {
    #[serde(rename = "artists", alias = "release-groups")]
    entries: Vec<Entry>,
}

/// An artist, a release group or a release.
#[derive(Deserialize)]
struct Entry {
    id: Uuid,
    #[serde(flatten)]
    facts: Facts,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Facts {
    #[serde(alias = "title")]
    name: String,
    aliases: Vec<Tag>,
    disambiguation: Option<String>,
    first_release_date: String,
    life_span: LifeSpan,
    primary_type: Option<String>,
    secondary_types: Vec<String>,
    artist_credit: Vec<Credit>,
    release_group: Option<Box<Entry>>,
    genres: Vec<Tag>,
    tags: Vec<Tag>,
    relations: Vec<Relation>,
}

#[derive(Deserialize)]
struct Credit {
    name: Option<String>,
    artist: Option<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct LifeSpan {
    begin: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tag {
    name: String,
    count: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Relation {
    r#type: String,
    url: Link,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Link {
    resource: String,
}

impl Facts {
    fn year(&self) -> Option<i32> {
        year_in(&self.first_release_date).or(year_in(&self.life_span.begin))
    }

    fn artists(&self) -> impl Iterator<Item = &Entry> {
        self.artist_credit.iter().flat_map(|credit| &credit.artist)
    }

    fn wikidata_id(&self) -> Option<&str> {
        self.relations.iter().find(|it| it.r#type == "wikidata")?.url.resource.rsplit('/').next()
    }
}

/// In lower case, so that a word such as `OR` is no operator.
fn escape_lucene(words: &str) -> String {
    let mut escaped = String::new();
    for c in words.to_lowercase().chars() {
        escaped.extend(r#"+-&|!(){}[]^"~*?:\/"#.contains(c).then_some('\\'));
        escaped.push(c);
    }
    escaped
}

fn kind_of(subject: Subject) -> &'static str {
    if subject == Subject::Artist { "artist" } else { "release-group" }
}

pub struct Musicbrainz<'a>(pub &'a Providers);

impl Musicbrainz<'_> {
    async fn search(&self, subject: Subject, query: &str) -> Result<Vec<Entry>, Pause> {
        let parameters = [("query", query), ("fmt", "json")];
        let page: Option<Page> =
            self.0.get(Site::Musicbrainz, &[kind_of(subject)], &parameters).await?;
        Ok(page.map(|page| page.entries).unwrap_or_default())
    }

    async fn albums(&self, title: &str, artist: Option<&str>) -> Result<Vec<Entry>, Pause> {
        let by = artist.map(|name| format!(r#" AND artist:"{}""#, escape_lucene(name)));
        let (by, words) = (by.unwrap_or_default(), escape_lucene(title));
        let exact = self.search(Subject::Album, &format!(r#"releasegroup:"{words}"{by}"#)).await?;
        if !exact.is_empty() {
            return Ok(exact);
        }
        // A stylised title is not found as a phrase.
        let joined = escape_lucene(&match_key(title));
        self.search(Subject::Album, &format!("({words} {joined}){by}")).await
    }

    pub async fn search_albums(&self, wanted: &Wanted) -> Result<Vec<Hit>, Pause> {
        let albums = self.albums(&wanted.title, wanted.companion.as_deref()).await?;
        let hits = albums.into_iter().map(|Entry { id, facts }| {
            let credited = facts.artist_credit.iter().filter_map(|it| it.name.clone());
            let mut companions = credited.collect_vec();
            let together = companions.join(" & ");
            let detail = [&together].into_iter().chain(&facts.primary_type).join(", ");
            companions.push(together);
            companions.extend(facts.artists().map(|artist| artist.facts.name.clone()));
            companions.retain(|name| !name.is_empty());
            Hit {
                id: id.to_string(),
                year: facts.year(),
                companions,
                is_minor: facts.primary_type.is_some_and(|kind| kind != "Album")
                    || !facts.secondary_types.is_empty(),
                detail: Some(detail),
                titles: vec![facts.name],
            }
        });
        Ok(hits.collect())
    }

    pub async fn search_artists(&self, wanted: &Wanted) -> Result<Vec<Hit>, Pause> {
        let name = escape_lucene(&wanted.title);
        let query = format!(r#"artist:"{name}" OR alias:"{name}""#);
        let artists = self.search(Subject::Artist, &query).await?;
        let albums = match &wanted.companion {
            Some(album) if artists.len() > 1 => {
                let mut albums = self.albums(album, Some(&wanted.title)).await?;
                albums.retain(|it| likeness(album, std::slice::from_ref(&it.facts.name)) >= 1.0);
                albums
            }
            _ => Vec::new(),
        };
        let hits = artists.into_iter().map(|Entry { id, facts }| Hit {
            id: id.to_string(),
            year: facts.year(),
            companions: (albums.iter().filter(|it| it.facts.artists().any(|by| by.id == id)))
                .map(|album| album.facts.name.clone())
                .collect(),
            is_minor: false,
            detail: facts.disambiguation,
            titles: [facts.name]
                .into_iter()
                .chain(facts.aliases.into_iter().map(|alias| alias.name))
                .collect(),
        });
        Ok(hits.collect())
    }

    async fn get(&self, kind: &str, id: Uuid, included: &str) -> Result<Option<Entry>, Pause> {
        let parameters = [("inc", included), ("fmt", "json")];
        self.0.get(Site::Musicbrainz, &[kind, &id.to_string()], &parameters).await
    }

    /// An album's id may be that of its group, or of one of its releases.
    async fn entry(&self, subject: Subject, id: &str) -> Result<Option<Entry>, Pause> {
        const INCLUDED: &str = "url-rels tags genres";
        let Ok(id) = id.parse() else { return Ok(None) };
        let entry = self.get(kind_of(subject), id, INCLUDED).await?;
        if entry.is_none()
            && subject == Subject::Album
            && let Some(release) = self.get("release", id, "release-groups").await?
            && let Some(group) = release.facts.release_group
        {
            return self.get(kind_of(subject), group.id, INCLUDED).await;
        }
        Ok(entry)
    }

    pub async fn look_up(
        &self,
        subject: Subject,
        ids: &ProviderIds,
    ) -> Result<Option<String>, Pause> {
        let Some(id) = &ids.musicbrainz else { return Ok(None) };
        Ok(self.entry(subject, id).await?.map(|entry| entry.id.to_string()))
    }

    pub async fn details(&self, subject: Subject, id: &str) -> Result<Option<Details>, Pause> {
        let Some(Entry { id, facts }) = self.entry(subject, id).await? else { return Ok(None) };
        let mut details = match facts.wikidata_id() {
            Some(item) => Wikidata(self.0).articles_about(item).await?,
            None => Details::default(),
        };
        let (id, kind) = (id.to_string(), kind_of(subject));
        if subject == Subject::Album {
            let url = self.0.outside.url(Site::CoverArtArchive, &[kind, &id, "front-500"], &[]);
            details.images = vec![image(ImageRole::Cover, DescriptionSource::CoverArtArchive, url)];
        }
        let genres = if facts.genres.is_empty() { &facts.tags } else { &facts.genres };
        let genres = genres.iter().sorted_by_key(|tag| Reverse(tag.count));
        let content = Description {
            released: full_date(&facts.first_release_date),
            genres: genres.filter_map(|tag| one_line(&tag.name)).take(MAX_GENRES).collect(),
            url: Some(format!("https://musicbrainz.org/{kind}/{id}")),
            provider_ids: ProviderIds { musicbrainz: Some(id), ..ProviderIds::default() },
            ..Description::default()
        };
        details.texts.extend(text(DescriptionSource::Musicbrainz, None, content));
        Ok(Some(Details { year: facts.year(), ..details }))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_are_never_query_syntax() {
        assert_eq!(super::escape_lucene(r#"A/B OR "C"!\"#), r#"a\/b or \"c\"\!\\"#);
    }
}
