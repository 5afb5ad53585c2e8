//! The grids that depend on keyframes, read once for each file and kept for the files played last.

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use playhouse_hls::Grid;
use playhouse_media::Ffmpeg;

use crate::job::FileKey;
use crate::request::Source;

const FILES_KEPT: usize = 256;

#[derive(Clone)]
pub struct VideoGrids {
    /// `None` if the keyframes cannot be read or do not allow a copy.
    pub copied: Option<Arc<Grid>>,
    pub encoded: Arc<Grid>,
}

/// Every request for one file awaits the same reading.
pub type PendingGrids = Shared<BoxFuture<'static, VideoGrids>>;

#[derive(Default)]
pub struct KeyframeGrids {
    /// Least recently used first.
    grids: VecDeque<(FileKey, PendingGrids)>,
}

impl KeyframeGrids {
    pub fn get(&mut self, ffmpeg: &Ffmpeg, source: Arc<Source>) -> PendingGrids {
        let key = FileKey::of(&source);
        let known = self.grids.iter().rposition(|(other, _)| *other == key);
        let grid = known
            .and_then(|position| self.grids.remove(position))
            .map(|(_, grid)| grid)
            .unwrap_or_else(|| read(ffmpeg.clone(), source));
        if self.grids.len() == FILES_KEPT {
            self.grids.pop_front();
        }
        self.grids.push_back((key, grid.clone()));
        grid
    }
}

fn read(ffmpeg: Ffmpeg, source: Arc<Source>) -> PendingGrids {
    let info = source.info.clone();
    let reading = tokio::task::spawn_blocking(move || {
        playhouse_media::keyframes(&ffmpeg, &source.path, &source.info).inspect_err(|error| {
            tracing::warn!(path = %source.path.display(), %error, "cannot read the keyframes");
        })
    });
    let grids = async move {
        let keyframes = reading.await.ok().and_then(Result::ok).unwrap_or_default();
        VideoGrids {
            copied: Grid::for_copied_video(&info, &keyframes).map(Arc::new),
            encoded: Arc::new(Grid::for_encoded_video(&info, &keyframes)),
        }
    };
    grids.boxed().shared()
}
