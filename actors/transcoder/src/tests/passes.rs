//! How many passes run, how far, and what they leave behind.

use std::time::Duration;

use actix::prelude::*;
use futures_util::future::try_join_all;

use super::player::{Player, eventually};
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
    let player = long_film(Limits { seconds_ahead: 6, ..Limits::default() });
    for name in (10..14).map(video) {
        try_join_all([player.fetch(&name), player.fetch(&name)]).await.unwrap();
    }
    eventually("segments 10 to 16 are made", || player.cached().len() >= 7).await;
    tokio::time::sleep(Duration::from_millis(300)).await;
    assert_eq!((player.cached().len(), player.started().len(), player.running()), (7, 1, 1));

    player.streaming.shut_down().await;
    assert_eq!((player.cached().len(), player.running()), (0, 0));
    assert_eq!(player.fetch(&video(10)).await, Err(StreamError::stopped()));
}

#[actix::test]
async fn viewers_take_turns_when_encoders_are_few() {
    let player = long_film(Limits { video_encoders: 1, ..Limits::default() });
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
        ..Limits::default()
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
        ..Limits::default()
    });
    let mut served = 0;
    for segment in 0..20 {
        let saved = player.fetch(&format!("seg_video_copy_{segment:05}.ts")).await.unwrap();
        served += saved.metadata().unwrap().len();
    }
    assert!(served > 300_000);
    let cached_bytes = || -> u64 {
        player.cached().iter().flat_map(|path| path.metadata()).map(|file| file.len()).sum()
    };
    eventually("the cache fits", || (1..=100_000).contains(&cached_bytes())).await;
}

#[actix::test]
async fn segments_are_made_again_when_the_file_or_the_cache_changes() {
    let mut player = Player::of_video("film.mp4", 2, "-an");
    player.fetch(&video(0)).await.unwrap();
    player.fetch(&video(0)).await.unwrap();
    assert_eq!(player.started().len(), 1);

    std::fs::remove_dir_all(player.folder.path().join("cache")).unwrap();
    player.fetch(&video(0)).await.unwrap();
    player.source.version = "2".into();
    player.fetch(&video(0)).await.unwrap();
    assert_eq!(player.started().len(), 3);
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
    let player = long_film(Limits::default());
    player.fetch(&video(0)).await.unwrap();
    let [leftover, foreign] =
        ["segment-old.ts", "notes.txt"].map(|name| player.folder.path().join("cache").join(name));
    std::fs::write(leftover, "").unwrap();
    std::fs::write(&foreign, "").unwrap();

    player.transcoder.do_send(Crash);
    eventually("all is gone", || player.running() == 0 && player.cached() == [&*foreign]).await;
    player.fetch(&video(1)).await.unwrap();
}
