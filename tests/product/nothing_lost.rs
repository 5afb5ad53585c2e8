//! Files move, vanish and are replaced, and what users attached to them stays.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use crate::harness::*;

on_both_engines!(
    a_moved_film_stays_the_same_item,
    a_renamed_show_keeps_its_items_and_a_renumbered_episode_does_not,
    a_better_file_joins_its_film,
    vanished_files_are_hidden_and_kept_until_they_are_purged,
);

/// Plays the film of this name to six seconds, and returns its id.
fn start(admin: &Client, name: &str) -> Value {
    let id = admin.all("movies", "id name").named(name)["id"].clone();
    admin.play_to(&admin.open("MOVIE", &id), 6000);
    id
}

/// Each film as its name and how far it has been played.
fn progress(admin: &Client) -> Value {
    let films = admin.all("movies", "name watchStatus { progressInMilliseconds }");
    films
        .list()
        .iter()
        .map(|film| json!([film["name"], film["watchStatus"][0]["progressInMilliseconds"]]))
        .collect()
}

fn a_moved_film_stays_the_same_item(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Moss (2010).mkv");
    home.video("kids/Fern (2012).mkv");
    let (_server, admin) = home.serve();
    admin.ask(&format!(
        r#"mutation {{ addLibraryFolder(libraryName: "Kids", type: MOVIE, path: {}) {{ id }} }}"#,
        json!(home.path("kids"))
    ));
    admin.await_scan();
    let id = start(&admin, "Moss");

    for (from, to) in [
        ("movies/Moss (2010).mkv", "movies/Lichen (2011)/Lichen.mkv"),
        ("movies/Lichen (2011)", "kids/Lichen (2011)"),
    ] {
        home.rename(from, to);
        admin.rescan();
        assert_eq!(admin.all("movies", "id name").named("Lichen")["id"], id);
        assert_eq!(progress(&admin), json!([["Fern", null], ["Lichen", 6000]]));
    }
    assert_eq!(admin.ask("{ directories { missingFiles } }").each("/missingFiles"), json!([0, 0]));
    let count_in = |library| {
        admin.ask(&format!(
            "{{ movies(libraryId: {}) {{ totalElements }} }}",
            admin.library(library)
        ))
    };
    assert_eq!(["Movies", "Kids"].map(|library| count_in(library)["totalElements"].take()), [0, 2]);

    // It turns out to be another copy of a film that is there already.
    home.rename("kids/Lichen (2011)/Lichen.mkv", "kids/Fern (2012) - 720p.mkv");
    admin.rescan();
    assert_eq!(progress(&admin), json!([["Fern", 6000]]));
}

#[test]
fn another_provider_id_is_another_film_and_copies_stay_apart() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss (2010) {tmdb-1}.mkv");
    home.video("movies/Ash.mkv");
    home.write("movies/Birch.mkv", home.read("movies/Ash.mkv"));
    let (_server, admin) = home.serve();
    start(&admin, "Moss");
    start(&admin, "Ash");

    home.rename("movies/Moss (2010) {tmdb-1}.mkv", "movies/Moss (2010) {tmdb-2}.mkv");
    home.rename("movies/Ash.mkv", "movies/z/Ash.mkv");
    home.rename("movies/Birch.mkv", "movies/a/Birch.mkv");
    admin.rescan();
    assert_eq!(progress(&admin), json!([["Ash", 6000], ["Birch", null], ["Moss", null]]));

    home.remove("movies/z/Ash.mkv");
    admin.rescan();
    assert_eq!(progress(&admin), json!([["Birch", null], ["Moss", null]]));
}

#[test]
fn an_inode_that_is_used_again_is_not_a_move() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss.mkv");
    home.video("other.mkv");
    let (server, admin) = home.serve();
    start(&admin, "Moss");
    server.stop();
    let inode = home.path("movies/Moss.mkv").metadata().unwrap().ino();
    home.rename("movies/Moss.mkv", "movies/Fern.mkv");
    home.write("movies/Fern.mkv", home.read("other.mkv"));
    assert_eq!(home.path("movies/Fern.mkv").metadata().unwrap().ino(), inode);
    home.scan();
    assert_eq!(progress(&home.start().client(admin.token)), json!([["Fern", null]]));
}

fn a_renamed_show_keeps_its_items_and_a_renumbered_episode_does_not(engine: Engine) {
    let home = Home::new(engine);
    home.video("shows/Pike/Season 1/S01E01.mkv");
    home.video("shows/Pike/Season 1/S01E02.mkv");
    home.picture("shows/Pike/poster.jpg");
    let (_server, admin) = home.serve();
    let ids = || admin.all("shows", "id seasons { id episodes { id } }");
    let before = ids();
    admin.play_to(&admin.open("SHOW", &before[0]["id"]), 6000);

    home.rename("shows/Pike", "shows/Pike Row (2012)");
    admin.rescan();
    assert_eq!((ids(), admin.names("shows")), (before, json!(["Pike Row"])));
    assert!(
        admin.all("shows", "images { type }")[0]["images"]
            .each("/type")
            .list()
            .contains(&json!("COVER"))
    );

    home.rename(
        "shows/Pike Row (2012)/Season 1/S01E01.mkv",
        "shows/Pike Row (2012)/Season 1/S01E03.mkv",
    );
    admin.rescan();
    let expected = json!([{ "number": 2, "watchStatus": [] }, { "number": 3, "watchStatus": [] }]);
    assert_eq!(
        admin.all("shows", "episodes { number watchStatus { id } }")[0]["episodes"],
        expected
    );
}

fn a_better_file_joins_its_film(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Moss.2010.720p.WEB.mkv");
    let (_server, admin) = home.serve();
    start(&admin, "Moss");
    let after_scan = || {
        admin.rescan();
        (progress(&admin), admin.all("movies", "mediaFile { id }")[0]["mediaFile"].list().len())
    };
    home.video("movies/Moss (2010)/Moss.2010.1080p.BluRay.mkv");
    assert_eq!(after_scan(), (json!([["Moss", 6000]]), 2));
    home.remove("movies/Moss.2010.720p.WEB.mkv");
    home.remove("movies/Moss (2010)/Moss.2010.1080p.BluRay.mkv");
    admin.rescan();
    home.video("movies/moss.2010.2160p.mkv");
    assert_eq!(after_scan(), (json!([["moss", 6000]]), 1));
}

fn vanished_files_are_hidden_and_kept_until_they_are_purged(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Moss.mkv");
    home.video("movies/second disk/Fern.mkv");
    let (server, admin) = home.serve();
    start(&admin, "Moss");
    start(&admin, "Fern");
    let everything = progress(&admin);
    server.stop();

    // The server starts with its folder gone, then finds it empty, then without a nested disk.
    home.rename("movies", "away");
    let server = Server::start(home.command(&[
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--library",
        "movies=movies",
    ]));
    let admin = server.client(admin.token);
    let after_scan = || {
        admin.rescan();
        progress(&admin)
    };
    assert_eq!(after_scan(), json!([]));
    std::fs::create_dir(home.path("movies")).unwrap();
    assert_eq!(after_scan(), json!([]));
    home.rename("away/Moss.mkv", "movies/Moss.mkv");
    assert_eq!(after_scan(), json!([["Moss", 6000]]));
    home.rename("away/second disk", "movies/second disk");
    assert_eq!((after_scan(), admin.problems()), (everything, vec![]));

    home.rename("movies/Moss.mkv", "away/Moss.mkv");
    admin.rescan();
    let directory = &admin.ask("{ directories { id missingFiles } }")[0];
    let purge = |count| {
        format!(
            "mutation {{ purgeMissingFiles(directoryId: {}, count: {count}) }}",
            directory["id"]
        )
    };
    assert_eq!(directory["missingFiles"], 1);
    assert_eq!(admin.refusal(&purge(2)), "BAD_REQUEST");
    admin.ask(&purge(1));
    home.rename("away/Moss.mkv", "movies/Moss.mkv");
    assert_eq!(after_scan(), json!([["Fern", 6000], ["Moss", null]]));
}

#[test]
fn loops_closed_folders_and_odd_names_harm_nothing_and_media_is_only_read() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss/Moss.mkv");
    home.write("movies/Moss/movie.nfo", "<movie><title>Moss</title></movie>");
    home.video(OsStr::from_bytes(b"movies/Am\xe9lie (2001).mkv"));
    home.video("movies/closed/Hidden.mkv");
    home.video("elsewhere/Linked.mkv");
    for (target, link) in [
        ("..", "movies/Moss/up"),
        ("..", "movies/out"),
        ("self", "movies/self"),
        ("../elsewhere", "movies/linked"),
    ] {
        symlink(target, home.path(link)).unwrap();
    }
    // Root can open any folder, so the scan runs as somebody who can write only to the data folder.
    std::fs::create_dir(home.path("data")).unwrap();
    std::fs::copy(env!("CARGO_BIN_EXE_playhouse"), home.path("playhouse")).unwrap();
    for (folder, mode) in [("", 0o755), ("data", 0o777), ("movies/closed", 0)] {
        std::fs::set_permissions(home.path(folder), std::fs::Permissions::from_mode(mode)).unwrap();
    }
    let listing = || {
        output_of(
            std::process::Command::new("find")
                .arg(home.path("movies/Moss"))
                .args(["-printf", "%p %s %T@\n"])
                .output()
                .unwrap(),
        )
    };
    let before = listing();
    let mut scan = std::process::Command::new(home.path("playhouse"));
    scan.args(["scan", "--offline", "--data", "data", "--library", "movies=movies"])
        .current_dir(home.path(""));
    if rustix::process::geteuid().is_root() {
        scan.uid(65534).gid(65534);
    }
    let summary = output_of(eventually("the copy can be run", || scan.output().ok()));
    assert!(
        summary.contains("3 films") && summary.contains("closed: This cannot be opened"),
        "{summary}"
    );

    std::fs::set_permissions(home.path("movies/closed"), std::fs::Permissions::from_mode(0o755))
        .unwrap();
    let (_server, admin) = home.serve();
    let films = admin.all("movies", "name mediaFile { id }");
    assert_eq!(films.each("/name"), json!(["Am\u{fffd}lie", "Hidden", "linked", "Moss"]));
    assert_eq!(
        admin
            .get(&format!("/api/mediaFile/{}/download", films[0]["mediaFile"][0]["id"].text()))
            .status(),
        200
    );
    assert_eq!(listing(), before);
}

#[test]
fn what_is_played_from_a_buffer_while_the_disk_is_away_counts() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss.mkv");
    home.video("movies/Fern.mkv");
    let (_server, admin) = home.serve();
    let (queue, fern) =
        (admin.open("MOVIE", &admin.id_of("movies", "Moss")), admin.id_of("movies", "Fern"));
    home.rename("movies", "away");
    admin.rescan();
    assert_eq!(admin.names("movies"), json!([]));
    admin.play_to(&queue, 9900);
    let place = r#"positionInMilliseconds: 9900, playedAt: "2020-01-02""#;
    assert_eq!(
        admin.run(&format!("reportProgress(mediaId: {fern}, playId: {fern}, {place})")),
        true
    );
    home.rename("away", "movies");
    admin.rescan();
    let watched = admin.all("movies", "watchStatus { watched }").each("/watchStatus/0/watched");
    assert_eq!(watched, json!([true, true]));
}
