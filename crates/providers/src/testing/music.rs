//! MusicBrainz and the Cover Art Archive.

use serde_json::json;

use super::{Request, Response};

/// The release group of "Dawn".
pub const ALBUM_ID: &str = "00000000-0000-4000-8000-000000000001";
pub const RELEASE_ID: &str = "00000000-0000-4000-8000-000000000002";
pub const ARTIST_ID: &str = "00000000-0000-4000-8000-000000000003";

pub fn musicbrainz(request: &Request, path: &[&str]) -> Option<Response> {
    if request.parameter("fmt") != "json" {
        return Some(Response::new(200, "Content-Type: application/xml", "<metadata/>"));
    }
    let tags = json!([{"name": "folk", "count": 2}]);
    let artist = json!({
        "id": ARTIST_ID, "name": "Larks", "type": "Group", "disambiguation": "", "tags": tags,
        "life-span": {"begin": "1999-05", "end": null},
    });
    let album = json!({
        "id": ALBUM_ID, "title": "Dawn", "first-release-date": "2005", "primary-type": "Album",
        "artist-credit": [{"name": "Larks", "artist": {"id": ARTIST_ID}}], "tags": tags,
    });
    let (mut entry, item) = match *path {
        [kind @ ("artist" | "release-group")] => {
            let (word, entry) = if kind == "artist" { ("larks", artist) } else { ("dawn", album) };
            let is_hit = request.parameter("query").to_lowercase().contains(word);
            let hits = Vec::from_iter(is_hit.then_some(entry));
            return Response::ok(json!({"count": hits.len(), format!("{kind}s"): hits}));
        }
        ["release", RELEASE_ID] => {
            return Response::ok(
                json!({"id": RELEASE_ID, "title": "Dawn", "release-group": album}),
            );
        }
        ["release-group", ALBUM_ID] => (album, "Q5001"),
        ["artist", ARTIST_ID] => (artist, "Q6001"),
        _ => return None,
    };
    if request.parameter("inc").contains("url-rels") {
        let resource = format!("https://www.wikidata.org/wiki/{item}");
        entry["relations"] = json!([{"type": "wikidata", "url": {"resource": resource}}]);
    }
    Response::ok(entry)
}

pub fn cover_art_archive(path: &[&str]) -> Option<Response> {
    match *path {
        ["release-group", ALBUM_ID, "front" | "front-250" | "front-500" | "front-1200"] => {
            Response::redirect(307, "/cover-art-archive/pictures/dawn.jpg")
        }
        _ => None,
    }
}
