//! Changes show without anyone asking for a scan.

use std::io::Write;
use std::time::Duration;

use crate::harness::*;

fn await_films(admin: &Client, names: Value) {
    eventually("the change shows", || (admin.names("movies") == names).then_some(()));
}

#[test]
fn new_moved_and_deleted_files_show() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Ash.mkv");
    let (_server, admin) = home.serve();
    home.video("movies/new/Moss (2010)/Moss.mkv");
    await_films(&admin, json!(["Ash", "Moss"]));
    let moss = admin.all("movies", "id")[1]["id"].take();

    home.rename("movies/new/Moss (2010)", "movies/Lichen (2011)");
    await_films(&admin, json!(["Ash", "Lichen"]));
    assert_eq!(admin.all("movies", "id")[1]["id"], moss);

    // The renamed folder is still watched.
    home.remove("movies/Lichen (2011)/Moss.mkv");
    await_films(&admin, json!(["Ash"]));
}

#[test]
fn a_file_that_is_being_copied_is_read_once_it_is_whole() {
    let home = Home::new(Engine::Sqlite);
    home.video("movies/Ash.mkv");
    home.video("whole.mkv");
    let (_server, admin) = home.serve();
    let whole = home.read("whole.mkv");
    let mut copy = std::fs::File::create(home.path("movies/Moss.mkv")).unwrap();
    copy.write_all(&whole[..whole.len() / 2]).unwrap();
    // The copy stalls for longer than the watcher waits, and somebody asks for a scan.
    std::thread::sleep(Duration::from_secs(3));
    admin.rescan();
    assert_eq!((admin.names("movies"), admin.problems()), (json!(["Ash"]), vec![]));

    copy.write_all(&whole[whole.len() / 2..]).unwrap();
    drop(copy);
    await_films(&admin, json!(["Ash", "Moss"]));
    assert_eq!(
        admin.all("movies", "mediaFile { size }")[1]["mediaFile"],
        json!([{ "size": whole.len() as f64 }])
    );
}

#[test]
fn at_the_kernels_limit_folders_are_polled() {
    let mut home = Home::new(Engine::Sqlite);
    home.settings.push(("POLL_SECONDS", "1".into()));
    home.video("movies/a/Ash.mkv");
    // A user namespace has a limit of its own, which leaves the machine's alone.
    let serve = home.node_command(&["serve", "--listen", "127.0.0.1:0"]);
    let mut limited = std::process::Command::new("unshare");
    limited.args([
        "--map-root-user",
        "sh",
        "-ec",
        "echo 1 >/proc/sys/user/max_inotify_watches; exec \"$@\"",
        "sh",
    ]);
    limited
        .arg(serve.get_program())
        .args(serve.get_args())
        .envs(serve.get_envs().filter_map(|(name, value)| Some((name, value?))));
    limited.current_dir(home.path("")).stderr(std::fs::File::create(home.path("log")).unwrap());
    let server = Server::start(limited);
    let admin = server.client(Some(home.add_user("admin", &["--admin"])));
    await_films(&admin, json!(["Ash"]));

    home.video("movies/a/Moss.mkv");
    await_films(&admin, json!(["Ash", "Moss"]));
    assert!(String::from_utf8(home.read("log")).unwrap().contains("so it is polled"));
}
