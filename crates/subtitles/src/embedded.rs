//! The text of a video's own streams, as the node that has the video keeps it for viewers.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use playhouse_media::embedded::{indexed_subtitles, is_text_subtitle};
use playhouse_model::{FileId, Stream};
use tokio::sync::broadcast;
use tokio::task::spawn_blocking;

use crate::shelves::Shelves;
use crate::{StreamKey, SubtitleError, Video};

/// How long a request waits. The work goes on without it.
const PATIENCE: Duration = Duration::from_secs(60);

/// The text is there, or a sentence says why not.
type News = (StreamKey, Result<(), String>);

pub struct Embedded {
    shelves: Shelves,
    news: broadcast::Sender<News>,
}

impl Embedded {
    /// `folder` is created when it is first needed, and can be emptied at any time.
    pub fn new(folder: PathBuf) -> Self {
        Self { shelves: Shelves(folder), news: broadcast::Sender::new(256) }
    }

    /// The stream as an ASS, SRT or WebVTT file, with times on the video file's own timeline.
    ///
    /// Unless it is kept or an index leads to it, this awaits `order`, which is to have someone
    /// extract it, and then waits for [`Self::announce`].
    pub async fn read(
        &self,
        video: &Video,
        stream: &Stream,
        order: impl Future<Output = Result<(), SubtitleError>>,
    ) -> Result<Vec<u8>, SubtitleError> {
        let key = StreamKey { file: video.id, version: video.version, index: stream.index };
        // First, so that nothing arrives unnoticed after the look at the shelf.
        let mut news = self.news.subscribe();
        if let Ok(text) = tokio::fs::read(self.shelves.path(key)).await {
            return Ok(text);
        }
        let fetch = async {
            tokio::fs::metadata(&video.path).await?;
            if let Some(text) = self.read_indexed(video, stream, key).await? {
                return Ok(text);
            }
            order.await?;
            loop {
                match news.recv().await {
                    Ok((other, _)) if other != key => continue,
                    Ok((_, outcome)) => outcome.map_err(SubtitleError::Unavailable)?,
                    // What was missed may have been this.
                    Err(_) => {}
                }
                if let Ok(text) = tokio::fs::read(self.shelves.path(key)).await {
                    return Ok(text);
                }
            }
        };
        tokio::time::timeout(PATIENCE, fetch).await.map_err(|_| {
            SubtitleError::Unavailable("The subtitles are still being read from the video.".into())
        })?
    }

    async fn read_indexed(
        &self,
        video: &Video,
        stream: &Stream,
        key: StreamKey,
    ) -> Result<Option<Vec<u8>>, SubtitleError> {
        if !is_text_subtitle(stream) {
            return Ok(None);
        }
        let (path, shelves) = (video.path.clone(), self.shelves.clone());
        let read = move || {
            let text = indexed_subtitles(&path, key.index)?;
            if let Err(error) = shelves.store(key, &text) {
                tracing::warn!(%error, "cannot cache subtitles");
            }
            Some(text)
        };
        Ok(spawn_blocking(read).await?)
    }

    /// Blocks.
    pub fn keep(&self, key: StreamKey, text: &[u8]) -> io::Result<()> {
        self.shelves.store(key, text)
    }

    /// Wakes the requests for a stream, once it is kept or with a sentence on why it is not.
    pub fn announce(&self, key: StreamKey, outcome: Result<(), String>) {
        self.news.send((key, outcome)).ok();
    }

    /// The videos of which something is kept. Blocks.
    pub fn videos(&self) -> Vec<FileId> {
        self.shelves.videos()
    }

    /// Blocks.
    pub fn forget(&self, video: FileId) -> io::Result<()> {
        self.shelves.remove(video)
    }
}
