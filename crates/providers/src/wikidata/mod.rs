//! Films and comic series from Wikidata, which also leads to Wikipedia's articles.

mod entity;

use std::collections::BTreeMap;

use itertools::Itertools;
use playhouse_fetch::Site;
use playhouse_model::{Description, DescriptionSource, ProviderIds};
use playhouse_store::Pause;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use self::entity::Entity;
use self::entity::value_of;
use crate::reply::{full_date, is_imdb_id, is_number, is_number_between, one_line, text, year_in};
use crate::scoring::Hit;
use crate::{Details, MAX_CAST, MAX_GENRES, Part, Providers, Subject, Wanted, wikipedia};

const INSTANCE_OF: &str = "P31";
const GENRE: &str = "P136";
const CAST_MEMBER: &str = "P161";
const IMDB_ID: &str = "P345";
const CHARACTER_NAME: &str = "P4633";
const TMDB_FILM_ID: &str = "P4947";
/// Each costs a request, of which there may be only ten a minute.
const MAX_INSPECTED: usize = 6;

/// How to tell a work from its namesakes in other media.
struct Kind {
    classes: &'static [&'static str],
    /// One of these is in the English description of nearly every such item.
    words: &'static [&'static str],
}

/// Film, and its feature, short, silent, television, documentary and animated kinds.
#[rustfmt::skip]
const FILM: Kind = Kind {
    classes: &[
        "Q11424", "Q24869", "Q24862", "Q226730", "Q506240", "Q93204", "Q202866", "Q29168811",
        "Q17517379", "Q20650540",
    ],
    words: &["film", "movie", "documentary"],
};

/// Comics, comic books and their series, graphic novels, strips, webcomics, manga and its kin.
#[rustfmt::skip]
const COMIC: Kind = Kind {
    classes: &[
        "Q1004", "Q1760610", "Q14406742", "Q3297186", "Q725377", "Q838795", "Q213369", "Q7978994",
        "Q8274", "Q21198342", "Q74262765", "Q754669",
    ],
    words: &["comic", "manga", "manhwa", "manhua", "graphic novel", "webtoon", "limited series"],
};

#[derive(Deserialize)]
struct Matches {
    search: Vec<Match>,
}

#[derive(Deserialize)]
struct Match {
    id: String,
    description: Option<String>,
}

#[derive(Deserialize)]
struct StatementSearch {
    query: Pages,
}

#[derive(Deserialize)]
struct Pages {
    search: Vec<Page>,
}

#[derive(Deserialize)]
struct Page {
    title: String,
}

#[derive(Deserialize)]
struct Entities {
    entities: BTreeMap<String, Entity>,
}

pub struct Wikidata<'a>(pub &'a Providers);

impl Wikidata<'_> {
    async fn act<T: DeserializeOwned>(
        &self,
        action: &str,
        parameters: &[(&str, &str)],
    ) -> Result<Option<T>, Pause> {
        let parameters = [&[("action", action), ("format", "json")], parameters].concat();
        self.0.get(Site::Wikidata, &["w", "api.php"], &parameters).await
    }

    async fn entity(&self, id: &str) -> Result<Option<Entity>, Pause> {
        if !is_number_between("Q", id, "") {
            return Ok(None);
        }
        let file = format!("{id}.json");
        let reply: Option<Entities> =
            self.0.get(Site::Wikidata, &["wiki", "Special:EntityData", &file], &[]).await?;
        // A merged item is keyed by its target's id.
        let entry = reply.and_then(|mut reply| reply.entities.pop_first());
        Ok(entry.map(|(id, entity)| entity.with_id(id)))
    }

    pub async fn look_up_film(&self, ids: &ProviderIds) -> Result<Option<String>, Pause> {
        let imdb = ids.imdb.as_deref().filter(|id| is_imdb_id(id));
        let tmdb = ids.tmdb.as_deref().filter(|id| is_number(id));
        for (property, id) in [(IMDB_ID, imdb), (TMDB_FILM_ID, tmdb)] {
            let Some(id) = id else { continue };
            let statement = format!("haswbstatement:{property}={id}");
            let reply: Option<StatementSearch> =
                self.act("query", &[("list", "search"), ("srsearch", &statement)]).await?;
            if let Some(page) = reply.and_then(|it| it.query.search.into_iter().next()) {
                return Ok(Some(page.title));
            }
        }
        Ok(None)
    }

    pub async fn search(&self, wanted: &Wanted) -> Result<Vec<Hit>, Pause> {
        let kind = if wanted.subject == Subject::Movie { FILM } else { COMIC };
        let language = self.0.languages[0].two_letters();
        let parameters = [
            ("type", "item"),
            ("language", language),
            ("uselang", "en"),
            ("limit", "50"),
            ("search", &wanted.title),
        ];
        let reply: Option<Matches> = self.act("wbsearchentities", &parameters).await?;
        let mut matches = reply.map(|it| it.search).unwrap_or_default();
        let says = |it: &Match, word: &str| {
            it.description.as_ref().map(|description| description.to_lowercase().contains(word))
        };
        matches.retain(|it| kind.words.iter().any(|word| says(it, word) != Some(false)));
        let year = wanted.year.map(|year| year.to_string()).unwrap_or_default();
        matches.sort_by_key(|it| std::cmp::Reverse(says(it, &year)));
        matches.truncate(MAX_INSPECTED);
        let mut hits = Vec::new();
        for Match { id, description } in matches {
            let Some(entity) = self.entity(&id).await? else { continue };
            if entity.items(INSTANCE_OF).any(|class| kind.classes.contains(&class)) {
                let shown = entity.label(language).or_else(|| entity.label("en"));
                hits.push(Hit {
                    titles: shown.into_iter().chain(entity.names()).collect(),
                    year: entity.date().and_then(year_in),
                    detail: description,
                    id: entity.id,
                    ..Hit::default()
                });
            }
        }
        Ok(hits)
    }

    pub async fn articles_about(&self, id: &str) -> Result<Details, Pause> {
        match self.entity(id).await? {
            Some(entity) => wikipedia::articles(self.0, &entity).await,
            None => Ok(Details::default()),
        }
    }

    /// The names of its genres and its cast, in one request.
    async fn labels_for(&self, entity: &Entity) -> Result<BTreeMap<String, Entity>, Pause> {
        let genres = entity.items(GENRE).take(MAX_GENRES);
        let ids = genres.chain(entity.items(CAST_MEMBER).take(MAX_CAST)).join("|");
        if ids.is_empty() {
            return Ok(BTreeMap::new());
        }
        let reply: Option<Entities> =
            self.act("wbgetentities", &[("props", "labels"), ("ids", &ids)]).await?;
        Ok(reply.map(|it| it.entities).unwrap_or_default())
    }

    pub async fn details(&self, subject: Subject, id: &str) -> Result<Option<Details>, Pause> {
        let Some(entity) = self.entity(id).await? else { return Ok(None) };
        let mut details = wikipedia::articles(self.0, &entity).await?;
        let labelled = self.labels_for(&entity).await?;
        let label = |id: &str, language: &str| labelled.get(id)?.label(language);
        for language in self.0.languages.iter() {
            let short = language.two_letters();
            let content = Description {
                title: entity.label(short).filter(|_| subject == Subject::Movie),
                released: entity.date().and_then(full_date),
                genres: entity.items(GENRE).filter_map(|genre| label(genre, short)).collect(),
                provider_ids: ProviderIds {
                    imdb: entity.identifier(IMDB_ID),
                    tmdb: entity.identifier(TMDB_FILM_ID),
                    ..ProviderIds::default()
                },
                url: Some(format!("https://www.wikidata.org/wiki/{}", entity.id)),
                ..Description::default()
            };
            details.texts.extend(text(DescriptionSource::Wikidata, Some(language.code), content));
        }
        let cast = entity.statements(CAST_MEMBER).filter_map(|statement| {
            let actor = value_of(statement)["id"].as_str()?;
            let character = &statement["qualifiers"][CHARACTER_NAME][0]["datavalue"]["value"];
            Some(Part {
                name: label(actor, self.0.languages[0].two_letters()).or(label(actor, "en"))?,
                character: character.as_str().and_then(one_line),
                is_guest: false,
                portrait: None,
            })
        });
        let cast = cast.take(MAX_CAST).collect();
        Ok(Some(Details { year: entity.date().and_then(year_in), cast, ..details }))
    }
}
