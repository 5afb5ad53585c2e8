//! Seek previews and black bars.

use std::process::Command;

use playhouse_media::testing;

use crate::harness::*;

on_both_engines!(thumbnails_show_their_moment_and_bars_are_measured);

const FILE: &str =
    "mediaFile { id hasPreviews mediaFileStreams { cropX cropY cropWidth cropHeight } }";

fn surveyed_file(client: &Client) -> Value {
    eventually("there are previews", || {
        let file = client.all("movies", FILE)[0]["mediaFile"][0].take();
        (file["hasPreviews"] == true).then_some(file)
    })
}

/// The brightness in the middle of the thumbnail that a cue names.
fn brightness(home: &Home, client: &Client, file: &str, cue: &str) -> u8 {
    let (address, area) = cue.lines().nth(1).unwrap().split_once("#xywh=").unwrap();
    let sheet = client.get(&format!("/api/hls/{file}/{address}")).error_for_status().unwrap();
    home.write("sheet.jpg", sheet.bytes().unwrap());
    let [x, y, width, height] = area.split(',').collect::<Vec<_>>().try_into().unwrap();
    let middle = format!("crop={width}:{height}:{x}:{y},crop=16:16,format=gray");
    let mut reading = Command::new("ffmpeg");
    reading.args(["-v", "error", "-i"]).arg(home.path("sheet.jpg"));
    reading.args(["-vf", &middle, "-f", "rawvideo", "-"]).output().unwrap().stdout[0]
}

fn thumbnails_show_their_moment_and_bars_are_measured(engine: Engine) {
    let home = Home::new(engine);
    // A keyframe every 5 s. The picture is bright in every other 10 s, and taller near its end.
    let picture = "color=white:160x90:r=0.2:d=1045,drawbox=c=gray:t=fill:enable='lt(mod(t+3,20),10)',\
        drawbox=h=20:c=black:t=fill:enable='lt(t,1010)',drawbox=y=80:c=black:t=fill";
    let options = ["-f", "lavfi", "-i", picture, "-map", "2", "-g", "1", "-pix_fmt", "yuv420p"];
    testing::video(&home.path("movies/Moss.mkv"), 1, &options);
    home.scan();
    let (server, admin) = home.serve();

    let file = surveyed_file(&admin);
    let crop = json!({ "cropX": 0, "cropY": 0, "cropWidth": 160, "cropHeight": 80 });
    assert_eq!(file["mediaFileStreams"][0], crop);
    let (id, viewer) = (file["id"].text(), server.client(None));
    let address = format!("/api/hls/{id}/previews.vtt?token={}", admin.stream_token());
    let index = viewer.get(&address).text().unwrap();
    let cues: Vec<_> = index.trim_end().split("\n\n").skip(1).collect();
    assert_eq!(cues.len(), 105);
    assert!(
        cues[104].starts_with("00:17:20.000 --> 00:17:25.000\npreview_0_1.jpg"),
        "{}",
        cues[104]
    );
    for number in [0, 1, 99, 100, 101] {
        let is_bright = brightness(&home, &viewer, id, cues[number]) > 200;
        assert_eq!(is_bright, number % 2 == 1, "{}", cues[number]);
    }

    home.video("movies/Moss.mkv");
    admin.rescan();
    assert_eq!(surveyed_file(&admin)["mediaFileStreams"][0]["cropHeight"], 90);
    server.stop();
    std::fs::remove_dir_all(home.path("data/cache")).unwrap();
    let server = home.start();
    let admin = server.client(admin.token);
    surveyed_file(&admin);
    assert_eq!(admin.get(&format!("/api/hls/{id}/preview_0_0.jpg")).status(), 200);
}
