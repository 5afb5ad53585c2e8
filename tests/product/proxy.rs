//! The manual's configuration for nginx, with TLS.

use std::net::TcpStream;
use std::process::{Child, Command};

use reqwest::Method;
use rustix::process::{Pid, Signal, kill_process};

use crate::harness::*;
use crate::limits::guesses_answered;
use crate::playback::frames_in;

const MANUAL: &str = include_str!("../../docs/operations.md");

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.0), Signal::TERM).ok();
        self.0.wait().ok();
    }
}

/// The tests' clients speak no TLS, so a second site passes them on from `plain` to that of the
/// manual, and checks its certificate.
fn start_nginx(home: &Home, server: &Server, plain: u16) -> Nginx {
    let certifying = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem \
        -out fullchain.pem -subj /CN=media.example.org";
    let mut openssl = Command::new("openssl");
    output_of(openssl.args(certifying.split(' ')).current_dir(home.path("")).output().unwrap());
    let secure = free_port();
    let site = MANUAL.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
    let site = (site.replace("listen 443", &format!("listen 127.0.0.1:{secure}")))
        .replace("/etc/letsencrypt/live/media.example.org/", "")
        .replace("http://127.0.0.1:8080", &server.url);
    let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let spools = spools.map(|spool| format!("{spool}_temp_path spool;")).concat();
    home.write(
        "nginx.conf",
        format!(
            "daemon off; master_process off; pid pid; events {{}} http {{ {spools} {site}
            server {{ listen 127.0.0.1:{plain}; access_log off; location / {{
                proxy_pass https://127.0.0.1:{secure}; proxy_http_version 1.1;
                proxy_ssl_verify on; proxy_ssl_name media.example.org;
                proxy_ssl_trusted_certificate fullchain.pem; proxy_set_header Host media.example.org;
                proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;
            }} }} }}"
        ),
    );
    let mut nginx = Command::new("/usr/sbin/nginx");
    nginx.arg("-p").arg(home.path("")).args(["-c", "nginx.conf", "-e", "stderr"]);
    let nginx = Nginx(nginx.spawn().unwrap());
    eventually("nginx listens", || TcpStream::connect(("127.0.0.1", plain)).ok());
    nginx
}

#[test]
fn pages_streams_and_subscriptions_work_behind_nginx_with_tls() {
    let mut home = Home::new(Engine::Sqlite);
    home.settings.push(("TRUSTED_PROXY", "127.0.0.1".into()));
    home.video("movies/Moss.mkv");
    let ((server, direct), port) = (home.serve(), free_port());
    let _nginx = start_nginx(&home, &server, port);
    let admin = Client::new(&format!("http://127.0.0.1:{port}"), direct.token);

    assert!(admin.get("/").text().unwrap().contains("<html"));
    assert!(
        admin
            .get("/.well-known/ister")
            .text()
            .unwrap()
            .ends_with("\nhttps://media.example.org/api\n")
    );
    let film = &admin.all("movies", "id mediaFile { id }")[0];
    let (file, token) = (film["mediaFile"][0]["id"].text(), admin.stream_token());
    assert_eq!(
        frames_in(&format!("{}/api/hls/{file}/master.m3u8?token={token}", admin.url), 0),
        100
    );
    let part = admin.request(Method::GET, &format!("/api/mediaFile/{file}/download"));
    let part = part.header("Range", "bytes=10-19").send().unwrap().bytes().unwrap();
    assert_eq!(part, home.read("movies/Moss.mkv")[10..20]);

    let mut playing = admin.subscribe("nowPlaying { title }").unwrap();
    admin.play_to(&admin.open("MOVIE", &film["id"]), 6000);
    playing.next_where(|sessions| *sessions == json!([{ "title": "Moss" }]));
    assert!(
        guesses_answered(&admin) < 20,
        "nginx passes on what a client claims its address to be"
    );
}
