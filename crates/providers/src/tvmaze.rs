//! Shows from TVmaze, which needs no key and speaks only English.

use std::sync::LazyLock;

use itertools::Itertools;
use playhouse_fetch::Site;
use playhouse_model::events::RemoteImage;
use playhouse_model::{Description, DescriptionSource, ImageRole, ProviderIds};
use playhouse_store::Pause;
use regex::Regex;
use serde::Deserialize;

use crate::reply::{full_date, image, is_imdb_id, is_number, one_line, text, year_in};
use crate::scoring::Hit;
use crate::{Details, Episode, MAX_CAST, Part, Providers, Season, Wanted};

const SOURCE: DescriptionSource = DescriptionSource::Tvmaze;

#[derive(Deserialize)]
struct SearchResult {
    show: Show,
}

#[derive(Deserialize)]
struct Show {
    id: u64,
    #[serde(flatten)]
    facts: Facts,
}

/// Of a show, an episode, a person or a character.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Facts {
    name: String,
    url: Option<String>,
    #[serde(alias = "airdate")]
    premiered: String,
    genres: Vec<String>,
    summary: String,
    image: Picture,
    externals: Externals,
    season: Option<i32>,
    number: Option<i32>,
}

#[derive(Default, Deserialize)]
struct Picture {
    original: Option<String>,
    medium: Option<String>,
}

#[derive(Default, Deserialize)]
struct Externals {
    imdb: Option<String>,
    thetvdb: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Credit {
    person: Facts,
    character: Facts,
}

fn plain_text(html: &str) -> Option<String> {
    static BREAK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)</?(p|br|li|div)\b[^>]*>").expect("a valid pattern"));
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("</?[a-zA-Z][^>]*>").expect("a valid pattern"));
    let plain = |paragraph| one_line(htmlize::unescape(TAG.replace_all(paragraph, "")).trim());
    Some(BREAK.split(html).filter_map(plain).join("\n\n")).filter(|text| !text.is_empty())
}

impl Facts {
    fn image(&self, role: ImageRole) -> Option<RemoteImage> {
        Some(image(role, SOURCE, self.image.original.as_ref().or(self.image.medium.as_ref())?))
    }

    fn details(&self, role: ImageRole) -> Details {
        let content = Description {
            title: one_line(&self.name),
            text: plain_text(&self.summary),
            released: full_date(&self.premiered),
            genres: self.genres.iter().filter_map(one_line).collect(),
            provider_ids: ProviderIds {
                imdb: self.externals.imdb.clone().filter(|id| is_imdb_id(id)),
                tvdb: self.externals.thetvdb.map(|id| id.to_string()),
                ..ProviderIds::default()
            },
            url: self.url.clone().filter(|url| url.starts_with("http")),
            ..Description::default()
        };
        Details {
            texts: text(SOURCE, Some("eng"), content).into_iter().collect(),
            year: year_in(&self.premiered),
            cast: Vec::new(),
            images: self.image(role).into_iter().collect(),
        }
    }
}

pub struct Tvmaze<'a>(pub &'a Providers);

impl Tvmaze<'_> {
    pub async fn look_up(&self, ids: &ProviderIds) -> Result<Option<String>, Pause> {
        for (source, id) in [("imdb", &ids.imdb), ("thetvdb", &ids.tvdb)] {
            if let Some(id) = id
                && let Some(Show { id, .. }) =
                    self.0.get(Site::Tvmaze, &["lookup", "shows"], &[(source, id)]).await?
            {
                return Ok(Some(id.to_string()));
            }
        }
        Ok(None)
    }

    pub async fn search(&self, wanted: &Wanted) -> Result<Vec<Hit>, Pause> {
        let results: Option<Vec<SearchResult>> =
            self.0.get(Site::Tvmaze, &["search", "shows"], &[("q", &wanted.title)]).await?;
        let hits = results.into_iter().flatten().map(|SearchResult { show }| Hit {
            id: show.id.to_string(),
            year: year_in(&show.facts.premiered),
            detail: plain_text(&show.facts.summary),
            titles: vec![show.facts.name],
            ..Hit::default()
        });
        Ok(hits.collect())
    }

    pub async fn details(&self, id: &str) -> Result<Option<Details>, Pause> {
        if !is_number(id) {
            return Ok(None);
        }
        let Some(Show { facts, .. }) = self.0.get(Site::Tvmaze, &["shows", id], &[]).await? else {
            return Ok(None);
        };
        let credits: Option<Vec<Credit>> =
            self.0.get(Site::Tvmaze, &["shows", id, "cast"], &[]).await?;
        let cast = credits.into_iter().flatten().filter_map(|Credit { person, character }| {
            Some(Part {
                name: one_line(&person.name)?,
                character: one_line(&character.name),
                is_guest: false,
                portrait: person.image(ImageRole::Cover),
            })
        });
        Ok(Some(Details { cast: cast.take(MAX_CAST).collect(), ..facts.details(ImageRole::Cover) }))
    }

    /// Specials have no numbers here, so nothing could be matched to them.
    pub async fn season(&self, show: &str, number: i32) -> Result<Option<Season>, Pause> {
        if !is_number(show) {
            return Ok(None);
        }
        let all: Option<Vec<Facts>> =
            self.0.get(Site::Tvmaze, &["shows", show, "episodes"], &[]).await?;
        let episodes = (all.iter().flatten().filter(|it| it.season == Some(number)))
            .filter_map(|it| {
                Some(Episode { number: it.number?, details: it.details(ImageRole::Background) })
            })
            .collect_vec();
        let year = episodes.first().map(|first| first.details.year);
        Ok(year.map(|year| Season { details: Details { year, ..Details::default() }, episodes }))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn summaries_become_plain_text() {
        let plain = super::plain_text("<p><b>Tom</b> &amp;\n Ann.</p><p>1 < 2<br/>&lt;3</p>");
        assert_eq!(plain.as_deref(), Some("Tom & Ann.\n\n1 < 2\n\n<3"));
        assert_eq!(super::plain_text("<p>&nbsp;</p>"), None);
    }
}
