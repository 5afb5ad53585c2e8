//! Open Library.

use serde_json::{Value, json};

use super::{Request, Response};

pub fn open_library(request: &Request, path: &[&str]) -> Option<Response> {
    let page = |is_hit: bool, hit: Value| json!({"docs": Vec::from_iter(is_hit.then_some(hit))});
    Response::ok(match path {
        ["search.json"] => page(
            request.searches_for("title", "Tides") || request.parameter("q") == "key:/works/OL1W",
            json!({
                "key": "/works/OL1W", "title": "Tides", "author_name": ["Ann Lee"],
                "author_key": ["OL1A"], "cover_i": 1, "first_publish_year": 1998,
            }),
        ),
        ["search", "authors.json"] => page(
            request.searches_for("q", "Ann Lee"),
            json!({"key": "OL1A", "name": "Ann Lee", "top_work": "Tides"}),
        ),
        ["works", "OL1W.json"] => json!({
            "key": "/works/OL1W", "title": "Tides", "subjects": ["Fiction"], "covers": [-1, 1],
            "description": {"type": "/type/text", "value": "About Tides."},
        }),
        ["works", "OL2W.json"] => json!({
            "key": "/works/OL2W", "type": {"key": "/type/redirect"}, "location": "/works/OL1W",
        }),
        ["authors", "OL1A.json"] => json!({
            "key": "/authors/OL1A", "name": "Ann Lee", "bio": "About Ann Lee.",
            "birth_date": "3 May 1960", "location": "Leith", "photos": [-1, 2],
        }),
        _ => return None,
    })
}

pub fn covers(path: &[&str]) -> Option<Response> {
    match path {
        ["b", "id", file @ "1-L.jpg"] | ["a", "olid", file @ "OL1A-L.jpg"] => {
            Response::picture(file)
        }
        _ => None,
    }
}
