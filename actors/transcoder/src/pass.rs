//! One pass: runs ffmpeg, writes its output as segments and announces each to the actor.

use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use actix::{Addr, Message};
use playhouse_hls::{CutError, Cutter, Encoder, Piece, RunUp};
use playhouse_media::process::Priority;
use tempfile::TempPath;
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::sync::watch;
use tokio::time::timeout;

use crate::cache::{self, SegmentFile};
use crate::job::{Job, TrackKey};
use crate::process::Process;
use crate::request::StreamError;
use crate::schedule::PassId;
use crate::transcoder::Transcoder;

const READ_BYTES: usize = 64 << 10;
const WRITE_BYTES: usize = 512 << 10;

#[derive(Message)]
#[rtype(result = "()")]
pub struct SegmentMade {
    pub pass: PassId,
    pub key: TrackKey,
    pub segment: usize,
    pub file: SegmentFile,
}

#[derive(Message)]
#[rtype(result = "()")]
pub struct PassFailed {
    pub pass: PassId,
    pub error: StreamError,
    pub is_disk_full: bool,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("Cannot start ffmpeg: {0}.")]
    Start(io::Error),
    #[error("ffmpeg failed ({0}).")]
    Ffmpeg(io::Error),
    #[error("ffmpeg has made nothing for {0:?}, and was ended.")]
    Stalled(Duration),
    #[error("Cannot write to the cache folder: {}.", .0.kind())]
    Cache(#[from] io::Error),
    #[error(transparent)]
    Cut(#[from] CutError),
}

pub struct Pass {
    pub id: PassId,
    pub job: Job,
    /// The segments still to make.
    pub segments: Range<usize>,
    /// The last segment to make for now. The actor stops the pass by dropping the sender.
    pub horizon: watch::Receiver<usize>,
    pub encoder: Encoder,
    pub priority: Priority,
    pub stall_time: Duration,
    pub ffmpeg: PathBuf,
    pub cache_folder: PathBuf,
    pub transcoder: Addr<Transcoder>,
}

impl Pass {
    pub async fn run(mut self) {
        let (source, track) = (self.job.source.clone(), self.job.key.track);
        let path = source.path.display();
        let mut run_up = RunUp::Short;
        let (failure, complaints) = loop {
            let skips_probing =
                self.job.plan(self.segments.clone(), run_up, self.encoder).skips_probing();
            let (outcome, complaints) = self.attempt(run_up).await;
            match (outcome, run_up.longer()) {
                (Err(Failure::Cut(CutError::Overshot)), Some(longer)) => run_up = longer,
                (Err(Failure::Ffmpeg(_)), Some(longer)) if skips_probing => run_up = longer,
                // Hardware has limits of its own, on sizes and on sessions at once.
                (Err(failure), _) if self.encoder != Encoder::Software => {
                    let encoder = std::mem::replace(&mut self.encoder, Encoder::Software);
                    tracing::warn!(%path, %track, "{encoder} gives way to software: {failure} {complaints}");
                }
                (outcome, _) => break (outcome.err(), complaints),
            }
        };
        if let Some(failure) = failure {
            let message = format!("{failure} {complaints}").trim_end().to_owned();
            tracing::error!(%path, %track, "{message}");
            let error = StreamError::Unavailable(message);
            let is_disk_full = matches!(failure, Failure::Cache(cause) if cause.kind() == io::ErrorKind::StorageFull);
            self.transcoder.do_send(PassFailed { pass: self.id, error, is_disk_full });
        } else if !complaints.is_empty() {
            tracing::warn!(%path, %track, "ffmpeg reported: {complaints}");
        }
    }

    /// Runs one ffmpeg, and returns its error output too. Being stopped is not a failure.
    async fn attempt(&mut self, run_up: RunUp) -> (Result<(), Failure>, String) {
        let plan = self.job.plan(self.segments.clone(), run_up, self.encoder);
        let arguments = plan.arguments(self.job.source.input().arguments());
        let cutter = plan.cutter();
        if !self.job.source.is_elsewhere() {
            // Otherwise they hold a token.
            tracing::debug!(?arguments, "starting ffmpeg");
        }
        let mut process = match Process::start(&self.ffmpeg, arguments, self.priority) {
            Ok(process) => process,
            Err(error) => return (Err(Failure::Start(error)), String::new()),
        };
        if self.job.key.track.is_audio() {
            process.shorten_pipe();
        }
        let mut horizon = self.horizon.clone();
        let outcome = tokio::select! {
            outcome = self.cut_output(&mut process, cutter) => outcome,
            () = async { while horizon.changed().await.is_ok() {} } => Ok(()),
        };
        (outcome, process.stop().await)
    }

    async fn cut_output(
        &mut self,
        process: &mut Process,
        mut cutter: Box<dyn Cutter>,
    ) -> Result<(), Failure> {
        let mut buffer = vec![0; READ_BYTES];
        let mut draft = None;
        while !cutter.is_done() {
            let reading = timeout(self.stall_time, process.read(&mut buffer));
            let read = reading.await.map_err(|_| Failure::Stalled(self.stall_time))?;
            let pieces = match read.map_err(Failure::Ffmpeg)? {
                0 => cutter.finish()?,
                length => cutter.push(&buffer[..length])?,
            };
            for piece in pieces {
                draft = self.write(draft, piece).await?;
                let segment = self.segments.start;
                let is_wanted = |&horizon: &usize| segment <= horizon;
                if !self.segments.is_empty() && self.horizon.wait_for(is_wanted).await.is_err() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Adds `piece` to the current segment, and returns the draft unless that completed it.
    async fn write(&mut self, draft: Option<Draft>, piece: Piece) -> io::Result<Option<Draft>> {
        let mut draft = match draft {
            Some(draft) => draft,
            None => Draft::new(cache::create_file(&self.cache_folder)?.into_parts()),
        };
        draft.writer.write_all(&piece.bytes).await?;
        draft.file.bytes += piece.bytes.len() as u64;
        if !piece.ends_segment {
            return Ok(Some(draft));
        }
        draft.writer.flush().await?;
        let (key, segment) = (self.job.key.clone(), self.segments.start);
        self.transcoder.do_send(SegmentMade { pass: self.id, key, segment, file: draft.file });
        self.segments.start += 1;
        Ok(None)
    }
}

/// A segment being written. Dropping it deletes the file.
struct Draft {
    writer: BufWriter<tokio::fs::File>,
    file: SegmentFile,
}

impl Draft {
    fn new((file, path): (std::fs::File, TempPath)) -> Self {
        let writer = BufWriter::with_capacity(WRITE_BYTES, file.into());
        Self { writer, file: SegmentFile { path, bytes: 0 } }
    }
}
