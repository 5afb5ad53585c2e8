//! An owner that offloads its heavy work, and helpers that have no media folder.

use std::ops::Range;
use std::process::Command;
use std::time::Instant;

use playhouse_intros::testing::write_small_season;
use playhouse_media::testing;
use playhouse_model::Stamp;
use playhouse_ocr::testing::{PICTURE_WORDS, TEXT_WORDS, subtitled_film};
use playhouse_store::Permit;
use reqwest::Method;

use crate::cluster::Cluster;
use crate::harness::*;
use crate::playback::frames_in;

fn owner_in(cluster: &Cluster, offloaded: &str) -> Home {
    let mut owner = cluster.node("owner");
    owner.settings.push(("OFFLOAD", offloaded.into()));
    owner
}

fn helper_in(cluster: &Cluster, name: &str) -> Home {
    let mut helper = cluster.node(name);
    helper.settings.push(("HELP_WITH", "owner-movies;owner-shows".into()));
    helper
}

fn await_consumers(admin: &Client, queue: &str, count: u32) {
    eventually("the helpers listen", || {
        (crate::cluster::queue_stat(admin, queue)[1] == count).then_some(())
    });
}

fn owners_warnings(admin: &Client) -> Vec<String> {
    let all = admin.ask("{ warnings { nodeName message } }");
    let own = all.list().iter().filter(|warning| warning["nodeName"] == "owner");
    own.map(|warning| warning["message"].text().to_owned()).collect()
}

fn film_file(admin: &Client) -> Value {
    let fields = "mediaFile { id mediaFileStreams { id codecType streamIndex } }";
    admin.all("movies", fields)[0]["mediaFile"][0].take()
}

fn segments(admin: &Client, file: &str, numbers: Range<usize>) -> Vec<u8> {
    let segment = |number| {
        let answer = admin.get(&format!("/api/hls/{file}/seg_video_90p_{number:05}.ts"));
        assert_eq!(answer.status(), 200, "{}", answer.text().unwrap());
        answer.bytes().unwrap()
    };
    numbers.flat_map(segment).collect()
}

/// In tenths of a second of player time, which is one frame of a generated video.
fn frame_times(home: &Home, stream: &[u8]) -> Vec<usize> {
    home.write("played.ts", stream);
    let options = "-v error -select_streams v -show_entries frame=pts -of default=nw=1:nk=1";
    let listed =
        Command::new("ffprobe").args(options.split(' ')).arg(home.path("played.ts")).output();
    let tenths = |ticks: &str| (ticks.parse::<usize>().unwrap() - 133_200) / 9000;
    output_of(listed.unwrap()).lines().map(tenths).collect()
}

fn transcoding_nodes(admin: &Client) -> Value {
    admin.ask("{ serverActivitySnapshot { transcodes { nodeName } } }")["transcodes"]
        .each("/nodeName")
}

#[test]
fn a_second_helper_carries_on_when_the_first_is_killed() {
    let cluster = Cluster::new();
    let owner = owner_in(&cluster, "transcode");
    testing::video(&owner.path("movies/Moss.mkv"), 40, &[]);
    let (_server, admin) = owner.serve();
    let file = film_file(&admin);
    let file = file["id"].text();

    let refusal: Value =
        admin.get(&format!("/api/hls/{file}/seg_video_90p_00000.ts")).json().unwrap();
    assert_eq!(refusal["status"], 503);
    assert!(refusal["detail"].text().contains("helper node, and none is running"), "{refusal}");
    let warning = eventually("the admin is warned", || owners_warnings(&admin).pop());
    assert!(warning.contains("--help-with owner-movies=TRANSCODE"), "{warning}");
    assert_eq!(admin.get(&format!("/api/hls/{file}/seg_video_copy_00000.ts")).status(), 200);

    let (first, second) = (helper_in(&cluster, "first"), helper_in(&cluster, "second"));
    let first_server = first.start();
    eventually("the warning is withdrawn", || owners_warnings(&admin).is_empty().then_some(()));
    let mut played = segments(&admin, file, 0..3);
    eventually("the helper reports its pass", || {
        (transcoding_nodes(&admin) == json!(["first"])).then_some(())
    });
    let _second_server = second.start();
    await_consumers(&admin, "ViewerPassRequested.owner-movies", 2);

    drop(first_server);
    let killed = Instant::now();
    played.extend(segments(&admin, file, 3..20));
    println!("17 more segments had come {:?} after the kill", killed.elapsed());
    played.extend(segments(&admin, file, 20..40));
    assert_eq!(frame_times(&owner, &played), Vec::from_iter(0..400));
}

#[test]
fn a_helper_without_media_does_all_the_heavy_work() {
    let cluster = Cluster::new();
    let (owner, helper) = (owner_in(&cluster, "all"), helper_in(&cluster, "helper"));
    // It starts first, and finds the directories when they appear.
    let _helper_server = helper.start();
    subtitled_film(&owner.path("movies/Moss.mkv"), 20);
    let intros = write_small_season(&owner.path("shows/Pike Row"));
    let (server, admin) = owner.serve();
    await_consumers(&admin, "ViewerPassRequested.owner-movies", 1);
    let file = film_file(&admin);
    let id = file["id"].text();

    assert_eq!(frame_times(&owner, &segments(&admin, id, 15..17)), Vec::from_iter(150..170));
    for container in ["ts", "fmp4"] {
        let query = format!("token={}&direct=false&container={container}", admin.stream_token());
        assert_eq!(frames_in(&format!("{}/api/hls/{id}/master.m3u8?{query}", server.url), 0), 200);
    }

    for (stream, words) in [(2, TEXT_WORDS), (3, PICTURE_WORDS)] {
        let address =
            format!("/api/hls/{id}/sub_{}.srt", file["mediaFileStreams"][stream]["id"].text());
        let served = || admin.get(&address).error_for_status().ok()?.text().ok();
        assert!(eventually("the subtitles are served", served).contains(words));
    }

    let fields =
        "episodes { mediaFile { segments { type startInMilliseconds endInMilliseconds } } }";
    for (number, intro) in intros.iter().enumerate() {
        let found = eventually("the intro is found", || {
            let episode = admin.all("shows", fields)[0]["episodes"][number].take();
            episode["mediaFile"][0]["segments"]
                .as_array()?
                .iter()
                .find(|it| it["type"] == "INTRO")
                .cloned()
        });
        let is_near =
            |edge: &str, truth: i64| (found[edge].as_f64().unwrap() - truth as f64).abs() < 1000.0;
        assert!(
            is_near("startInMilliseconds", intro.start) && is_near("endInMilliseconds", intro.end),
            "{found}"
        );
    }
    let actors: Value = admin.get("/api/admin/actors").json().unwrap();
    let own = actors["nodes"].named("owner").to_string();
    for queue in [
        "DetectSegments.owner-shows",
        "SubtitleExtractRequested.owner-movies",
        "TranscodeRequested.owner-movies",
    ] {
        assert!(!own.contains(queue), "the owner consumes {queue}");
    }
}

#[test]
fn what_a_helper_prepares_plays_after_it_has_gone() {
    let cluster = Cluster::new();
    let (mut owner, mut helper) = (owner_in(&cluster, "transcode"), helper_in(&cluster, "helper"));
    owner.settings.push(("PRE_TRANSCODE_SCHEDULE", "*/3 * * * * *".into()));
    helper.settings.push(("PRE_TRANSCODE_SCHEDULE", "*/3 * * * * *".into()));
    owner.video("movies/Moss.mkv");
    let (_server, admin) = owner.serve();
    admin.run("updateUserSettings(input: { preferredAudioLanguages: [], preferredSubtitleLanguages: [], directPlay: false, transcode: true }) { directPlay }");
    admin.play_to(&admin.open("MOVIE", &admin.id_of("movies", "Moss")), 6000);

    let helper_server = helper.start();
    eventually("picture and sound are prepared", || {
        let actors: Value = admin.get("/api/admin/actors").json().unwrap();
        actors["nodes"].list().iter().find(|node| {
            node["name"] == "helper"
                && node.to_string().contains("TranscodePassRequested.owner-movies")
        })?;
        let passes = admin.actor("helper", "TranscodePassRequested.owner-movies");
        (passes["processed"].as_u64() >= Some(2)).then_some(())
    });
    helper_server.stop();
    let played = segments(&admin, film_file(&admin)["id"].text(), 6..10);
    assert_eq!(frame_times(&owner, &played), Vec::from_iter(60..100));
}

#[test]
fn a_helpers_tokens_each_allow_one_thing_with_one_file() {
    let cluster = Cluster::new();
    let owner = owner_in(&cluster, "all");
    owner.video("movies/Fern.mkv");
    owner.video("movies/Moss.mkv");
    let (server, admin) = owner.serve();
    let files = admin.all("movies", "mediaFile { id }").each("/mediaFile/0/id");
    let [fern, moss] = [0, 1].map(|film| files[film].text().parse().unwrap());
    let node = cluster.join_as_node();
    let holder = |permit| server.client(Some(node.narrowed_to(permit)));
    let (downloader, uploader) = (holder(Permit::Download(fern)), holder(Permit::Upload(fern)));

    let download = |file| format!("/api/mediaFile/{file}/download");
    assert_eq!(downloader.get(&download(fern)).status(), 200);
    assert_eq!(downloader.get(&download(moss)).status(), 401);
    assert_eq!(downloader.get(&format!("/api/hls/{fern}/master.m3u8")).status(), 401);
    assert_eq!(uploader.get(&download(fern)).status(), 401);

    let version = Stamp::of(&owner.path("movies/Fern.mkv")).unwrap().version();
    let upload = |client: &Client, file, name: &str, version: u64| {
        let address = format!("/api/transcode/upload/{file}/{name}?version={version}");
        client.request(Method::POST, &address).body("made").send().unwrap().status()
    };
    let segment = "seg_video_90p_00003.ts";
    for stranger in [&downloader, &admin, &server.client(Some(node.0.clone()))] {
        assert_eq!(upload(stranger, fern, segment, version), 401);
    }
    assert_eq!(upload(&uploader, moss, segment, version), 401);
    assert_eq!(upload(&uploader, fern, segment, version ^ 1), 400);
    for name in [
        "..%2Fplayhouse.db",
        "seg_..%2F..%2Fx.ts",
        "sub_..%2Fx",
        "master.m3u8",
        "seg_video_90p_00099.ts",
    ] {
        assert!(upload(&uploader, fern, name, version).is_client_error(), "{name}");
    }
    assert_eq!(upload(&uploader, fern, segment, version), 200);
    assert_eq!(segments(&admin, &fern.to_string(), 3..4), b"made");
}
