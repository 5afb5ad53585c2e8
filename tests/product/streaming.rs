//! HLS through the real routes. The transcoder's own tests look closer at the segments.

use std::process::Command;

use playhouse_media::testing;

use crate::harness::*;
use crate::playback::frames_in;

const CUE: &str = "1\n00:00:07,000 --> 00:00:09,000\nHello\n";

/// The address of the first film's master playlist.
fn master(admin: &Client, query: &str) -> String {
    let file = admin.all("movies", "mediaFile { id }")[0]["mediaFile"][0]["id"].take();
    format!(
        "{}/api/hls/{}/master.m3u8?token={}&{query}",
        admin.url,
        file.text(),
        admin.stream_token()
    )
}

/// Plays to the end, and tells when the subtitle came up and where playback ended.
fn play_in_mpv(home: &Home, address: &str, options: &[&str]) -> (f64, f64) {
    let script = "local last = 0\n\
        mp.observe_property('time-pos', 'number', function(_, at) last = at or last end)\n\
        mp.observe_property('sub-text', 'string', function(_, text)\n\
          if text == 'Hello' then print('shown ' .. mp.get_property('time-pos')) end end)\n\
        mp.register_event('end-file', function(event) print(event.reason .. ' ' .. last) end)\n";
    home.write("watch.lua", script);
    let mut mpv = Command::new("mpv");
    mpv.args([
        "--no-config",
        "--ytdl=no",
        "--vo=null",
        "--ao=null",
        "--quiet",
        "--speed=2",
        "--sid=1",
    ]);
    let printed = output_of(
        mpv.arg(format!("--script={}", home.path("watch.lua").display()))
            .args(options)
            .arg(address)
            .env_remove("http_proxy")
            .output()
            .unwrap(),
    );
    let after = |word: &str| {
        printed.split(word).nth(1).and_then(|rest| rest.split_whitespace().next()?.parse().ok())
    };
    after("] shown ").zip(after("] eof ")).unwrap_or_else(|| panic!("{address} gave {printed}"))
}

#[test]
fn mpv_plays_as_isters_apps_drive_it() {
    let home = Home::new(Engine::Sqlite);
    home.write("cue.srt", CUE);
    let cue = home.path("cue.srt").display().to_string();
    testing::video(&home.path("movies/Moss.mkv"), 10, &["-i", &cue, "-bf", "2"]);
    let (_server, admin) = home.serve();
    let subtitle = admin.all("movies", "mediaFile { mediaFileStreams { id } }")[0]["mediaFile"][0]
        ["mediaFileStreams"][2]["id"]
        .take();
    for query in [
        "transcode=false",
        "direct=false",
        "transcode=false&container=fmp4",
        "direct=false&container=fmp4",
    ] {
        let address = master(&admin, &format!("{query}&subtitleFormat=SRT"));
        assert!(!admin.get(&address[admin.url.len()..]).text().unwrap().contains("SUBTITLES"));
        let side_loaded = format!(
            "--sub-file={}",
            address.replace("master.m3u8", &format!("sub_{}.srt", subtitle.text()))
        );
        // ffmpeg 5.1, and so mpv on it, cannot seek in any fragmented MP4 that comes by HLS.
        let start = if query.contains("fmp4") { "--speed=4" } else { "--start=5" };
        let (shown, ended) =
            play_in_mpv(&home, &address, &[&side_loaded, "--sub-delay=-1.48", start]);
        // A frame of this video lasts a tenth of a second.
        assert!(
            (6.95..7.5).contains(&shown) && ended > 9.5,
            "{query}: shown at {shown}, ended at {ended}"
        );
    }
}

#[test]
fn a_copy_in_fragmented_mp4_needs_no_ffmpeg() {
    let mut home = Home::new(Engine::Sqlite);
    home.video("movies/Moss.mkv");
    for program in ["ffmpeg", "ffprobe"] {
        std::fs::create_dir_all(home.path("bin")).unwrap();
        std::os::unix::fs::symlink("/bin/false", home.path("bin").join(program)).unwrap();
    }
    home.settings.push(("FFMPEG", "bin/ffmpeg".into()));
    let (_server, admin) = home.serve();
    assert_eq!(frames_in(&master(&admin, "transcode=false&container=fmp4"), 0), 100);
}

#[test]
fn sound_plays_as_it_is_and_as_hls() {
    let home = Home::new(Engine::Sqlite);
    home.track("music/Ebb.flac", "");
    let (server, admin) = home.serve();
    let file = admin.all("tracks", "mediaFile { id }")[0]["mediaFile"][0]["id"].take();
    assert_eq!(
        admin.get(&format!("/api/mediaFile/{}/download", file.text())).bytes().unwrap(),
        home.read("music/Ebb.flac")
    );
    for container in ["ts", "fmp4"] {
        let address = format!(
            "{}/api/hls/{}/master.m3u8?container={container}&token={}",
            server.url,
            file.text(),
            admin.stream_token()
        );
        let decoding = Command::new("ffmpeg")
            .args(["-v", "error", "-i", &address, "-ac", "1", "-ar", "1000", "-f", "u8", "-"])
            .env_remove("http_proxy")
            .output();
        let milliseconds = decoding.unwrap().stdout.len();
        assert!((990..1080).contains(&milliseconds), "{container}: {milliseconds} ms");
    }
}

#[test]
fn the_next_episode_is_made_ahead_of_its_viewer() {
    let mut home = Home::new(Engine::Sqlite);
    home.settings.push(("NODE", "a".into()));
    home.video("shows/Pike Row/S01E01.mkv");
    home.video("shows/Pike Row/S01E02.mkv");
    let (_server, admin) = home.serve();
    let show = &admin.all("shows", "id episodes { mediaFile { id } }")[0];
    let (queue, next) =
        (admin.open("SHOW", &show["id"]), &show["episodes"][1]["mediaFile"][0]["id"]);
    let mut activity =
        admin.subscribe("serverActivity { transcodes { mediaFileId background } }").unwrap();
    for position in [7000, 8000] {
        let (id, item) = (&queue["id"], &queue["currentItem"]["id"]);
        let settings = "streamSettings: { direct: false, transcode: true }";
        admin.ask(&format!("mutation {{ updatePlayQueue(id: {id}, playQueueItemId: {item}, progressInMilliseconds: {position}, {settings}) {{ id }} }}"));
    }
    activity.next_where(|event| {
        event["transcodes"][0] == json!({ "mediaFileId": next, "background": true })
    });
    // One pass for the video and one for the sound, from the first heartbeat alone.
    eventually("both passes end", || {
        (admin.actor("a", "TranscodePassRequested.a-shows")["processed"] == 2).then_some(())
    });
    assert_eq!(admin.actor("a", "TranscodeRequested.a-shows")["processed"], 1);
}

#[test]
fn no_ffmpeg_outlives_a_server_that_is_killed() {
    let home = Home::new(Engine::Sqlite);
    testing::video(&home.path("movies/Moss.mkv"), 240, &["-preset", "ultrafast", "-c:a", "ac3"]);
    let (server, admin) = home.serve();
    eventually("the still is drawn", || {
        admin.all("movies", "images { blurHash }")[0]["images"][0]["blurHash"].as_str().map(drop)
    });
    let segment = master(&admin, "").replace("master.m3u8", "seg_audio_1_192k_00000.ts");
    assert_eq!(admin.get(&segment[admin.url.len()..]).status(), 200);
    let children = server.children();
    assert!(!children.is_empty());

    drop(server);
    let is_running = |child: &rustix::process::Pid| {
        std::fs::read_to_string(format!("/proc/{child}/stat"))
            .is_ok_and(|stat| !stat.contains(") Z "))
    };
    eventually("they have ended", || (!children.iter().any(is_running)).then_some(()));
}

#[test]
fn neither_name_nor_content_makes_ffmpeg_open_something_else() {
    let home = Home::new(Engine::Sqlite);
    home.video("secret.mkv");
    home.video("movies/-i concat:a|b;[x]'%d\".mkv");
    home.write("movies/-i concat:a|b;[x]'%d\".srt", CUE);
    home.video("movies/Swapped.mkv");
    let (_server, admin) = home.serve();
    let files = admin.all("movies", "name mediaFile { id }");
    let is_swapped = |film: &&Value| film["name"] == "Swapped";
    let address = |film: &Value, name: &str| {
        format!(
            "/api/hls/{}/{name}?token={}",
            film["mediaFile"][0]["id"].text(),
            admin.stream_token()
        )
    };
    let odd = files.list().iter().find(|film| !is_swapped(film)).unwrap();
    assert_eq!(
        frames_in(&format!("{}{}&direct=false", admin.url, address(odd, "master.m3u8")), 0),
        100
    );

    let secret = home.path("secret.mkv").display().to_string();
    for content in [
        format!("ffconcat version 1.0\nfile '{secret}'\n"),
        format!("#EXTM3U\n#EXT-X-TARGETDURATION:10\n#EXTINF:10,\n{secret}\n#EXT-X-ENDLIST\n"),
    ] {
        home.write("movies/Swapped.mkv", content);
        assert!(
            !admin
                .get(&address(files.named("Swapped"), "seg_audio_1_192k_00000.ts"))
                .status()
                .is_success()
        );
    }
}
