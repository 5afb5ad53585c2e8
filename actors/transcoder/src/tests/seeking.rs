//! Picture and sound stay together while viewers jump about.

use futures_util::future::{join, join_all};
use playhouse_media::testing;

use super::measure::{STREAM_START, beeps, described, flashes, pictures, sound_packets};
use super::player::{CONTAINERS, Player, software};
use crate::{Body, Container};

const TOLERANCE_SECONDS: f64 = 0.04;

/// 24 s with B-frames and a keyframe every 10 s, which flash and beep 1.4 s into every four. It
/// has two audio streams, the second in 5.1.
fn flash_and_beep(name: &str, extra: &str) -> Player {
    let is_on = "between(mod(t,4),1.399,1.599)";
    let arguments = format!(
        "-f lavfi -i color=black:160x90:25:24,drawbox=c=white:t=fill:enable='{is_on}' \
         -f lavfi -i sine=880:r=48000:d=24:samples_per_frame=96,volume=0:enable='not({is_on})' \
         -map 0 -map 1 -map 1 -c:v libx264 -preset veryfast -g 250 -sc_threshold 0 \
         -c:a:0 aac -aac_coder fast -c:a:1 ac3 -ac:a:1 6 {extra}"
    );
    let arguments: Vec<&str> = arguments.split_whitespace().collect();
    Player::new(software(), name, |path| testing::generate(path, &arguments))
}

/// Seeks to `position`, a multiple of four seconds, and watches the next flash.
async fn assert_in_sync(player: &Player, (position, video, audio): (f64, &str, &str)) {
    let playlists = [video, audio].map(|track| player.playlist_of(track));
    let [picture, sound] =
        playlists.each_ref().map(|name| player.play(name, position..position + 1.9));
    let (picture, sound) = join(picture, sound).await;
    let next = |times: Vec<f64>| {
        let mut since_seek = times.into_iter().map(|time| time - STREAM_START - position);
        since_seek.find(|&time| time > 0.0).unwrap()
    };
    let (flash, beep) = (next(flashes(&picture)), next(beeps(&sound)));
    let report = format!("{playlists:?} at {position}: flash after {flash}, beep after {beep}");
    assert!((flash - beep).abs() < TOLERANCE_SECONDS, "{report}");
    assert!((flash - 1.4).abs() < TOLERANCE_SECONDS, "{report}");
}

/// Two viewers at once seek forward and back, and switch quality and audio as they go.
async fn assert_stays_in_sync(mut player: Player) {
    let one = [(16.0, "video_copy", "audio_1_copy"), (4.0, "video_90p", "audio_2_192k")];
    let other = [(12.0, "video_90p", "audio_1_192k"), (20.0, "video_copy", "audio_2_copy")];
    for container in CONTAINERS {
        player.options.container = container;
        join_all([one, other].map(async |seeks| {
            for seek in seeks {
                assert_in_sync(&player, seek).await;
            }
        }))
        .await;
    }
}

#[actix::test]
async fn matroska_that_starts_above_zero() {
    assert_stays_in_sync(flash_and_beep("film.mkv", "-output_ts_offset 50")).await;
}

#[actix::test]
async fn matroska_without_cues() {
    const CUES_ID: [u8; 4] = [0x1c, 0x53, 0xbb, 0x6b];

    let player = flash_and_beep("film.mkv", "-write_crc32 0");
    let mut bytes = std::fs::read(&player.source.path).unwrap();
    // Readers skip an element whose id they do not know.
    while let Some(at) = bytes.windows(4).position(|id| id == CUES_ID) {
        bytes[at + 3] += 1;
    }
    std::fs::write(&player.source.path, bytes).unwrap();
    assert_stays_in_sync(player).await;
}

#[actix::test]
async fn mp4_with_open_gops() {
    assert_stays_in_sync(flash_and_beep("film.mp4", "-x264-params open-gop=1")).await;
}

#[actix::test]
async fn transport_stream() {
    assert_stays_in_sync(flash_and_beep("film.ts", "")).await;
}

#[actix::test]
async fn mpeg_ts_is_remuxed_without_a_process_too() {
    let options = "-map 0 -map 1 -map 1 -map 1 -c:a:1 ac3 -c:a:2 eac3 -ac 6 -ar 44100";
    for name in ["film.mkv", "film.mp4"] {
        let player = Player::of_video(name, 3, options);
        for (track, expected) in
            [("audio_1", "aac,44100,6"), ("audio_2", "ac3,44100,6"), ("audio_3", "eac3,44100,6")]
        {
            let played = player.play(&format!("stream_{track}_copy.m3u8"), 0.0..3.0).await;
            assert_eq!(described(&played, "codec_name,sample_rate,channels"), expected);
        }
        assert_eq!(pictures(&player.play("stream_video_copy.m3u8", 2.5..3.0).await).len(), 10);
        assert!(player.started().is_empty());
    }
}

#[actix::test]
async fn av1_opus_and_flac_are_remuxed_without_a_process_or_a_file() {
    let options = "-map 0 -map 1 -map 1 -c:v libaom-av1 -cpu-used 8 -usage realtime \
                   -c:a:0 libopus -c:a:1 flac";
    let mut player = Player::of_video("film.mkv", 5, options);
    (player.options.container, player.options.transcode) = (Container::Fmp4, false);
    let playlists = ["audio_1_copy", "audio_2_copy", "video_copy"].map(|it| player.playlist_of(it));
    assert_eq!(player.names_in("master.m3u8").await, playlists);
    let [opus, flac, video] =
        &join_all(playlists.iter().map(|it| player.play(it, 0.0..5.0))).await[..]
    else {
        panic!("three tracks were played")
    };
    assert_eq!(
        [opus, flac, video].map(|path| described(path, "codec_name")),
        ["opus", "flac", "av1"]
    );
    assert_eq!(pictures(video).len(), 50);
    assert_eq!(sound_packets(opus).len(), sound_packets(&player.source.path).len());

    let name = "seg_video_copy_fmp4_00001.m4s";
    let asset = player.streaming.serve(player.source.clone(), name, &player.options).await.unwrap();
    assert!(matches!((asset.content_type, asset.body), ("video/mp4", Body::Bytes(_))));
    assert!(player.started().is_empty() && player.cached().is_empty());
}
