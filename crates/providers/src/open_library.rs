//! Books and authors from Open Library.

use itertools::Itertools;
use playhouse_fetch::Site;
use playhouse_model::events::RemoteImage;
use playhouse_model::{Description, DescriptionSource, ImageRole};
use playhouse_naming::match_key;
use playhouse_store::Pause;
use serde::Deserialize;

use crate::reply::{image, is_number_between, one_line, text, year_in};
use crate::scoring::Hit;
use crate::{Details, MAX_GENRES, Providers, Wanted};

const SOURCE: DescriptionSource = DescriptionSource::OpenLibrary;
const FIELDS: &str = "key,title,author_name,author_key,cover_i,first_publish_year";
const MAX_MERGES: usize = 4;

#[derive(Deserialize)]
struct Page {
    docs: Vec<Record>,
}

/// A work or an author, by itself or as a search result.
#[derive(Deserialize)]
struct Record {
    key: String,
    #[serde(flatten)]
    facts: Facts,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Facts {
    /// The key of what a merged record has become, or else where an author lives.
    location: Option<String>,
    title: Option<String>,
    name: Option<String>,
    alternate_names: Vec<String>,
    author_name: Vec<String>,
    author_key: Vec<String>,
    top_work: Option<String>,
    description: Option<Prose>,
    bio: Option<Prose>,
    subjects: Vec<String>,
    first_publish_year: Option<i32>,
    birth_date: String,
    cover_i: Option<i64>,
    covers: Vec<i64>,
    photos: Vec<i64>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Prose {
    Plain(String),
    Typed { value: Option<String> },
}

fn id_in(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

pub struct OpenLibrary<'a>(pub &'a Providers);

impl OpenLibrary<'_> {
    async fn search(&self, path: &[&str], query: &[(&str, &str)]) -> Result<Vec<Record>, Pause> {
        let parameters = [query, &[("limit", "20")]].concat();
        let page: Option<Page> = self.0.get(Site::OpenLibrary, path, &parameters).await?;
        Ok(page.map(|page| page.docs).unwrap_or_default())
    }

    async fn works(&self, title: &str, author: Option<&str>) -> Result<Vec<Record>, Pause> {
        let mut query = vec![("title", title), ("fields", FIELDS)];
        query.extend(author.map(|author| ("author", author)));
        let works = self.search(&["search.json"], &query).await?;
        // One work is often entered several times, and its best entry comes first.
        let identity = |Record { facts, .. }: &Record| {
            (facts.title.as_deref().map(match_key), match_key(&facts.author_name.concat()))
        };
        Ok(works.into_iter().unique_by(identity).collect())
    }

    pub async fn search_books(&self, wanted: &Wanted) -> Result<Vec<Hit>, Pause> {
        let works = self.works(&wanted.title, wanted.companion.as_deref()).await?;
        let hits = works.into_iter().map(|Record { key, facts }| Hit {
            id: id_in(&key).to_owned(),
            titles: facts.title.into_iter().collect(),
            year: facts.first_publish_year,
            detail: Some(facts.author_name.join(", ")),
            companions: facts.author_name,
            is_minor: false,
        });
        Ok(hits.collect())
    }

    pub async fn search_authors(&self, wanted: &Wanted) -> Result<Vec<Hit>, Pause> {
        let authors = self.search(&["search", "authors.json"], &[("q", &wanted.title)]).await?;
        let works = match &wanted.companion {
            Some(book) if authors.len() > 1 => self.works(book, Some(&wanted.title)).await?,
            _ => Vec::new(),
        };
        let hits = authors.into_iter().map(|Record { key, facts }| {
            let id = id_in(&key).to_owned();
            let theirs = works.iter().filter(|work| work.facts.author_key.contains(&id));
            Hit {
                companions: theirs.filter_map(|work| work.facts.title.clone()).collect(),
                id,
                titles: facts.name.into_iter().chain(facts.alternate_names).collect(),
                year: year_in(&facts.birth_date),
                is_minor: false,
                detail: facts.top_work,
            }
        });
        Ok(hits.collect())
    }

    /// With the id that it has now, since a merged record only names its successor.
    async fn record(
        &self,
        folder: &str,
        suffix: &str,
        id: &str,
    ) -> Result<Option<(String, Facts)>, Pause> {
        let mut id = id.to_owned();
        for _ in 0..=MAX_MERGES {
            if !is_number_between("OL", &id, suffix) {
                break;
            }
            let file = format!("{id}.json");
            let record = self.0.get(Site::OpenLibrary, &[folder, &file], &[]).await?;
            let Some(Record { facts, .. }) = record else { break };
            match facts.location.as_ref().filter(|it| it.starts_with('/')) {
                Some(successor) => id = id_in(successor).to_owned(),
                None => return Ok(Some((id, facts))),
            }
        }
        Ok(None)
    }

    pub async fn book(&self, id: &str) -> Result<Option<Details>, Pause> {
        let Some((id, work)) = self.record("works", "W", id).await? else { return Ok(None) };
        // Only the search index knows what the work's editions have: a year, and often the cover.
        let query = format!("key:/works/{id}");
        let indexed = self.search(&["search.json"], &[("q", &query), ("fields", FIELDS)]).await?;
        let indexed = indexed.into_iter().find(|it| id_in(&it.key) == id);
        let indexed = indexed.map(|it| it.facts).unwrap_or_default();
        let cover = indexed.cover_i.iter().chain(&work.covers).find(|&&cover| cover > 0);
        let cover = cover.map(|cover| self.image("b", "id", &cover.to_string()));
        Ok(Some(Details { year: indexed.first_publish_year, ..details("works", &id, work, cover) }))
    }

    pub async fn author(&self, id: &str) -> Result<Option<Details>, Pause> {
        let Some((id, author)) = self.record("authors", "A", id).await? else { return Ok(None) };
        let has_photo = author.photos.iter().any(|&photo| photo > 0);
        let photo = has_photo.then(|| self.image("a", "olid", &id));
        Ok(Some(details("authors", &id, author, photo)))
    }

    fn image(&self, shelf: &str, kind_of_id: &str, id: &str) -> RemoteImage {
        let file = format!("{id}-L.jpg");
        // By default, a missing image comes as a blank one.
        let no_blank = [("default", "false")];
        let url =
            self.0.outside.url(Site::OpenLibraryCovers, &[shelf, kind_of_id, &file], &no_blank);
        image(ImageRole::Cover, SOURCE, url)
    }
}

fn details(folder: &str, id: &str, facts: Facts, image: Option<RemoteImage>) -> Details {
    let content = Description {
        text: facts.description.or(facts.bio).and_then(|prose| match prose {
            Prose::Plain(text) => Some(text),
            Prose::Typed { value } => value,
        }),
        genres: facts.subjects.iter().filter_map(one_line).take(MAX_GENRES).collect(),
        url: Some(format!("https://openlibrary.org/{folder}/{id}")),
        ..Description::default()
    };
    Details {
        texts: text(SOURCE, Some("eng"), content).into_iter().collect(),
        year: year_in(&facts.birth_date),
        cast: Vec::new(),
        images: image.into_iter().collect(),
    }
}
