//! Segments are made ahead of time with what viewers leave over.

use std::time::{Duration, SystemTime};

use futures_util::future::join;

use super::player::{Player, eventually, software};
use crate::StreamError::{NotFound, Unavailable};
use crate::{BackgroundPass, Container, Limits, StreamError};

fn film(limits: Limits) -> Player {
    Player::limited(limits, "film.mkv", 60, "-an -preset ultrafast")
}

fn pass(track: &str, first_segment: u32, segments: u32) -> BackgroundPass {
    BackgroundPass { track: track.into(), first_segment, segments }
}

async fn prepare(player: &Player, pass: &BackgroundPass) -> Result<(), StreamError> {
    let in_an_hour = SystemTime::now() + Duration::from_secs(3_600);
    player.streaming.run_in_background(player.parts().cloned().collect(), pass, in_an_hour).await
}

async fn plan(player: &Player, from_ms: u64, length_ms: u64) -> Vec<BackgroundPass> {
    let parts = player.parts().cloned().collect();
    player.streaming.plan_background(parts, &player.options, from_ms, length_ms).await.unwrap()
}

/// Whether each running pass is in the background.
fn reported(player: &Player) -> Vec<bool> {
    player.reports.borrow().iter().map(|pass| pass.is_background).collect()
}

const HANG_IF_NICED: &str = r#"[ "$(nice)" = 19 ] && : > "$0.hangs" && exec sleep 100"#;

#[actix::test]
async fn what_a_player_starts_with_is_prepared_at_low_priority_and_then_needs_no_process() {
    let mut player = Player::of_video("film.mkv", 8, "");
    player.options.container = Container::Fmp4;
    assert_eq!(plan(&player, 4_500, 60_000).await, []);

    (player.options.container, player.options.direct) = (Container::Ts, false);
    let passes = plan(&player, 4_500, 60_000).await;
    assert_eq!(passes, [pass("video_90p", 4, 4), pass("audio_1_192k", 2, 2)]);
    let outcomes = join(prepare(&player, &passes[0]), prepare(&player, &passes[1])).await;
    assert_eq!(outcomes, (Ok(()), Ok(())));
    for playlist in player.names_in("master.m3u8").await {
        player.play(&playlist, 4.5..8.0).await;
    }
    let started = player.started();
    let niceness: Vec<_> = started.iter().filter_map(|line| line.split(' ').nth(1)).collect();
    assert_eq!(niceness, ["19", "19"]);

    for unknown in [pass("video_720p", 0, 1), pass("video_90p", 8, 1), pass("subtitles", 0, 1)] {
        assert!(matches!(prepare(&player, &unknown).await, Err(NotFound(_))), "{unknown:?}");
    }
}

#[actix::test]
async fn a_viewer_takes_the_only_encoder_and_the_work_goes_on_afterwards() {
    let pass_idle_time = Duration::from_millis(600);
    let player = film(Limits { video_encoders: 1, pass_idle_time, ..software() });
    player.hook(HANG_IF_NICED);
    let viewer = async {
        eventually("the background pass hangs", || player.path("ffmpeg.hangs").exists()).await;
        assert_eq!(reported(&player), [true]);
        player.hook("");
        player.fetch("seg_video_90p_00000.ts").await.unwrap();
        assert_eq!(reported(&player), [false]);
    };
    let (outcome, ()) = join(prepare(&player, &pass("video_90p", 0, 20)), viewer).await;
    assert_eq!((outcome, player.cached().len()), (Ok(()), 20));
}

#[actix::test]
async fn work_that_is_withdrawn_stops() {
    let player = film(Limits { pass_idle_time: Duration::from_millis(300), ..software() });
    player.hook(HANG_IF_NICED);
    let work = pass("video_90p", 0, 20);
    tokio::select! {
        outcome = prepare(&player, &work) => panic!("{outcome:?}"),
        () = eventually("it starts", || player.running() == 1) => {}
    }
    eventually("it stops", || player.running() == 0 && reported(&player).is_empty()).await;
}

#[actix::test]
async fn kept_segments_outlast_others_but_not_the_cap() {
    let brief = Duration::from_millis(300);
    let player = film(Limits {
        cache_bytes: 150_000,
        pass_idle_time: brief,
        segment_grace_time: brief,
        segment_idle_time: brief,
        ..software()
    });
    prepare(&player, &pass("video_90p", 0, 3)).await.unwrap();
    let mut kept = player.cached();
    player.play("stream_video_90p.m3u8", 30.0..32.0).await;
    eventually("only the kept are left", || player.running() == 0 && player.cached().len() == 3)
        .await;
    kept.retain(|path| path.exists());
    assert_eq!(kept.len(), 3);

    let error = prepare(&player, &pass("video_90p", 10, 50)).await.unwrap_err();
    assert!(matches!(&error, Unavailable(text) if text.contains("do not fit")), "{error}");
}

#[actix::test]
async fn a_failure_is_reported_with_its_cause() {
    let player = Player::of_video("film.mp4", 2, "-an");
    player.hook("echo 'out of memory' >&2; exit 1");
    let error = prepare(&player, &pass("video_90p", 0, 2)).await.unwrap_err();
    assert!(matches!(&error, Unavailable(text) if text.contains("out of memory")), "{error}");
}
