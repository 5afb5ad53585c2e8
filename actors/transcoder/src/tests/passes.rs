//! How many passes run, how far, and what they leave behind.

use std::time::Duration;

use actix::prelude::*;
use futures_util::future::try_join_all;
use playhouse_media::{Ffmpeg, testing};

use super::player::{Player, eventually, software};
use crate::{Limits, StreamError, Transcoder};

/// Long enough that a pass cannot fit the rest of the file into its pipe and end.
fn long_film(limits: Limits) -> Player {
    Player::limited(limits, "film.mkv", 90, "-an -preset ultrafast")
}

fn video(segment: usize) -> String {
    format!("seg_video_90p_{segment:05}.ts")
}

#[actix::test]
async fn viewers_share_a_pass_that_stays_a_bounded_distance_ahead() {
    let player = long_film(Limits { seconds_ahead: 6, ..software() });
    for name in (10..14).map(video) {
        try_join_all([player.fetch(&name), player.fetch(&name)]).await.unwrap();
    }
    eventually("segments 10 to 19 are made", || player.cached().len() >= 10).await;
    tokio::time::sleep(Duration::from_millis(300)).await;
    assert_eq!((player.cached().len(), player.started().len(), player.running()), (10, 1, 1));

    player.streaming.shut_down().await;
    assert_eq!((player.cached().len(), player.running()), (0, 0));
    assert_eq!(player.fetch(&video(10)).await, Err(StreamError::stopped()));
}

#[actix::test]
async fn viewers_take_turns_when_encoders_are_few() {
    let player = long_film(Limits { video_encoders: 1, ..software() });
    let names = [0, 8, 16].map(video);
    let all_served = try_join_all(names.iter().map(|name| player.fetch(name)));
    all_served.await.unwrap();
    eventually("the passes that gave way end", || player.running() == 1).await;
    assert_eq!(player.started().len(), 3);
}

#[actix::test]
async fn an_abandoned_stream_leaves_nothing() {
    let idle = Duration::from_millis(300);
    let player = long_film(Limits {
        pass_idle_time: idle,
        segment_grace_time: idle,
        segment_idle_time: idle,
        ..software()
    });
    player.fetch(&video(0)).await.unwrap();
    eventually("all is gone", || player.running() == 0 && player.cached().is_empty()).await;
}

#[actix::test]
async fn a_full_cache_shrinks_to_its_cap() {
    let player = long_film(Limits {
        cache_bytes: 100_000,
        pass_idle_time: Duration::from_millis(600),
        segment_grace_time: Duration::from_millis(500),
        ..software()
    });
    let mut served = 0;
    for segment in 0..30 {
        let saved = player.fetch(&video(segment)).await.unwrap();
        served += saved.metadata().unwrap().len();
    }
    assert!(served > 200_000);
    let cached_bytes = || -> u64 {
        player.cached().iter().flat_map(|path| path.metadata()).map(|file| file.len()).sum()
    };
    eventually("the cache fits", || (1..=100_000).contains(&cached_bytes())).await;
}

#[actix::test]
async fn segments_are_made_again_when_the_file_or_the_cache_changes() {
    let mut player = Player::of_video("film.mp4", 1, "-an");
    player.fetch(&video(0)).await.unwrap();
    player.fetch(&video(0)).await.unwrap();
    assert_eq!(player.started().len(), 1);

    std::fs::remove_dir_all(player.folder.path().join("cache")).unwrap();
    player.fetch(&video(0)).await.unwrap();
    player.source.version = "2".into();
    player.fetch(&video(0)).await.unwrap();
    assert_eq!(player.started().len(), 3);
}

#[actix::test]
async fn what_is_playing_stays_in_a_cache_that_is_too_small() {
    let player = long_film(Limits { cache_bytes: 1, ..software() });
    for segment in [0, 1, 2, 0, 1, 2] {
        player.fetch(&video(segment)).await.unwrap();
    }
    assert_eq!(player.started().len(), 1);
}

#[actix::test]
async fn packets_are_scanned_for_keyframes_once_for_each_version_of_a_file() {
    let mut player = Player::of_video("film.ts", 5, "-an");
    let playlist = player.text_of("stream_video_copy.m3u8").await;

    let unable_to_scan = Ffmpeg { ffprobe: player.path("missing"), ..testing::ffmpeg() };
    player.restart(unable_to_scan, software()).await;
    assert_eq!(player.text_of("stream_video_copy.m3u8").await, playlist);
    player.source.version = "2".into();
    assert_eq!(player.names_in("master.m3u8").await, ["stream_video_90p.m3u8"]);
}

#[derive(Message)]
#[rtype(result = "()")]
struct Crash;

impl Handler<Crash> for Transcoder {
    type Result = ();

    fn handle(&mut self, _: Crash, context: &mut Context<Self>) {
        context.stop();
    }
}

#[actix::test]
async fn a_restart_cleans_up_and_serves_again() {
    let player = long_film(software());
    player.fetch(&video(0)).await.unwrap();
    let [leftover, foreign] =
        ["segment-old.ts", "notes.txt"].map(|name| player.folder.path().join("cache").join(name));
    std::fs::write(leftover, "").unwrap();
    std::fs::write(&foreign, "").unwrap();

    player.transcoder.do_send(Crash);
    eventually("all is gone", || player.running() == 0 && player.cached() == [&*foreign]).await;
    player.fetch(&video(1)).await.unwrap();
}
