//! A server that is used for a long time must not grow.

use std::time::{Duration, Instant};

use super::stage::Stage;
use super::{Viewer, setting};
use crate::harness::*;

/// Some of everything that opens a file, a socket or a process.
fn use_once(stage: &Stage, server: &Server, admin: &Client, turn: u32) {
    let viewer = Viewer::start(admin.clone());
    let selections = ["nowPlaying { title }", "serverActivity { nodeName }"];
    let subscribers: Vec<_> = selections.repeat(5).iter().map(|it| admin.subscribe(it)).collect();
    // A new version is probed, drawn and transcoded anew.
    stage.home.video("movies/Moss/Moss.mkv");
    let [from, to] =
        [turn, turn + 1].map(|turn| ["music/Artist 0", "music/Moved"][turn as usize % 2]);
    stage.home.rename(from, to);
    admin.rescan();
    viewer.await_success();
    admin.await_found(&format!("Song {}", turn % 40), "Track");
    for image in admin.all("movies", "images { id }")[0]["images"].list() {
        admin.get(&format!("/api/images/{}/download?width=160", image["id"].text()));
    }
    server.sign_in("admin").inspect(|session| drop(session.run("signOut")));
    std::thread::sleep(Duration::from_secs(2));
    viewer.stop();
    drop(subscribers);
    for view in admin.ask("{ savedViews { id } }").list() {
        admin.run(&format!("deleteSavedView(id: {})", view["id"]));
    }
}

#[test]
#[ignore = "takes 20 minutes: scripts/faults soak"]
fn memory_and_descriptors_stay_flat() {
    let length = Duration::from_mins(setting("SOAK_MINUTES").unwrap_or(20));
    let stage = Stage::with_library(500);
    let (server, admin) = stage.home.serve();
    let (started, mut samples) = (Instant::now(), Vec::new());
    while started.elapsed() < length {
        use_once(&stage, &server, &admin, samples.len() as u32);
        let descriptors = std::fs::read_dir(format!("/proc/{}/fd", server.id())).unwrap().count();
        samples.push([server.megabytes("RssAnon"), descriptors as u64]);
    }
    let quarters = samples.chunks(samples.len().div_ceil(4)).map(|quarter| {
        [0, 1].map(|figure| quarter.iter().map(|it| it[figure]).sum::<u64>() / quarter.len() as u64)
    });
    let quarters: Vec<_> = quarters.collect();
    println!("{} turns. Megabytes and descriptors, by quarter: {quarters:?}", samples.len());
    // In the first, caches fill.
    let ([early_memory, early_descriptors], [memory, descriptors]) = (quarters[1], quarters[3]);
    assert!(memory <= early_memory * 11 / 10 && descriptors <= early_descriptors + 5);
}
