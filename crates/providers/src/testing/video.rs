//! TMDB and TVmaze.

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use super::{Request, Response, TMDB_KEY, TMDB_TOKEN, about};

/// Kind, id, title and year.
type Work = (&'static str, u32, &'static str, i32);

const WORKS: [Work; 4] = [
    ("movie", 1, "Moss", 2001),
    ("movie", 2, "Fern", 1990),
    ("movie", 3, "Fern", 2015),
    ("tv", 7, "Pike Row", 2010),
];

pub fn tmdb(request: &Request, path: &[&str]) -> Response {
    let error = |status, code, message| {
        let body = json!({"success": false, "status_code": code, "status_message": message});
        Response::json(status, &body)
    };
    if request.parameter("api_key") != TMDB_KEY && request.bearer.as_deref() != Some(TMDB_TOKEN) {
        return error(401, 7, "Invalid API key");
    }
    tmdb_answer(request, path).and_then(Response::ok).unwrap_or(error(404, 34, "Not found"))
}

fn tmdb_answer(request: &Request, path: &[&str]) -> Option<Value> {
    let matching = |kind: &str, is_wanted: &dyn Fn(&Work) -> bool| {
        let works = WORKS.iter().filter(|work| work.0 == kind && is_wanted(work));
        works.map(|work| tmdb_work(request, work)).collect_vec()
    };
    match *path {
        ["search", kind] => {
            let name = if kind == "tv" { "first_air_date_year" } else { "primary_release_year" };
            let year = request.parameter(name).parse::<i32>().ok();
            let results = matching(kind, &|work| {
                request.searches_for("query", work.2) && year.is_none_or(|year| year == work.3)
            });
            let total = results.len();
            Some(json!({"page": 1, "total_pages": 1, "total_results": total, "results": results}))
        }
        ["find", id] => {
            let has_id = |work: &Work| match &*request.parameter("external_source") {
                "imdb_id" => id == format!("tt{:07}", work.1),
                source => source == "tvdb_id" && id == "70" && work.0 == "tv",
            };
            Some(json!({
                "movie_results": matching("movie", &has_id), "tv_results": matching("tv", &has_id),
                "tv_episode_results": [], "person_results": [],
            }))
        }
        ["tv", "7", "season", number @ ("1" | "2")] => Some(tmdb_season(request, number)),
        [kind, id] => matching(kind, &|work| work.1.to_string() == id).pop(),
        _ => None,
    }
}

fn tmdb_work(request: &Request, &(kind, id, title, year): &Work) -> Value {
    let (title_field, original_field, date_field) = match kind {
        "tv" => ("name", "original_name", "first_air_date"),
        _ => ("title", "original_title", "release_date"),
    };
    let is_translated = kind == "tv" && request.parameter("language").starts_with("nl");
    let shown = if is_translated { "Snoekstraat" } else { title };
    let mut work = json!({
        "id": id, title_field: shown, original_field: title, date_field: format!("{year}-05-04"),
        "overview": about(title, &request.parameter("language")).unwrap_or_default(),
        "genres": [{"id": 18, "name": "Drama"}], "runtime": null,
        "poster_path": format!("/poster-{id}.jpg"), "backdrop_path": format!("/backdrop-{id}.jpg"),
    });
    let actor = |field: &str, part: Value| {
        let actor = json!({"id": 11, "name": "Actor One", "order": 0, "profile_path": "/one.jpg", field: part});
        json!({"cast": if title == "Fern" { vec![] } else { vec![actor] }})
    };
    for appended in request.parameter("append_to_response").split(',') {
        work[appended] = match (appended, kind) {
            ("credits", "movie") => actor("character", json!("Keeper")),
            ("aggregate_credits", "tv") => {
                actor("roles", json!([{"character": "Keeper", "episode_count": 6}]))
            }
            ("external_ids", _) => {
                json!({"imdb_id": format!("tt{id:07}"), "tvdb_id": (kind == "tv").then_some(70)})
            }
            ("images", _) => json!({"logos": [
                {"file_path": format!("/logo-{id}.svg"), "iso_639_1": "en"},
                {"file_path": format!("/logo-{id}.png"), "iso_639_1": null},
            ]}),
            _ => continue,
        };
    }
    work
}

fn tmdb_season(request: &Request, season: &str) -> Value {
    let language = request.parameter("language");
    let episodes = [1, 2, 3].map(|number| {
        let title = format!("Part {season}.{number}");
        let overview = about(&title, &language);
        json!({
            "episode_number": number, "air_date": format!("201{season}-05-0{number}"),
            "name": if overview.is_some() { title } else { format!("Epizóda {number}") },
            "overview": overview.unwrap_or_default(), "runtime": null, "crew": [],
            "still_path": format!("/still-{season}-{number}.jpg"),
            "guest_stars":
                [{"id": 12, "name": "Actor Two", "character": "Visitor", "profile_path": null}],
        })
    });
    let name = format!("Season {season}");
    json!({
        "overview": about(&name, &language).unwrap_or_default(), "name": name, "air_date": "",
        "poster_path": format!("/season-{season}.jpg"), "episodes": episodes,
    })
}

pub fn tvmaze(request: &Request, path: &[&str]) -> Option<Response> {
    let image =
        |name: &str| json!({"original": request.link(&format!("tvmaze/pictures/{name}.jpg"))});
    let show = json!({
        "id": 7, "url": "https://www.tvmaze.com/shows/7/pike-row", "name": "Pike Row",
        "premiered": "2010-05-04", "genres": ["Drama"], "summary": "<p>About <b>Pike Row</b>.</p>",
        "image": image("show"), "externals": {"imdb": "tt0000007", "thetvdb": 70, "tvrage": null},
    });
    match path {
        ["search", "shows"] => {
            let hit =
                request.searches_for("q", "Pike Row").then(|| json!({"score": 1, "show": show}));
            Response::ok(hit.into_iter().collect())
        }
        ["lookup", "shows"]
            if request.parameter("imdb") == "tt0000007" || request.parameter("thetvdb") == "70" =>
        {
            Response::redirect(301, "/tvmaze/shows/7")
        }
        ["shows", "7"] => Response::ok(show),
        ["shows", "7", "cast"] => Response::ok(json!([{
            "person": {"name": "Actor One", "image": image("one")},
            "character": {"name": "Keeper", "image": null},
        }])),
        ["shows", "7", "episodes"] => {
            let episodes = iproduct!(1..=2, 1..=3).map(|(season, number)| {
                let title = format!("Part {season}.{number}");
                json!({
                    "season": season, "number": number, "summary": format!("<p>About {title}.</p>"),
                    "airdate": format!("201{season}-05-0{number}"), "image": image("still"),
                    "name": title, "url": format!("https://www.tvmaze.com/episodes/{season}{number}"),
                })
            });
            let special = json!({"season": 1, "number": null, "name": "Extra", "summary": null});
            let specials = (request.parameter("specials") == "1").then_some(special);
            Response::ok(episodes.chain(specials).collect())
        }
        _ => None,
    }
}
