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
        (&["scan", "--url", "https://ann:secret@example.org"], "take the name and password out"),
        (&["scan", "--trusted-proxy", "nginx"], "write it as 127.0.0.1"),
        (&["restore", "nowhere"], "holds no finished backup"),
        (&["backup", "backup", "--data", "nowhere"], "name its folder with --data"),
        (&["user", "token", "nobody"], "no user called \"nobody\""),
        (&["user", "add", "someone", "--password-stdin"], "A password needs 8"),
    ] {
        let said = refusal_of(&mut home.command(arguments));
        assert!(said.contains(expected), "{arguments:?} said {said}");
    }
    let _server = home.start();
    for second in [&["scan"][..], &["serve", "--listen", "127.0.0.1:0"]] {
        assert!(refusal_of(&mut home.command(second)).contains("already running"));
    }
}

#[test]
fn the_doctor_finds_each_fault_and_says_how_to_fix_it() {
    let mut home = crate::cluster::Cluster::new().node("a");
    home.video("movies/Moss.mkv");
    let _server = home.start();
    let report = home.run(&["doctor"]);
    for subject in ["ffmpeg", "Tesseract", "Database", "Library", "Broker"] {
        assert!(report.contains(&format!("ok     {subject}: ")), "{report}");
    }
    assert!(report.contains("Hardware encoders: ") && report.contains("Data folder: "), "{report}");

    home.rename("movies", "elsewhere");
    home.set_trap("ffmpeg", "echo ffmpeg version 4.4.2-0ubuntu0; exit");
    let assert_reported = |flags: &[&str], fixes: &[&str]| {
        let mut doctor = home.command(&[&["doctor"], flags].concat());
        let output = doctor.env("PATH", "").output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(!output.status.success() && fixes.iter().all(|it| report.contains(it)), "{report}");
    };
    assert_reported(
        &[],
        &["mount its disk", "5.1 is needed", "apt install tesseract-ocr", "group render"],
    );
    let nowhere = format!("127.0.0.1:{}", free_port());
    let (database, broker) = (format!("postgres://a@{nowhere}/a"), format!("amqp://{nowhere}"));
    assert_reported(
        &["--database-url", &database, "--amqp-url", &broker, "--data", "trap", "--ffmpeg", "none"],
        &["its URL is right", "--amqp-url is right", "another with --data", "apt install ffmpeg"],
    );
}

#[test]
fn bash_completes_commands_and_flags() {
    let home = Home::new(Engine::Sqlite);
    home.write("completions", home.run(&["completions", "bash"]));
    let complete = |words: &str| {
        let script = format!(
            "source completions; COMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _playhouse playhouse ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let mut bash = std::process::Command::new("bash");
        output_of(bash.args(["-c", &script]).current_dir(home.path("")).output().unwrap())
    };
    assert_eq!(
        [complete("playhouse doc"), complete("playhouse serve --lib")],
        ["doctor\n", "--library\n"]
    );
}

#[test]
fn a_scan_that_was_killed_goes_on_where_it_was() {
    let mut home = Home::new(Engine::Sqlite);
    home.settings.push(("NODE", "a".into()));
    home.set_trap("ffprobe", "sleep 0.2");
    (1..=5).for_each(|number| home.video(format!("shows/Pike Row/S01E0{number}.mkv")));
    let (server, admin) = home.serve();
    playhouse_media::testing::video(&home.path("shows/Pike Row/S01E06.avi"), 1, &["-c:v", "mpeg4"]);
    let actor = |client: &Client| client.actor("a", "MediaFileFound.a-shows");
    eventually("the sixth hangs", || actor(&admin)["currentWork"].is_object().then_some(()));
    drop(server);

    home.remove("trap");
    let server = home.start();
    let admin = server.client(admin.token);
    admin.await_scan();
    assert_eq!(admin.ask("{ episodes { totalElements } }")["totalElements"], 6);
    // The event that was under way, and perhaps that of the new scan.
    assert!(actor(&admin)["processed"].as_u64() <= Some(2));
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
