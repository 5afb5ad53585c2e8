//! Continue watching, and progress that survives stale, late and careless players.

use playhouse_books::testing::{EpubSpec, epub, zip};
use playhouse_media::testing::{self, Tagging};
use reqwest::Method;

use crate::harness::*;

on_both_engines!(
    a_show_hands_over_rests_and_revives,
    stale_and_late_players_lose_nothing,
    concurrent_heartbeats_of_one_user_all_succeed,
    a_book_is_followed_by_eye_and_by_ear,
    what_a_user_attached_follows_a_renamed_film,
);

const PLAY: &str = r#""00000000-0000-7000-8000-000000000001""#;

fn next_up(client: &Client) -> Value {
    let fields = "type movie { name } episode { name } chapter { name } book { name }";
    let rows = client.ask(&format!("{{ recentlyWatched {{ {fields} }} }}"));
    let line = |row: &Value| {
        let names = ["movie", "episode", "book", "chapter"].map(|kind| row[kind]["name"].as_str());
        format!(
            "{} {}",
            row["type"].text(),
            names.into_iter().flatten().collect::<Vec<_>>().join("/")
        )
    };
    rows.list().iter().map(line).collect()
}

fn a_show_hands_over_rests_and_revives(engine: Engine) {
    let home = Home::new(engine);
    for name in ["S01E01 - One", "S01E02 - Two", "S02E01 - Three"] {
        home.video(format!("shows/Pike Row/Pike Row - {name}.mkv"));
    }
    home.video("movies/Moss.mkv");
    let (_server, admin) = home.serve();
    let show = admin.id_of("shows", "Pike Row");
    let mark =
        |id: &Value, watched| admin.run(&format!("setWatched(mediaId: {id}, watched: {watched})"));

    let queue = admin.open("SHOW", &show);
    admin.play_to(&queue, 1000);
    assert_eq!(next_up(&admin), json!([]), "a short item is not watched on opening");
    admin.play_to(&queue, 6000);
    admin.play_to(&admin.open("MOVIE", &admin.id_of("movies", "Moss")), 6000);
    assert_eq!(next_up(&admin), json!(["MOVIE Moss", "EPISODE One"]));

    mark(&admin.id_of("movies", "Moss"), true);
    mark(&admin.id_of("episodes", "Two"), true);
    admin.play_to(&queue, 9900);
    assert_eq!(next_up(&admin), json!(["EPISODE Three"]));
    admin.play_to(&admin.open("SHOW", &show), 9900);
    assert_eq!(next_up(&admin), json!([]));

    home.video("shows/Pike Row/Pike Row - S02E02 - Four.mkv");
    admin.rescan();
    assert_eq!(next_up(&admin), json!(["EPISODE Four"]));
    admin.run(&format!("hideFromContinueWatching(mediaId: {show})"));
    assert_eq!(next_up(&admin), json!([]));
    admin.play_to(&admin.open("SHOW", &show), 6000);
    assert_eq!(next_up(&admin), json!(["EPISODE Four"]));

    mark(&admin.all("shows", "seasons { id }")[0]["seasons"][1]["id"], false);
    assert_eq!(next_up(&admin), json!(["EPISODE Three"]));
    mark(&show, false);
    assert_eq!(next_up(&admin), json!([]));
    mark(&show, true);
    assert_eq!(
        admin.all("episodes", "watchStatus { watched }").each("/watchStatus/0/watched"),
        json!([true, true, true, true])
    );
}

fn stale_and_late_players_lose_nothing(engine: Engine) {
    let home = Home::new(engine);
    testing::video(&home.path("movies/Moss.mkv"), 900, &["-r", "1", "-an", "-preset", "ultrafast"]);
    let (_server, admin) = home.serve();
    let film = admin.id_of("movies", "Moss");
    let position = || admin.open("MOVIE", &film)["progressInMilliseconds"].take();

    let (television, phone) = (admin.open("MOVIE", &film), admin.open("MOVIE", &film));
    admin.play_to(&television, 100_000);
    admin.play_to(&phone, 300_000);
    admin.beat(&television, 100_000, "playState: PAUSED");
    admin.play_to(&admin.open("MOVIE", &film), 0);
    admin.beat(&television, 110_000, r#"playedAt: "2020-01-01T10:00:00+01:00""#);
    assert_eq!(position(), 300_000);

    let report = |position: u32, at: &str| {
        admin.run(&format!(r#"reportProgress(mediaId: {film}, playId: {PLAY}, positionInMilliseconds: {position}, playedAt: "{at}")"#))
    };
    let plays = || admin.all("movies", "watchStatus { id }")[0]["watchStatus"].list().len();
    report(200_000, "2020-01-02");
    assert_eq!((position(), plays()), (json!(300_000), 3));
    let now = playhouse_model::Timestamp::now().to_string();
    for (position, at) in [(400_000, &*now), (400_000, &now), (200_000, "2020-01-02")] {
        report(position, at);
    }
    assert_eq!((position(), plays()), (json!(400_000), 3));

    admin.play_to(&phone, 70_000);
    let history = admin
        .ask(&format!("{{ progressHistory(mediaId: {film}) {{ id progressInMilliseconds }} }}"));
    assert_eq!(history.each("/progressInMilliseconds"), json!([400_000]));
    admin.run(&format!("restoreProgress(id: {})", history[0]["id"]));
    assert_eq!(position(), 400_000);
}

fn concurrent_heartbeats_of_one_user_all_succeed(engine: Engine) {
    let home = Home::new(engine);
    (1..=3).for_each(|number| home.video(format!("shows/Pike Row/S01E0{number}.mkv")));
    let (_server, admin) = home.serve();
    let show = admin.id_of("shows", "Pike Row");
    let queues = [(); 4].map(|()| admin.open("SHOW", &show));
    std::thread::scope(|threads| {
        for (offset, queue) in (0..).zip(queues.iter().chain(&queues)) {
            let admin = &admin;
            threads.spawn(move || {
                (0..15).for_each(|step| admin.play_to(queue, 5500 + 300 * step + offset))
            });
        }
        admin.run("scanLibrary");
    });
    assert_eq!(
        admin.ask("{ recentlyWatched { episode { number } } }"),
        json!([{ "episode": { "number": 2 } }])
    );
}

fn a_book_is_followed_by_eye_and_by_ear(engine: Engine) {
    let home = Home::new(engine);
    epub(
        home.path("books/Ann Lee/Tides.epub"),
        &EpubSpec { title: "Tides", author: "Ann Lee", ..Default::default() },
    );
    for name in ["1 - Ebb", "2 - Slack", "3 - Flood"] {
        testing::tagged_audio(
            &home.path(format!("books/Ann Lee/Tides/{name}.mp3")),
            20,
            Tagging::default(),
        );
    }
    home.picture("page.png");
    for number in [1, 2] {
        std::fs::create_dir_all(home.path("comics/Rook")).unwrap();
        zip(
            home.path(format!("comics/Rook/Rook #{number}.cbz")),
            &[(&format!("{number}.png"), &home.read("page.png"))],
        );
    }
    let (server, admin) = home.serve();
    let book = admin.id_of("books", "Tides");
    let state = || {
        admin.ask(&format!("{{ bookById(id: {book}) {{ resumeChapter {{ name }} progress {{ mode progress finished }} }} }}"))
    };
    assert_eq!(state(), json!({ "resumeChapter": null, "progress": null }));

    admin.play_to(&admin.open("BOOK", &book), 19_900);
    assert_eq!(next_up(&admin), json!(["BOOK Tides/Slack"]));
    assert_eq!(state()["progress"]["mode"], "LISTENING");
    assert!((state()["progress"]["progress"].as_f64().unwrap() - 1.0 / 3.0).abs() < 0.01);

    let (reader, token) = (server.client(None), admin.stream_token());
    let get = |route: &str| -> Value {
        reader.get(&format!("/api/{route}?token={token}&bookId={}", book.text())).json().unwrap()
    };
    let post = |body: Value| -> Value {
        let request = reader.request(Method::POST, &format!("/api/reading-progress?token={token}"));
        request.json(&body).send().unwrap().json().unwrap()
    };
    assert_eq!(get("book-progress")["reading"]["location"], Value::Null);
    let last = &get("book-progress")["chapters"][2]["id"];
    let place = post(
        json!({ "bookId": book, "location": "far", "progress": 0.7, "chapterId": last, "positionInMilliseconds": 3000 }),
    );
    assert_eq!(
        place,
        json!({ "bookId": book, "location": "far", "progress": 0.7, "finished": false })
    );
    assert_eq!(get("book-progress")["chapters"].each("/watched"), json!([true, true, false]));
    assert_eq!(
        state(),
        json!({ "resumeChapter": { "name": "Flood" }, "progress": { "mode": "READING", "progress": 0.7, "finished": false } })
    );
    assert_eq!(admin.open("BOOK", &book)["progressInMilliseconds"], 3000);

    post(json!({ "bookId": book, "location": "start", "progress": 0 }));
    post(json!({ "bookId": book, "location": "old", "progress": 0.1, "readAt": "2020-01-01" }));
    assert_eq!(get("reading-progress"), place);
    assert_eq!(post(json!({ "bookId": book, "location": "", "progress": 7 }))["status"], 400);
    assert_eq!(
        post(json!({ "bookId": book, "location": "end", "progress": 0.97 }))["finished"],
        true
    );

    let first = admin.id_of("books", "Rook #1");
    admin.run(&format!(
        r#"updateReadingProgress(bookId: {first}, location: "end", progress: 1) {{ id }}"#
    ));
    assert_eq!(next_up(&admin), json!(["COMIC Rook #2"]));
}

fn what_a_user_attached_follows_a_renamed_film(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Mos (2001).mkv");
    home.video("movies/Moss (2001).mkv");
    let (_server, admin) = home.serve();
    let (film, library) = (admin.id_of("movies", "Mos"), admin.library("Movies"));
    admin.play_to(&admin.open("MOVIE", &film), 6000);
    admin.run(&format!("setRating(mediaType: MOVIE, mediaId: {film}, rating: 8)"));
    admin.run(&format!("setInWatchlist(mediaId: {film}, listed: true)"));
    let list = admin.run(&format!(
        r#"createPlaylist(input: {{ name: "Green", libraryId: {library}, type: MANUAL }}) {{ id }}"#
    ));
    admin.run(&format!("addPlaylistItem(playlistId: {}, mediaId: {film}) {{ id }}", list["id"]));

    home.rename("movies/Mos (2001).mkv", "movies/Moss (2001) - 720p.mkv");
    admin.rescan();
    assert_eq!(
        admin.all("movies", "name rating inWatchlist"),
        json!([{ "name": "Moss", "rating": 8, "inWatchlist": true }])
    );
    assert_eq!(
        admin.ask("{ playlists { items { movie { name } } } }")[0]["items"][0]["movie"]["name"],
        "Moss"
    );
    assert_eq!(
        admin.ask("{ watchlist { content { ... on Movie { name } } } }")["content"],
        json!([{ "name": "Moss" }])
    );
    assert_eq!(next_up(&admin), json!(["MOVIE Moss"]));
}

#[test]
fn what_is_next_up_is_made_as_its_viewer_will_ask_for_it() {
    let mut home = Home::new(Engine::Sqlite);
    home.settings = vec![("NODE", "a".into()), ("PRE_TRANSCODE_SCHEDULE", "* * * * * *".into())];
    (1..=2).for_each(|number| home.video(format!("shows/Pike Row/S01E0{number}.mkv")));
    let (_server, admin) = home.serve();
    let settings = r#"preferredAudioLanguages: ["de"], preferredSubtitleLanguages: [], directPlay: false, transcode: true"#;
    admin.run(&format!("updateUserSettings(input: {{ {settings} }}) {{ transcode }}"));
    assert_eq!(
        admin.ask("{ userSettings { preferredAudioLanguages directPlay } }"),
        json!({ "preferredAudioLanguages": ["de"], "directPlay": false })
    );
    let show = &admin.all("shows", "id episodes { mediaFile { id } }")[0];
    let mut activity =
        admin.subscribe("serverActivity { transcodes { mediaFileId background } }").unwrap();
    admin.play_to(&admin.open("SHOW", &show["id"]), 9900);
    let next =
        json!({ "mediaFileId": show["episodes"][1]["mediaFile"][0]["id"], "background": true });
    activity.next_where(|event| event["transcodes"][0] == next);
}
