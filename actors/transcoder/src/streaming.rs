//! Answers requests: playlists and remuxed segments directly, the rest through the actor.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use actix::Addr;
use bytes::Bytes;
use playhouse_hls::{self as hls, Name};
use playhouse_model::{FileId, PassTicket};
use tokio::sync::oneshot;

use crate::check_in::{CHECK_IN_INTERVAL, Order, Report};
use crate::job::Job;
use crate::presentation::Presentation;
use crate::remuxing::Remuxing;
use crate::request::{Asset, BackgroundPass, Body, Options, Source, StreamError, track_named};
use crate::transcoder::{
    Adopt, CheckIn, Prepare, ShutDown, Transcoder, WantInitSection, WantSegment,
};

const SEGMENT_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Streaming {
    pub(crate) transcoder: Addr<Transcoder>,
    remuxing: Remuxing,
}

impl Streaming {
    pub fn new(transcoder: Addr<Transcoder>) -> Self {
        Self { transcoder, remuxing: Remuxing::default() }
    }

    /// Serves `master.m3u8` or a name that a playlist lists, waiting until it is ready.
    pub async fn serve(
        &self,
        source: Source,
        name: &str,
        options: &Options,
    ) -> Result<Asset, StreamError> {
        self.serve_parts(vec![source], name, options).await
    }

    /// Like [`serve`](Self::serve), for files that play one after another on one timeline.
    pub async fn serve_parts(
        &self,
        parts: Vec<Source>,
        name: &str,
        options: &Options,
    ) -> Result<Asset, StreamError> {
        let name =
            name.parse::<Name>().map_err(|error| StreamError::NotFound(error.to_string()))?;
        let presentation = Presentation::open(parts, self.transcoder.clone()).await?;
        match name {
            Name::Master => presentation.master(options).await.map(playlist),
            Name::Playlist(track) => {
                let grids = presentation.listing(track).await?.grids;
                Ok(playlist(hls::media_playlist(track, &grids, &options.query)))
            }
            Name::Init { track, part } => {
                let body = self.init_section(presentation.listing(track).await?.job(part)?).await?;
                Ok(Asset { content_type: track.content_type(), body })
            }
            Name::Segment(track, number) => {
                let (job, segment) = presentation.listing(track).await?.locate(number)?;
                let body = match self.remuxing.track(&job).await? {
                    Some(remuxed) => Body::Bytes(remuxed.segment(segment).await?),
                    None => Body::File(self.segment_from_ffmpeg(job, segment).await?),
                };
                Ok(Asset { content_type: track.content_type(), body })
            }
        }
    }

    /// The passes that let a player with these `options` play `length_ms` from `from_ms` out of
    /// the cache: those of the first variant and its default audio. Remuxed tracks need none.
    pub async fn plan_background(
        &self,
        parts: Vec<Source>,
        options: &Options,
        from_ms: u64,
        length_ms: u64,
    ) -> Result<Vec<BackgroundPass>, StreamError> {
        let presentation = Presentation::open(parts, self.transcoder.clone()).await?;
        let mut passes = Vec::new();
        for track in presentation.first_tracks(options).await? {
            let listing = presentation.listing(track).await?;
            for run in hls::segments_playing(&listing.grids, from_ms, length_ms) {
                let (job, _) = listing.locate(run.start)?;
                // Fetching a file only to send it back would cost its owner more than copying it.
                let is_left_to_owner = track.is_copied() && job.source.is_elsewhere();
                if !is_left_to_owner && self.remuxing.track(&job).await?.is_none() {
                    let (first_segment, segments) = (run.start as u32, run.len() as u32);
                    passes.push(BackgroundPass {
                        track: track.to_string(),
                        first_segment,
                        segments,
                    });
                }
            }
        }
        Ok(passes)
    }

    /// Returns when the segments of `pass` are cached, which takes as long as viewers need the
    /// machine. Dropping the future stops the work. The segments stay until `keep_until` unless
    /// the cache overflows.
    pub async fn run_in_background(
        &self,
        parts: Vec<Source>,
        pass: &BackgroundPass,
        keep_until: SystemTime,
    ) -> Result<(), StreamError> {
        let track = track_named(&pass.track)?;
        let presentation = Presentation::open(parts, self.transcoder.clone()).await?;
        let listing = presentation.listing(track).await?;
        let (mut next, mut left) = (pass.first_segment as usize, pass.segments as usize);
        while left > 0 {
            let (job, first) = listing.locate(next)?;
            let count = left.min(job.grid.segment_count() - first);
            if self.remuxing.track(&job).await?.is_none() {
                let (reply, answer) = oneshot::channel();
                let segments = first..first + count;
                self.transcoder.do_send(Prepare { job, segments, keep_until, reply });
                answer.await.map_err(|_| StreamError::stopped())??;
            }
            (next, left) = (next + count, left - count);
        }
        Ok(())
    }

    /// Takes a segment that a helper has made into the cache, whole or not at all.
    pub async fn adopt(
        &self,
        parts: Vec<Source>,
        name: &str,
        bytes: Bytes,
        keep_until: Option<SystemTime>,
    ) -> Result<(), StreamError> {
        let Ok(Name::Segment(track, number)) = name.parse() else {
            return Err(StreamError::BadRequest("This is not the name of a segment.".into()));
        };
        let presentation = Presentation::open(parts, self.transcoder.clone()).await?;
        let (job, segment) = presentation.listing(track).await?.locate(number)?;
        let adopting = self.transcoder.send(Adopt { key: job.key, segment, bytes, keep_until });
        adopting.await.map_err(|_| StreamError::stopped())?
    }

    /// Answers a helper that is making a pass of `file`, as soon as there is news for it and in any
    /// case within a second. `None` tells it to stop.
    pub async fn check_in(
        &self,
        file: FileId,
        ticket: PassTicket,
        report: Report,
    ) -> Option<Order> {
        let known = report.horizon;
        let (next, mut horizon) =
            self.transcoder.send(CheckIn { file, ticket, report }).await.ok()??;
        let news = horizon.wait_for(|&horizon| Some(horizon) != known);
        let is_over = matches!(tokio::time::timeout(CHECK_IN_INTERVAL, news).await, Ok(Err(_)));
        (!is_over).then(|| Order { segments: next, horizon: *horizon.borrow() })
    }

    /// Ends every ffmpeg and empties the cache. Later requests that need either fail.
    pub async fn shut_down(&self) {
        // An actor that is gone has taken its processes with it.
        let _ = self.transcoder.send(ShutDown).await;
    }

    async fn init_section(&self, job: Job) -> Result<Body, StreamError> {
        if let Some(remuxed) = self.remuxing.track(&job).await? {
            return Ok(Body::Bytes(remuxed.init_section));
        }
        let pending = self.transcoder.send(WantInitSection(job)).await;
        pending.map_err(|_| StreamError::stopped())??.await.map(Body::Bytes)
    }

    pub(crate) async fn segment_from_ffmpeg(
        &self,
        job: Job,
        segment: usize,
    ) -> Result<PathBuf, StreamError> {
        let (reply, answer) = oneshot::channel();
        self.transcoder.do_send(WantSegment { job, segment, reply });
        let answer = tokio::time::timeout(SEGMENT_TIMEOUT, answer).await.map_err(|_| {
            StreamError::Unavailable(format!(
                "The segment was not ready within {} seconds; the server is too busy, \
                 or too slow for this quality.",
                SEGMENT_TIMEOUT.as_secs()
            ))
        })?;
        answer.map_err(|_| StreamError::stopped())?
    }
}

/// Whether `name` is that of a segment which takes a video encoder.
pub fn is_encoded_video(name: &str) -> bool {
    matches!(name.parse(), Ok(Name::Segment(track, _)) if track.encodes_video())
}

fn playlist(text: String) -> Asset {
    Asset { content_type: hls::PLAYLIST_CONTENT_TYPE, body: Body::Bytes(text.into()) }
}
