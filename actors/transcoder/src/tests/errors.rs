//! Failures name their real cause.

use super::player::Player;
use crate::StreamError::{BadRequest, NotFound, Unavailable};

#[actix::test]
async fn requests_for_what_no_playlist_lists_start_nothing() {
    let mut player = Player::of_video("film.mp4", 2, "");
    for name in [
        "index.html",
        "stream_video_720p.m3u8",
        "stream_audio_0_192k.m3u8",
        "seg_video_90p_00002.ts",
        "init_video_90p_fmp4_1.mp4",
        "stream_video_90p_burn1.m3u8",
        "seg_video_copy_18446744073709551615.ts",
    ] {
        assert!(matches!(player.fetch(name).await, Err(NotFound(_))), "{name}");
    }
    (player.options.direct, player.options.transcode) = (false, false);
    assert!(matches!(player.fetch("master.m3u8").await, Err(BadRequest(_))));
    assert!(player.started().is_empty());
}

#[actix::test]
async fn a_damaged_file_a_missing_ffmpeg_and_a_missing_file_are_told_apart() {
    let player = Player::of_video("film.mp4", 2, "");
    let segment = "seg_video_90p_00000.ts";

    std::fs::write(&player.source.path, "no longer a film").unwrap();
    let error = player.fetch(segment).await.unwrap_err();
    assert!(matches!(&error, Unavailable(text) if text.contains("Invalid data")), "{error}");

    std::fs::remove_file(player.folder.path().join("ffmpeg")).unwrap();
    let error = player.fetch(segment).await.unwrap_err();
    assert!(matches!(&error, Unavailable(text) if text.contains("Cannot start ffmpeg")), "{error}");

    std::fs::remove_file(&player.source.path).unwrap();
    let error = player.fetch("master.m3u8").await.unwrap_err();
    assert!(matches!(&error, NotFound(text) if text.contains("film.mp4 is missing")), "{error}");
}

#[actix::test]
async fn an_ffmpeg_that_hangs_is_ended_and_its_viewer_is_told() {
    let mut player = Player::of_video("film.mp4", 10, "-an -preset ultrafast");
    player.hook("exec sleep 100");
    let stall_time = std::time::Duration::from_millis(200);
    let limits = crate::Limits { stall_time, hardware_encoding: false, ..Default::default() };
    player.restart(playhouse_media::testing::ffmpeg(), limits).await;
    let error = player.fetch("seg_video_90p_00000.ts").await.unwrap_err();
    assert!(error.to_string().contains("has made nothing"), "{error}");
    assert_eq!(player.running(), 0);
}
