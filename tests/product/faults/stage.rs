//! An installation that can be made to fail, and its library.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use playhouse_media::testing;
use tempfile::TempDir;

use super::setting;
use crate::cluster::Cluster;
use crate::harness::*;

pub const LIBRARIES: [&str; 3] = ["movies", "shows", "music"];

pub struct Services {
    pub postgres: Service,
    pub rabbit: Service,
}

impl Services {
    pub fn start() -> Self {
        Self { postgres: Service::new("postgres"), rabbit: Service::new("rabbitmq") }
    }

    fn new_cluster(&self) -> Cluster {
        let server = format!("postgres://playhouse@127.0.0.1:{}/postgres", self.postgres.port);
        Cluster {
            database_url: new_database(&server.parse().unwrap()),
            amqp_url: format!("amqp://127.0.0.1:{}", self.rabbit.port),
        }
    }
}

pub struct Stage {
    pub home: Home,
    /// On the small file system that `FAULT_DISK` names, which can really be filled.
    disk: Option<TempDir>,
}

impl Stage {
    fn new(mut home: Home) -> Self {
        // A write past the limit on a file's size is to fail, and not to kill.
        home.launcher = vec!["env", "--ignore-signal=XFSZ"];
        if rustix::process::geteuid().is_root() {
            // Or no folder would be read-only.
            home.launcher.extend([
                "setpriv",
                "--bounding-set=-dac_override",
                "--inh-caps=-dac_override",
            ]);
        }
        let disk = setting("FAULT_DISK").map(|disk: PathBuf| TempDir::new_in(disk).unwrap());
        let mut stage = Self { home, disk };
        stage.home.settings.push(("DATA", stage.data().display().to_string()));
        stage
    }

    /// Has something for each kind of work that follows a scan.
    pub fn with_library(tracks: u32) -> Self {
        let stage = Self::new(Home::new(Engine::Sqlite));
        let home = &stage.home;
        home.write("movies/Moss/Moss.en.srt", "1\n00:00:01,000 --> 00:00:02,000\nHello\n");
        let cue = home.path("movies/Moss/Moss.en.srt").display().to_string();
        testing::video(&home.path("movies/Moss/Moss.mkv"), 10, &["-i", &cue]);
        home.write("movies/Moss/movie.nfo", "<movie><actor><name>Ann Lee</name></actor></movie>");
        home.picture("movies/Moss/poster.jpg");
        home.write("movies/Empty.mkv", "");
        testing::video(&home.path("shows/Pike Row/S01E01.avi"), 1, &["-c:v", "mpeg4"]);
        home.track("sound.mp3", "");
        for number in 0..tracks {
            let (artist, album, track) = (number / 30, number / 10, number % 10 + 1);
            home.write(
                format!("music/Artist {artist}/Album {album}/{track:02} - Song {number}.mp3"),
                [home.read("sound.mp3"), number.to_string().into()].concat(),
            );
        }
        stage
    }

    pub fn copy_of(other: &Self, services: Option<&Services>) -> Self {
        let in_cluster = |services: &Services| services.new_cluster().node("attic");
        let stage = Self::new(services.map_or_else(|| Home::new(Engine::Sqlite), in_cluster));
        let mut linking = Command::new("cp");
        linking.arg("-al").args(LIBRARIES.map(|it| other.home.path(it))).arg(stage.home.path(""));
        output_of(linking.output().unwrap());
        stage
    }

    pub fn data(&self) -> PathBuf {
        self.disk.as_ref().map_or(self.home.path("data"), |disk| disk.path().join("data"))
    }

    /// The file that fills the disk, if there is one to fill.
    pub fn ballast(&self) -> Option<PathBuf> {
        Some(self.disk.as_ref()?.path().join("ballast"))
    }

    pub fn start_and_kill(&self, life: Duration) {
        let mut command = self.home.node_command(&["serve", "--listen", "127.0.0.1:0"]);
        let mut process = command.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(life);
        assert_eq!(process.try_wait().unwrap(), None);
        process.kill().unwrap();
        process.wait().unwrap();
    }
}
