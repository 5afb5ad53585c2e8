//! The grids of copied video, read once for each file and kept for the files played last.

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use playhouse_hls::Grid;
use playhouse_media::Ffmpeg;

use crate::job::FileKey;
use crate::request::{Source, StreamError};

const FILES_KEPT: usize = 256;

/// Every request for one file awaits the same reading.
pub type PendingGrid = Shared<BoxFuture<'static, Result<Arc<Grid>, StreamError>>>;

#[derive(Default)]
pub struct KeyframeGrids {
    /// Least recently used first.
    grids: VecDeque<(FileKey, PendingGrid)>,
}

impl KeyframeGrids {
    pub fn get(&mut self, ffmpeg: &Ffmpeg, source: Arc<Source>) -> PendingGrid {
        let key = FileKey::of(&source);
        let known = self.grids.iter().rposition(|(other, _)| *other == key);
        let grid = known
            .and_then(|position| self.grids.remove(position))
            .map(|(_, grid)| grid)
            // A failure may have been the disk's, and be over.
            .filter(|grid| !matches!(grid.peek(), Some(Err(_))))
            .unwrap_or_else(|| read(ffmpeg.clone(), source));
        if self.grids.len() == FILES_KEPT {
            self.grids.pop_front();
        }
        self.grids.push_back((key, grid.clone()));
        grid
    }
}

fn read(ffmpeg: Ffmpeg, source: Arc<Source>) -> PendingGrid {
    let reading = tokio::task::spawn_blocking(move || {
        match playhouse_media::keyframes(&ffmpeg, &source.path, &source.info) {
            Ok(keyframes) if keyframes.is_empty() => Err("The video has none.".to_owned()),
            Ok(keyframes) => Ok(Arc::new(Grid::on_keyframes(&source.info, &keyframes))),
            Err(error) => Err(error.to_string()),
        }
    });
    let explain = |cause| StreamError::Unavailable(format!("Cannot read the keyframes. {cause}"));
    async move { reading.await.unwrap_or_else(|panic| Err(panic.to_string())).map_err(explain) }
        .boxed()
        .shared()
}
