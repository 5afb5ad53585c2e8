//! The files behind one master playlist: what they offer, and the grids of their tracks.

use std::io::ErrorKind;
use std::sync::Arc;

use actix::Addr;
use futures_util::future::try_join_all;
use playhouse_hls::{Grid, Master, Media, Name, Offer, Parts, Track, VideoQuality, locate_segment};
use playhouse_media::Input;

use crate::job::{FileKey, Job, TrackKey};
use crate::keyframes::VideoGrids;
use crate::memo::blocking;
use crate::request::{Options, Source, StreamError};
use crate::transcoder::{Transcoder, WantVideoGrids};

pub struct Presentation {
    sources: Vec<Arc<Source>>,
    parts: Arc<Parts>,
    file_bytes: u64,
    transcoder: Addr<Transcoder>,
}

/// A track that a presentation has, with its grid in each part.
pub struct Listing<'a> {
    presentation: &'a Presentation,
    track: Track,
    pub grids: Vec<Arc<Grid>>,
}

impl Presentation {
    pub async fn open(
        sources: Vec<Source>,
        transcoder: Addr<Transcoder>,
    ) -> Result<Self, StreamError> {
        let sources: Vec<_> = sources.into_iter().map(Arc::new).collect();
        let checked = sources.clone();
        let file_bytes =
            blocking(move || checked.iter().map(|source| check_file(source)).sum()).await?;
        let parts = Parts::new(sources.iter().map(|source| source.info.clone()).collect())
            .map_err(|error| StreamError::BadRequest(error.to_string()))?;
        Ok(Self { sources, parts: Arc::new(parts), file_bytes, transcoder })
    }

    pub async fn master(&self, options: &Options) -> Result<String, StreamError> {
        let master = Master {
            parts: &self.parts,
            file_bytes: self.file_bytes,
            offer: self.offer(options).await?,
            subtitles: &options.subtitles,
            query: &options.query,
        };
        Ok(master.playlist()?)
    }

    /// The tracks that a player starts with.
    pub async fn first_tracks(&self, options: &Options) -> Result<Vec<Track>, StreamError> {
        Ok(self.offer(options).await?.first_tracks(&self.parts, options.taste)?)
    }

    pub async fn listing(&self, track: Track) -> Result<Listing<'_>, StreamError> {
        let grids = self.grids(track).await?;
        let grids = grids.ok_or_else(|| StreamError::no_track(track))?;
        Ok(Listing { presentation: self, track, grids })
    }

    async fn offer(&self, options: &Options) -> Result<Offer, StreamError> {
        let &Options { direct, transcode, container, burn_subtitle, .. } = options;
        let copy = Media::Video(VideoQuality::Copy).within(container);
        let copy_video = direct && burn_subtitle.is_none() && self.grids(copy).await?.is_some();
        Ok(Offer { direct, transcode, copy_video, container, burned_subtitle: burn_subtitle })
    }

    /// `None` if no master playlist lists `track`.
    async fn grids(&self, track: Track) -> Result<Option<Vec<Arc<Grid>>>, StreamError> {
        if !self.parts.has_track(track) {
            return Ok(None);
        }
        let grids = (0..self.sources.len()).map(|part| self.grid(part, track));
        Ok(try_join_all(grids).await?.into_iter().collect())
    }

    /// `None` for copied video whose keyframes rule a copy out.
    async fn grid(&self, part: usize, track: Track) -> Result<Option<Arc<Grid>>, StreamError> {
        let info = &self.sources[part].info;
        let grid = match track.media {
            Media::Video(VideoQuality::Copy) => return Ok(self.video_grids(part).await?.copied),
            Media::Video(_) if Grid::encoded_video_needs_keyframes(info) => {
                return Ok(Some(self.video_grids(part).await?.encoded));
            }
            Media::Video(_) => Grid::for_encoded_video(info, &[]),
            Media::Audio { .. } => match self.parts.stream(part, track) {
                Some(audio) if track.is_copied() => Grid::for_copied_audio(info, audio),
                _ => Grid::for_encoded_audio(info),
            },
        };
        Ok(Some(Arc::new(grid)))
    }

    async fn video_grids(&self, part: usize) -> Result<VideoGrids, StreamError> {
        let pending = self.transcoder.send(WantVideoGrids(self.sources[part].clone())).await;
        pending.map_err(|_| StreamError::stopped())?.await
    }
}

impl Listing<'_> {
    pub fn job(&self, part: usize) -> Result<Job, StreamError> {
        let Presentation { sources, parts, .. } = self.presentation;
        let (source, grid) = (sources.get(part).zip(self.grids.get(part)))
            .ok_or_else(|| StreamError::NotFound(format!("The stream has no part {part}.")))?;
        let files = sources.iter().map(|source| FileKey::of(source)).collect();
        let key = TrackKey { files, part, track: self.track };
        Ok(Job { key, parts: parts.clone(), source: source.clone(), grid: grid.clone() })
    }

    /// The playlist's name for a segment of one part.
    pub fn name(&self, part: usize, segment: usize) -> Name {
        let earlier: usize = self.grids.iter().take(part).map(|grid| grid.segment_count()).sum();
        Name::Segment(self.track, earlier + segment)
    }

    /// The job that makes the playlist's segment `number`, and what that job calls the segment.
    pub fn locate(&self, number: usize) -> Result<(Job, usize), StreamError> {
        let (part, segment) = locate_segment(&self.grids, number).ok_or_else(|| {
            StreamError::NotFound(format!("Segment {number} is past the end of the file."))
        })?;
        Ok((self.job(part)?, segment))
    }
}

/// Returns the file's size. Checked first, since players report any later failure as a format
/// they cannot play.
fn check_file(source: &Source) -> Result<u64, StreamError> {
    let name = source.file_name();
    let length = match source.input() {
        Input::Local(path) => std::fs::File::open(path).and_then(|file| Ok(file.metadata()?.len())),
        Input::Remote(file) => Ok(file.length()),
    };
    match length {
        Ok(_) if source.info.duration_ms == 0 => Err(StreamError::Unavailable(format!(
            "The length of {name} is unknown, so it cannot be cut into segments."
        ))),
        Ok(length) => Ok(length),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(StreamError::NotFound(format!(
            "The file {name} is missing. Check that its disk is connected, or scan the library."
        ))),
        Err(error) => Err(StreamError::Unavailable(format!("Cannot read {name}: {error}."))),
    }
}
