//! The index keeps up with the catalogue, whatever happens to it or to the server.

use std::time::Duration;

use reqwest::Method;

use super::*;

on_both_indexes!(no_change_is_lost_to_rebuilds_or_kills, a_lost_index_rebuilds_itself);

fn no_change_is_lost_to_rebuilds_or_kills(engine: Engine, backend: Backend) {
    let mut home = Home::new(engine);
    let typesense = install(&mut home, backend);
    home.video("movies/Alien (1979).mkv");
    home.video("movies/Breakwater (2001).mkv");
    let (mut server, mut admin) = home.serve();
    await_results(&admin, "breakwater", &["Movie Breakwater"]);

    home.rename("movies/Breakwater (2001).mkv", "movies/Seawall (2001).mkv");
    admin.rescan();
    await_results(&admin, "seawall", &["Movie Seawall"]);
    assert_eq!(search(&admin, "breakwater"), [""; 0]);

    for (round, pause_ms) in [0, 40, 530].into_iter().enumerate() {
        home.video(format!("movies/Voyage {round} (2002).mkv"));
        admin.run("reindexSearch");
        admin.rescan();
        assert_eq!(search(&admin, "alien"), ["Movie Alien"]);
        std::thread::sleep(Duration::from_millis(pause_ms));
        drop(server);
        server = home.start();
        admin = server.client(admin.token);
    }
    home.remove("movies/Voyage 1 (2002).mkv");
    admin.rescan();
    eventually("the index has caught up", || {
        let mut found = search(&admin, "voyage");
        found.sort();
        (found == ["Movie Voyage 0", "Movie Voyage 2"]).then_some(())
    });

    if let Some(typesense) = &typesense {
        let collections = || ask_typesense(typesense, Method::GET, "/collections");
        let before = collections().each("/name");
        admin.run("reindexSearch");
        eventually("one new collection holds the four films and the offset", || {
            let now = collections();
            (now.each("/num_documents") == json!([5]) && now.each("/name") != before).then_some(())
        });
    }
}

fn a_lost_index_rebuilds_itself(engine: Engine, backend: Backend) {
    let mut home = Home::new(engine);
    let typesense = install(&mut home, backend);
    home.video("movies/Alien (1979).mkv");
    home.scan();
    let folder = home.path("data/cache/search");
    if typesense.is_none() {
        for file in std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()) {
            if file.extension().is_some_and(|extension| extension == "term") {
                std::fs::write(file, "damaged").unwrap();
            }
        }
    }
    let (_server, admin) = home.serve();
    await_results(&admin, "alien", &["Movie Alien"]);

    match &typesense {
        Some(typesense) => drop(ask_typesense(typesense, Method::DELETE, "/collections/playhouse")),
        None => std::fs::remove_dir_all(&folder).unwrap(),
    }
    home.video("movies/Aliens (1986).mkv");
    admin.rescan();
    await_results(&admin, "alien", &["Movie Alien", "Movie Aliens"]);
}

#[test]
fn a_typesense_that_is_down_holds_up_no_scan_and_catches_up() {
    let mut home = Home::new(Engine::Sqlite);
    let mut typesense = install(&mut home, Backend::Typesense).unwrap();
    home.video("movies/Alien (1979).mkv");
    typesense.stop();
    home.scan();
    let (_server, admin) = home.serve();
    let refusal = admin.send(r#"{ search(term: "alien") { __typename } }"#);
    assert_eq!(refusal["errors"][0]["message"], "Search is not available now; try again shortly.");
    typesense.start();
    await_results(&admin, "alien", &["Movie Alien"]);
}
