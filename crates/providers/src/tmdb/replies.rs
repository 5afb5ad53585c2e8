//! The shapes of TMDB's answers.

use serde::Deserialize;

use crate::reply::Named;

#[derive(Deserialize)]
pub struct Page {
    pub results: Vec<Work>,
}

#[derive(Deserialize)]
pub struct Finds {
    pub movie_results: Vec<Work>,
    #[serde(default)]
    pub tv_results: Vec<Work>,
}

#[derive(Deserialize)]
pub struct Work {
    pub id: u64,
    #[serde(flatten)]
    pub facts: Facts,
}

#[derive(Deserialize)]
pub struct SeasonReply {
    pub episodes: Vec<Facts>,
    #[serde(flatten)]
    pub facts: Facts,
}

/// Of a film, a show, a season or an episode.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Facts {
    #[serde(alias = "name")]
    pub title: Option<String>,
    #[serde(alias = "original_name")]
    pub original_title: Option<String>,
    pub overview: Option<String>,
    #[serde(alias = "first_air_date", alias = "air_date")]
    pub release_date: String,
    pub genres: Vec<Named>,
    pub poster_path: Option<String>,
    #[serde(alias = "still_path")]
    pub backdrop_path: Option<String>,
    pub images: Images,
    pub imdb_id: Option<String>,
    pub external_ids: ExternalIds,
    #[serde(alias = "aggregate_credits")]
    pub credits: Credits,
    pub episode_number: Option<i32>,
    pub guest_stars: Vec<Actor>,
}

#[derive(Default, Deserialize)]
pub struct ExternalIds {
    pub imdb_id: Option<String>,
    pub tvdb_id: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Images {
    pub logos: Vec<Logo>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Logo {
    pub file_path: String,
    pub iso_639_1: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Credits {
    pub cast: Vec<Actor>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Actor {
    pub name: String,
    pub character: Option<String>,
    pub roles: Vec<Role>,
    pub order: Option<u32>,
    pub profile_path: Option<String>,
}

#[derive(Deserialize)]
pub struct Role {
    pub character: Option<String>,
}
