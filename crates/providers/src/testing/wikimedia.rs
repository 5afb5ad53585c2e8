//! Wikidata and Wikipedia.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{Request, Response, about};

struct Item {
    id: &'static str,
    label: &'static str,
    class: &'static str,
    noun: &'static str,
    year: i32,
}

const FILM: &str = "Q11424";
/// An id that has been merged, and the one that took its place.
const MERGED: (&str, &str) = ("Q1009", "Q1001");
const ITEMS: [Item; 9] = [
    Item { id: "Q4001", label: "Moss", class: "Q7725634", noun: "book, later a film", year: 2001 },
    Item { id: "Q1001", label: "Moss", class: FILM, noun: "film", year: 2001 },
    Item { id: "Q1002", label: "Fern", class: FILM, noun: "film", year: 1990 },
    Item { id: "Q1003", label: "Fern", class: FILM, noun: "film", year: 2015 },
    Item { id: "Q5001", label: "Dawn", class: "Q482994", noun: "album", year: 2005 },
    Item { id: "Q6001", label: "Larks", class: "Q215380", noun: "band", year: 1999 },
    Item { id: "Q7001", label: "Rook", class: "Q14406742", noun: "comic series", year: 2012 },
    Item { id: "Q8001", label: "Drama", class: "Q483394", noun: "genre", year: 1900 },
    Item { id: "Q9001", label: "Actor One", class: "Q5", noun: "actor", year: 1970 },
];

impl Item {
    fn description(&self) -> String {
        format!("{} {}", self.year, self.noun)
    }

    fn article(&self) -> String {
        format!("{} ({})", self.label, self.description())
    }

    fn entity(&self) -> Value {
        let claim = |value: Value| json!([{"mainsnak": {"datavalue": {"value": value}}}]);
        let mut claims = json!({
            "P31": claim(json!({"id": self.class})),
            "P136": claim(json!({"id": "Q8001"})),
            "P577": claim(json!({"time": format!("+{}-05-04T00:00:00Z", self.year)})),
        });
        if let Some(number) = self.id.strip_prefix("Q100") {
            claims["P345"] = claim(json!(format!("tt000000{number}")));
            claims["P4947"] = claim(json!(number));
        }
        if self.id == "Q1001" {
            claims["P161"] = claim(json!({"id": "Q9001"}));
            claims["P161"][0]["qualifiers"] =
                json!({"P4633": [{"datavalue": {"value": "Keeper"}}]});
        }
        let link = json!({"title": self.article()});
        json!({
            "id": self.id, "labels": {"mul": {"value": self.label}}, "aliases": [],
            "sitelinks": {"enwiki": link, "nlwiki": link}, "claims": claims,
        })
    }
}

fn entities(ids: &str) -> Option<Value> {
    let items = ITEMS.iter().filter(|item| ids.split('|').contains(&item.id));
    let entities: Map<_, _> = items.map(|item| (item.id.to_owned(), item.entity())).collect();
    (!entities.is_empty()).then(|| json!({"entities": entities}))
}

pub fn wikidata(request: &Request, path: &[&str]) -> Option<Response> {
    Response::ok(match (path, &*request.parameter("action")) {
        (["wiki", "Special:EntityData", file], _) => {
            entities(&file.strip_suffix(".json")?.replace(MERGED.0, MERGED.1))?
        }
        (["w", "api.php"], "wbgetentities") => entities(&request.parameter("ids"))?,
        (["w", "api.php"], "wbsearchentities") => {
            let items = ITEMS.iter().filter(|item| request.searches_for("search", item.label));
            let hits = items.map(|item| json!({"id": item.id, "description": item.description()}));
            json!({"search": hits.collect_vec()})
        }
        (["w", "api.php"], "query") => {
            let search = request.parameter("srsearch");
            let (property, value) = search.strip_prefix("haswbstatement:")?.split_once('=')?;
            let items = ITEMS.iter().filter(|item| {
                item.entity()["claims"][property][0]["mainsnak"]["datavalue"]["value"] == value
            });
            json!({"query": {"search": items.map(|item| json!({"title": item.id})).collect_vec()}})
        }
        (["w", "api.php"], _) => json!({"error": {"code": "badvalue"}}),
        _ => return None,
    })
}

pub fn wikipedia(request: &Request, path: &[&str]) -> Option<Response> {
    let [language, "api", "rest_v1", "page", "summary", title] = *path else { return None };
    let Some(item) = ITEMS.iter().find(|item| item.article().replace(' ', "_") == title) else {
        ITEMS.iter().find(|item| item.label == title)?;
        return Response::ok(json!({"type": "disambiguation", "extract": "It may refer to:"}));
    };
    let picture = request.link(&format!("wikipedia/pictures/commons/330px-{}.png", item.id));
    Response::ok(json!({
        "type": "standard", "extract": about(item.label, language)?, "wikibase_item": item.id,
        "thumbnail": {"source": picture},
    }))
}
