//! Subtitles, NFO files and artwork, as people really save them.

use crate::harness::*;

on_both_engines!(
    subtitles_are_labelled_and_read_alike_in_any_encoding,
    nfo_files_describe_their_items,
    analysis_reads_again_and_loses_nothing_when_it_fails
);

/// The same text as clean UTF-8, and as Windows editors old and new save it.
fn savings(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let legacy = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    [
        text.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        legacy,
    ]
}

const FRENCH: &str = "Où est passé le café de l'été dernier ? Voilà, très près de la forêt.";

fn subtitles_are_labelled_and_read_alike_in_any_encoding(engine: Engine) {
    let home = Home::new(engine);
    for (labels, bytes) in ["en", "en.hi", "fr.forced", "hi"]
        .into_iter()
        .zip(savings(&format!("1\n00:00:01,000 --> 00:00:02,000\n{FRENCH}\n")))
    {
        home.write(format!("movies/Moss (2010)/Moss.{labels}.srt"), bytes);
    }
    home.write(
        "movies/Moss (2010)/Moss.nl.vtt",
        format!("WEBVTT\n\n00:01.000 --> 00:02.000\n{FRENCH}\n"),
    );
    let ass = format!(
        "[Script Info]\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{{\\an8}}{FRENCH}\n"
    );
    home.write("movies/Moss (2010)/Subs/German.ass", ass);
    // The video comes after its subtitles, which until then belong to nothing.
    assert!(home.scan().contains("Skipped or with a problem: 6 files"));
    home.video("movies/Moss (2010)/Moss.mkv");
    let (_server, admin) = home.serve();
    assert_eq!(admin.problems(), [""; 0]);

    let file = &admin.all(
        "movies",
        "mediaFile { id mediaFileStreams { id streamIndex codecType language forced sdh } }",
    )[0]["mediaFile"][0];
    let subtitles = &file["mediaFileStreams"].list()[2..];
    let labels: Value = subtitles
        .iter()
        .map(|stream| {
            json!([stream["streamIndex"], stream["language"], stream["forced"], stream["sdh"]])
        })
        .collect();
    let expected = json!([
        [2, "eng", false, true],
        [3, "eng", false, false],
        [4, "fra", true, false],
        [5, "hin", false, false],
        [6, "nld", false, false],
        [7, "deu", false, false]
    ]);
    assert_eq!(labels, expected);
    for stream in subtitles {
        assert_eq!(stream["codecType"], "EXTERNAL_SUBTITLE");
        let text = |format| {
            admin
                .get(&format!(
                    "/api/hls/{}/sub_{}.{format}",
                    file["id"].text(),
                    stream["id"].text()
                ))
                .text()
                .unwrap()
        };
        assert_eq!(text("srt").trim(), format!("1\n00:00:02,480 --> 00:00:03,480\n{FRENCH}"));
        assert!(text("vtt").contains(&format!("00:00:01.000 --> 00:00:02.000\n{FRENCH}")));
    }
}

fn nfo_files_describe_their_items(engine: Engine) {
    let home = Home::new(engine);
    let actor = "<actor><name>Ann Lee</name><role>Keeper</role></actor>";
    let nfo = format!(
        "<movie>\n<title>Moss!</title>\n<plot>{FRENCH}</plot><genre>Drama</genre><premiered>2010-04-05</premiered>{actor}\n</movie>\nhttps://www.themoviedb.org/movie/77\n"
    );
    for (number, bytes) in savings(&nfo).into_iter().enumerate() {
        home.video(format!("movies/Moss {number}/Moss {number}.mkv"));
        home.write(format!("movies/Moss {number}/movie.nfo"), bytes);
    }
    for (name, text) in [
        ("Url", "https://www.imdb.com/title/tt1234567/\n"),
        ("Scene", " ██ OWL presents ██\n Video: x264\n Greetings to all\n"),
    ] {
        home.video(format!("movies/{name} (2001).mkv"));
        home.write(format!("movies/{name} (2001).nfo"), text);
    }
    home.video("shows/Pike Row/Season 1/S01E01-E02.mkv");
    let episode = |number| {
        format!(
            "<episodedetails><title>Part {number}</title><episode>{number}</episode></episodedetails>"
        )
    };
    home.write("shows/Pike Row/Season 1/S01E01-E02.nfo", episode(2) + &episode(1));
    home.write("shows/Pike Row/Season 1/season.nfo", "<season><plot>The first.</plot></season>");
    home.write("shows/Pike Row/tvshow.nfo", format!("<tvshow><plot>Nets.</plot>{actor}</tvshow>"));
    let (_server, admin) = home.serve();
    assert_eq!(admin.problems(), [""; 0]);

    let films = admin.all("movies", "releaseYear metadata { title description released genre } cast { characterName person { name } }");
    let metadata = json!([{ "title": "Moss!", "description": FRENCH, "released": "2010-04-05", "genre": "Drama" }]);
    let expected = json!({ "releaseYear": 2010, "metadata": metadata, "cast": [{ "characterName": "Keeper", "person": { "name": "Ann Lee" } }] });
    assert_eq!(films.list()[..4], vec![expected; 4]);
    assert_eq!(json!(films.list()[4..]).each("/metadata/0/title"), json!(["Scene", "Url"]));
    let show = &admin.all("shows", "metadata { description } seasons { metadata { description } } episodes { metadata { title } }")[0];
    assert_eq!(
        (&show["metadata"][0]["description"], &show["seasons"][0]["metadata"][0]["description"]),
        (&json!("Nets."), &json!("The first."))
    );
    assert_eq!(show["episodes"].each("/metadata/0/title"), json!(["Part 1", "Part 2"]));
    assert_eq!(admin.all("persons", "credits { id }")[0]["credits"].list().len(), 5);

    home.write("shows/Pike Row/tvshow.nfo", "<tvshow><plot>Nets and boats.</plot></tvshow>");
    admin.rescan();
    assert_eq!(
        admin.all("shows", "metadata { description } cast { id }"),
        json!([{ "metadata": [{ "description": "Nets and boats." }], "cast": [] }])
    );
}

/// Changes a file so that no scan can tell.
fn rewrite_unnoticed(home: &Home, name: &str, change: impl FnOnce(Vec<u8>) -> Vec<u8>) {
    let modified = home.path(name).metadata().unwrap().modified().unwrap();
    home.write(name, change(home.read(name)));
    std::fs::File::options()
        .write(true)
        .open(home.path(name))
        .unwrap()
        .set_modified(modified)
        .unwrap();
}

fn analysis_reads_again_and_loses_nothing_when_it_fails(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Moss/Moss.mkv");
    home.write("movies/Moss/movie.nfo", "<movie><plot>old</plot></movie>");
    home.track("music/Ann Lee/Tides/1.mp3", "");
    home.write("music/Ann Lee/artist.nfo", "<artist><biography>old</biography></artist>");
    home.write("music/Ann Lee/Tides/album.nfo", "<album><review>old</review></album>");
    let (_server, admin) = home.serve();
    let analyse = |kind: &str, id: &Value| {
        assert_eq!(
            admin.ask(&format!(
                "mutation {{ analyzeDataFor{kind}({}Id: {id}) }}",
                kind.to_lowercase()
            )),
            true
        )
    };
    for (kind, list, file) in [
        ("Movie", "movies", "movies/Moss/movie.nfo"),
        ("Album", "albums", "music/Ann Lee/Tides/album.nfo"),
        ("Person", "persons", "music/Ann Lee/artist.nfo"),
    ] {
        rewrite_unnoticed(&home, file, |old| {
            String::from_utf8(old).unwrap().replace("old", "new").into()
        });
        let description =
            || admin.all(list, "metadata { description }")[0]["metadata"][0]["description"].take();
        admin.rescan();
        assert_eq!(description(), "old");
        analyse(kind, &admin.all(list, "id")[0]["id"]);
        admin.await_scan();
        assert_eq!(description(), "new");
    }

    let film = || {
        admin.all("movies", "id images { id } metadata { description } mediaFile { mediaFileStreams { codecName } }")
    };
    eventually("the still is drawn", || {
        admin.all("movies", "images { blurHash }")[0]["images"][0]["blurHash"].as_str().map(drop)
    });
    let before = film();
    rewrite_unnoticed(&home, "movies/Moss/Moss.mkv", |old| vec![0; old.len()]);
    rewrite_unnoticed(&home, "movies/Moss/movie.nfo", |_| {
        b"<movie><plot>cut off in the mid".into()
    });
    analyse("Library", &admin.ask("{ libraries { id name } }").named("Movies")["id"]);
    admin.await_scan();
    assert_eq!(
        (film(), admin.problems()),
        (before, vec!["Moss.mkv BROKEN".into(), "movie.nfo BROKEN".into()])
    );
}

#[test]
fn every_image_gets_a_blur_hash_and_resizes() {
    let home = Home::new(Engine::Sqlite);
    home.picture("poster.jpg");
    // More than two chunks of the sweep.
    for number in 0..70 {
        home.video(format!("movies/Film {number}/Film {number}.mkv"));
        home.write(format!("movies/Film {number}/poster.jpg"), home.read("poster.jpg"));
    }
    home.scan();
    let (_server, admin) = home.serve();
    let films = admin.all("movies", "images { id type blurHash }");
    let covers: Vec<_> = films
        .list()
        .iter()
        .flat_map(|film| film["images"].list())
        .filter(|image| image["type"] == "COVER")
        .collect();
    assert_eq!(covers.iter().filter(|cover| cover["blurHash"].is_string()).count(), 70);
    home.write(
        "small.jpg",
        admin
            .get(&format!("/api/images/{}/download?width=150", covers[0]["id"].text()))
            .bytes()
            .unwrap(),
    );
    let size = std::process::Command::new("ffprobe")
        .args(["-v", "error", "-show_entries", "stream=width,height", "-of", "csv=p=0"])
        .arg(home.path("small.jpg"))
        .output();
    assert_eq!(output_of(size.unwrap()).trim(), "160,240");
}

#[test]
fn a_sidecar_that_was_read_while_its_film_was_away_joins_it_later() {
    for comes_back_changed in [false, true] {
        let home = Home::new(Engine::Sqlite);
        home.video("movies/Moss/Moss.mkv");
        home.scan();
        home.rename("movies/Moss/Moss.mkv", "away.mkv");
        home.write("movies/Moss/movie.nfo", "<movie><actor><name>Ann Lee</name></actor></movie>");
        assert!(home.scan().contains("movie.nfo"));
        if comes_back_changed {
            home.video("away.mkv");
        }
        home.rename("away.mkv", "movies/Moss/Moss.mkv");
        let (_server, admin) = home.serve();
        let cast = admin.all("movies", "cast { person { name } }")[0]["cast"].each("/person/name");
        assert_eq!((cast, admin.problems().len()), (json!(["Ann Lee"]), 0));
    }
}
