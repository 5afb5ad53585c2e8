//! What is past a limit is refused at once, also by a server that has little memory.

use std::io::Read;
use std::sync::mpsc;

use playhouse_media::testing;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use reqwest::Method;

use crate::harness::*;

fn capped_home() -> Home {
    let mut home = Home::new(Engine::Sqlite);
    home.launcher = vec!["prlimit", "--data=1000000000"];
    home
}

#[test]
fn oversized_requests_are_refused() {
    let home = capped_home();
    for number in 1..=70 {
        home.video(format!("shows/Pike Row/S01E{number:02}.mkv"));
    }
    let (server, admin) = home.serve();
    let nested = |levels, inner: &str| {
        format!(
            "{{ shows {{ content {{ {} {inner} {} }} }} }}",
            "episodes { show { ".repeat(levels),
            "} } ".repeat(levels)
        )
    };
    let doubling: String =
        (0..30).map(|n| format!("fragment F{n} on Query {{ ...F{0} ...F{0} }} ", n + 1)).collect();
    let many_fields: String = (0..4500).map(|n| format!("a{n}: id ")).collect();
    for operation in [
        nested(12, "id"),
        format!("{{ {} }}", (0..51).map(|n| format!("a{n}: scanning ")).collect::<String>()),
        nested(0, &format!("episodes {{ {many_fields} }}")),
        format!("{{ ...F0 }} {doubling} fragment F30 on Query {{ setupRequired }}"),
        "{ a ".repeat(20_000) + &"}".repeat(20_000),
        format!("{{ a(b: {}{}) }}", "[".repeat(50_000), "]".repeat(50_000)),
    ] {
        assert_eq!(admin.refusal(&operation), "BAD_REQUEST");
    }
    assert_eq!(admin.send(&" ".repeat(300_000))["status"], 413);
    let unannounced = reqwest::blocking::Body::new(std::io::repeat(b' ').take(300_000));
    let posting =
        admin.request(Method::POST, "/api/graphql").header("Content-Type", "application/json");
    assert_eq!(posting.body(unannounced).send().unwrap().status(), 413);
    let peak = server.megabytes("VmHWM");
    assert!(peak < 300, "{peak} MB");
}

/// How many of 30 wrong passwords are answered, each sent with its own `X-Forwarded-For`.
pub fn guesses_answered(client: &Client) -> usize {
    let guess =
        json!({ "query": r#"mutation { signIn(name: "admin", password: "guess") { token } }"# });
    let is_answered = |number: &u8| {
        let asking = client.request(Method::POST, "/api/graphql").json(&guess);
        let asking = asking.header("X-Forwarded-For", format!("192.0.2.{number}"));
        asking.send().unwrap().text().unwrap().contains("wrong")
    };
    (0..30).take_while(is_answered).count()
}

#[test]
fn guessing_passwords_is_slowed_down_for_each_address_that_a_trusted_proxy_names() {
    let mut home = capped_home();
    for (proxy, answered) in [("192.0.2.0/24", 10..20), ("127.0.0.1", 30..31)] {
        home.settings.push(("TRUSTED_PROXY", proxy.into()));
        let guesses = guesses_answered(&home.start().client(None));
        assert!(answered.contains(&guesses), "{guesses} guesses were answered");
    }
}

#[test]
fn a_user_has_so_many_sockets_and_a_socket_so_many_operations() {
    let home = capped_home();
    let (server, admin) = home.serve();
    let quiet = "libraryChanged { libraryId }";
    let mut sockets: Vec<_> = (0..100).map(|_| admin.subscribe(quiet).unwrap()).collect();
    assert_eq!(admin.subscribe(quiet).err(), Some(4429));
    assert!(server.client(Some(home.add_user("user", &[]))).subscribe(quiet).is_ok());

    let operation = |id: u32, query: &str| json!({ "type": "subscribe", "id": id.to_string(), "payload": { "query": query } });
    let (mut crowded, mut flooded) = (sockets.remove(0), sockets.remove(0));
    (2..=33).for_each(|id| crowded.send(operation(id, &format!("subscription {{ {quiet} }}"))));
    assert_eq!(crowded.refusal(), "BAD_REQUEST");
    flooded.send(operation(2, &" ".repeat(263_000)));
    assert_eq!(flooded.closing(), Err(1009));
    eventually("their places are free", || admin.subscribe(quiet).ok());
}

#[test]
fn a_user_waits_for_so_many_transcodes_and_none_holds_up_a_stop() {
    let mut home = capped_home();
    home.video("movies/Moss.mkv");
    home.set_trap("ffmpeg", "sleep 0.2");
    let (server, admin) = home.serve();
    let user = server.client(Some(home.add_user("user", &[])));
    let file = admin.all("movies", "mediaFile { id }")[0]["mediaFile"][0]["id"].take();
    let segment = &admin.encoded_segments(&file).unwrap()[0];
    let (sender, answers) = mpsc::channel();
    std::thread::scope(|threads| {
        for client in [&admin; 17].into_iter().chain([&user]) {
            let ask = || client.request(Method::GET, segment).send().map(|it| it.status().as_u16());
            let sender = sender.clone();
            threads.spawn(move || sender.send(ask().ok()));
        }
        assert_eq!(answers.recv().unwrap(), Some(429));
        let _listening = user.subscribe("nowPlaying { title }").unwrap();
        server.terminate();
    });
    assert!(answers.try_iter().all(|status| status != Some(429)));
}

#[test]
fn only_so_many_files_are_probed_at_once_and_viewers_go_on_meanwhile() {
    let mut home = capped_home();
    home.video("shows/Pike Row/S01E01.mkv");
    home.scan();
    testing::video(&home.path("film.avi"), 1, &["-c:v", "mpeg4"]);
    (0..40)
        .for_each(|number| home.write(format!("movies/Film {number}.avi"), home.read("film.avi")));
    home.set_trap("ffprobe", "sleep 0.5");
    let server = home.start();
    let admin = server.client(Some(home.add_user("admin", &["--admin"])));
    eventually("the probes hang", || (server.children().len() > 1).then_some(()));
    let show = admin.id_of("shows", "Pike Row");
    admin.play_to(&admin.open("SHOW", &show), 6000);
    assert_eq!(admin.open("SHOW", &show)["progressInMilliseconds"], 6000);
    // Sixteen readers at most, and what draws and listens.
    assert!(server.children().len() <= 20 && admin.ask("{ scanning }") == true);
}

#[test]
fn any_range_gets_its_own_bytes_or_all_or_none() {
    let home = capped_home();
    playhouse_books::testing::epub(home.path("books/Tides.epub"), &Default::default());
    let (_server, admin) = home.serve();
    let file = admin.all("books", "epubFiles { id }")[0]["epubFiles"][0]["id"].take();
    let (file, mut random) = (file.text(), StdRng::seed_from_u64(1));
    for path in [
        format!("/api/comic/{file}/file"),
        format!("/api/epub/{file}/resource/OEBPS/chapter1.xhtml"),
    ] {
        let whole = admin.get(&path).bytes().unwrap();
        let edges = [0, 1, 9, whole.len() - 1, whole.len(), usize::MAX / 2 + 1, usize::MAX];
        let mut numbers = edges.map(|edge| edge.to_string()).to_vec();
        numbers.extend(["", "", " ", "-", "x", "1,2-3", "99999999999999999999"].map(String::from));
        let mut parts = 0;
        for _ in 0..300 {
            let unit = if random.random_bool(0.95) { "bytes=" } else { "" };
            let [from, to] = [(); 2].map(|()| numbers.choose(&mut random).unwrap());
            let range = format!("{unit}{from}-{to}");
            let answer = admin.request(Method::GET, &path).header("Range", &range).send().unwrap();
            let (status, stated) =
                (answer.status().as_u16(), answer.headers().get("content-range").cloned());
            let body = answer.bytes().unwrap();
            match status {
                200 => assert_eq!(body, whole, "{range}"),
                206 => {
                    let stated = stated.unwrap().to_str().unwrap().to_owned();
                    let bound =
                        |place| stated.split([' ', '-', '/']).nth(place).unwrap().parse().unwrap();
                    let (first, last): (usize, usize) = (bound(1), bound(2));
                    assert_eq!(body, whole[first..=last], "{range}");
                    let is_one = !range.contains(',') && from.parse::<usize>().is_ok();
                    assert!(!is_one || *from == first.to_string(), "{range}");
                    parts += 1;
                }
                other => assert_eq!(other, 416, "{range}"),
            }
        }
        assert!(parts > 30, "{parts}");
    }
}
