//! Answers a player's requests: playlists directly, segments through the actor.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use actix::Addr;
use futures_util::future::try_join_all;
use playhouse_hls::{self as hls, Grid, Name, Offer, Parts, Track, VideoQuality};
use tokio::sync::oneshot;

use crate::job::{FileKey, Job, TrackKey};
use crate::keyframes::VideoGrids;
use crate::request::{Asset, Body, Options, Source, StreamError};
use crate::transcoder::{ShutDown, Transcoder, WantSegment, WantVideoGrids};

const SEGMENT_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Streaming {
    transcoder: Addr<Transcoder>,
}

impl Streaming {
    pub fn new(transcoder: Addr<Transcoder>) -> Self {
        Self { transcoder }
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
        let sources: Vec<_> = parts.into_iter().map(Arc::new).collect();
        let mut file_bytes = 0;
        for source in &sources {
            file_bytes += check_file(source).await?;
        }
        let parts = Parts::new(sources.iter().map(|source| source.info.clone()).collect())
            .map_err(|error| StreamError::BadRequest(error.to_string()))?;
        match name {
            Name::Master => self.master(&sources, &parts, file_bytes, options).await.map(playlist),
            Name::Playlist(track) => {
                let grids = self.grids(&sources, &parts, track).await?;
                Ok(playlist(hls::media_playlist(track, &grids, &options.query)))
            }
            Name::Segment(track, number) => {
                let grids = self.grids(&sources, &parts, track).await?;
                let (part, segment) = hls::locate_segment(&grids, number).ok_or_else(|| {
                    StreamError::NotFound(format!("Segment {number} is past the end of the file."))
                })?;
                let files = sources.iter().map(|source| FileKey::of(source)).collect();
                let job = Job {
                    key: TrackKey { files, part, track },
                    parts: Arc::new(parts),
                    source: sources[part].clone(),
                    grid: grids[part].clone(),
                };
                self.segment(job, segment).await
            }
        }
    }

    /// Ends every ffmpeg and empties the cache. Later requests for segments fail.
    pub async fn shut_down(&self) {
        // An actor that is gone has taken its processes with it.
        let _ = self.transcoder.send(ShutDown).await;
    }

    async fn master(
        &self,
        sources: &[Arc<Source>],
        parts: &Parts,
        file_bytes: u64,
        &Options { direct, transcode, ref query }: &Options,
    ) -> Result<String, StreamError> {
        if !direct && !transcode {
            let message = "There is nothing to play with both direct and transcode turned off.";
            return Err(StreamError::BadRequest(message.into()));
        }
        let copy_video = direct
            && self
                .grids_if_offered(sources, parts, Track::Video(VideoQuality::Copy))
                .await?
                .is_some();
        let offer = Offer { direct, transcode, copy_video };
        hls::master_playlist(parts, file_bytes, offer, query)
            .ok_or_else(|| StreamError::BadRequest("The file has no video or audio.".into()))
    }

    /// The grid of `track` in each part.
    async fn grids(
        &self,
        sources: &[Arc<Source>],
        parts: &Parts,
        track: Track,
    ) -> Result<Vec<Arc<Grid>>, StreamError> {
        let grids = self.grids_if_offered(sources, parts, track).await?;
        grids.ok_or_else(|| StreamError::NotFound(format!("The file has no track {track}.")))
    }

    async fn grids_if_offered(
        &self,
        sources: &[Arc<Source>],
        parts: &Parts,
        track: Track,
    ) -> Result<Option<Vec<Arc<Grid>>>, StreamError> {
        if !parts.has_track(track) {
            return Ok(None);
        }
        let grids = try_join_all(sources.iter().map(|source| self.grid(source, track))).await?;
        Ok(grids.into_iter().collect())
    }

    /// `None` for copied video whose keyframes rule a copy out.
    async fn grid(
        &self,
        source: &Arc<Source>,
        track: Track,
    ) -> Result<Option<Arc<Grid>>, StreamError> {
        Ok(match track {
            Track::Video(VideoQuality::Copy) => self.video_grids(source).await?.copied,
            Track::Video(_) if hls::has_index(&source.info) => {
                Some(self.video_grids(source).await?.encoded)
            }
            _ => Some(Arc::new(Grid::regular(&source.info))),
        })
    }

    async fn video_grids(&self, source: &Arc<Source>) -> Result<VideoGrids, StreamError> {
        let pending = self.transcoder.send(WantVideoGrids(source.clone())).await;
        Ok(pending.map_err(|_| StreamError::stopped())?.await)
    }

    async fn segment(&self, job: Job, segment: usize) -> Result<Asset, StreamError> {
        let (reply, answer) = oneshot::channel();
        self.transcoder.do_send(WantSegment { job, segment, reply });
        let answer = tokio::time::timeout(SEGMENT_TIMEOUT, answer).await.map_err(|_| {
            StreamError::Unavailable(format!(
                "The segment was not ready within {} seconds; the server is too busy, \
                 or too slow for this quality.",
                SEGMENT_TIMEOUT.as_secs()
            ))
        })?;
        let path = answer.map_err(|_| StreamError::stopped())??;
        Ok(Asset { content_type: hls::SEGMENT_CONTENT_TYPE, body: Body::File(path) })
    }
}

fn playlist(text: String) -> Asset {
    Asset { content_type: hls::PLAYLIST_CONTENT_TYPE, body: Body::Bytes(text.into()) }
}

/// Returns the file's size. Checked first, since players report any later failure as a format
/// they cannot play.
async fn check_file(source: &Source) -> Result<u64, StreamError> {
    let name = source.path.file_name().unwrap_or_default().display();
    let metadata = async { tokio::fs::File::open(&source.path).await?.metadata().await };
    match metadata.await {
        Ok(_) if source.info.duration_ms == 0 => Err(StreamError::Unavailable(format!(
            "The length of {name} is unknown, so it cannot be cut into segments."
        ))),
        Ok(metadata) => Ok(metadata.len()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(StreamError::NotFound(format!(
            "The file {name} is missing. Check that its disk is connected, or scan the library."
        ))),
        Err(error) => Err(StreamError::Unavailable(format!("Cannot read {name}: {error}."))),
    }
}
