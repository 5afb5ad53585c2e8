//! Hardware encoders, played by a stand-in for ffmpeg. No test touches a device.

use std::time::Duration;

use playhouse_hls::Encoder;
use playhouse_media::testing;

use super::measure::pictures;
use super::player::{Player, eventually};
use crate::Limits;

/// Makes the last hardware encoder of this system "work" by running libx264 with the same
/// keyframes, unless `ffmpeg.broken` exists. The others fail.
const PRETEND: &str = r#"
case "$*" in
*h264_vaapi*|*h264_videotoolbox*)
    [ -f "$0.broken" ] && { echo "no more sessions" >&2; exit 1; }
    exec ffmpeg $(echo "$*" | sed -E '
        s/ -(init_hw_device|filter_hw_device|hwaccel) [^ ]+//g
        s/,hwupload//
        s/h264_(vaapi|videotoolbox)/libx264 -preset ultrafast -forced-idr 1/') ;;
*h264_nvenc*|*h264_qsv*) exit 1 ;;
esac
"#;

async fn with_hardware(hook: &str) -> Player {
    let mut player = Player::of_video("film.mp4", 60, "-an -preset ultrafast");
    player.hook(hook);
    player.restart(testing::ffmpeg(), Limits::default()).await;
    player
}

async fn await_trials(player: &Player) {
    let are_over = || player.started().len() == Encoder::HARDWARE.len() && player.running() == 0;
    eventually("every encoder has been tried", are_over).await;
    // The actor has yet to hear of the last.
    tokio::time::sleep(Duration::from_millis(200)).await;
}

/// Plays one segment, and says for each ffmpeg that this started whether it was to use software.
async fn play(player: &Player, segment: usize) -> Vec<bool> {
    let before = player.started().len();
    let saved = player.fetch(&format!("seg_video_90p_{segment:05}.ts")).await.unwrap();
    assert_eq!(pictures(&saved).len(), 10);
    let passes = player.started().split_off(before).into_iter();
    passes.filter(|line| line.contains("film.mp4")).map(|line| line.contains("libx264")).collect()
}

#[actix::test]
async fn the_encoder_that_passes_its_trial_is_used_until_a_pass_fails() {
    let player = with_hardware(PRETEND).await;
    await_trials(&player).await;
    assert_eq!(play(&player, 30).await, [false]);

    std::fs::write(player.path("ffmpeg.broken"), "").unwrap();
    assert_eq!(play(&player, 10).await, [false, true]);
}

#[actix::test]
async fn an_encoder_that_ignores_forced_keyframes_fails_its_trial() {
    let hook = PRETEND.replace("s/,hwupload//", "s/,hwupload//; s/-force_key_frames [^ ]+//");
    let player = with_hardware(&hook).await;
    await_trials(&player).await;
    assert_eq!(play(&player, 30).await, [true]);
}

#[actix::test]
async fn a_trial_that_hangs_delays_no_viewer_and_ends_at_shutdown() {
    let player = with_hardware(r#"case "$*" in *testsrc2*) exec sleep 100 ;; esac"#).await;
    assert_eq!(play(&player, 30).await, [true]);
    assert_eq!(player.started().len(), 2);
    player.streaming.shut_down().await;
    eventually("the trial ends", || player.running() == 0).await;
}
