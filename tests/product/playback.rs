//! Files play, and positions are kept.

use std::process::Command;

use playhouse_media::testing;
use reqwest::Method;

use crate::harness::*;

on_both_engines!(a_film_resumes_after_a_crash, a_show_goes_on_with_its_next_episode);

pub fn frames_in(input: &str, variant: usize) -> usize {
    let arguments = [
        "-v",
        "error",
        "-i",
        input,
        "-map",
        &format!("0:v:{variant}"),
        "-fps_mode",
        "passthrough",
        "-f",
        "framecrc",
        "-",
    ];
    let listed = output_of(
        Command::new("ffmpeg").args(arguments).env_remove("http_proxy").output().unwrap(),
    );
    listed.lines().filter(|line| !line.starts_with('#')).count()
}

#[test]
fn ffmpeg_decodes_every_frame_of_the_master_playlist() {
    let home = Home::new(Engine::Sqlite);
    testing::video(&home.path("movies/Avc.mp4"), 9, &["-bf", "3", "-r", "24000/1001", "-g", "70"]);
    testing::video(
        &home.path("movies/Hevc.mkv"),
        9,
        &["-c:v", "libx265", "-x265-params", "log-level=none", "-c:a", "ac3"],
    );
    testing::video(&home.path("movies/Old.avi"), 9, &["-c:v", "mpeg4", "-c:a", "mp3"]);
    let (server, admin) = home.serve();
    let token = admin.stream_token();
    let films = admin.all("movies", "mediaFile { id path }");
    assert_eq!(films.list().len(), 3);
    for file in films.each("/mediaFile/0").list() {
        let expected = frames_in(file["path"].text(), 0);
        for variants in ["", "&direct=false", "&transcode=false"] {
            let master = format!(
                "{}/api/hls/{}/master.m3u8?token={token}{variants}",
                server.url,
                file["id"].text()
            );
            assert_eq!(frames_in(&master, 0), expected, "{file} with {variants}");
        }
    }
}

#[test]
fn the_original_is_served_in_ranges_until_it_is_gone() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss.mkv");
    let (_server, admin) = home.serve();
    let id = admin.all("movies", "mediaFile { id }")[0]["mediaFile"][0]["id"].clone();
    let address = format!("/api/mediaFile/{}/download", id.text());
    let part =
        admin.request(Method::GET, &address).header("Range", "bytes=100-199").send().unwrap();
    assert_eq!(part.status(), 206);
    assert_eq!(
        part.bytes().unwrap(),
        std::fs::read(home.path("movies/Moss.mkv")).unwrap()[100..200]
    );

    std::fs::remove_file(home.path("movies/Moss.mkv")).unwrap();
    for address in [address, format!("/api/hls/{}/master.m3u8", id.text())] {
        let problem: Value = admin.get(&address).json().unwrap();
        assert!(
            problem["status"] == 404 && problem["detail"].text().contains("missing"),
            "{problem}"
        );
    }
}

fn a_film_resumes_after_a_crash(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Moss.mkv");
    let (server, admin) = home.serve();
    let film = &admin.all("movies", "id")[0]["id"];
    admin.play_to(&admin.open("MOVIE", film), 6000);
    // A player that reports zero as it opens has made no progress.
    admin.play_to(&admin.open("MOVIE", film), 0);
    drop(server);

    let server = home.start();
    assert_eq!(server.client(admin.token).open("MOVIE", film)["progressInMilliseconds"], 6000);
    let other = server.client(Some(home.add_user("other", &[])));
    assert_eq!(other.open("MOVIE", film)["progressInMilliseconds"], 0);
    server.stop();
}

fn a_show_goes_on_with_its_next_episode(engine: Engine) {
    let home = Home::new(engine);
    for name in ["S00E01", "S01E01", "S01E02"] {
        home.video(format!("shows/Pike Row/{name}.mkv"));
    }
    let (_server, admin) = home.serve();
    let show = &admin.all("shows", "id")[0]["id"];
    admin.play_to(&admin.open("SHOW", show), 9900);

    assert_eq!(admin.open("SHOW", show)["currentItem"]["episode"]["number"], 2);
    let episodes = &admin.all("shows", "episodes { watchStatus { watched } }")[0]["episodes"];
    assert_eq!(episodes.each("/watchStatus/0/watched"), json!([null, true, null]));
}

#[test]
fn a_long_range_comes_whole_from_memory_and_from_the_disk() {
    let home = Home::new(Engine::Sqlite);
    let path = home.path("movies/Raw.avi");
    testing::video(&path, 4, &["-c:v", "rawvideo", "-c:a", "mp3"]);
    let (_server, admin) = home.serve();
    let file = admin.all("movies", "mediaFile { id }")[0]["mediaFile"][0]["id"].take();
    let wanted = &std::fs::read(&path).unwrap()[7..=700_000];
    let get = || {
        let download =
            admin.request(Method::GET, &format!("/api/mediaFile/{}/download", file.text()));
        download.header("Range", "bytes=7-700000").send().unwrap().bytes().unwrap()
    };
    assert!(get() == wanted);

    let opened = std::fs::File::open(&path).unwrap();
    opened.sync_all().unwrap();
    rustix::fs::fadvise(&opened, 0, None, rustix::fs::Advice::DontNeed).unwrap();
    assert!(get() == wanted);
}
