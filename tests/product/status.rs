//! Live status, and what admins can see and do, on both transports.

use playhouse_media::testing;

use crate::cluster::Cluster;
use crate::harness::*;

macro_rules! on_both_transports {
    ($($name:ident),+) => {$(
        mod $name {
            #[test]
            fn embedded() {
                let mut home = super::Home::new(super::Engine::Sqlite);
                home.settings.push(("NODE", "a".into()));
                super::$name(home);
            }

            #[test]
            fn rabbitmq() {
                super::$name(super::Cluster::new().node("a"));
            }
        }
    )+};
}

on_both_transports!(
    a_stuck_actor_shows_and_admins_steer_it,
    an_event_that_kills_the_process_becomes_a_dead_letter
);

/// Gives `home` an ffprobe that first runs `sabotage` while the file `trap` exists, and a film
/// that needs ffprobe.
fn set_trap(home: &mut Home, sabotage: &str) {
    home.set_trap("ffprobe", sabotage);
    testing::video(&home.path("movies/Secret.avi"), 1, &["-c:v", "mpeg4"]);
}

fn a_stuck_actor_shows_and_admins_steer_it(mut home: Home) {
    set_trap(&mut home, "sleep 0.1");
    let server = home.start();
    let admin = server.client(Some(home.add_user("admin", &["--admin"])));
    let user = server.client(Some(home.add_user("user", &[])));
    let actor = || admin.actor("a", "MediaFileFound.a-movies");
    eventually("its work has aged", || {
        (actor()["currentWork"]["ageMs"].as_f64()? > 300.0).then_some(())
    });
    assert_eq!(actor()["currentWork"]["subject"], "Secret.avi");
    for (client, subject) in [(&admin, json!("Secret.avi")), (&user, json!(null))] {
        // Nothing is changing, so this is the replay.
        let mut activity =
            client.subscribe("serverActivity { processing { eventType subject } }").unwrap();
        let event = activity
            .next_where(|event| event["processing"][0]["eventType"] == "MediaFileFoundData");
        assert_eq!(event["processing"][0]["subject"], subject);
    }
    assert_eq!(user.get("/api/admin/metrics").status(), 403);
    assert_eq!(server.client(None).subscribe("nowPlaying { title }").err(), Some(4401));

    let steer = |action: &str| {
        admin.ask(&format!(r#"mutation {{ {action}Actor(node: "a", actor: {}) }}"#, actor()["id"]))
    };
    steer("restart");
    steer("pause");
    eventually("it has let go", || actor()["currentWork"].is_null().then_some(()));
    std::fs::remove_file(home.path("trap")).unwrap();
    assert_eq!(admin.all("movies", "name"), json!([]));
    steer("resume");
    eventually("it is done", || (actor()["processed"] == 1).then_some(()));
    let done = actor();
    assert!(
        done["restarts"] == 1
            && done["failed"] == 0
            && done["latency"]["p99Ms"].as_f64() > Some(0.0),
        "{done}"
    );
    let metrics = admin.get("/api/admin/metrics").text().unwrap();
    assert!(metrics.contains(r#"playhouse_actor_processed_total{node="a",actor="app.ister.server.MediaFileFound.a-movies"} 1"#), "{metrics}");
}

fn an_event_that_kills_the_process_becomes_a_dead_letter(mut home: Home) {
    set_trap(&mut home, "kill -9 $PPID; exit");
    home.video("movies/Moss.mkv");
    let token = Some(home.add_user("admin", &["--admin"]));
    let scan = || home.node_command(&["scan"]).output().unwrap().status.success();
    let crashes = (0..10).take_while(|_| !scan()).count();
    assert!((4..10).contains(&crashes), "{crashes} crashes");

    let server = home.start();
    let (admin, user) = (server.client(token), server.client(Some(home.add_user("user", &[]))));
    // Every scan finds the file unread, and its event is kept from running.
    for (client, sees_error) in [(&admin, true), (&user, false)] {
        let snapshot = "{ serverActivitySnapshot { recentFailures { errorMessage } } }";
        let failure =
            eventually("it is reported", || client.ask(snapshot)["recentFailures"].get(0).cloned());
        assert_eq!(failure["errorMessage"].is_string(), sees_error);
    }
    assert_eq!(admin.all("movies", "name").each("/name"), json!(["Moss"]));
    let letters = admin.ask("{ deadLetters { id error body } }");
    let is_the_killer = |letter: &Value| {
        letter["body"].text().contains("Secret.avi") && letter["error"].text().contains("died")
    };
    assert!(letters.list().iter().all(is_the_killer), "{letters}");

    std::fs::remove_file(home.path("trap")).unwrap();
    assert_eq!(
        admin.ask(&format!("mutation {{ replayDeadLetters(ids: [{}]) }}", letters[0]["id"])),
        1
    );
    eventually("it is read", || (admin.all("movies", "name").list().len() == 2).then_some(()));
    admin.ask("mutation { discardDeadLetters }");
    assert_eq!(admin.ask("{ deadLetters { id } }"), json!([]));
}

#[test]
fn now_playing_leaves_out_hidden_libraries() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Secret.mkv");
    home.video("shows/Pike Row/S01E02 - Nets.mkv");
    let (server, admin) = home.serve();
    let library = admin.ask("{ libraries { id name } }").named("Movies")["id"].clone();
    admin.ask(&format!(
        "mutation {{ setLibraryVisibleToAll(libraryId: {library}, visibleToAll: false) }}"
    ));
    admin.play_to(&admin.open("MOVIE", &admin.all("movies", "id")[0]["id"]), 1000);
    admin.play_to(&admin.open("SHOW", &admin.all("shows", "id")[0]["id"]), 1000);

    let user = server.client(Some(home.add_user("user", &[])));
    let sessions = user
        .subscribe("nowPlaying { title }")
        .unwrap()
        .next_where(|sessions| *sessions != json!([]));
    assert_eq!(sessions, json!([{ "title": "Pike Row S01E02 Nets" }]));
}
