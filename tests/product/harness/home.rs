use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use playhouse_media::testing;
use playhouse_store::testing::{create_on_server, service_url};
use tempfile::TempDir;

use super::{Client, Engine, Server};

pub const PASSWORD: &str = "long enough";

/// A data folder with media folders beside it. A folder named after a kind is a library of it.
pub struct Home {
    folder: TempDir,
    /// Given to every command, as `PLAYHOUSE_*` variables.
    pub settings: Vec<(&'static str, String)>,
    /// A program and its arguments, through which every command is started.
    pub launcher: Vec<&'static str>,
}

impl Home {
    pub fn new(engine: Engine) -> Self {
        let folder = TempDir::new().unwrap();
        let mut home = Self { folder, settings: Vec::new(), launcher: Vec::new() };
        if engine == Engine::Postgres {
            home.settings.push(("DATABASE_URL", new_database(&service_url("TEST_POSTGRES_URL"))));
        }
        home
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(relative)
    }

    fn place(&self, relative: impl AsRef<Path>) -> PathBuf {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        std::fs::write(self.place(relative), content).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        std::fs::rename(self.path(from), self.place(to)).unwrap();
    }

    /// Ten seconds of H.264 in Matroska, unlike any other in its bytes.
    pub fn video(&self, relative: impl AsRef<Path>) {
        static TEMPLATE: OnceLock<Vec<u8>> = OnceLock::new();
        static SERIAL: AtomicU32 = AtomicU32::new(0);
        const MARK: &str = "serial-0000000000";
        let template = TEMPLATE.get_or_init(|| {
            let path = self.path("template.mkv");
            testing::video(&path, 10, &["-metadata", &format!("title={MARK}"), "-crf", "45"]);
            std::fs::read(path).unwrap()
        });
        let at = template.windows(MARK.len()).position(|window| window == MARK.as_bytes()).unwrap();
        let serial = format!("serial-{:010}", SERIAL.fetch_add(1, Ordering::Relaxed));
        self.write(
            relative,
            [&template[..at], serial.as_bytes(), &template[at + MARK.len()..]].concat(),
        );
    }

    /// A second of sound, with tags that are written as `name=value|name=value`.
    pub fn track(&self, relative: &str, tags: &str) {
        let tags: Vec<_> = tags.split('|').filter_map(|tag| tag.split_once('=')).collect();
        testing::tagged_audio(
            &self.path(relative),
            1,
            testing::Tagging { tags: &tags, ..Default::default() },
        );
    }

    pub fn read(&self, relative: &str) -> Vec<u8> {
        std::fs::read(self.path(relative)).unwrap()
    }

    pub fn remove(&self, relative: &str) {
        std::fs::remove_file(self.path(relative)).unwrap();
    }

    pub fn picture(&self, relative: &str) {
        testing::picture(&self.path(relative), 400, 600);
    }

    /// Has `program`, ffmpeg or ffprobe, first run `sabotage` for as long as the file `trap` exists.
    pub fn set_trap(&mut self, program: &str, sabotage: &str) {
        let (real, trap) = (testing::ffmpeg(), self.path("trap").display().to_string());
        for (name, real) in [("ffmpeg", real.ffmpeg), ("ffprobe", real.ffprobe)] {
            let wrapper = self.place(format!("bin/{name}"));
            if name == program {
                let lurking = format!("while [ -e {trap} ]; do {sabotage}; done");
                let script = format!("#!/bin/sh\n{lurking}\nexec {} \"$@\"\n", real.display());
                std::fs::write(&wrapper, script).unwrap();
                std::fs::set_permissions(wrapper, PermissionsExt::from_mode(0o755)).unwrap();
            } else {
                std::os::unix::fs::symlink(real, wrapper).unwrap();
            }
        }
        self.write("trap", "");
        self.settings.push(("FFMPEG", self.path("bin/ffmpeg").display().to_string()));
    }

    /// Runs a statement on a SQLite file. `.dump` gives all that it holds.
    pub fn sqlite(&self, relative: &str, statement: &str) -> String {
        let mut sqlite = Command::new("sqlite3");
        sqlite.args(["-cmd", ".timeout 30000"]).arg(self.path(relative)).arg(statement);
        output_of(sqlite.output().unwrap())
    }

    /// What a command that succeeds prints.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> String {
        output_of(self.command(arguments).output().unwrap())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let binary = std::env::var("TEST_BINARY");
        let binary = binary.as_deref().unwrap_or(env!("CARGO_BIN_EXE_playhouse"));
        let words = [&self.launcher[..], &[binary], arguments].concat();
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .env("PLAYHOUSE_DATA", self.path("data"))
            .env("PLAYHOUSE_OFFLINE", "true");
        command
            .envs(self.settings.iter().map(|(name, value)| (format!("PLAYHOUSE_{name}"), value)));
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    /// A command that runs a node on every library folder that exists.
    pub fn node_command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(arguments);
        for kind in ["movies", "shows", "music", "books", "comics"] {
            if self.path(kind).exists() {
                command.args(["--library", &format!("{kind}={kind}")]);
            }
        }
        command
    }

    /// The summary that it prints.
    pub fn scan(&self) -> String {
        output_of(self.node_command(&["scan"]).output().unwrap())
    }

    /// A bearer token of the new user.
    pub fn add_user(&self, name: &str, flags: &[&str]) -> String {
        self.run_with_password(&[&["user", "add", name], flags].concat());
        self.run(&["user", "token", name]).trim().to_owned()
    }

    pub fn run_with_password(&self, arguments: &[&str]) {
        let mut command = self.command(arguments);
        command.arg("--password-stdin").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut running = command.spawn().unwrap();
        writeln!(running.stdin.take().unwrap(), "{PASSWORD}").unwrap();
        output_of(running.wait_with_output().unwrap());
    }

    pub fn start(&self) -> Server {
        Server::start(self.node_command(&["serve", "--listen", "127.0.0.1:0"]))
    }

    /// A server that has finished its first scan, and a client of its new admin.
    pub fn serve(&self) -> (Server, Client) {
        let server = self.start();
        let admin = server.client(Some(self.add_user("admin", &["--admin"])));
        admin.await_scan();
        (server, admin)
    }
}

pub fn new_database(server: &url::Url) -> String {
    actix::System::new().block_on(create_on_server(server)).to_string()
}

#[track_caller]
pub fn output_of(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The one line with which a command fails.
#[track_caller]
pub fn refusal_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), said.lines().count()), (Some(1), 1), "{said}");
    said
}
