//! A film that is split over several files plays as one stream.

use std::process::Command;

use futures_util::future::join_all;

use super::measure::{STREAM_START, assert_gapless_aac, loud_from, pictures, sound_packets};
use super::player::{CONTAINERS, Player, run};
use crate::StreamError::NotFound;
use crate::{Body, Container};

/// What turns a part's own timestamps into those of the stream, for each part.
fn shifts(player: &Player) -> Vec<f64> {
    let mut elapsed_ms = 0;
    let shifts = player.parts().map(|part| {
        let shift_ms = elapsed_ms - part.info.start_ms;
        elapsed_ms += part.info.duration_ms as i64;
        STREAM_START + shift_ms as f64 / 1000.0
    });
    shifts.collect()
}

/// Plays the saved master, which must show every frame of every part at its time.
fn assert_plays_through(player: &Player, is_copied: bool) {
    let played = pictures(&player.folder.path().join("master.m3u8"));
    let expected: Vec<_> = (player.parts().zip(shifts(player)))
        .flat_map(|(part, shift)| pictures(&part.path).into_iter().map(move |frame| (frame, shift)))
        .collect();
    assert_eq!(played.len(), expected.len());
    assert!(played.is_sorted_by(|earlier, later| earlier.seconds < later.seconds));
    for (played, (source, shift)) in played.iter().zip(expected) {
        let seconds = source.seconds + shift;
        // A frame that falls on a join is shown 10 ms early.
        assert!((played.seconds - seconds).abs() < 0.012, "{} should be {seconds}", played.seconds);
        assert!(!is_copied || played.checksum == source.checksum, "at {seconds}");
    }
}

#[actix::test]
async fn like_parts_are_copied_and_encoded_in_any_order() {
    let mut player = Player::of_video("cd1.mp4", 5, "-r 24000/1001 -g 29")
        .followed_by("cd2.mkv", 4, "-r 24000/1001 -g 29")
        .followed_by("cd3.ts", 3, "-r 24000/1001 -g 29 -output_ts_offset 1000");
    player.options.transcode = false;
    let playlists = player.names_in("master.m3u8").await;
    assert_eq!(playlists, ["stream_audio_1_copy.m3u8", "stream_video_copy.m3u8"]);
    join_all(playlists.iter().map(|name| player.fetch_backwards(name))).await;
    assert_plays_through(&player, true);
    let sound = sound_packets(&player.folder.path().join(&playlists[0]));
    assert!(sound.is_sorted_by(|one, next| (0.001..0.1).contains(&(next.seconds - one.seconds))));

    (player.options.direct, player.options.transcode) = (false, true);
    let playlists = player.names_in("master.m3u8").await;
    join_all(playlists.iter().map(|name| player.fetch_forwards(name))).await;
    assert_plays_through(&player, false);
    assert_gapless_aac(&player, "stream_audio_1_192k.m3u8");
}

#[actix::test]
async fn unlike_parts_are_encoded_to_one_size() {
    let mut player = Player::of_video("cd1.avi", 4, "-c:v mpeg4 -bf 2 -c:a pcm_s16le")
        .followed_by("cd2.mp4", 4, "-s 128x96 -aspect 4:3 -r 25 -an")
        .followed_by("cd3.mkv", 2, "-s 320x120 -c:a ac3 -ac 6 -ar 44100");
    for container in CONTAINERS {
        player.options.container = container;
        assert_has_one_size(&player).await;
    }
}

async fn assert_has_one_size(player: &Player) {
    let playlists = player.names_in("master.m3u8").await;
    assert_eq!(playlists, ["audio_1_192k", "video_90p"].map(|track| player.playlist_of(track)));
    join_all(playlists.iter().map(|name| player.fetch_backwards(name))).await;
    assert_plays_through(player, false);
    assert_gapless_aac(player, &playlists[0]);

    let mut ffprobe = Command::new("ffprobe");
    let options = "-v error -show_entries frame=width,height,sample_aspect_ratio -of default=nw=1";
    ffprobe.args(options.split(' '));
    let sizes = run(ffprobe.arg(player.folder.path().join(&playlists[1])));
    assert_eq!(sizes.replace("width=160\nheight=90\nsample_aspect_ratio=1:1\n", ""), "");
}

#[actix::test]
async fn a_beep_after_the_join_stays_in_place_in_the_matching_stream() {
    let two_streams = "-map 0 -map 1 -map 1";
    let video_last = "-map 1 -map 1 -map 0 -filter:a:1 volume=0:enable='lt(t,1)'";
    let player = Player::of_video("cd1.mkv", 3, two_streams).followed_by("cd2.mp4", 3, video_last);
    let beep = player.folder.path().join("beep.mp4");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(&player.later_parts[0].path);
    run(ffmpeg.args(["-map", "0:a:1", "-c", "copy"]).arg(&beep));
    let expected = loud_from(&beep) + shifts(&player)[1];
    for playlist in ["stream_audio_2_copy.m3u8", "stream_audio_2_192k.m3u8"] {
        player.fetch_forwards(playlist).await;
        let drift = loud_from(&player.folder.path().join(playlist)) - expected;
        assert!(drift.abs() < 0.005, "{playlist}: {drift}");
    }
}

#[actix::test]
async fn a_copied_part_brings_its_own_init_section_onto_the_same_timeline() {
    let mut player = Player::of_video("cd1.mp4", 2, "-an").followed_by("cd2.ts", 2, "-an");
    player.options.container = Container::Fmp4;
    let names = ["init_video_copy_fmp4_1.mp4", "seg_video_copy_fmp4_00001.m4s"];
    let playlist = player.text_of("stream_video_copy_fmp4.m3u8").await;
    assert!(playlist.contains(&format!("00000.m4s\n#EXT-X-MAP:URI=\"{}\"\n", names[0])));
    let saved = join_all(names.map(|name| player.fetch(name))).await;
    let bytes = saved.into_iter().flat_map(|path| std::fs::read(path.unwrap()).unwrap());
    std::fs::write(player.path("second.mp4"), bytes.collect::<Vec<u8>>()).unwrap();
    let played = pictures(&player.path("second.mp4"));
    assert_eq!((played.len(), played[0].seconds), (20, 3.48));
}

#[actix::test]
async fn a_part_played_alone_keeps_its_own_timeline() {
    let player = Player::of_video("cd1.mp4", 2, "-an").followed_by("cd2.mp4", 2, "-an");
    let joined = player.fetch("seg_video_copy_00001.ts").await.unwrap();
    let second = player.later_parts[0].clone();
    let served = player.streaming.serve(second, "seg_video_copy_00000.ts", &player.options).await;
    let Body::Bytes(bytes) = served.unwrap().body else { panic!("a copy is remuxed") };
    let alone = player.path("alone.ts");
    std::fs::write(&alone, bytes).unwrap();
    let first_ms = [joined, alone].map(|path| (pictures(&path)[0].seconds * 1_000.0).round());
    assert_eq!(first_ms, [3_480.0, 1_480.0]);
}

#[actix::test]
async fn a_missing_later_part_is_named() {
    let player = Player::of_video("cd1.mp4", 1, "-an").followed_by("cd2.mp4", 1, "-an");
    std::fs::remove_file(&player.later_parts[0].path).unwrap();
    let error = player.fetch("master.m3u8").await.unwrap_err();
    assert!(matches!(&error, NotFound(text) if text.contains("cd2.mp4 is missing")), "{error}");
}
