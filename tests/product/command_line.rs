//! What the commands print, above all when something is wrong.

use std::net::TcpListener;

use crate::harness::*;

#[test]
fn each_mistake_gets_one_sentence_that_says_what_to_do() {
    let home = Home::new(Engine::Sqlite);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    home.write("settings.toml", "lisen = '127.0.0.1:0'");
    for (arguments, expected) in [
        (
            &["scan", "--library", "movies=nowhere"][..],
            "nowhere does not exist; check its spelling",
        ),
        (&["scan", "--ffmpeg", "no-ffmpeg"], "install ffmpeg"),
        (&["serve", "--listen", &taken], "choose another port with --listen"),
        (&["serve", "--listen", "8080"], "write it as 127.0.0.1:8080"),
        (&["scan", "--config", "settings.toml"], "write \"listen\""),
        (&["scan", "--database-url", "mysql://secret@x"], "write it as postgres://"),
        (&["user", "token", "nobody"], "no user called \"nobody\""),
        (&["user", "add", "someone", "--password-stdin"], "A password needs 8"),
    ] {
        let said = refusal_of(&mut home.command(arguments));
        assert!(said.contains(expected), "{arguments:?} said {said}");
    }
    let _server = home.start();
    assert!(refusal_of(&mut home.command(&["scan"])).contains("already running"));
}

#[test]
fn a_library_stays_without_its_flag() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Moss.mkv");
    home.scan();
    home.video("movies/Fern.mkv");
    assert!(output_of(home.command(&["scan"]).output().unwrap()).contains("2 films"));
}

#[test]
fn explain_prints_a_line_of_json_for_each_path() {
    let home = Home::new(Engine::Sqlite);
    let printed = output_of(
        home.command(&["explain", "--json", "--kind", "shows", "Pike Row/1x02.mkv", ".hidden"])
            .output()
            .unwrap(),
    );
    let readings: Value = printed.lines().map(|line| line.parse::<Value>().unwrap()).collect();
    assert_eq!(readings.each("/episode"), json!([2, null]));
}

#[test]
fn the_web_ui_is_built_against_the_real_schema() {
    let printed = output_of(Home::new(Engine::Sqlite).command(&["schema"]).output().unwrap());
    assert!(
        printed == include_str!("../../web/schema.graphql"),
        "run: playhouse schema > web/schema.graphql"
    );
}
