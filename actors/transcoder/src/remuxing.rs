//! Copied tracks of Matroska and MP4, built from the file's bytes with no process and no cache.

use std::sync::Arc;

use bytes::Bytes;
use parking_lot::Mutex;
use playhouse_hls::{Container, Encoder, RunUp, Transmuxer};
use playhouse_remux::{RemuxError, Remuxer};
use tokio::sync::Semaphore;

use crate::job::{FileKey, Job};
use crate::memo::{Memo, blocking};
use crate::request::{Source, StreamError};

/// Each holds a whole segment in memory. More than there are cores, as they wait for disks.
const BUILDS_AT_ONCE: usize = 8;

#[derive(Clone)]
pub struct Remuxing {
    /// `None` for a file that needs ffmpeg.
    remuxers: Arc<Mutex<Memo<FileKey, Option<Arc<Remuxer>>>>>,
    turns: Arc<Semaphore>,
}

impl Default for Remuxing {
    fn default() -> Self {
        Self { remuxers: Arc::default(), turns: Arc::new(Semaphore::new(BUILDS_AT_ONCE)) }
    }
}

impl Remuxing {
    /// `None` if the job's track needs ffmpeg.
    pub async fn track(&self, job: &Job) -> Result<Option<RemuxedTrack>, StreamError> {
        let track = job.key.track;
        let Some(stream) = job
            .parts
            .stream(job.key.part, track)
            .filter(|_| track.is_copied() && !job.source.is_elsewhere())
        else {
            return Ok(None);
        };
        let source = job.source.clone();
        let pending =
            self.remuxers.lock().get(FileKey::of(&source), || blocking(move || open(&source)));
        let Some(remuxer) = pending.await?.filter(|remuxer| remuxer.carries(stream.index)) else {
            return Ok(None);
        };
        let init_section =
            remuxer.init_segment(stream.index).map_err(|it| failure(&job.source, it))?;
        let transmuxer = match track.container {
            Container::Fmp4 => None,
            Container::Ts => match Transmuxer::new(&init_section) {
                None => return Ok(None),
                transmuxer => transmuxer,
            },
        };
        Ok(Some(RemuxedTrack {
            init_section: init_section.into(),
            remuxer,
            transmuxer,
            stream_index: stream.index,
            job: job.clone(),
            turns: self.turns.clone(),
        }))
    }
}

pub struct RemuxedTrack {
    pub init_section: Bytes,
    remuxer: Arc<Remuxer>,
    /// Present if the track is MPEG-TS.
    transmuxer: Option<Transmuxer>,
    stream_index: u32,
    job: Job,
    turns: Arc<Semaphore>,
}

impl RemuxedTrack {
    pub async fn segment(self, segment: usize) -> Result<Bytes, StreamError> {
        let turn = self.turns.clone().acquire_owned().await;
        blocking(move || {
            // Held by the thread, which runs on when the player has gone.
            let _turn = turn;
            self.build(segment).map(Bytes::from).map_err(|error| failure(&self.job.source, error))
        })
        .await
    }

    fn build(&self, segment: usize) -> Result<Vec<u8>, RemuxError> {
        let plan = self.job.plan(segment..segment + 1, RunUp::Short, Encoder::Software);
        let sequence = segment as u32 + 1;
        let fragment =
            self.remuxer.segment(self.stream_index, plan.span(), plan.shift(), sequence)?;
        let Some(transmuxer) = &self.transmuxer else { return Ok(fragment) };
        transmuxer
            .segment(&fragment)
            .ok_or_else(|| RemuxError::Broken("a malformed fragment".into()))
    }
}

fn open(source: &Source) -> Result<Option<Arc<Remuxer>>, StreamError> {
    match Remuxer::open(&source.path, &source.info) {
        Ok(remuxer) => Ok(Some(Arc::new(remuxer))),
        Err(error @ RemuxError::Unreadable(_)) => Err(failure(source, error)),
        Err(error) => {
            tracing::debug!(path = %source.path.display(), %error, "remuxing through ffmpeg");
            Ok(None)
        }
    }
}

fn failure(source: &Source, error: RemuxError) -> StreamError {
    tracing::error!(path = %source.path.display(), %error, "cannot remux");
    StreamError::Unavailable(format!("Cannot stream {}. {error}", source.file_name()))
}
