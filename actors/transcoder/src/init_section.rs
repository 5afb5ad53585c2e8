//! The init section of a fragmented MP4 track that ffmpeg makes.

use std::path::Path;
use std::time::Duration;

use bytes::Bytes;
use playhouse_hls::{AudioQuality, Encoder, Media, RunUp};
use playhouse_media::process::Priority;

use crate::job::{Job, TrackKey};
use crate::process;
use crate::request::StreamError;

const TIMEOUT: Duration = Duration::from_secs(60);

/// Tracks with the same key have the same init section.
#[derive(PartialEq)]
pub enum InitKey {
    /// The same for every file, so players need not wait for it twice.
    StereoAac,
    Other(TrackKey, Encoder),
}

impl InitKey {
    pub fn of(job: &Job, encoder: Encoder) -> Self {
        match job.key.track.media {
            Media::Audio { quality: AudioQuality::StereoAac, .. } => Self::StereoAac,
            _ => Self::Other(job.key.clone(), encoder),
        }
    }
}

/// Players ask for it before they say where they will start, so it cannot come from their pass.
pub async fn make(ffmpeg: &Path, job: &Job, encoder: Encoder) -> Result<Bytes, StreamError> {
    let made = match attempt(ffmpeg, job, encoder).await {
        Err(_) if encoder != Encoder::Software => attempt(ffmpeg, job, Encoder::Software).await,
        made => made,
    };
    made.map_err(|message| {
        tracing::error!(path = %job.source.path.display(), track = %job.key.track, "{message}");
        StreamError::Unavailable(message)
    })
}

async fn attempt(ffmpeg: &Path, job: &Job, encoder: Encoder) -> Result<Bytes, String> {
    let input = job.source.input().arguments();
    let arguments = job.plan(0..1, RunUp::Short, encoder).init_arguments(input);
    let output = process::output(ffmpeg, arguments, Priority::Normal, TIMEOUT).await?;
    let section = playhouse_hls::init_section(&output);
    section.map(Bytes::copy_from_slice).ok_or_else(|| playhouse_hls::CutError::NoFrames.to_string())
}
