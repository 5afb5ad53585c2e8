//! Films and shows from TMDB.

mod replies;

use std::collections::BTreeMap;

use itertools::Itertools;
use playhouse_fetch::Site;
use playhouse_model::events::RemoteImage;
use playhouse_model::{Description, DescriptionSource, ImageRole, ProviderIds};
use playhouse_naming::match_key;
use playhouse_store::Pause;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue};
use serde::de::DeserializeOwned;

use self::replies::{Actor, Facts, Finds, Page, SeasonReply, Work};
use crate::reply::{full_date, image, is_imdb_id, is_number, names, one_line, text, year_in};
use crate::scoring::Hit;
use crate::{Details, Episode, Language, MAX_CAST, Part, Providers, Season, Subject, Wanted};

const SOURCE: DescriptionSource = DescriptionSource::Tmdb;
const WEBSITE: &str = "https://www.themoviedb.org";
/// What stands beside the number in the name of an episode that has no translation.
const EPISODE_WORDS: &str = "episode episodio episodi episod episodul epizoda epizode epizód \
    aflevering folge avsnitt afsnit jakso odcinek bölüm díl osa serija sērija þáttur tập эпизод \
    епизод епизода серия серія επεισόδιο 第話 第集 에피소드 화 الحلقة פרק قسمت ตอนที่ एपिसोड";

pub struct Tmdb<'a> {
    pub providers: &'a Providers,
    pub key: &'a str,
}

/// The name of its routes, and of the parameter that searches by year.
fn routes_of(subject: Subject) -> (&'static str, &'static str) {
    match subject {
        Subject::Show => ("tv", "first_air_date_year"),
        _ => ("movie", "primary_release_year"),
    }
}

fn is_placeholder(name: &str, number: i32) -> bool {
    let Some((before, after)) = name.split_once(&number.to_string()) else { return false };
    let rest = match_key(&format!("{before}{after}"));
    EPISODE_WORDS.split(' ').any(|word| match_key(word) == rest)
}

impl Facts {
    fn description(&self, page: String) -> Description {
        Description {
            title: self.title.as_ref().and_then(one_line),
            text: self.overview.clone(),
            released: full_date(&self.release_date),
            genres: names(&self.genres),
            url: Some(page),
            ..Description::default()
        }
    }
}

impl Tmdb<'_> {
    async fn get<T: DeserializeOwned>(
        &self,
        segments: &[&str],
        parameters: &[(&str, &str)],
    ) -> Result<Option<T>, Pause> {
        let mut url = self.providers.outside.url(Site::Tmdb, segments, parameters);
        let mut headers = HeaderMap::new();
        // A read access token is a JWT, while an API key is hexadecimal.
        if self.key.contains('.')
            && let Ok(mut bearer) = HeaderValue::try_from(format!("Bearer {}", self.key))
        {
            bearer.set_sensitive(true);
            headers.insert(AUTHORIZATION, bearer);
        } else {
            url.query_pairs_mut().append_pair("api_key", self.key);
        }
        self.providers.get_url(Site::Tmdb, url, headers).await
    }

    pub async fn look_up(
        &self,
        subject: Subject,
        ids: &ProviderIds,
    ) -> Result<Option<String>, Pause> {
        if let Some(id) = &ids.tmdb
            && let Some(work) = self.work(subject, id, &self.providers.languages[0]).await?
        {
            return Ok(Some(work.id.to_string()));
        }
        let imdb = ids.imdb.as_deref().filter(|id| is_imdb_id(id));
        let tvdb = ids.tvdb.as_deref().filter(|id| is_number(id));
        for (source, id) in [("imdb_id", imdb), ("tvdb_id", tvdb)] {
            if let Some(id) = id
                && let Some(Finds { movie_results, tv_results }) =
                    self.get(&["find", id], &[("external_source", source)]).await?
            {
                let works = if subject == Subject::Show { tv_results } else { movie_results };
                if let Some(work) = works.first() {
                    return Ok(Some(work.id.to_string()));
                }
            }
        }
        Ok(None)
    }

    pub async fn search(&self, wanted: &Wanted) -> Result<Vec<Hit>, Pause> {
        let (kind, year_parameter) = routes_of(wanted.subject);
        let year = wanted.year.map(|year| year.to_string());
        // Files are often named in English, whatever their owner speaks.
        let mut locales = self.providers.languages.iter().map(|it| &*it.locale).collect_vec();
        if !locales.iter().any(|locale| locale.starts_with("en")) {
            locales.push("en");
        }
        let mut works = Vec::new();
        for locale in locales {
            let mut queries = vec![vec![("query", &*wanted.title), ("language", locale)]];
            // The year finds an obscure namesake; leaving it out finds one that is a year off.
            if let Some(year) = &year {
                queries.push([&queries[0][..], &[(year_parameter, year.as_str())]].concat());
            }
            for query in queries {
                let page: Option<Page> = self.get(&["search", kind], &query).await?;
                works.extend(page.into_iter().flat_map(|page| page.results));
            }
        }
        let hits = works.into_iter().map(|Work { id, facts }| Hit {
            id: id.to_string(),
            year: year_in(&facts.release_date),
            titles: facts.title.into_iter().chain(facts.original_title).collect(),
            detail: facts.overview,
            ..Hit::default()
        });
        Ok(hits.collect())
    }

    async fn work(
        &self,
        subject: Subject,
        id: &str,
        language: &Language,
    ) -> Result<Option<Work>, Pause> {
        if !is_number(id) {
            return Ok(None);
        }
        // A show's plain credits cover only its latest season.
        let credits = if subject == Subject::Show { "aggregate_credits" } else { "credits" };
        let appended = format!("{credits},images,external_ids");
        let image_languages = format!("{},en,null", language.two_letters());
        let parameters = [
            ("language", language.locale.as_str()),
            ("append_to_response", &appended),
            ("include_image_language", &image_languages),
        ];
        self.get(&[routes_of(subject).0, id], &parameters).await
    }

    pub async fn details(&self, subject: Subject, id: &str) -> Result<Option<Details>, Pause> {
        let mut details = Details::default();
        for language in self.providers.languages.iter() {
            let Some(Work { id, facts }) = self.work(subject, id, language).await? else {
                return Ok(None);
            };
            let mut content = facts.description(format!("{WEBSITE}/{}/{id}", routes_of(subject).0));
            let imdb = facts.imdb_id.as_ref().or(facts.external_ids.imdb_id.as_ref());
            content.provider_ids = ProviderIds {
                tmdb: Some(id.to_string()),
                imdb: imdb.filter(|id| is_imdb_id(id)).cloned(),
                tvdb: facts.external_ids.tvdb_id.map(|id| id.to_string()),
                musicbrainz: None,
            };
            self.add(&mut details, language, &facts, content);
        }
        Ok(Some(details))
    }

    pub async fn season(&self, show: &str, number: i32) -> Result<Option<Season>, Pause> {
        if !is_number(show) || number < 0 {
            return Ok(None);
        }
        let (mut details, mut episodes) = (Details::default(), BTreeMap::new());
        let number = number.to_string();
        let page = format!("{WEBSITE}/tv/{show}/season/{number}");
        for language in self.providers.languages.iter() {
            let parameters = [("language", language.locale.as_str())];
            let reply = self.get(&["tv", show, "season", &number], &parameters).await?;
            let Some(SeasonReply { episodes: listed, facts }) = reply else { return Ok(None) };
            // A season's name only repeats its number.
            let content = Description { title: None, ..facts.description(page.clone()) };
            self.add(&mut details, language, &facts, content);
            for facts in listed.iter().unique_by(|it| it.episode_number) {
                let Some(number) = facts.episode_number else { continue };
                let mut content = facts.description(format!("{page}/episode/{number}"));
                content.title.take_if(|name| is_placeholder(name, number));
                self.add(episodes.entry(number).or_default(), language, facts, content);
            }
        }
        let episodes = episodes.into_iter().map(|(number, details)| Episode { number, details });
        Ok(Some(Season { details, episodes: episodes.collect() }))
    }

    /// Adds a language's text, and whatever else better languages have left open.
    fn add(&self, details: &mut Details, language: &Language, facts: &Facts, content: Description) {
        details.texts.extend(text(SOURCE, Some(language.code), content));
        details.year = details.year.or(year_in(&facts.release_date));
        if details.cast.is_empty() {
            details.cast = self.parts(&facts.credits.cast, false);
            details.cast.extend(self.parts(&facts.guest_stars, true));
        }
        let logos = facts.images.logos.iter().filter(|it| !it.file_path.ends_with(".svg"));
        let logo = logos.min_by_key(|it| it.iso_639_1 != language.two_letters());
        for (role, size, path) in [
            (ImageRole::Cover, "w780", facts.poster_path.as_ref()),
            (ImageRole::Background, "w1280", facts.backdrop_path.as_ref()),
            (ImageRole::Logo, "w500", logo.map(|it| &it.file_path)),
        ] {
            if details.images.iter().all(|known| known.role != role) {
                details.images.extend(self.image(role, size, path));
            }
        }
    }

    fn parts(&self, actors: &[Actor], is_guest: bool) -> Vec<Part> {
        let billed = actors.iter().sorted_by_key(|actor| actor.order.unwrap_or(u32::MAX));
        let parts = billed.filter_map(|actor| {
            let roles = actor.roles.iter().flat_map(|role| &role.character);
            Some(Part {
                name: one_line(&actor.name)?,
                character: actor.character.iter().chain(roles).find_map(one_line),
                is_guest,
                portrait: self.image(ImageRole::Cover, "h632", actor.profile_path.as_ref()),
            })
        });
        parts.take(MAX_CAST).collect()
    }

    fn image(&self, role: ImageRole, size: &str, path: Option<&String>) -> Option<RemoteImage> {
        let file = path?.strip_prefix('/')?;
        Some(image(role, SOURCE, self.providers.outside.url(Site::TmdbImages, &[size, file], &[])))
    }
}

#[cfg(test)]
mod tests {
    use super::is_placeholder;

    #[test]
    fn placeholders_are_told_from_names() {
        for name in ["Episode 3", "Épisode 3", "Epizóda 3", "3. Bölüm", "第3話", "第 3 集"]
        {
            assert!(is_placeholder(name, 3), "{name}");
        }
        for name in ["Chapter 3", "Episode 31", "Part 1.3", "3", "The Last Episode"] {
            assert!(!is_placeholder(name, 3), "{name}");
        }
    }
}
