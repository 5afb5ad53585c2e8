//! Embedded subtitles on their way to text: who reads them, and where the outcome goes.

mod delivery;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use playhouse_media::Ffmpeg;
use playhouse_model::{Directory, FileId, Node};
use playhouse_peers::Peers;
use playhouse_store::{Extraction, File, Store, Tx};
use playhouse_subtitles::{Embedded, Extractor, Order, is_extractable};
use tokio::task::spawn_blocking;

pub use self::delivery::UploadName;

/// Emits an event for each subtitle stream of videos that have just been probed. What was made of
/// the same version of a file is kept.
pub(crate) async fn request(tx: &mut Tx, directory: &Directory, videos: &[FileId]) -> Result<()> {
    let known = tx.extractions(videos).await?;
    let mut rows = Vec::new();
    for file in tx.files(videos).await? {
        for stream in
            file.info.iter().flat_map(|info| &info.streams).filter(|it| is_extractable(it))
        {
            let new = Extraction::new(&file, stream.index);
            let is_done = known.contains(&Extraction { is_done: true, ..new.clone() });
            tx.emit(directory, &new.event());
            rows.push(Extraction { is_done, is_queued: !is_done, ..new });
        }
    }
    Ok(tx.set_extractions(videos, rows).await?)
}

/// Clones share their work.
#[derive(Clone)]
pub struct Extractions(Arc<Shared>);

struct Shared {
    store: Store,
    peers: Peers,
    node: Node,
    embedded: Embedded,
    extractor: Extractor,
}

impl Extractions {
    /// `cache` is the node's cache directory.
    pub fn new(store: Store, peers: Peers, node: Node, ffmpeg: Ffmpeg, cache: &Path) -> Self {
        let embedded = Embedded::new(cache.join("subtitles"));
        let extractor = Extractor::new(ffmpeg, cache.join("subtitles-in-progress"));
        Self(Arc::new(Shared { store, peers, node, embedded, extractor }))
    }

    /// The text that is kept for this node's own videos.
    pub fn embedded(&self) -> &Embedded {
        &self.0.embedded
    }

    /// Reads all queued streams of a file, so that its other events find nothing left to do.
    /// False if some remain, as when another node is at work on them.
    pub(crate) async fn work_off(&self, file: FileId) -> Result<bool> {
        if self.queued(file).await?.is_empty() {
            return Ok(true);
        }
        self.0.extractor.until_free().await;
        if self.claim(file).await? {
            self.start(file, None).await?.await;
        }
        Ok(self.queued(file).await?.is_empty())
    }

    /// Starts on a stream that a viewer waits for, unless it is done. The file's queued streams
    /// share the pass over it.
    pub async fn hurry(&self, file: FileId, stream_index: u32) -> Result<()> {
        // A viewer does not wait for another node's backlog, so a claim of that node is no bar.
        self.claim(file).await?;
        self.start(file, Some(stream_index)).await.map(drop)
    }

    /// Notes that the owner has no text of a stream, whatever was known. The answer is the
    /// stream's problem if it has been given up.
    pub async fn note_absent(&self, file: FileId, stream_index: u32) -> Result<Option<String>> {
        let mut problem = None;
        let mut tx = self.0.store.write().await?;
        let note = |row: &mut Extraction| {
            if row.index() == stream_index {
                row.is_done = false;
                problem = row.problem.clone().filter(|_| row.is_given_up());
            }
        };
        tx.edit_extractions(&[file], note).await?;
        tx.commit().await?;
        Ok(problem)
    }

    /// Deletes the text of videos that the catalogue no longer has.
    pub(crate) async fn sweep(&self) -> Result<()> {
        let this = self.clone();
        let mut videos = spawn_blocking(move || this.embedded().videos()).await?;
        let known = self.0.store.read().await?.file_stamps(&videos).await?;
        let known: HashSet<_> = known.into_iter().map(|(id, _)| id).collect();
        videos.retain(|video| !known.contains(video));
        let this = self.clone();
        // The scan of another directory may have been first.
        let forget = move || videos.into_iter().for_each(|it| drop(this.embedded().forget(it)));
        Ok(spawn_blocking(forget).await?)
    }

    async fn queued(&self, file: FileId) -> Result<Vec<Extraction>> {
        let rows = self.0.store.read().await?.extractions(&[file]).await?;
        Ok(rows.into_iter().filter(|row| row.is_queued).collect())
    }

    /// The events of one file can reach several nodes, and only one of them is to read it.
    async fn claim(&self, file: FileId) -> Result<bool> {
        let (this_node, mut tx) = (self.0.node.id, self.0.store.write().await?);
        let mut rival = None;
        let claim = |row: &mut Extraction| {
            if row.is_queued {
                rival = rival.or(row.claimed_by.replace(this_node).filter(|it| *it != this_node));
            }
        };
        tx.edit_extractions(&[file], claim).await?;
        if let Some(rival) = rival
            && tx.is_node_running(rival).await?
        {
            return Ok(false);
        }
        tx.commit().await?;
        Ok(true)
    }

    /// Starts what this node has claimed of a file, and the `awaited` stream.
    async fn start(
        &self,
        id: FileId,
        awaited: Option<u32>,
    ) -> Result<impl Future<Output = ()> + use<>> {
        let mut conn = self.0.store.read().await?;
        let rows = conn.extractions(&[id]).await?;
        let file: Option<File> = conn.files(&[id]).await?.pop();
        let resolver = self.0.peers.resolver(&mut conn).await?;
        let work = file.map(|file| {
            let is_due = |index| {
                rows.iter()
                    .filter(|row| row.index() == index && !row.is_done)
                    .any(|row| row.claimed_by == Some(self.0.node.id) || awaited == Some(index))
            };
            let streams = file.info.iter().flat_map(|info| &info.streams);
            let order = Order {
                file: id,
                version: file.stamp().version(),
                input: resolver.input(&file).context("the file's directory has been removed")?,
                streams: streams.filter(|stream| is_due(stream.index)).cloned().collect(),
            };
            let (this, owner) = (self.clone(), resolver.owner(&file).cloned());
            anyhow::Ok(self.0.extractor.start(order, awaited, move |key, outcome| {
                this.clone().deliver(file.clone(), owner.clone(), key, outcome)
            }))
        });
        let work = work.transpose()?;
        Ok(async {
            if let Some(work) = work {
                work.await;
            }
        })
    }
}
