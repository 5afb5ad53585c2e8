//! Versions, parts, extras and files that hold several episodes.

use crate::harness::*;
use crate::playback::frames_in;

#[test]
fn editions_and_qualities_are_versions_and_extras_play() {
    let home = Home::new(Engine::Sqlite);
    for name in [
        "Moss (2010) - 1080p",
        "Moss (2010) - 720p",
        "Moss (2010) {edition-Festival Cut}",
        "Moss (2010)-trailer",
        "Featurettes/Making It",
    ] {
        home.video(format!("movies/Moss (2010)/{name}.mkv"));
    }
    home.video("shows/Pike Row/Season 1/S01E01.mkv");
    home.video("shows/Pike Row/Interviews/The Cast.mkv");
    let (server, admin) = home.serve();

    let films = admin.all("movies", "mediaFile { edition } extras { category mediaFile { id } }");
    assert_eq!(
        (films.list().len(), films[0]["mediaFile"].each("/edition")),
        (1, json!([null, null, "Festival Cut"]))
    );
    assert_eq!(films[0]["extras"].each("/category"), json!(["featurette", "trailer"]));
    assert_eq!(admin.all("shows", "extras { name }")[0]["extras"], json!([{ "name": "The Cast" }]));
    let extra = films[0]["extras"][0]["mediaFile"][0]["id"].text();
    assert_eq!(
        frames_in(
            &format!("{}/api/hls/{extra}/master.m3u8?token={}", server.url, admin.stream_token()),
            0
        ),
        100
    );
}

#[test]
fn a_film_in_parts_plays_through_and_is_watched_as_a_whole() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss (2010)/Moss (2010) cd2.mkv");
    home.video("movies/Moss (2010)/Moss (2010) cd1.mkv");
    let (server, admin) = home.serve();
    let film = &admin.all("movies", "id mediaFile { id part }")[0];
    assert_eq!(film["mediaFile"].each("/part"), json!([1, 2]));
    let master = format!(
        "{}/api/hls/{}/master.m3u8?token={}",
        server.url,
        film["mediaFile"][0]["id"].text(),
        admin.stream_token()
    );
    assert_eq!((frames_in(&master, 0), frames_in(&format!("{master}&parts=one"), 0)), (200, 100));

    let queue = admin.open("MOVIE", &film["id"]);
    for (position_ms, watched) in [(12_000, false), (19_500, true)] {
        admin.play_to(&queue, position_ms);
        assert_eq!(
            admin.all("movies", "watchStatus { watched }")[0]["watchStatus"][0]["watched"],
            watched
        );
    }
}

#[test]
fn episodes_get_their_numbers_and_their_slices() {
    let home = Home::new(Engine::Sqlite);
    home.video("shows/Pike Row/S01E01-E02.mkv");
    home.video("shows/Yoru/[Owl] Yoru - 214 [720p].mkv");
    home.video("shows/Gate 13/Gate 13 - 01.mkv");
    home.video("shows/Gate 13/Gate 13 - 02.mkv");
    home.video("shows/Tonight/Tonight 2024-03-18.mkv");
    home.video("shows/Pike Row/unnamed.mkv");
    let summary = home.scan();
    assert!(summary.contains("unnamed.mkv: The name gives no episode number"), "{summary}");
    let (_server, admin) = home.serve();

    let shows = admin.all("shows", "name episodes { number season { number } mediaFileParts { startInMilliseconds durationInMilliseconds } }");
    let places = |name| {
        shows.named(name)["episodes"]
            .list()
            .iter()
            .map(|episode| json!([episode["season"]["number"], episode["number"]]))
            .collect::<Value>()
    };
    assert_eq!(
        json!(["Pike Row", "Yoru", "Gate 13", "Tonight"].map(places)),
        json!([[[1, 1], [1, 2]], [[1, 214]], [[1, 1], [1, 2]], [[2024, 318]]])
    );
    let slices = shows.named("Pike Row")["episodes"].each("/mediaFileParts/0");
    assert_eq!(
        (&slices[0]["startInMilliseconds"], &slices[1]["startInMilliseconds"]),
        (&json!(0.0), &slices[0]["durationInMilliseconds"])
    );
}
