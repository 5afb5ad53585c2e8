//! Several nodes on PostgreSQL and RabbitMQ, and what happens when any of them fails.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use playhouse_model::InstallationId;
use playhouse_store::testing::{create_virtual_host, service_url};
use playhouse_store::{Arrival, Database, NodeToken, Store};
use reqwest::Method;
use rustix::process::{Pid, Signal, kill_process};

use crate::harness::*;
use crate::playback::frames_in;

pub struct Cluster {
    pub database_url: String,
    pub amqp_url: String,
}

impl Cluster {
    pub fn new() -> Self {
        Self {
            database_url: new_database(&service_url("TEST_POSTGRES_URL")),
            amqp_url: create_virtual_host().to_string(),
        }
    }

    pub fn node(&self, name: &str) -> Home {
        let mut home = Home::new(Engine::Sqlite);
        home.settings = vec![
            ("NODE", name.into()),
            ("DATABASE_URL", self.database_url.clone()),
            ("AMQP_URL", self.amqp_url.clone()),
        ];
        home
    }

    /// Makes the test itself a running node.
    pub fn join_as_node(&self) -> NodeToken {
        let token = NodeToken::generate();
        let arrival = Arrival {
            installation: InstallationId::generate(),
            name: None,
            default_name: "test",
            url: None,
            version: "",
            cache_folder: "/nowhere".as_ref(),
            has_broker: true,
            token: &token,
        };
        actix::System::new().block_on(async {
            let database = Database::Postgres(self.database_url.parse().unwrap());
            let mut tx = Store::open(database).await.unwrap().write().await.unwrap();
            tx.join_as_node(arrival).await.unwrap();
            tx.commit().await.unwrap();
        });
        token
    }
}

fn film_names(client: &Client) -> Value {
    client.all("movies", "name").each("/name")
}

fn await_films(client: &Client, names: Value) {
    eventually("the films are listed", || (film_names(client) == names).then_some(()));
}

pub fn queue_stat(client: &Client, queue: &str) -> Value {
    let stats = client.ask("{ serverActivitySnapshot { queueStats { queue depth consumers } } }")["queueStats"].take();
    let stat =
        stats.list().iter().find(|stat| stat["queue"] == format!("app.ister.server.{queue}"));
    stat.map_or(Value::Null, |stat| json!([stat["depth"], stat["consumers"]]))
}

#[test]
fn a_scan_requested_on_one_node_runs_on_the_owner_and_plays_through_the_first() {
    let cluster = Cluster::new();
    let (a, b) = (cluster.node("a"), cluster.node("b"));
    a.video("movies/Fern.mkv");
    let (server_a, admin_a) = a.serve();
    let server_b = b.start();
    let admin_b = server_b.client(admin_a.token.clone());
    let mut activity = admin_b
        .subscribe("serverActivity { nodeName processedCount transcodes { title } }")
        .unwrap();
    let before = activity
        .next_where(|event| event["nodeName"] == "a" && event["processedCount"].is_number());

    a.video("movies/Moss.mkv");
    admin_b.ask("mutation { scanLibrary }");
    await_films(&admin_b, json!(["Fern", "Moss"]));
    activity.next_where(|event| {
        event["nodeName"] == "a"
            && event["processedCount"].as_u64() > before["processedCount"].as_u64()
    });
    let nodes: Value = admin_b.get("/api/admin/actors").json().unwrap();
    let supervisors =
        |node| nodes["nodes"].named(node)["supervisors"].each("/name").list().to_vec();
    assert!(
        supervisors("a").contains(&json!("directory a-movies"))
            && !supervisors("b").contains(&json!("directory a-movies"))
    );
    eventually("the owner alone consumes", || {
        (queue_stat(&admin_b, "MediaFileFound.a-movies") == json!([0, 1])).then_some(())
    });
    assert_eq!(queue_stat(&admin_b, "ImageFound.b-cache-directory"), json!([0, 1]));

    let film = eventually("there is a still", || {
        Some(admin_b.all("movies", "id images { id } mediaFile { id }")[1].take())
            .filter(|film| film["images"][0].is_object())
    });
    let (file, token) = (film["mediaFile"][0]["id"].text(), admin_b.stream_token());
    assert_eq!(
        frames_in(&format!("{}/api/hls/{file}/master.m3u8?token={token}", server_b.url), 0),
        100
    );
    activity.next_where(|event| event["transcodes"][0]["title"] == "Moss.mkv");
    let download = format!("/api/mediaFile/{file}/download");
    let part =
        admin_b.request(Method::GET, &download).header("Range", "bytes=10-19").send().unwrap();
    assert_eq!(part.status(), 206);
    assert_eq!(part.bytes().unwrap(), std::fs::read(a.path("movies/Moss.mkv")).unwrap()[10..20]);
    let image = format!("/api/images/{}/download?width=160", film["images"][0]["id"].text());
    assert_eq!(admin_b.get(&image).bytes().unwrap(), admin_a.get(&image).bytes().unwrap());

    let mut playing =
        admin_b.subscribe("nowPlaying { title nodeName progressInMilliseconds }").unwrap();
    admin_a.play_to(&admin_a.open("MOVIE", &film["id"]), 6000);
    let expected = json!([{ "title": "Moss", "nodeName": "a", "progressInMilliseconds": 6000 }]);
    playing.next_where(|sessions| *sessions == expected);

    server_a.stop();
    let refusal: Value = admin_b.get(&download).json().unwrap();
    assert!(refusal["status"] == 503 && refusal["detail"].text().contains("node a"), "{refusal}");
    admin_b.ask("mutation { scanLibrary }");
    let scans = || queue_stat(&admin_b, "NewDirectoriesScanRequested.a-movies");
    eventually("the scan waits for its node", || (scans() == json!([1, 0])).then_some(()));
    let _server_a = a.start();
    eventually("the node takes it", || (scans() == json!([0, 1])).then_some(()));
}

#[test]
fn a_node_token_opens_media_and_nothing_else() {
    let cluster = Cluster::new();
    let (mut a, b) = (cluster.node("a"), cluster.node("b"));
    // Node a claims to be where this test listens, which so learns what node b sends.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    a.settings.push(("URL", format!("http://{}", listener.local_addr().unwrap())));
    a.video("movies/Moss.mkv");
    a.scan();
    let (server_b, admin) = b.serve();
    let download = format!(
        "/api/mediaFile/{}/download",
        admin.all("movies", "mediaFile { id }")[0]["mediaFile"][0]["id"].text()
    );
    let token = std::thread::scope(|threads| {
        threads.spawn(|| admin.get(&download));
        let request =
            std::io::BufRead::lines(std::io::BufReader::new(listener.accept().unwrap().0));
        request
            .map(Result::unwrap)
            .find_map(|line| Some(line.strip_prefix("authorization: Bearer ")?.to_owned()))
    });
    assert!(token.is_some() && token != admin.token);

    let node = server_b.client(token);
    // It is let in, and not passed on a second time.
    assert_eq!(node.get(&download).status(), 503);
    assert_eq!(node.get("/api/admin/actors").status(), 401);
    assert_eq!(node.refusal("{ libraries { id } }"), "UNAUTHORIZED");
    assert_eq!(node.subscribe("nowPlaying { title }").err(), Some(4401));
}

#[test]
fn clashing_names_are_refused_at_start() {
    let cluster = Cluster::new();
    let (first, second, mut third) = (cluster.node("a"), cluster.node("a"), cluster.node("c"));
    first.video("movies/Moss.mkv");
    let _running = first.start();
    assert!(
        refusal_of(&mut second.command(&["scan"])).contains("Another node is already called \"a\"")
    );
    third.write(
        "settings.toml",
        "[[library]]\nkind = 'movies'\npath = 'films'\ndirectory = 'a-movies'",
    );
    third.video("films/Fern.mkv");
    let said = refusal_of(&mut third.command(&["scan", "--config", "settings.toml"]));
    assert!(said.contains("Another directory is already called \"a-movies\""), "{said}");
    third.settings.retain(|(name, _)| *name != "AMQP_URL");
    assert!(refusal_of(&mut third.command(&["scan"])).contains("give each --amqp-url"));
}

#[test]
fn a_scheduled_scan_fires_once_for_two_nodes() {
    let cluster = Cluster::new();
    let (mut a, mut b) = (cluster.node("a"), cluster.node("b"));
    a.video("movies/Fern.mkv");
    for home in [&mut a, &mut b] {
        home.settings.push(("SCAN_SCHEDULE", "* * * * * *".into()));
    }
    let ((_server_a, admin), _server_b) = (a.serve(), b.start());
    let scans =
        || admin.actor("a", "NewDirectoriesScanRequested.a-movies")["processed"].as_u64().unwrap();
    let (before, started) = (scans(), std::time::Instant::now());
    eventually("it has fired often", || (scans() >= before + 8).then_some(()));
    assert!(started.elapsed().as_secs() >= 5, "8 scans in {:?}", started.elapsed());
}

#[test]
fn without_the_broker_viewers_go_on_and_events_wait_in_the_outbox() {
    let mut rabbit = Service::new("rabbitmq");
    let home = Cluster { amqp_url: format!("amqp://127.0.0.1:{}", rabbit.port), ..Cluster::new() }
        .node("a");
    home.video("movies/Fern.mkv");
    home.scan();
    rabbit.stop();
    assert!(refusal_of(&mut home.command(&["scan"])).contains("check that it runs"));

    home.video("movies/Moss.mkv");
    let server = home.start();
    let admin = server.client(Some(home.add_user("admin", &["--admin"])));
    let film = &admin.all("movies", "id mediaFile { id }")[0];
    admin.play_to(&admin.open("MOVIE", &film["id"]), 6000);
    assert_eq!(admin.open("MOVIE", &film["id"])["progressInMilliseconds"], 6000);
    let master = format!(
        "{}/api/hls/{}/master.m3u8?token={}",
        server.url,
        film["mediaFile"][0]["id"].text(),
        admin.stream_token()
    );
    assert_eq!(frames_in(&master, 0), 100);
    eventually("the scan shows as waiting", || {
        (queue_stat(&admin, "NewDirectoriesScanRequested.a-movies") == json!([1, 0])).then_some(())
    });
    assert_eq!(film_names(&admin), json!(["Fern"]));

    rabbit.start();
    await_films(&admin, json!(["Fern", "Moss"]));
}

#[test]
fn an_embedded_installation_moves_to_postgres_whole() {
    let mut home = Home::new(Engine::Sqlite);
    home.video("shows/Pike Row/S01E01 - Ébb's \"end\".mkv");
    home.picture("shows/Pike Row/poster.jpg");
    home.write("shows/Pike Row/S01E02.mkv", "");
    home.scan();
    let (server, admin) = home.serve();
    let show = admin.all("shows", "id")[0]["id"].take();
    admin.play_to(&admin.open("SHOW", &show), 6000);
    let stream_token = admin.stream_token();
    let everything = |client: &Client| {
        let episodes = "episodes { id name watchStatus { id progressInMilliseconds } mediaFile { id size mimeType directory { id } } }";
        json!([
            client.all("shows", &format!("id images {{ id }} {episodes}")),
            client.problems(),
            client.ask("{ users { id name } }")
        ])
    };
    let before = everything(&admin);
    let database_url = new_database(&service_url("TEST_POSTGRES_URL"));
    let copy = ["db", "copy", "--database-url", &database_url];
    assert!(refusal_of(&mut home.command(&copy)).contains("already running"));
    server.stop();

    assert!(output_of(home.command(&copy).output().unwrap()).starts_with("Copied"));
    assert!(refusal_of(&mut home.command(&copy)).contains("in use already"));

    std::fs::remove_file(home.path("data/playhouse.db")).unwrap();
    home.settings =
        vec![("DATABASE_URL", database_url), ("AMQP_URL", create_virtual_host().to_string())];
    let server = home.start();
    assert_eq!(everything(&server.client(admin.token)), before);
    let image = format!(
        "/api/images/{}/download?token={stream_token}",
        before[0][0]["images"][0]["id"].text()
    );
    assert_eq!(server.client(None).get(&image).status(), 200);
    assert!(server.sign_in("admin").is_some());
}

#[test]
fn a_node_waits_for_a_database_that_is_starting() {
    let (mut postgres, mut home) = (Service::new("postgres"), Home::new(Engine::Sqlite));
    // As a standby it stays in recovery until it is promoted.
    postgres.stop();
    std::fs::write(postgres.path("data/standby.signal"), "").unwrap();
    std::fs::write(postgres.path("data/postgresql.auto.conf"), "hot_standby = off").unwrap();
    postgres.start();
    let url = format!("postgres://playhouse@127.0.0.1:{}/postgres", postgres.port);
    home.settings.push(("DATABASE_URL", url));
    let mut scan =
        home.command(&["scan"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(scan.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("is waited for")));

    std::fs::write(postgres.path("data/promote"), "").unwrap();
    let status = std::fs::read_to_string(postgres.path("data/postmaster.pid")).unwrap();
    let postmaster = Pid::from_raw(status.lines().next().unwrap().parse().unwrap()).unwrap();
    kill_process(postmaster, Signal::USR1).unwrap();
    assert!(output_of(scan.wait_with_output().unwrap()).starts_with("Scanned"));
}

#[test]
fn the_nodes_of_the_compose_file_start_as_a_cluster() {
    let compose = |variables: &[(&str, &str)]| {
        let mut command = std::process::Command::new("docker-compose");
        command.args([
            "--env-file",
            "/dev/null",
            "--profile",
            "second-node",
            "config",
            "--format",
            "json",
        ]);
        command
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .envs(variables.iter().copied())
            .output()
            .unwrap()
    };
    assert!(!compose(&[("MEDIA", "/media")]).status.success(), "there are no default passwords");
    let variables =
        [("MEDIA", "/media"), ("POSTGRES_PASSWORD", "one"), ("RABBITMQ_PASSWORD", "two")];
    let file: Value = output_of(compose(&variables)).parse().unwrap();

    let cluster = Cluster::new();
    let nodes = ["playhouse", "playhouse-second"].map(|service| {
        let home = Home::new(Engine::Sqlite);
        let mut command = home.command(&["serve", "--listen", "127.0.0.1:0"]);
        for (name, value) in file["services"][service]["environment"].as_object().unwrap() {
            // The containers' services are stood in for by those of the tests.
            let value = value
                .text()
                .replace("postgres://playhouse:one@postgres:5432/playhouse", &cluster.database_url);
            command
                .env(name, value.replace("amqp://playhouse:two@rabbitmq:5672", &cluster.amqp_url));
        }
        (Server::start(command), home)
    });
    let admin = nodes[0].0.client(Some(cluster.node("any").add_user("admin", &["--admin"])));
    eventually("both nodes report", || {
        (admin.ask("{ actors { name } }").each("/name") == json!(["first", "second"])).then_some(())
    });
}
