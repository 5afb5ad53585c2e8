//! A transcoder with one film, and a player that saves what it is served.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use actix::{Addr, Supervisor};
use playhouse_media::{Ffmpeg, probe, testing};
use playhouse_model::FileId;
use playhouse_model::status::TranscodePass;
use tempfile::TempDir;
use tokio::sync::watch;

use crate::{Body, Container, Limits, Options, Source, StreamError, Streaming, Transcoder};

/// A stand-in for ffmpeg that notes its process id, its niceness and its arguments, runs the
/// test's own lines, if any, and becomes the real one.
const WRAPPER: &str = r#"#!/bin/sh
echo "$$ $(nice) $*" >> "$0.started"
if [ -f "$0.hook" ]; then . "$0.hook"; fi
exec ffmpeg "$@"
"#;

/// A shell writes it, as a file that this process had open could not be run while other tests fork.
const WRITE_PROGRAM: &str = r#"printf %s "$1" > "$0"; chmod +x "$0""#;

pub const CONTAINERS: [Container; 2] = [Container::Ts, Container::Fmp4];

/// Without the trials of hardware encoders, which would count as passes.
pub fn software() -> Limits {
    Limits { hardware_encoding: false, ..Limits::default() }
}

fn start(folder: &Path, ffmpeg: Ffmpeg, limits: Limits) -> (Addr<Transcoder>, Reports) {
    let ffmpeg = Ffmpeg { ffmpeg: folder.join("ffmpeg"), ..ffmpeg };
    let actor = Transcoder::new(ffmpeg, folder.join("cache")).with_limits(limits);
    let reports = actor.reports();
    (Supervisor::start(|_| actor), reports)
}

type Reports = watch::Receiver<Vec<TranscodePass>>;

pub struct Player {
    pub folder: TempDir,
    pub source: Source,
    pub later_parts: Vec<Source>,
    pub options: Options,
    pub transcoder: Addr<Transcoder>,
    pub streaming: Streaming,
    pub reports: Reports,
}

impl Player {
    /// See [`testing::video`] for `extra`, which here is split at spaces.
    pub fn of_video(name: &str, seconds: u32, extra: &str) -> Self {
        Self::limited(software(), name, seconds, extra)
    }

    pub fn limited(limits: Limits, name: &str, seconds: u32, extra: &str) -> Self {
        let extra: Vec<&str> = extra.split_whitespace().collect();
        Self::new(limits, name, |path| testing::video(path, seconds, &extra))
    }

    pub fn new(limits: Limits, name: &str, generate: impl FnOnce(&Path)) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(name);
        generate(&path);
        let info = probe(&testing::ffmpeg(), &path).unwrap();
        let wrapper = folder.path().join("ffmpeg");
        run(Command::new("sh").args(["-c", WRITE_PROGRAM]).arg(&wrapper).arg(WRAPPER));
        let (transcoder, reports) = start(folder.path(), testing::ffmpeg(), limits);
        Self {
            folder,
            source: Source {
                id: FileId::generate(),
                path,
                site: crate::Site::Here,
                version: "1".into(),
                info,
            },
            later_parts: Vec::new(),
            options: Options::default(),
            reports,
            streaming: Streaming::new(transcoder.clone()),
            transcoder,
        }
    }

    /// Replaces the transcoder as a restart of the server does, keeping its folder.
    pub async fn restart(&mut self, ffmpeg: Ffmpeg, limits: Limits) {
        self.streaming.shut_down().await;
        (self.transcoder, self.reports) = start(self.folder.path(), ffmpeg, limits);
        self.streaming = Streaming::new(self.transcoder.clone());
    }

    /// Has the stand-in for ffmpeg run these shell lines first.
    pub fn hook(&self, lines: &str) {
        std::fs::write(self.path("ffmpeg.hook"), lines).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The playlist of a track such as `video_90p`, in the container of the options.
    pub fn playlist_of(&self, track: &str) -> String {
        let suffix = if self.options.container == Container::Fmp4 { "_fmp4" } else { "" };
        format!("stream_{track}{suffix}.m3u8")
    }

    pub async fn text_of(&self, name: &str) -> String {
        std::fs::read_to_string(self.fetch(name).await.unwrap()).unwrap()
    }

    /// Fetches what plays between two positions, and saves it as one file, as a player buffers it.
    pub async fn play(&self, playlist: &str, seconds: Range<f64>) -> PathBuf {
        let text = self.text_of(playlist).await;
        let mut names: Vec<&str> = text.split('"').skip(1).take(1).collect();
        let mut position = 0.0;
        for entry in text.split("#EXTINF:").skip(1) {
            let (length, rest) = entry.split_once(",\n").unwrap();
            let end = position + length.parse::<f64>().unwrap();
            if position < seconds.end && seconds.start < end {
                names.push(rest.lines().next().unwrap());
            }
            position = end;
        }
        let mut bytes = Vec::new();
        for name in names {
            bytes.extend(std::fs::read(self.fetch(name).await.unwrap()).unwrap());
        }
        let saved = self.path(&format!("{playlist}-{}.played", seconds.start));
        std::fs::write(&saved, bytes).unwrap();
        saved
    }

    /// Adds a part, with the arguments of [`Self::of_video`].
    pub fn followed_by(mut self, name: &str, seconds: u32, extra: &str) -> Self {
        let path = self.folder.path().join(name);
        testing::video(&path, seconds, &extra.split_whitespace().collect::<Vec<_>>());
        let info = probe(&testing::ffmpeg(), &path).unwrap();
        self.later_parts.push(Source {
            id: FileId::generate(),
            path,
            site: crate::Site::Here,
            version: "1".into(),
            info,
        });
        self
    }

    pub fn parts(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.source).chain(&self.later_parts)
    }

    /// Requests `name` and saves the answer, so that ffmpeg can play the folder.
    pub async fn fetch(&self, name: &str) -> Result<PathBuf, StreamError> {
        let saved = self.folder.path().join(name);
        match self
            .streaming
            .serve_parts(self.parts().cloned().collect(), name, &self.options)
            .await?
            .body
        {
            Body::Bytes(bytes) => std::fs::write(&saved, bytes).unwrap(),
            Body::File(path) => drop(std::fs::copy(path, &saved).unwrap()),
        }
        Ok(saved)
    }

    /// The names that a playlist refers to, each once.
    pub async fn names_in(&self, playlist: &str) -> Vec<String> {
        let text = self.text_of(playlist).await;
        let words = text.split(['\n', '"']);
        let mut names: Vec<String> = words
            .filter(|word| [".m3u8", ".ts", ".m4s", ".mp4"].iter().any(|end| word.ends_with(end)))
            .map(Into::into)
            .collect();
        names.sort();
        names.dedup();
        names
    }

    /// Fetches a whole track last segment first, so that each comes from a pass of its own.
    pub async fn fetch_backwards(&self, playlist: &str) {
        for segment in self.names_in(playlist).await.iter().rev() {
            self.fetch(segment).await.unwrap();
        }
    }

    /// Fetches a whole track in playing order.
    pub async fn fetch_forwards(&self, playlist: &str) {
        for segment in self.names_in(playlist).await {
            self.fetch(&segment).await.unwrap();
        }
    }

    /// The process id, the niceness and the arguments of every ffmpeg started so far.
    pub fn started(&self) -> Vec<String> {
        let ids = std::fs::read_to_string(self.folder.path().join("ffmpeg.started"));
        ids.unwrap_or_default().lines().map(Into::into).collect()
    }

    pub fn running(&self) -> usize {
        let script = r#"for line; do kill -0 "${line%% *}" 2>/dev/null && echo; done; true"#;
        run(Command::new("sh").args(["-c", script, "sh"]).args(self.started())).lines().count()
    }

    pub fn cached(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.folder.path().join("cache"));
        entries
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .filter(|path| !path.is_dir())
            .collect()
    }
}

/// The output of a command that must succeed without a complaint.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

pub async fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
