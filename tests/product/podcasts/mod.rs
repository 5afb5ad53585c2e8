//! Podcasts, against a publisher on loopback.

mod downloads;
mod feeds;
mod publisher;

use std::path::PathBuf;
use std::sync::OnceLock;

pub use self::publisher::Publisher;
use crate::harness::*;

/// A server that may reach its publisher, and nothing else.
struct Scene {
    server: Server,
    home: Home,
    admin: Client,
    publisher: Publisher,
}

/// Over two minutes, since the first does not count as started and the last counts as heard.
fn sound() -> Vec<u8> {
    static SOUND: OnceLock<Vec<u8>> = OnceLock::new();
    let make = || {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("sound.mp3");
        playhouse_media::testing::audio(&path, 130, &["-ar", "8000", "-ac", "1", "-b:a", "32k"]);
        std::fs::read(path).unwrap()
    };
    SOUND.get_or_init(make).clone()
}

fn item(title: &str, guid: &str, path: &str, day: u32) -> String {
    format!(
        "<item><title>{title}</title><guid>{guid}</guid><pubDate>{day} Mar 2024 09:00 GMT</pubDate>\
        <description>&lt;p&gt;About {title}&lt;/p&gt;</description><itunes:duration>1:00</itunes:duration>\
        <enclosure url='{path}' type='audio/mpeg'/></item>"
    )
}

fn feed(content: &str) -> String {
    format!(
        "<rss><channel><title>Tea Talk</title><itunes:author>Ann</itunes:author>{content}</channel></rss>"
    )
}

/// Episodes `E1` and up, each a day later, with their sound at `/1.mp3` and up.
fn numbered(count: u32) -> String {
    (1..=count)
        .map(|it| item(&format!("E{it}"), &it.to_string(), &format!("/{it}.mp3"), it))
        .collect()
}

/// Subscribes to a podcast called `title`, and hears one of its two episodes. Returns the library.
pub fn add_podcast(publisher: &Publisher, admin: &Client, title: &str) -> Value {
    (1..=2).for_each(|it| publisher.put(&format!("/{it}.mp3"), sound()));
    publisher.put("/rss", feed(&numbered(2)).replace("Tea Talk", title));
    let call = format!("subscribePodcast(feedUrl: {}) {{ id }}", json!(publisher.url("/rss")));
    let id = admin.run(&call)["id"].take();
    let query = format!("{{ podcastEpisodes(podcastId: {id}) {{ content {{ id downloaded }} }} }}");
    let episodes = eventually("both episodes are downloaded", || {
        let episodes = admin.ask(&query)["content"].take();
        (episodes.each("/downloaded") == json!([true, true])).then_some(episodes)
    });
    admin.run(&format!("setWatched(mediaId: {}, watched: true)", episodes[1]["id"]));
    admin.await_found(title, "Podcast");
    admin.library("Podcasts")
}

impl Scene {
    fn new(engine: Engine, newest: u32) -> Self {
        let (mut home, publisher) = (Home::new(engine), Publisher::start());
        publisher.stand_in_for_the_internet(&mut home);
        home.settings
            .extend([("PODCAST_DOWNLOADS", newest.to_string()), ("PODCAST_MIB", "1".into())]);
        let (server, admin) = home.serve();
        Self { server, home, admin, publisher }
    }

    fn restart(self, meanwhile: impl FnOnce(&mut Home)) -> Self {
        let Self { server, mut home, admin, publisher } = self;
        drop(server);
        meanwhile(&mut home);
        let server = home.start();
        Self { admin: server.client(admin.token), server, home, publisher }
    }

    fn user(&self) -> Client {
        self.server.client(Some(self.home.add_user("user", &[])))
    }

    fn subscribe(&self, path: &str) -> Value {
        let call = format!(
            "subscribePodcast(feedUrl: {}) {{ id author }}",
            json!(self.publisher.url(path))
        );
        self.admin.run(&call)["id"].take()
    }

    fn podcast(&self, id: &Value) -> Value {
        let fields = "title feedUrl active lastError lastRefreshedAt images { id }";
        self.admin.ask(&format!("{{ podcastById(id: {id}) {{ {fields} }} }}"))
    }

    /// Returns once the feed has been read, well or not.
    fn refresh(&self, id: &Value) -> Value {
        let before = self.podcast(id);
        self.admin.run("refreshPodcasts");
        let differs =
            |now: &Value| ["lastError", "lastRefreshedAt"].iter().any(|it| now[it] != before[it]);
        eventually("the feed is read", || Some(self.podcast(id)).filter(differs))
    }

    /// Newest first, once no download is under way.
    fn episodes(&self, id: &Value) -> Value {
        let fields = "id name: title downloaded downloading downloadError mediaFile { id path }";
        let query = format!("{{ podcastEpisodes(podcastId: {id}) {{ content {{ {fields} }} }} }}");
        eventually("the downloads end", || {
            let episodes = self.admin.ask(&query)["content"].take();
            episodes.list().iter().all(|it| it["downloading"] == false).then_some(episodes)
        })
    }

    fn downloaded(&self, id: &Value) -> String {
        let episodes = self.episodes(id);
        let held = episodes.list().iter().filter(|it| it["downloaded"] == true);
        held.map(|it| it["name"].text()).collect::<Vec<_>>().join(" ")
    }

    fn folder_of(&self, episode: &Value) -> PathBuf {
        self.home.path("data/cache/podcasts").join(episode["id"].text())
    }

    fn await_removal(&self, episode: &Value) {
        eventually("the download is removed", || (!self.folder_of(episode).exists()).then_some(()));
    }
}
