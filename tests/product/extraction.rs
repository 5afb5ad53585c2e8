//! Embedded subtitles become text: in the background, for a viewer, and on a helper.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use playhouse_media::testing::{ffmpeg, generate};
use playhouse_ocr::testing::{
    Look, PICTURE_WORDS, TEXT_WORDS, film_with, subtitled_film, write_sup,
};

use crate::cluster::Cluster;
use crate::harness::*;

const GERMAN_WORDS: &str = "Schöne Grüße aus der Küche.";

on_both_engines!(
    a_scan_reads_a_film_once_for_twenty_streams,
    a_missing_language_is_named_and_tried_again
);

/// The only film's file.
struct Film<'a> {
    client: &'a Client,
    file: Value,
}

impl<'a> Film<'a> {
    fn of(client: &'a Client) -> Self {
        let fields = "mediaFile { id mediaFileStreams { id streamIndex codecType language } }";
        Self { client, file: client.all("movies", fields)[0]["mediaFile"][0].take() }
    }

    fn streams(&self, codec_type: &str) -> Value {
        let streams = self.file["mediaFileStreams"].list().iter();
        streams.filter(|stream| stream["codecType"] == codec_type).cloned().collect()
    }

    fn get(&self, name: &str) -> (u16, String) {
        let answer = self.client.get(&format!("/api/hls/{}/{name}", self.file["id"].text()));
        (answer.status().as_u16(), answer.text().unwrap())
    }

    /// Of the stream with this place among those of its type.
    fn subtitles(&self, codec_type: &str, place: usize, extension: &str) -> (u16, String) {
        self.get(&format!("sub_{}.{extension}", self.streams(codec_type)[place]["id"].text()))
    }

    fn once_recognised(client: &'a Client) -> Self {
        let is_recognised = |film: &Self| film.streams("EXTERNAL_SUBTITLE") != json!([]);
        eventually("the pictures are read", || Some(Self::of(client)).filter(is_recognised))
    }
}

#[track_caller]
fn assert_answer((status, body): (u16, String), expected: u16, words: &str) {
    assert!(status == expected && body.contains(words), "{status} {body}");
}

fn await_warning(admin: &Client, words: &str) -> Value {
    eventually(&format!("a warning says {words}"), || {
        let warnings = admin.ask("{ warnings { nodeName message } }");
        warnings.list().iter().find(|it| it["message"].text().contains(words)).cloned()
    })
}

/// Has the node run an ffmpeg that notes its arguments, and returns how often it has extracted.
fn count_extractions(home: &mut Home) -> impl Fn() -> usize + use<> {
    let (real, counting, runs) = (ffmpeg(), home.path("bin/ffmpeg"), home.path("bin/ffmpeg.runs"));
    let script = format!("#!/bin/sh\necho \"$@\" >> \"$0.runs\"\nexec {:?} \"$@\"\n", real.ffmpeg);
    home.write("bin/ffmpeg", script);
    fs::set_permissions(&counting, fs::Permissions::from_mode(0o755)).unwrap();
    symlink(real.ffprobe, home.path("bin/ffprobe")).unwrap();
    home.settings.push(("FFMPEG", counting.display().to_string()));
    move || {
        let runs = fs::read_to_string(&runs).unwrap_or_default();
        runs.lines().filter(|arguments| arguments.contains("-c:s")).count()
    }
}

fn german_film(home: &Home, relative: &str) {
    write_sup(&home.path("in.sup"), &[(1000, 2500, GERMAN_WORDS)], &Look::DVD);
    film_with(&home.path(relative), 3, &[(&home.path("in.sup"), "dvdsub", "ger")]);
}

fn a_scan_reads_a_film_once_for_twenty_streams(engine: Engine) {
    let mut home = Home::new(engine);
    let source = home.path("source.mkv");
    subtitled_film(&source, 3);
    // As a recording it has no index, so its text takes ffmpeg too.
    let options = format!("-map 0 {}-c copy -live 1", "-map 0:2 ".repeat(18));
    let input = ["-i", source.to_str().unwrap()].into_iter().chain(options.split(' '));
    generate(&home.path("movies/Fern.mkv"), &input.collect::<Vec<_>>());
    let extractions = count_extractions(&mut home);
    home.scan();
    let shelves = || fs::read_dir(home.path("data/cache/subtitles")).unwrap().flatten();
    assert_eq!(shelves().flat_map(|shelf| shelf.path().read_dir().unwrap()).count(), 20);

    let (_server, admin) = home.serve();
    admin.run(&format!("analyzeDataForMovie(movieId: {})", admin.id_of("movies", "Fern")));
    admin.await_scan();
    let film = Film::of(&admin);
    let recognised = film.streams("EXTERNAL_SUBTITLE");
    assert_eq!(
        [recognised.each("/streamIndex"), recognised.each("/language")],
        [json!([3]), json!(["eng"])]
    );
    assert!(!film.streams("SUBTITLE").each("/id").list().contains(&recognised[0]["id"]));
    assert_answer(film.subtitles("SUBTITLE", 19, "vtt"), 200, TEXT_WORDS);
    assert_answer(film.subtitles("EXTERNAL_SUBTITLE", 0, "srt"), 200, PICTURE_WORDS);
    assert_eq!(extractions(), 1);

    home.remove("movies/Fern.mkv");
    home.video("movies/Moss.mkv");
    admin.rescan();
    let directory = admin.ask("{ directories { id } }")[0]["id"].take();
    admin.run(&format!("purgeMissingFiles(directoryId: {directory}, count: 1)"));
    admin.rescan();
    assert_eq!(shelves().count(), 0);
}

/// Where the installed models are.
fn tessdata() -> PathBuf {
    let listing = output_of(Command::new("tesseract").arg("--list-langs").output().unwrap());
    listing.split('"').nth(1).unwrap().into()
}

fn serve_with(home: &Home, variable: &str, folder: &Path) -> (Server, Client) {
    let mut command = home.node_command(&["serve", "--listen", "127.0.0.1:0"]);
    command.env(variable, folder);
    let server = Server::start(command);
    let admin = server.client(Some(home.add_user("admin", &["--admin"])));
    admin.await_scan();
    (server, admin)
}

fn a_missing_language_is_named_and_tried_again(engine: Engine) {
    let home = Home::new(engine);
    german_film(&home, "movies/Fern.mkv");
    fs::create_dir(home.path("models")).unwrap();
    let (_server, admin) = serve_with(&home, "TESSDATA_PREFIX", &home.path("models"));
    await_warning(&admin, "apt install tesseract-ocr-deu");
    let film = Film::of(&admin);
    assert_eq!(film.streams("EXTERNAL_SUBTITLE"), json!([]));
    assert_answer(film.subtitles("SUBTITLE", 0, "vtt"), 503, "tesseract-ocr-deu");

    symlink(tessdata().join("deu.traineddata"), home.path("models/deu.traineddata")).unwrap();
    admin.rescan();
    let film = Film::once_recognised(&admin);
    assert_answer(film.subtitles("EXTERNAL_SUBTITLE", 0, "vtt"), 200, GERMAN_WORDS);
    assert_answer(film.get("master.m3u8"), 200, film.streams("EXTERNAL_SUBTITLE")[0]["id"].text());
    assert_eq!(admin.ask("{ warnings { message } }"), json!([]));
}

#[test]
fn a_stream_that_cannot_be_decoded_is_given_up_after_three_tries() {
    let mut home = Home::new(Engine::Sqlite);
    write_sup(&home.path("in.sup"), &[(1000, 2500, PICTURE_WORDS)], &Look::DVD);
    playhouse_ocr::testing::damage_sup(&home.path("in.sup"));
    film_with(&home.path("movies/Fern.mkv"), 3, &[(&home.path("in.sup"), "copy", "eng")]);
    let extractions = count_extractions(&mut home);
    for _ in 0..4 {
        assert!(!home.scan().contains("dead letter"));
    }
    let (_server, admin) = home.serve();
    await_warning(&admin, "of Fern.mkv. The subtitles cannot be read");
    assert_answer(Film::of(&admin).subtitles("SUBTITLE", 0, "vtt"), 503, "no picture");
    assert_eq!(extractions(), 3);
}

#[test]
fn a_helper_reads_for_an_owner_that_offloads() {
    let cluster = Cluster::new();
    let (mut owner, mut helper) = (cluster.node("owner"), cluster.node("helper"));
    subtitled_film(&owner.path("movies/Fern.mkv"), 3);
    owner.settings.push(("OFFLOAD", "SUBTITLES".into()));
    let own_extractions = count_extractions(&mut owner);
    let (_owner, admin) = owner.serve();
    eventually("the film is listed", || (admin.names("movies") == json!(["Fern"])).then_some(()));
    let film = Film::of(&admin);
    assert_answer(film.subtitles("SUBTITLE", 0, "vtt"), 200, TEXT_WORDS);
    assert_answer(film.subtitles("SUBTITLE", 1, "vtt"), 503, "none is running");

    helper.settings.push(("HELP_WITH", "owner-movies=SUBTITLES".into()));
    let extractions = count_extractions(&mut helper);
    let mut without_tesseract = helper.node_command(&["serve", "--listen", "127.0.0.1:0"]);
    without_tesseract.env("PATH", helper.path("bin"));
    let lacking = Server::start(without_tesseract);
    let advice = "apt install tesseract-ocr tesseract-ocr-eng";
    assert_eq!(await_warning(&admin, advice)["nodeName"], "helper");
    let ask = || Some(film.subtitles("SUBTITLE", 1, "vtt"));
    let heard = || ask().filter(|(_, body)| !body.contains("none is running"));
    assert_answer(eventually("a helper listens", heard), 503, advice);
    lacking.stop();

    let _helper = helper.start();
    assert_answer(
        Film::once_recognised(&admin).subtitles("EXTERNAL_SUBTITLE", 0, "vtt"),
        200,
        PICTURE_WORDS,
    );
    // No event is left for this, so only the viewer's own can bring the text back.
    fs::remove_dir_all(owner.path("data/cache/subtitles")).unwrap();
    let served = || ask().filter(|(status, _)| *status == 200);
    assert_answer(eventually("the viewer is served", served), 200, PICTURE_WORDS);
    assert_eq!((own_extractions(), extractions()), (0, 2));
}
