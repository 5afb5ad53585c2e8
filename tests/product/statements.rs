//! No list query issues more SQL statements for 200 items than for 2.

use std::ops::Range;

use playhouse_books::testing::{EpubSpec, epub};

use crate::harness::*;
use crate::restricted::schema::Schema;

on_both_engines!(long_lists_take_no_more_statements_than_short_ones);

const FEW: usize = 2;
const MANY: usize = 200;
/// Each user costs a password hash, which is slow by design.
const MOST_USERS: usize = 12;

fn add_media(home: &Home, numbers: Range<usize>) {
    let (picture, sound) = (home.read("picture.png"), home.read("sound.mp3"));
    let actor = |number| format!("<actor><name>Person {number}</name></actor>");
    for number in numbers.clone() {
        let (film, show) = (format!("movies/Film {number}"), format!("shows/Show {number}"));
        let album = format!("music/Person {number}/Album {number}");
        home.video(format!("{film}/Film {number}.mkv"));
        home.write(format!("{film}/movie.nfo"), format!("<movie>{}</movie>", actor(number)));
        home.video(format!("{show}/S01E01.mkv"));
        home.write(format!("{show}/tvshow.nfo"), format!("<tvshow>{}</tvshow>", actor(number)));
        home.write(format!("{album}/01 - Song.mp3"), [&sound[..], &number.to_be_bytes()].concat());
        for image in [
            format!("{film}/folder"),
            format!("{film}/fanart"),
            format!("{show}/S01E01-thumb"),
            format!("{album}/folder"),
        ] {
            home.write(format!("{image}.png"), &picture);
        }
        let [title, author, series] =
            &["Book", "Person", "Saga"].map(|it| format!("{it} {number}"));
        let book = EpubSpec { title, author, series: Some((series, 1.0)), ..Default::default() };
        epub(home.path(format!("books/{title}.epub")), &book);
    }
    let cast: String = (0..numbers.end).map(actor).collect();
    home.write("movies/Film 0/movie.nfo", format!("<movie>{cast}</movie>"));
}

fn change_all(admin: &Client, calls: &[String]) -> Value {
    let calls: Vec<_> =
        calls.iter().enumerate().map(|(at, call)| format!("call{at}: {call}")).collect();
    admin.ask(&format!("mutation {{ {} }}", calls.join(" ")))
}

/// Rates, lists and plays the newest items, and makes a playlist, a view and a user for each.
fn add_activity(admin: &Client, numbers: Range<usize>) {
    let [films, shows, albums, tracks, books] = ["movies", "shows", "albums", "tracks", "books"]
        .map(|list| {
            let newest =
                format!("size: {}, sorting: DATE_CREATED, sortingOrder: DESCENDING", numbers.len());
            admin.ask(&format!("{{ {list}({newest}) {{ content {{ id }} }} }}"))["content"]
                .each("/id")
        });
    let libraries = admin.ask("{ libraries { id type } }");
    let library = &libraries.list().iter().find(|it| it["type"] == "MOVIE").unwrap()["id"];
    for (at, number) in numbers.enumerate() {
        let (film, show, album, track, book) =
            (&films[at], &shows[at], &albums[at], &tracks[at], &books[at]);
        let place = format!(r#"name: "List {number}", libraryId: {library}"#);
        let everything = "filter: { match: ALL }";
        let is_manual = number % 2 == 0;
        let kind = if is_manual {
            "MANUAL".to_owned()
        } else {
            format!("SMART, filterKind: MOVIE, {everything}, sorting: NAME")
        };
        let playlist = change_all(
            admin,
            &[format!("createPlaylist(input: {{ {place}, type: {kind} }}) {{ id }}")],
        );
        let listed = [film, show, album, book][number % 4];
        let mut calls = vec![
            format!("createSavedView(input: {{ {place}, kind: MOVIE, {everything} }}) {{ id }}"),
            format!("setInWatchlist(mediaId: {listed}, listed: true)"),
            format!("setRating(mediaType: MOVIE, mediaId: {film}, rating: 7)"),
            format!("setRating(mediaType: TRACK, mediaId: {track}, rating: 7)"),
            format!("setWatched(mediaId: {show}, watched: true)"),
            format!(
                r#"reportProgress(mediaId: {track}, positionInMilliseconds: 900, playedAt: "2020-01-01T00:00:00Z", playId: {track})"#
            ),
            format!(
                r#"updateReadingProgress(bookId: {book}, location: "here", progress: 0.5) {{ id }}"#
            ),
        ];
        // The short watchlist must hold every kind too, since each kind has statements of its own.
        if number < FEW {
            calls.extend(
                [film, show, album, book]
                    .map(|id| format!("setInWatchlist(mediaId: {id}, listed: true)")),
            );
        }
        if is_manual {
            calls.push(format!(
                "addPlaylistItem(playlistId: {}, mediaId: {film}) {{ id }}",
                playlist["id"]
            ));
        }
        if number < MOST_USERS {
            calls.push(format!(r#"createUser(name: "user{number}", password: "{PASSWORD}", isAdmin: false) {{ id }}"#));
        }
        change_all(admin, &calls);
    }
}

/// Each list with all its fields, and how long it must get.
fn list_queries(admin: &Client) -> Vec<(String, String, usize)> {
    let schema = Schema::of(admin);
    let film = admin.all("movies", "id name").named("Film 0")["id"].clone();
    let paged = [
        "movies",
        "shows",
        "episodes",
        "albums",
        "tracks",
        "persons",
        "books",
        "series",
        "watchlist",
    ];
    let mut lists: Vec<_> = paged.map(|name| (name, format!("(size: {MANY})"), 3, MANY)).into();
    lists.extend(
        ["playlists", "savedViews", "recentlyWatched"].map(|name| (name, String::new(), 3, MANY)),
    );
    // A level more would list the whole cast under each of its members.
    lists.push(("cast", format!("(movieId: {film}, size: {MANY})"), 2, MANY));
    lists.push(("users", String::new(), 2, MOST_USERS));
    // The ranked lists are fields of the four libraries.
    lists.push(("libraries", String::new(), 3, 4));
    let query = |(name, arguments, levels, length): (&str, String, usize, usize)| {
        let selection = schema.selection(schema.fields("Query").named(name), levels);
        (name.to_owned(), format!("{{ {name}{arguments} {selection} }}"), length)
    };
    lists.into_iter().map(query).collect()
}

fn statements_so_far(admin: &Client) -> u64 {
    let metrics = admin.get("/api/admin/metrics").text().unwrap();
    let line = metrics.lines().find(|line| line.starts_with("playhouse_request_statements_total"));
    line.unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

/// The statements that a query takes, and the length of its list.
fn measure(admin: &Client, query: &str) -> (u64, usize) {
    let before = statements_so_far(admin);
    let answer = admin.ask(query);
    (statements_so_far(admin) - before, answer.get("content").unwrap_or(&answer).list().len())
}

fn long_lists_take_no_more_statements_than_short_ones(engine: Engine) {
    let home = Home::new(engine);
    playhouse_media::testing::picture(&home.path("picture.png"), 16, 24);
    home.track("sound.mp3", "");
    add_media(&home, 0..FEW);
    let (_server, admin) = home.serve();
    add_activity(&admin, 0..FEW);
    let queries = list_queries(&admin);
    let for_few: Vec<_> = queries.iter().map(|(_, query, _)| measure(&admin, query).0).collect();

    add_media(&home, FEW..MANY);
    admin.rescan();
    add_activity(&admin, FEW..MANY);
    let mut grown = Vec::new();
    for ((name, query, full_length), few) in queries.iter().zip(for_few) {
        let (many, length) = measure(&admin, query);
        assert!(length >= *full_length, "{name} lists only {length}");
        if many > few {
            grown.push(format!("{name}: {few} statements became {many}"));
        }
    }
    assert!(grown.is_empty(), "{grown:#?}");
}
