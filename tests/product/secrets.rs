//! Tokens end when they should, and are written nowhere.

use crate::cluster::Cluster;
use crate::harness::*;
use crate::restricted::schema::UNKNOWN_ID;

/// Someone who is signed in by every means, listens and plays.
struct Presence {
    clients: [Client; 2],
    stream_token: String,
    socket: Subscriber,
}

impl Presence {
    fn of(server: &Server, name: &str) -> Self {
        let client = |answer: Value| server.client(Some(answer["token"].text().into()));
        let session = server.sign_in(name).unwrap();
        let program = client(session.run(r#"createApiToken(label: "Script") { token }"#));
        session.play_to(&session.open("MOVIE", &session.id_of("movies", "Moss")), 6000);
        let socket = session.subscribe("libraryChanged { libraryId }").unwrap().started();
        Self { stream_token: session.stream_token(), socket, clients: [session, program] }
    }

    fn assert_tokens_have_ended(&self, server: &Server) {
        for client in &self.clients {
            assert_eq!(client.refusal("{ me { id } }"), "UNAUTHORIZED");
        }
        let image = format!("/api/images/{UNKNOWN_ID}/download?token={}", self.stream_token);
        assert_eq!(server.client(None).get(&image).status(), 401);
    }
}

#[test]
fn a_new_password_or_a_removal_ends_tokens_sockets_and_playback_on_every_node() {
    let cluster = Cluster::new();
    let (a, b) = (cluster.node("a"), cluster.node("b"));
    a.video("movies/Moss.mkv");
    let ((server_a, admin), server_b) = (a.serve(), b.start());
    admin.await_found("Moss", "Movie");
    server_b.client(admin.token.clone()).await_found("Moss", "Movie");
    let mut playing = admin.subscribe("nowPlaying { userName }").unwrap();
    for name in ["leaves", "changes"] {
        let on_a = server_a.client(Some(a.add_user(name, &[])));
        let presence = Presence::of(&server_b, name);
        playing.next_where(|sessions| *sessions == json!([{ "userName": name }]));
        if name == "leaves" {
            admin.run(&format!("deleteUser(id: {})", on_a.ask("{ me { id } }")["id"]));
        } else {
            let passwords = format!(r#"currentPassword: "{PASSWORD}", newPassword: "another one""#);
            on_a.run(&format!("changePassword({passwords}) {{ token }}"));
        }
        presence.assert_tokens_have_ended(&server_b);
        assert_eq!(presence.socket.closing(), Err(4401));
        playing.next_where(|sessions| *sessions == json!([]));
    }

    let presence = Presence::of(&server_b, "admin");
    a.run_with_password(&["user", "password", "admin"]);
    presence.assert_tokens_have_ended(&server_b);
}

#[test]
fn the_most_talkative_log_holds_no_secret() {
    let mut home = Cluster::new().node("a");
    home.settings.push(("LOG", "trace".into()));
    home.video("movies/Moss.mkv");
    let mut serving = home.node_command(&["serve", "--listen", "127.0.0.1:0"]);
    serving.stderr(std::fs::File::create(home.path("log")).unwrap());
    let server = Server::start(serving);
    let admin = server.client(Some(home.add_user("admin", &["--admin"])));
    admin.await_found("Moss", "Movie");
    let Presence { clients: [session, program], stream_token, .. } = Presence::of(&server, "admin");
    let key = "0123456789abcdef0123456789abcdef";
    program.run(&format!(r#"setTmdbKey(key: "{key}")"#));
    let file = admin.all("movies", "mediaFile { id }")[0]["mediaFile"][0]["id"].take();
    let segments = admin.encoded_segments(&file).unwrap();
    let fetch =
        |path: &str| server.client(None).get(&format!("{path}token={stream_token}")).status();
    assert_eq!(fetch(&format!("{}?", segments[0])), 200);
    assert_eq!(fetch(&format!("{}?direct=perhaps&", segments[0])), 400);
    home.write("movies/Moss.mkv", "broken");
    fetch(&format!("/api/hls/{}/seg_audio_1_192k_00000.ts?", file.text()));
    server.stop();

    let log = String::from_utf8(home.read("log")).unwrap();
    assert!(log.contains("starting ffmpeg"));
    let others = [PASSWORD, key, "$argon2", "guest:guest", "guest\0guest"].map(String::from);
    let tokens = [admin.token, session.token, program.token, Some(stream_token)];
    for secret in tokens.into_iter().flatten().chain(others) {
        let as_numbers = format!("{:?}", secret.as_bytes());
        assert!(
            !log.contains(&secret) && !log.contains(as_numbers.trim_matches(['[', ']'])),
            "{secret}"
        );
    }
}

#[test]
fn a_sign_in_that_races_a_new_password_does_not_outlive_it() {
    let home = Home::new(Engine::Sqlite);
    let (server, admin) = home.serve();
    let change =
        format!(r#"changePassword(currentPassword: "{PASSWORD}", newPassword: "quite another")"#);
    let sessions: Vec<_> = std::thread::scope(|threads| {
        threads.spawn(|| admin.run(&format!("{change} {{ token }}")));
        let late = |turn: u64| {
            std::thread::sleep(std::time::Duration::from_millis(turn * 10));
            server.sign_in("admin")
        };
        let racing: Vec<_> = (1..=8).map(|turn| threads.spawn(move || late(turn))).collect();
        racing.into_iter().filter_map(|thread| thread.join().unwrap()).collect()
    });
    for session in sessions {
        assert_eq!(session.refusal("{ me { id } }"), "UNAUTHORIZED");
    }
}
