//! Fetching, playing and removing episodes.

use super::publisher::Page;
use super::{Scene, feed, numbered, sound};
use crate::harness::*;

on_both_engines!(the_newest_play_and_the_wanted_stay, failed_downloads_say_why_and_recover);

fn the_newest_play_and_the_wanted_stay(engine: Engine) {
    let scene = Scene::new(engine, 4);
    let (Scene { admin, publisher, home, .. }, user) = (&scene, scene.user());
    (1..=9).for_each(|it| publisher.put(&format!("/{it}.mp3"), sound()));
    home.picture("cover.png");
    publisher.put("/cover.png", home.read("cover.png"));
    publisher.put("/rss", feed(&format!("<itunes:image href='/cover.png'/>{}", numbered(5))));
    let id = scene.subscribe("/rss");
    assert_eq!(scene.downloaded(&id), "E5 E4 E3 E2");
    eventually("the cover shows", || scene.podcast(&id)["images"].get(0).cloned());
    let episodes = scene.episodes(&id);
    let id_of = |name| &episodes.named(name)["id"];

    let fields = "durationInMilliseconds metadata { title description released } \
        mediaFile { id directory { node { url } library { type } } }";
    let newest = user.ask(&format!("{{ podcastEpisodeById(id: {}) {{ {fields} }} }}", id_of("E5")));
    assert_eq!(newest["durationInMilliseconds"].as_i64().unwrap() / 1000, 130);
    assert_eq!(
        newest["metadata"],
        json!([{ "title": "E5", "description": "About E5", "released": "2024-03-05" }])
    );
    let (file, token) = (newest["mediaFile"][0]["id"].text(), user.stream_token());
    let address = format!("{}/api/hls/{file}/master.m3u8?token={token}", user.url);
    let mut player = std::process::Command::new("ffmpeg");
    let decoding = player.args([
        "-v", "error", "-i", &address, "-t", "2", "-ac", "1", "-ar", "1000", "-f", "u8", "-",
    ]);
    assert_eq!(decoding.output().unwrap().stdout.len(), 2000);

    // E5 is started, E4 is saved, E3 has been heard, E2 is untouched and E1 is asked for.
    user.run(&format!(
        r#"reportProgress(mediaId: {0}, positionInMilliseconds: 65000, playedAt: "2026-01-01T00:00:00Z", playId: {0})"#,
        id_of("E5")
    ));
    let input =
        format!(r#"{{ name: "Later", type: MANUAL, libraryId: {} }}"#, user.library("Podcasts"));
    let playlist = user.run(&format!("createPlaylist(input: {input}) {{ id }}"))["id"].take();
    user.run(&format!(
        "addPlaylistItem(playlistId: {playlist}, mediaId: {}) {{ id }}",
        id_of("E4")
    ));
    admin.run(&format!("setWatched(mediaId: {}, watched: true)", id_of("E3")));
    assert_eq!(
        admin.ask("{ recentlyWatched { podcastEpisode { id } } }")[0]["podcastEpisode"]["id"],
        *id_of("E4")
    );
    user.run(&format!("downloadPodcastEpisode(episodeId: {})", id_of("E1")));
    publisher.put("/rss", feed(&numbered(9)));
    scene.refresh(&id);
    assert_eq!(scene.downloaded(&id), "E9 E8 E7 E6 E5 E4 E1");
    scene.await_removal(episodes.named("E2"));
    user.run(&format!("downloadPodcastEpisode(episodeId: {})", id_of("E2")));

    let latest = scene.episodes(&id);
    admin.run(&format!("deletePodcastDownload(episodeId: {})", latest[0]["id"]));
    scene.await_removal(&latest[0]);
    scene.refresh(&id);
    assert_eq!(scene.downloaded(&id), "E8 E7 E6 E5 E4 E2 E1");
    assert_eq!([publisher.answers("/9.mp3"), publisher.answers("/cover.png")], [[200], [200]]);

    admin.run(&format!("unsubscribePodcast(id: {id})"));
    latest.list().iter().for_each(|episode| scene.await_removal(episode));
}

fn failed_downloads_say_why_and_recover(engine: Engine) {
    let scene = Scene::new(engine, 5);
    let publisher = &scene.publisher;
    publisher.set("/5.mp3", Page::InPieces(sound(), 200_000));
    publisher.set("/4.mp3", Page::Status(503));
    publisher.put("/3.mp3", vec![0; 2 << 20]);
    publisher.set("/2.mp3", Page::Streamed(vec![0; 2 << 20]));
    publisher.put("/1.mp3", "<html>Sign in first.</html>");
    publisher.put("/rss", feed(&numbered(5)));
    let id = scene.subscribe("/rss");
    let episodes = scene.episodes(&id);
    assert_eq!(scene.downloaded(&id), "E5");
    assert_eq!(publisher.answers("/5.mp3"), [200, 206, 206]);
    assert!(std::fs::read(episodes[0]["mediaFile"][0]["path"].text()).unwrap() == sound());
    for (name, word) in [("E4", "503"), ("E3", "1 MiB"), ("E2", "1 MiB"), ("E1", ".")] {
        assert!(episodes.named(name)["downloadError"].text().contains(word), "{episodes}");
    }
    scene.await_removal(episodes.named("E2"));

    (1..=5).for_each(|it| publisher.put(&format!("/{it}.mp3"), sound()));
    std::fs::remove_dir_all(scene.folder_of(&episodes[0])).unwrap();
    scene.refresh(&id);
    eventually("what has vanished is back", || {
        (publisher.answers("/5.mp3").len() == 4).then_some(())
    });
    eventually("all are downloaded", || (scene.downloaded(&id) == "E5 E4 E3 E2 E1").then_some(()));
}

#[test]
fn a_download_goes_on_after_a_crash_unless_the_file_has_changed() {
    let scene = Scene::new(Engine::Sqlite, 2);
    let (long, changed) = ([sound(), sound()].concat(), sound());
    (1..=2).for_each(|it| scene.publisher.set(&format!("/{it}.mp3"), Page::Stalling(long.clone())));
    scene.publisher.put("/rss", feed(&numbered(2)));
    let id = scene.subscribe("/rss");
    let listed =
        scene.admin.ask(&format!("{{ podcastEpisodes(podcastId: {id}) {{ content {{ id }} }} }}"));
    for episode in listed["content"].list() {
        let partial = scene.folder_of(episode).join("partial");
        eventually("a part is on disk", || partial.metadata().ok().filter(|it| it.len() > 0));
    }
    scene.publisher.put("/2.mp3", long.clone());
    scene.publisher.put("/1.mp3", changed.clone());
    let scene = scene.restart(|_| ());
    let episodes = scene.episodes(&id);
    for (episode, content) in episodes.list().iter().zip([long, changed]) {
        assert!(std::fs::read(episode["mediaFile"][0]["path"].text()).unwrap() == content);
    }
    assert_eq!(
        ["/2.mp3", "/1.mp3"].map(|it| scene.publisher.answers(it)),
        [[200, 206], [200, 200]]
    );
}
