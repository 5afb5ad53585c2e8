//! A transcoder with one film, and a player that saves what it is served.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use actix::{Addr, Supervisor};
use playhouse_media::{Ffmpeg, probe, testing};
use playhouse_model::FileId;
use tempfile::TempDir;

use crate::{Body, Limits, Options, Source, StreamError, Streaming, Transcoder};

/// Writes a stand-in for ffmpeg that notes its process id and becomes the real one. A shell
/// writes it, as a file that this process had open could not be run while other tests fork.
const WRITE_WRAPPER: &str =
    r#"printf '#!/bin/sh\necho $$ >> "$0.started"\nexec ffmpeg "$@"\n' > "$0"; chmod +x "$0""#;

pub struct Player {
    pub folder: TempDir,
    pub source: Source,
    pub later_parts: Vec<Source>,
    pub options: Options,
    pub transcoder: Addr<Transcoder>,
    pub streaming: Streaming,
}

impl Player {
    /// See [`testing::video`] for `extra`, which here is split at spaces.
    pub fn of_video(name: &str, seconds: u32, extra: &str) -> Self {
        Self::limited(Limits::default(), name, seconds, extra)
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
        run(Command::new("sh").args(["-c", WRITE_WRAPPER]).arg(&wrapper));
        let ffmpeg = Ffmpeg { ffmpeg: wrapper, ..testing::ffmpeg() };
        let actor = Transcoder::new(ffmpeg, folder.path().join("cache")).with_limits(limits);
        let transcoder = Supervisor::start(|_| actor);
        Self {
            folder,
            source: Source { id: FileId::generate(), path, version: "1".into(), info },
            later_parts: Vec::new(),
            options: Options { direct: true, transcode: true, query: String::new() },
            streaming: Streaming::new(transcoder.clone()),
            transcoder,
        }
    }

    /// Adds a part, with the arguments of [`Self::of_video`].
    pub fn followed_by(mut self, name: &str, seconds: u32, extra: &str) -> Self {
        let path = self.folder.path().join(name);
        testing::video(&path, seconds, &extra.split_whitespace().collect::<Vec<_>>());
        let info = probe(&testing::ffmpeg(), &path).unwrap();
        self.later_parts.push(Source { id: FileId::generate(), path, version: "1".into(), info });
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
        let text = std::fs::read_to_string(self.fetch(playlist).await.unwrap()).unwrap();
        let words = text.split(['\n', '"']);
        let mut names: Vec<String> = words
            .filter(|word| word.ends_with(".m3u8") || word.ends_with(".ts"))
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

    /// The process ids of every ffmpeg started so far.
    pub fn started(&self) -> Vec<String> {
        let ids = std::fs::read_to_string(self.folder.path().join("ffmpeg.started"));
        ids.unwrap_or_default().lines().map(Into::into).collect()
    }

    pub fn running(&self) -> usize {
        let script = r#"for id; do kill -0 "$id" 2>/dev/null && echo; done; true"#;
        run(Command::new("sh").args(["-c", script, "sh"]).args(self.started())).lines().count()
    }

    pub fn cached(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.folder.path().join("cache"));
        entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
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
