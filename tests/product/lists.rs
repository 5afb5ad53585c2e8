//! Filters, saved views, playlists and ranked lists.

use crate::harness::*;

on_both_engines!(filters_and_ranks_follow_tags_plays_and_ratings, playlists_and_views_are_private);

pub fn music(engine: Engine) -> Home {
    let home = Home::new(engine);
    for (path, tags) in [
        ("Larks/Dawn/01", "title=Mist|genre=Folk|artist=Larks|album=Dawn|date=1999"),
        ("Larks/Dawn/02", "title=Émber|genre=Folk Rock|artist=Larks|album=Dawn|date=1999"),
        ("Owls/Dusk/01", "title=Frost|genre=Jazz|artist=Owls|album=Dusk|date=2010"),
        ("Owls/Dusk/02", "title=100% Night|artist=Owls|album=Dusk|date=2010"),
    ] {
        home.track(&format!("music/{path}.mp3"), tags);
    }
    home.picture("music/Larks/Dawn/cover.jpg");
    home
}

/// `FIELD OPERATOR [value]`
fn condition(words: &str) -> String {
    let mut words = words.splitn(3, ' ');
    let (field, operator) = (words.next().unwrap(), words.next().unwrap());
    format!("{{ field: {field}, operator: {operator}, value: {} }}", json!(words.next()))
}

fn filters_and_ranks_follow_tags_plays_and_ratings(engine: Engine) {
    let home = music(engine);
    home.video("movies/Moss (2001).mkv");
    home.video("movies/Fern.mkv");
    let (_server, admin) = home.serve();
    for (album, track) in [("Dawn", "Mist"), ("Dawn", "Mist"), ("Dusk", "Frost")] {
        let (album, track) = (admin.id_of("albums", album), admin.id_of("tracks", track));
        let input = format!("sourceType: ALBUM, sourceId: {album}, startId: {track}");
        let queue = admin
            .run(&format!("createPlayQueue(input: {{ {input} }}) {{ id currentItem {{ id }} }}"));
        [100, 700, 900].into_iter().for_each(|position| admin.play_to(&queue, position));
    }
    let rate = |rating| {
        format!(
            "mutation {{ setRating(mediaType: TRACK, mediaId: {}, rating: {rating}) }}",
            admin.id_of("tracks", "Émber")
        )
    };
    assert_eq!(
        (admin.ask(&rate(9)), admin.refusal(&rate(11))),
        (json!(true), json!("BAD_REQUEST"))
    );
    admin.run(&format!("setWatched(mediaId: {}, watched: true)", admin.id_of("movies", "Moss")));

    let query = |list: &str, filter: &str| {
        format!(
            "{{ {list}(sorting: NAME, sortingOrder: ASCENDING, filter: {filter}) {{ totalElements content {{ name }} }} }}"
        )
    };
    let found = |list, filter: &str| {
        let page = admin.ask(&query(list, filter));
        assert_eq!(page["totalElements"], page["content"].list().len());
        page["content"].list().iter().map(|item| item["name"].text()).collect::<Vec<_>>().join(", ")
    };
    let only = |words| format!("{{ match: ALL, conditions: [{}] }}", condition(words));
    for (list, words, expected) in [
        ("tracks", "TITLE EQUALS éMBER", "Émber"),
        ("tracks", "TITLE CONTAINS %", "100% Night"),
        ("tracks", "TITLE CONTAINS ' OR 1=1 --", ""),
        ("tracks", "GENRE CONTAINS FOLK", "Émber, Mist"),
        ("tracks", "GENRE NOT_CONTAINS folk", "100% Night, Frost"),
        ("tracks", "ARTIST_NAME NOT_EQUALS larks", "100% Night, Frost"),
        ("tracks", "ALBUM_NAME EQUALS dawn", "Émber, Mist"),
        ("tracks", "RELEASE_YEAR LESS_THAN 2000", "Émber, Mist"),
        ("tracks", "RATING NOT_EQUALS 3", "Émber"),
        ("tracks", "PLAY_COUNT EQUALS 0", "100% Night, Émber"),
        ("tracks", "PLAY_COUNT GREATER_THAN 1", "Mist"),
        ("tracks", "LAST_PLAYED_AT IN_LAST_DAYS 1", "Frost, Mist"),
        ("tracks", "LAST_PLAYED_AT BEFORE 2999-01-01", "Frost, Mist"),
        ("tracks", "DATE_ADDED AFTER 2999-01-01T00:00:00Z", ""),
        ("albums", "ARTIST_NAME CONTAINS owl", "Dusk"),
        ("persons", "BIRTH_YEAR IS_NOT_SET", "Larks, Owls"),
        ("movies", "WATCHED EQUALS false", "Fern"),
        ("movies", "RELEASE_YEAR IS_SET", "Moss"),
        ("movies", "GENRE IS_NOT_SET", "Fern, Moss"),
        ("movies", "DURATION GREATER_THAN 9000", "Fern, Moss"),
    ] {
        assert_eq!(found(list, &only(words)), expected, "{words}");
    }
    let either = format!(
        "{{ match: ANY, limit: 2, conditions: [{}], groups: [{}] }}",
        condition("RATING IS_SET"),
        only("PLAY_COUNT IS_SET")
    );
    assert_eq!(found("tracks", &either), "Émber, Frost");
    assert_eq!(found("movies", "{ match: ANY }"), "Fern, Moss");
    for misuse in [
        only("WATCHED EQUALS true"),
        only("TITLE LESS_THAN a"),
        only("RATING EQUALS high"),
        only("DATE_ADDED AFTER yesterday"),
        "{ match: ALL, limit: 0 }".into(),
        "{ match: ALL, groups: [".repeat(5) + &"] }".repeat(5),
        format!("{{ match: ALL, conditions: [{}] }}", condition("TITLE IS_SET").repeat(65)),
    ] {
        assert_eq!(admin.refusal(&query("tracks", &misuse)), "BAD_REQUEST", "{misuse}");
    }

    let ranks = "recentlyPlayedAlbums { name } mostPlayedAlbums(limit: 1) { name } \
        rankedAlbums(kind: MOST_PLAYED, page: 5) { totalElements content { name } } \
        unsupported: rankedAlbums(kind: RECENTLY_ADDED) { totalElements }";
    assert_eq!(
        admin.ask(&format!("{{ libraryById(id: {}) {{ {ranks} }} }}", admin.library("Music"))),
        json!({
            "recentlyPlayedAlbums": [{ "name": "Dusk" }, { "name": "Dawn" }],
            "mostPlayedAlbums": [{ "name": "Dawn" }],
            "rankedAlbums": { "totalElements": 2, "content": [] },
            "unsupported": { "totalElements": 0 },
        })
    );
    assert_eq!(
        admin
            .all("persons", "topPlayedTracks { name playCount } topRatedTracks { name playCount }")
            [0],
        json!({ "topPlayedTracks": [{ "name": "Mist", "playCount": 2 }], "topRatedTracks": [{ "name": "Émber", "playCount": null }] })
    );
    assert_eq!(admin.ask("{ recentlyWatched { type } }"), json!([]));
}

fn playlists_and_views_are_private(engine: Engine) {
    let home = music(engine);
    let (server, admin) = home.serve();
    let (other, library) =
        (server.client(Some(home.add_user("other", &[]))), admin.library("Music"));
    let input = |name: &str, rest: &str| {
        format!(r#"input: {{ name: "{name}", libraryId: {library}, {rest} }}"#)
    };
    let smart = "type: SMART, filterKind: TRACK, filter: { match: ALL }";
    let list =
        &admin.run(&format!("createPlaylist({}) {{ id }}", input("walks", "type: MANUAL")))["id"];
    admin.run(&format!("createPlaylist({}) {{ id }}", input("All", smart)));
    let edit = |name: &str, arguments: String| {
        admin.run(&format!("{name}(playlistId: {list}, {arguments}) {{ items {{ id }} }}"))
    };
    let added = ["Frost", "Mist", "Émber"]
        .map(|name| edit("addPlaylistItem", format!("mediaId: {}", admin.id_of("tracks", name))));
    edit("movePlaylistItem", format!("playlistItemId: {}", added[2]["items"][2]["id"]));
    edit("removePlaylistItem", format!("playlistItemId: {}", added[2]["items"][1]["id"]));
    admin.run(&format!("updatePlaylist(id: {list}, {}) {{ id }}", input("Walks", "type: MANUAL")));
    let listed = || {
        admin.ask("{ playlists { name itemCount items { track { name } } coverImages { type } } }")
    };
    let whole = json!([
        { "name": "All", "itemCount": null, "items": [], "coverImages": [{ "type": "COVER" }] },
        { "name": "Walks", "itemCount": 2, "items": [{ "track": { "name": "Émber" } }, { "track": { "name": "Frost" } }], "coverImages": [{ "type": "COVER" }] },
    ]);
    assert_eq!(listed(), whole);

    for (from, to, count) in [("music/Owls", "away", 1), ("away", "music/Owls", 2)] {
        home.rename(from, to);
        admin.rescan();
        assert_eq!(listed()[1]["itemCount"], count);
    }
    let retype =
        format!("mutation {{ updatePlaylist(id: {list}, {}) {{ id }} }}", input("Walks", smart));
    assert_eq!(
        (admin.refusal(&retype), other.refusal(&retype)),
        (json!("BAD_REQUEST"), json!("NOT_FOUND"))
    );
    assert_eq!(other.run(&format!("deletePlaylist(id: {list})")), false);
    assert_eq!((other.ask("{ playlists { id } }"), listed()), (json!([]), whole));

    let filter = format!(
        "kind: ALBUM, filter: {{ match: ANY, conditions: [{}] }}",
        condition("RATING IS_SET")
    );
    let view = &admin.run(&format!("createSavedView({}) {{ id }}", input("Liked", &filter)))["id"];
    admin.run(&format!("updateSavedView(id: {view}, {}) {{ id }}", input("Rated", &filter)));
    let views = |client: &Client| {
        client.ask("{ savedViews(kind: ALBUM) { name filter { match conditions { field } } } }")
    };
    assert_eq!(
        views(&admin),
        json!([{ "name": "Rated", "filter": { "match": "ANY", "conditions": [{ "field": "RATING" }] } }])
    );
    assert_eq!(views(&other), json!([]));
    assert_eq!(
        [&other, &admin].map(|client| client.run(&format!("deleteSavedView(id: {view})"))),
        [false, true]
    );
}
