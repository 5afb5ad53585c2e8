//! Subscribing, and following a feed through its changes.

use super::publisher::{Page, Publisher};
use super::{Scene, feed, item, numbered};
use crate::harness::*;

on_both_engines!(a_feed_is_followed_through_changes_and_failures, subscriptions_come_and_go);

#[test]
fn feeds_are_read_by_the_clock_and_play_as_a_queue() {
    let scene = Scene::new(Engine::Sqlite, 2);
    (1..=2).for_each(|it| scene.publisher.put(&format!("/{it}.mp3"), super::sound()));
    scene.publisher.put("/rss", feed(&numbered(1)));
    let id = scene.subscribe("/rss");
    let scene =
        scene.restart(|home| home.settings.push(("PODCAST_SCHEDULE", "* * * * * *".into())));
    scene.publisher.put("/rss", feed(&numbered(2)));
    eventually("the new episode comes", || (scene.downloaded(&id) == "E2 E1").then_some(()));

    let queue = scene.admin.run(&format!(
        "createPlayQueue(input: {{ sourceType: PODCAST, sourceId: {id} }}) \
        {{ playQueueItems {{ podcastEpisode {{ title }} }} }}"
    ));
    assert_eq!(queue["playQueueItems"].each("/podcastEpisode/title"), json!(["E2", "E1"]));
}

fn a_feed_is_followed_through_changes_and_failures(engine: Engine) {
    let scene = Scene::new(engine, 0);
    let Scene { admin, publisher, .. } = &scene;
    publisher.put("/rss", feed(&numbered(3)));
    let id = scene.subscribe("/rss?token=hush");
    let ids = scene.episodes(&id).each("/id");
    scene.refresh(&id);
    assert_eq!(publisher.answers("/rss"), [200, 304]);

    // Republished: each episode keeps only its GUID, its address, or its title and date.
    let republished = item("E3", "c", "/c.mp3", 3)
        + &item("Two", "b", "/2.mp3", 2)
        + &item("One", "1", "/a.mp3", 1);
    publisher.put("/rss", feed(&republished));
    scene.refresh(&id);
    assert_eq!(scene.episodes(&id).each("/name"), json!(["E3", "Two", "One"]));
    assert_eq!(scene.episodes(&id).each("/id"), ids);

    for (page, word) in [(Page::Status(503), "503"), (Page::Whole("<html>".into()), "RSS")] {
        publisher.set("/rss", page);
        let failed = scene.refresh(&id);
        let error = failed["lastError"].text();
        assert!(
            error.contains(word) && !error.contains("hush") && failed["active"] == true,
            "{failed}"
        );
    }

    publisher.put("/new", feed(&item("E4", "4", "/4.mp3", 4)));
    for (status, address) in [(302, "/rss?token=hush"), (301, "/new")] {
        publisher.set("/rss", Page::Redirect(status, "/new".into()));
        let podcast = scene.refresh(&id);
        assert_eq!(
            (podcast["feedUrl"].text(), &podcast["lastError"]),
            (&*publisher.url(address), &Value::Null)
        );
    }
    assert_eq!(scene.episodes(&id).list().len(), 4);
    assert_eq!(scene.subscribe("/rss"), id);

    let moving = |to: &str| {
        feed(&format!("<itunes:new-feed-url>{}</itunes:new-feed-url>", publisher.url(to)))
    };
    publisher.put("/newer", moving("/newer"));
    for (announced, address) in [("/nowhere", "/new"), ("/newer", "/newer")] {
        publisher.put("/new", moving(announced));
        assert_eq!(scene.refresh(&id)["feedUrl"], publisher.url(address));
    }

    publisher.set("/newer", Page::Status(410));
    assert_eq!(scene.refresh(&id)["active"], false);
    assert_eq!(admin.all("podcasts", "title"), json!([{ "title": "Tea Talk" }]));
}

fn subscriptions_come_and_go(engine: Engine) {
    let scene = Scene::new(engine, 0);
    let (Scene { admin, publisher, .. }, user) = (&scene, scene.user());
    let results =
        json!({ "results": [{ "collectionName": "Tea", "feedUrl": publisher.url("/rss") }, {}] });
    publisher.put("/itunes/search", results.to_string());
    let found = user.ask(r#"{ searchPodcastDirectory(term: "tea & x") { name feedUrl } }"#);
    assert_eq!(found, json!([{ "name": "Tea", "feedUrl": publisher.url("/rss") }]));
    assert_eq!(publisher.answers("/itunes/search?media=podcast&term=tea+%26+x"), [200]);

    let many = (0..3000)
        .map(|it| item(&format!("E{it}"), &it.to_string(), &format!("/{it}"), it % 28 + 1));
    publisher.put("/rss", feed(&many.collect::<String>()));
    let outlines = ["/dead", "/rss?token=hush", "/dead"]
        .map(|path| format!("<outline text='Dead' xmlUrl='{}'/>", publisher.url(path)));
    let opml =
        json!(format!("<opml><body>{}<outline xmlUrl='junk'/></body></opml>", outlines.concat()));
    let import =
        admin.run(&format!("importOpml(opml: {opml}) {{ added alreadySubscribed problems }}"));
    assert_eq!((&import["added"], &import["alreadySubscribed"]), (&json!(2), &json!(1)));
    assert_eq!(import["problems"].list().len(), 1);
    let podcasts = eventually("both feeds are read", || {
        let all = user.all("podcasts", "id name: title feedUrl lastError");
        (all[0]["lastError"].is_string() && all[1]["name"] == "Tea Talk").then_some(all)
    });
    let id = &podcasts[1]["id"];
    assert_eq!(podcasts[1]["feedUrl"], publisher.url(""));
    assert!(admin.ask("{ exportOpml }").text().contains(&publisher.url("/rss?token=hush")));
    assert_eq!(user.refusal("{ exportOpml }"), "FORBIDDEN");

    let first = format!(
        "{{ podcastEpisodes(podcastId: {id}) {{ totalElements content {{ id publishedAt }} }} }}"
    );
    let newest = user.ask(&first);
    assert_eq!(newest["totalElements"], 3000);
    assert_eq!(newest["content"][0]["publishedAt"], "2024-03-28T09:00:00Z");
    user.run(&format!("setPodcastEpisodeOrder(podcastId: {id}, order: ASCENDING)"));
    assert_eq!(user.ask(&first)["content"][0]["publishedAt"], "2024-03-01T09:00:00Z");
    user.run(&format!("setRating(mediaType: PODCAST, mediaId: {id}, rating: 9)"));
    let rated = "{ libraries { highestRatedPodcasts { id } } }";
    assert_eq!(user.ask(rated)[0]["highestRatedPodcasts"].each("/id"), json!([id]));

    admin.run(&format!("unsubscribePodcast(id: {id})"));
    assert_eq!((scene.podcast(id), &user.ask(&first)["totalElements"]), (Value::Null, &json!(0)));
    assert_eq!(scene.subscribe("/rss?token=hush"), *id);
    assert_eq!(user.ask(rated)[0]["highestRatedPodcasts"].each("/id"), json!([id]));
    assert_eq!(admin.ask(&first), newest);

    let (library, episode) = (admin.library("Podcasts"), &newest["content"][0]["id"]);
    admin.run(&format!("setLibraryVisibleToAll(libraryId: {library}, visibleToAll: false)"));
    assert_eq!(
        (user.all("podcasts", "id"), &user.ask(&first)["totalElements"]),
        (json!([]), &json!(0))
    );
    assert_eq!(user.ask(&format!("{{ podcastEpisodeById(id: {episode}) {{ id }} }}")), Value::Null);
    assert_eq!(user.run(&format!("downloadPodcastEpisode(episodeId: {episode})")), false);
    assert_eq!(publisher.answers("/dead"), [404]);
}

#[test]
fn private_addresses_are_refused_unless_allowed() {
    let (scene, private) = (Scene::new(Engine::Sqlite, 1), Publisher::start());
    private.put("/rss", feed(""));
    scene.publisher.set("/away", Page::Redirect(302, private.url("/rss")));
    let by_name = format!("http://localhost:{}/rss?token=hush", private.port);
    let subscribing =
        |url: &str| format!("mutation {{ subscribePodcast(feedUrl: {}) {{ id }} }}", json!(url));
    for url in [private.url("/rss?token=hush"), by_name, scene.publisher.url("/away")] {
        let refusal = scene.admin.send(&subscribing(&url))["errors"][0]["message"].take();
        assert!(
            refusal.text().contains("--allow-host") && !refusal.text().contains("hush"),
            "{refusal}"
        );
    }
    assert_eq!(scene.admin.ask("{ libraries { id } }"), json!([]));

    let cover = format!("<itunes:image href='{}'/>", private.url("/cover.png"));
    scene.publisher.put("/rss", feed(&(cover + &item("E1", "1", &private.url("/1.mp3"), 1))));
    let episodes = scene.episodes(&scene.subscribe("/rss"));
    assert!(episodes[0]["downloadError"].text().contains("private address"), "{episodes}");
    assert!(private.answers("/").is_empty());

    let host = format!("127.0.0.1:{}", private.port);
    let scene = scene.restart(|home| home.settings.push(("ALLOW_HOST", host)));
    scene.admin.ask(&subscribing(&private.url("/rss")));
}
