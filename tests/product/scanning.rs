//! Folders of films and shows become a catalogue.

use crate::harness::*;

on_both_engines!(
    films_and_shows_are_catalogued,
    bad_files_are_listed_and_stop_nothing,
    lists_are_paged_and_sorted
);

fn films_and_shows_are_catalogued(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Moss (2010)/Moss (2010).mkv");
    home.picture("movies/Moss (2010)/poster.jpg");
    home.picture("movies/Moss (2010)/logo.png");
    home.video("movies/The.Fern.1999.1080p.BluRay.x264-OWL.mkv");
    home.video("shows/Pike Row (2012)/Season 1/S01E02 - Nets.mkv");
    home.video("shows/Pike Row (2012)/Season 1/S01E01 - Ebb.mkv");
    home.video("shows/Pike Row (2012)/Season 2/2x01.mkv");
    home.picture("shows/Pike Row (2012)/season02-poster.jpg");
    assert!(home.scan().contains("2 films, 1 show, 3 episodes"));
    let (_server, admin) = home.serve();

    let streams = "mediaFileStreams { codecType codecName width }";
    let films = admin.all("movies", &format!("name releaseYear logo {{ id }} images {{ id type blurHash }} mediaFile {{ durationInMilliseconds {streams} }}"));
    assert_eq!(
        (films.each("/name"), films.each("/releaseYear")),
        (json!(["The Fern", "Moss"]), json!([1999, 2010]))
    );
    let (moss, fern) = (films.named("Moss"), films.named("The Fern"));
    assert_eq!(moss["mediaFile"][0]["mediaFileStreams"].each("/codecName"), json!(["h264", "aac"]));
    assert_eq!(moss["mediaFile"][0]["durationInMilliseconds"].as_i64().unwrap() / 1000, 10);
    assert!(moss["logo"].is_object());
    let cover = moss["images"].list().iter().find(|image| image["type"] == "COVER").unwrap();
    assert!(cover["blurHash"].is_string());
    let original =
        admin.get(&format!("/api/images/{}/download", cover["id"].text())).bytes().unwrap();
    assert_eq!(original, std::fs::read(home.path("movies/Moss (2010)/poster.jpg")).unwrap());
    let still = admin.get(&format!("/api/images/{}/download", fern["images"][0]["id"].text()));
    assert_eq!(still.headers()["content-type"], "image/jpeg");

    let show = &admin.all("shows", "name seasons { number images { type } episodes { name } }")[0];
    let expected = json!([
        { "number": 1, "images": [], "episodes": [{ "name": "Ebb" }, { "name": "Nets" }] },
        { "number": 2, "images": [{ "type": "COVER" }], "episodes": [{ "name": null }] },
    ]);
    assert_eq!((&show["name"], &show["seasons"]), (&json!("Pike Row"), &expected));
}

fn bad_files_are_listed_and_stop_nothing(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Good (2001).mkv");
    home.write("movies/Empty (2002).mkv", "");
    home.write("movies/Noise (2003).mp4", "not a film\0".repeat(999));
    home.write("movies/Disc (2004).iso", "disc");
    home.write("movies/.DS_Store", "junk");
    let summary = home.scan();
    assert!(summary.contains("1 film.") && summary.contains("Noise (2003).mp4: "), "{summary}");
    assert!(!summary.contains("dead letter"), "{summary}");

    let (_server, admin) = home.serve();
    assert_eq!(
        admin.problems(),
        ["Disc (2004).iso SKIPPED", "Empty (2002).mkv BROKEN", "Noise (2003).mp4 BROKEN"]
    );

    home.video("movies/Empty (2002).mkv");
    admin.rescan();
    assert_eq!(admin.all("movies", "name").each("/name"), json!(["Empty", "Good"]));
    assert_eq!(admin.problems().len(), 2);
}

fn lists_are_paged_and_sorted(engine: Engine) {
    let home = Home::new(engine);
    for name in ["Bay 10 (2001)", "bay 2 (2003)", "An Ash (2002)", "Élan (2000)", "Fir (2004)"] {
        home.video(format!("movies/{name}.mkv"));
    }
    let (_server, admin) = home.serve();
    assert_eq!(
        admin.all("movies", "name").each("/name"),
        json!(["An Ash", "bay 2", "Bay 10", "Élan", "Fir"])
    );
    let page = admin.ask("{ movies(page: 1, size: 2, sorting: RELEASE_YEAR) { totalPages totalElements content { releaseYear } } }");
    assert_eq!(
        page,
        json!({ "totalPages": 3, "totalElements": 5, "content": [{ "releaseYear": 2002 }, { "releaseYear": 2001 }] })
    );
}

#[test]
fn unchanged_files_cause_no_events() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss (2010)/Moss.mkv");
    home.picture("movies/Moss (2010)/poster.jpg");
    home.picture("movies/stray.jpg");
    home.write("movies/Empty (2002).mkv", "");
    let handled_queues = || {
        let log = home
            .node_command(&["scan"])
            .env("PLAYHOUSE_LOG", "playhouse_runtime=debug")
            .output()
            .unwrap()
            .stderr;
        let log = String::from_utf8(log).unwrap();
        let queues = log.lines().filter_map(|line| {
            Some(line.split_once("app.ister.server.")?.1.split_once('.')?.0.to_owned())
        });
        queues.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert!(handled_queues().contains(&"MediaFileFound".to_owned()));
    assert_eq!(handled_queues(), ["NewDirectoriesScanRequested"]);
}

#[test]
fn a_server_answers_before_its_scan_ends_and_can_be_stopped_in_it() {
    let mut home = Home::new(Engine::Sqlite);
    playhouse_media::testing::video(&home.path("movies/Moss.avi"), 1, &["-c:v", "mpeg4"]);
    home.set_trap("ffprobe", "sleep 0.2");
    let token = home.add_user("admin", &["--admin"]);
    let server = home.start();
    eventually("the probe hangs", || server.children().pop());
    assert_eq!(server.client(Some(token.clone())).ask("{ scanning }"), true);
    server.terminate();

    home.remove("trap");
    let server = home.start();
    let admin = server.client(Some(token));
    admin.await_scan();
    assert_eq!((admin.names("movies"), admin.problems().len()), (json!(["Moss"]), 0));
}
