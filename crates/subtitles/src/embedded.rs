//! Gets embedded subtitles out of a video once, and keeps them on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{fs, io, thread};

use playhouse_media::Ffmpeg;
use playhouse_media::embedded::{extract_subtitles, indexed_subtitles, is_text_subtitle};
use playhouse_model::FileId;
use tokio::sync::{Mutex, Semaphore, oneshot};
use tokio::task::spawn_blocking;
use xxhash_rust::xxh3::xxh3_64;

use crate::{SubtitleError, Video};

/// Each reads a whole file, and more would starve playback of the disk.
const MAX_EXTRACTIONS: usize = 2;
/// How long a request waits. The work goes on without it.
const PATIENCE: Duration = Duration::from_secs(60);

/// Held while a file is read. Passes ffmpeg's failure on to the requests that queued behind it.
type Turn = Mutex<Option<SubtitleError>>;

pub struct Embedded {
    ffmpeg: Ffmpeg,
    cache_folder: PathBuf,
    turns: parking_lot::Mutex<HashMap<FileId, Weak<Turn>>>,
    extractions: Semaphore,
}

impl Embedded {
    pub fn new(ffmpeg: Ffmpeg, cache_folder: PathBuf) -> Self {
        let extractions = Semaphore::new(MAX_EXTRACTIONS);
        Self { ffmpeg, cache_folder, turns: Default::default(), extractions }
    }

    /// The stream as an ASS, SRT or WebVTT file, with times on the video file's own timeline.
    pub async fn read(
        self: &Arc<Self>,
        video: &Video,
        index: u32,
    ) -> Result<Vec<u8>, SubtitleError> {
        let shelf = Shelf::of(self, video);
        if let Ok(bytes) = tokio::fs::read(shelf.finished(index)).await {
            return Ok(bytes);
        }
        // A task of its own, so that a viewer who gives up does not waste the work.
        let work = tokio::spawn(Arc::clone(self).fetch(video.clone(), shelf, index));
        tokio::time::timeout(PATIENCE, work).await.map_err(|_| {
            SubtitleError::Unavailable("The subtitles are still being read from the video.".into())
        })??
    }

    async fn fetch(
        self: Arc<Self>,
        video: Video,
        shelf: Shelf,
        index: u32,
    ) -> Result<Vec<u8>, SubtitleError> {
        let turn = self.turn(video.id);
        let mut failure = turn.lock().await;
        let finished = shelf.finished(index);
        if let Ok(bytes) = tokio::fs::read(&finished).await {
            return Ok(bytes);
        }
        let (path, indexed_shelf) = (video.path.clone(), shelf.clone());
        let read_indexed = move || {
            let bytes = indexed_subtitles(&path, index)?;
            if let Err(error) = indexed_shelf.store(index, &bytes) {
                tracing::warn!(%error, "cannot cache subtitles");
            }
            Some(bytes)
        };
        if let Some(bytes) = spawn_blocking(read_indexed).await? {
            return Ok(bytes);
        }
        if failure.is_none() {
            *failure = self.extract(video, shelf).await.err().map(SubtitleError::from);
        }
        match &*failure {
            Some(error) => Err(error.clone()),
            None => Ok(tokio::fs::read(finished).await?),
        }
    }

    fn turn(&self, file: FileId) -> Arc<Turn> {
        let mut turns = self.turns.lock();
        turns.retain(|_, turn| turn.strong_count() > 0);
        let turn = turns.get(&file).and_then(Weak::upgrade).unwrap_or_default();
        turns.insert(file, Arc::downgrade(&turn));
        turn
    }

    /// Extracts all text streams, as that takes no longer than one.
    async fn extract(&self, video: Video, shelf: Shelf) -> io::Result<()> {
        let _permit = self.extractions.acquire().await.map_err(io::Error::other)?;
        let ffmpeg = self.ffmpeg.clone();
        let run = move || {
            shelf.prepare()?;
            let streams = video.info.streams.iter().filter(|stream| is_text_subtitle(stream));
            let outputs: Vec<_> = streams.map(|it| (it, shelf.partial(it.index))).collect();
            extract_subtitles(&ffmpeg, &video.path, &outputs)?;
            outputs
                .iter()
                .try_for_each(|(it, partial)| fs::rename(partial, shelf.finished(it.index)))
        };
        // The runtime would wait for a blocking task at shutdown. This thread ends with the
        // server, and takes ffmpeg with it.
        let (sender, receiver) = oneshot::channel();
        thread::Builder::new().name("subtitles".into()).spawn(move || sender.send(run()))?;
        receiver.await.map_err(io::Error::other)?
    }
}

/// Where one version of one video has its streams in the cache.
#[derive(Clone)]
struct Shelf {
    all_versions: PathBuf,
    folder: PathBuf,
}

impl Shelf {
    fn of(embedded: &Embedded, video: &Video) -> Self {
        let all_versions = embedded.cache_folder.join(video.id.to_string());
        let folder = all_versions.join(format!("{:016x}", xxh3_64(video.version.as_bytes())));
        Self { all_versions, folder }
    }

    fn finished(&self, index: u32) -> PathBuf {
        self.folder.join(index.to_string())
    }

    fn partial(&self, index: u32) -> PathBuf {
        self.finished(index).with_extension("partial")
    }

    /// Creates the folder, in place of those of other versions.
    fn prepare(&self) -> io::Result<()> {
        if !self.folder.exists() && self.all_versions.exists() {
            fs::remove_dir_all(&self.all_versions)?;
        }
        fs::create_dir_all(&self.folder)
    }

    fn store(&self, index: u32, bytes: &[u8]) -> io::Result<()> {
        self.prepare()?;
        fs::write(self.partial(index), bytes)?;
        fs::rename(self.partial(index), self.finished(index))
    }
}
