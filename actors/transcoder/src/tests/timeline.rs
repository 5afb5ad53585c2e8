//! Segments from many passes must join into exactly the source.

use std::process::Command;

use playhouse_media::testing;

use super::measure::{Frame, STREAM_START, assert_gapless_aac, loud_from, pictures, sound_packets};
use super::player::{CONTAINERS, Player, run, software};

fn assert_same_times(player: &Player, played: &[Frame], source: &[Frame]) {
    assert_eq!(played.len(), source.len());
    let shift = STREAM_START - player.source.info.start_ms as f64 / 1000.0;
    for (played, source) in played.iter().zip(source) {
        let (played, source) = (played.seconds - shift, source.seconds);
        assert!((played - source).abs() < 0.002, "{played} should be {source}");
    }
}

/// Plays the direct and the transcoded master in both containers, each segment made by a pass of
/// its own.
async fn assert_plays_every_frame(mut player: Player, expected: &[&str]) {
    let source = pictures(&player.source.path);
    for container in CONTAINERS {
        player.options.container = container;
        assert_eq!(play_both_masters(&mut player, &source).await, expected);
    }
}

/// Returns the tracks that were offered.
async fn play_both_masters(player: &mut Player, source: &[Frame]) -> Vec<String> {
    let mut offered = Vec::new();
    for direct in [true, false] {
        (player.options.direct, player.options.transcode) = (direct, !direct);
        let playlists = player.names_in("master.m3u8").await;
        futures_util::future::join_all(playlists.iter().map(|name| player.fetch_backwards(name)))
            .await;
        let played = pictures(&player.folder.path().join("master.m3u8"));
        assert_same_times(player, &played, source);
        for playlist in playlists {
            let track = playlist.trim_start_matches("stream_").trim_end_matches(".m3u8");
            let track = track.trim_end_matches("_fmp4");
            match track {
                "video_copy" => {
                    assert!(played.iter().zip(source).all(|(a, b)| a.checksum == b.checksum));
                }
                "audio_1_copy" => {
                    let copied = sound_packets(&player.folder.path().join(&playlist));
                    assert_same_times(player, &copied, &sound_packets(&player.source.path));
                }
                "audio_1_192k" => assert_gapless_aac(player, &playlist),
                _ => {}
            }
            offered.push(track.to_owned());
        }
    }
    offered
}

const COPIED_AND_ENCODED: &[&str] = &["audio_1_copy", "video_copy", "audio_1_192k", "video_90p"];

#[actix::test]
async fn h264_mp4_with_b_frames() {
    let player = Player::of_video("film.mp4", 7, "-r 24000/1001 -g 29 -bf 3");
    assert_plays_every_frame(player, COPIED_AND_ENCODED).await;
}

#[actix::test]
async fn ten_bit_open_gop_hevc_and_surround_ac3_in_matroska() {
    let options = "-c:v libx265 -x265-params log-level=none:keyint=13 -pix_fmt yuv420p10le \
                   -c:a ac3 -ac 6";
    assert_plays_every_frame(Player::of_video("film.mkv", 7, options), COPIED_AND_ENCODED).await;
}

#[actix::test]
async fn avi_is_encoded_because_it_cannot_be_copied() {
    let player = Player::of_video("film.avi", 7, "-c:v mpeg4 -bf 2 -g 13 -c:a mp2 -ar 44100");
    let encoded = ["audio_1_192k", "video_90p", "audio_1_192k", "video_90p"];
    assert_plays_every_frame(player, &encoded).await;
}

#[actix::test]
async fn transport_stream_that_starts_late_and_has_few_keyframes() {
    let player = Player::of_video("film.ts", 9, "-g 70 -output_ts_offset 1000");
    assert_plays_every_frame(player, COPIED_AND_ENCODED).await;
}

#[actix::test]
async fn variable_frame_rate_without_audio() {
    let options = "-an -vf select='lt(t,1.5)+gt(t,4.4)*mod(n,3)' -fps_mode passthrough -bf 0";
    let player = Player::of_video("film.mkv", 9, options);
    assert_plays_every_frame(player, &["video_copy", "video_90p"]).await;
}

#[actix::test]
async fn a_trimmed_mp4_is_encoded_so_that_hidden_frames_stay_hidden() {
    let player = Player::new(software(), "clip.mp4", |path| {
        let whole = path.with_file_name("whole.mp4");
        testing::video(&whole, 5, &["-an"]);
        testing::generate(path, &["-ss", "0.5", "-i", whole.to_str().unwrap(), "-c", "copy"]);
    });
    assert_plays_every_frame(player, &["video_90p", "video_90p"]).await;
}

#[actix::test]
async fn no_segment_is_empty_when_the_sound_outlasts_the_picture() {
    let player = Player::of_video("film.mkv", 12, "-vf trim=end=3");
    let segments = player.names_in("stream_video_90p.m3u8").await;
    let last = player.fetch(segments.last().unwrap()).await.unwrap();
    assert_eq!((segments.len(), pictures(&last).len()), (3, 10));
}

#[actix::test]
async fn a_segment_of_open_gop_h264_plays_on_its_own() {
    let player = Player::of_video("film.mkv", 5, "-x264-params open-gop=1:b-adapt=0");
    let segment = player.fetch("seg_video_copy_00001.ts").await.unwrap();
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args("-v fatal -show_entries stream=width -of csv=p=0".split(' ')).arg(segment);
    assert!(run(&mut ffprobe).starts_with("160"));
}

#[actix::test]
async fn sound_that_starts_late_and_ends_early_is_padded() {
    let options = "-af atrim=2.5:3 -c:a flac";
    let player = Player::of_video("film.mkv", 9, options);
    player.fetch_backwards("stream_audio_1_192k.m3u8").await;
    assert_gapless_aac(&player, "stream_audio_1_192k.m3u8");
}

#[actix::test]
async fn a_beep_stays_in_place_after_a_seek() {
    let beep = "-af volume=0:enable='lt(t,5)',asetnsamples=48 -c:a flac -ar 44100";
    let player = Player::of_video("film.mkv", 9, beep);
    let segment = player.fetch("seg_audio_1_192k_00002.ts").await.unwrap();
    let drift = loud_from(&segment) - STREAM_START - loud_from(&player.source.path);
    assert!(drift.abs() < 0.005, "{drift}");
}
