//! Backups, and the databases of earlier releases.

use std::path::{Path, PathBuf};

use playhouse_store::testing::service_url;

use crate::faults::Viewer;
use crate::harness::*;
use crate::household::{KINDS, use_libraries, write_libraries};
use crate::podcasts::{Publisher, add_podcast};
use crate::sign_in::App;

on_both_engines!(
    a_backup_of_a_running_server_brings_everything_back,
    the_database_of_each_released_format_opens_whole
);

/// What people would miss. Queues and continue watching are left out, as they lapse with time.
const EVERYTHING: &str = "{
    users { id name isAdmin grantedLibraries { name } }
    apiTokens { id label }
    libraries { id name type }
    movies { content {
        id name releaseYear rating inWatchlist extras { id } cast { person { id name } }
        mediaFile { id mediaFileStreams { codecName language } }
        metadata { title description } watchStatus { id watched progressInMilliseconds updatedAt }
    } }
    shows { content { id rating episodes { id number watchStatus { watched } } } }
    albums { content { id name rating tracks { id rating playCount artists { person { id } } } } }
    books(sorting: NAME) { content {
        id title seriesIndex series { id } chapters { id } watchStatus { readingLocation readingProgress }
    } }
    podcasts { content { id title feedUrl } }
    playlists { id name type filterKind items { id } }
    savedViews { id name kind filter { match } }
    userSettings { preferredAudioLanguages maxVideoHeight }
    myDevices { deviceId name platform }
}";

fn formats() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats")
}

/// Its directories have names, so a database finds them wherever they were before.
pub fn furnished_home(engine: Engine) -> Home {
    let mut home = Home::new(engine);
    write_libraries(&home, "Kept");
    home.write("Kept/movies/Kept Film/Kept Film.de.srt", "1\n00:00:01,000 --> 00:00:02,000\nJa\n");
    let library = |(_, kind)| {
        format!(
            "[[library]]\nkind = '{kind}'\npath = 'Kept/{kind}'\nname = 'Kept {kind}'\ndirectory = '{kind}'\n"
        )
    };
    home.write("settings.toml", KINDS.map(library).concat());
    home.settings.extend([("CONFIG", "settings.toml".into()), ("NODE", "attic".into())]);
    home
}

/// A server on which some of everything has been made.
fn lived_in(engine: Engine) -> (Home, Server, Client) {
    let (mut home, publisher) = (furnished_home(engine), Publisher::start());
    publisher.stand_in_for_the_internet(&mut home);
    let (server, admin) = home.serve();
    App::of(&server).sign_in("admin");
    add_podcast(&publisher, &admin, "Kept Talk");
    let belongings = use_libraries(&admin, "Kept");
    let (film, library) = (belongings.film, belongings.library);
    let book = admin.id_of("books", "Kept Book");
    let guest = server.client(Some(home.add_user("guest", &[]))).ask("{ me { id } }")["id"].take();
    let settings = r#"preferredAudioLanguages: ["de"], preferredSubtitleLanguages: [],
        directPlay: true, transcode: true, maxVideoHeight: 720"#;
    for call in [
        format!("setUserLibraryAccess(userId: {guest}, libraryId: {library}, granted: true)"),
        format!("setLibrarySorting(libraryId: {library}, sorting: NAME, sortingOrder: DESCENDING)"),
        format!(
            r#"editMetadata(mediaId: {film}, input: {{ title: "Ébb's \"end\" \\", year: 1999 }})"#
        ),
        format!("updateUserSettings(input: {{ {settings} }}) {{ transcode }}"),
        format!(
            r#"registerDevice(deviceId: {guest}, name: "Kitchen", platform: LINUX) {{ name }}"#
        ),
        format!(
            r#"updateReadingProgress(bookId: {book}, location: "back", progress: 0.1) {{ id }}"#
        ),
    ] {
        admin.run(&call);
    }
    home.settings.push(("OFFLINE", "true".into()));
    (home, server, admin)
}

fn a_backup_of_a_running_server_brings_everything_back(engine: Engine) {
    let (mut home, server, admin) = lived_in(engine);
    let viewer = Viewer::start(admin.clone());
    viewer.await_success();
    let acknowledged = viewer.acknowledged();
    home.run(&["backup", "busy"]);
    viewer.stop();
    let before = admin.send(EVERYTHING);
    assert!(before["errors"].is_null(), "{before}");
    assert!(home.run(&["backup", "whole"]).contains("2 files"));
    assert!(refusal_of(&mut home.command(&["backup", "whole"])).contains("exists already"));
    assert!(refusal_of(&mut home.command(&["restore", "whole"])).contains("already running"));
    server.stop();
    assert!(refusal_of(&mut home.command(&["restore", "whole"])).contains("already"));

    let lose_everything = |home: &mut Home| {
        std::fs::remove_dir_all(home.path("data")).unwrap();
        if engine == Engine::Postgres {
            home.settings.push(("DATABASE_URL", new_database(&service_url("TEST_POSTGRES_URL"))));
        }
    };
    lose_everything(&mut home);
    home.run(&["restore", "busy"]);
    acknowledged.assert_views_are_kept(&home.start().client(admin.token.clone()));

    lose_everything(&mut home);
    let saved = home.read("whole/playhouse.db");
    home.write("cut/playhouse.db", &saved[..saved.len() / 2]);
    refusal_of(&mut home.command(&["restore", "cut"]));
    home.run(&["restore", "whole"]);
    home.run(&["backup", "again"]);
    let rows = |backup: &str| {
        let dump = home.sqlite(&format!("{backup}/playhouse.db"), ".dump --data-only");
        let rows = dump.lines().filter(|row| !row.contains("__diesel"));
        rows.map(String::from).collect::<std::collections::BTreeSet<_>>()
    };
    let (whole, again) = (rows("whole"), rows("again"));
    assert!(whole.len() > 100 && whole == again, "{:?}", whole.symmetric_difference(&again));

    let server = home.start();
    let admin = server.client(admin.token);
    assert_eq!(admin.send(EVERYTHING), before);
    let podcast = &before["data"]["podcasts"]["content"][0]["id"];
    let query = format!(
        "{{ podcastEpisodes(podcastId: {podcast}) {{ content {{ mediaFile {{ id }} }} }} }}"
    );
    let file = admin.ask(&query)["content"][0]["mediaFile"][0]["id"].take();
    assert_eq!(admin.get(&format!("/api/mediaFile/{}/download", file.text())).status(), 200);
    admin.await_found("Kept Song", "Track");
}

fn the_database_of_each_released_format_opens_whole(engine: Engine) {
    let folders = |path: PathBuf| path.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let migrations = folders(formats().join("../../migrations/sqlite")).count();
    assert_eq!(folders(formats()).count(), migrations, "see CONTRIBUTING.md for adding a format");
    for format in folders(formats()) {
        let home = furnished_home(engine);
        home.run(&["restore", &format.display().to_string()]);
        let server = home.start();
        let admin = server.sign_in("admin").unwrap();
        admin.await_scan();
        let expected: Value =
            std::fs::read_to_string(format.join("expected.json")).unwrap().parse().unwrap();
        assert_eq!(admin.send(expected["query"].text()), expected["reply"]);
    }
}

#[test]
#[ignore = "writes tests/formats/new, for a release with a new migration"]
fn write_the_fixture_of_this_format() {
    let (home, _server, admin) = lived_in(Engine::Sqlite);
    admin.run(r#"setTmdbKey(key: "kept")"#);
    let expected = json!({ "query": EVERYTHING, "reply": admin.send(EVERYTHING) });
    home.run(&["backup", "backup"]);
    let folder = formats().join("new");
    std::fs::create_dir_all(&folder).unwrap();
    for file in ["playhouse.db", "installation"] {
        std::fs::write(folder.join(file), home.read(&format!("backup/{file}"))).unwrap();
    }
    std::fs::write(folder.join("expected.json"), format!("{expected:#}\n")).unwrap();
}

#[test]
fn a_newer_database_is_refused_untouched() {
    let home = Home::new(Engine::Sqlite);
    home.scan();
    let newer = "INSERT INTO __diesel_schema_migrations (version) VALUES ('9999')";
    home.sqlite("data/playhouse.db", newer);
    let before = home.read("data/playhouse.db");
    for command in [&["scan"][..], &["user", "token", "admin"], &["backup", "backup"]] {
        assert!(refusal_of(&mut home.command(command)).contains("newer Playhouse"));
    }
    assert!(home.read("data/playhouse.db") == before);
}
