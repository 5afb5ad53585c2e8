use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;
use playhouse_media::picture::{PictureError, PictureSource};
use playhouse_model::events::UpdateImagesRequested;
use playhouse_model::{Directory, FileState, ImageOrigin};
use playhouse_runtime::Handler;
use playhouse_store::{Image, Lock, PlacedImage, Tx};

use crate::Disk;

/// A few seconds of work, even when every image is a still.
const CHUNK: usize = 32;

/// Gives a chunk of images their BlurHashes, and asks for the next chunk.
#[derive(Clone)]
pub(crate) struct HashImages(pub Disk);

impl Handler for HashImages {
    type Event = UpdateImagesRequested;
    type Scope = Directory;
    type Findings = Vec<(Image, Result<String, PictureError>)>;

    /// Sweeps that meet in a batch go on as one, from the earliest of their cursors.
    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<Self::Event>,
    ) -> Result<Self::Findings> {
        self.0.until_time_to_draw().await;
        let after = events.iter().map(|event| event.after).min().flatten();
        let setup = self.0.setup.clone();
        let mut conn = setup.store.read().await?;
        let chunk =
            conn.images_without_hash(directory.id, after, setup.mode.stills(), CHUNK).await?;
        drop(conn);
        let root = directory.path.clone();
        let hash = move |PlacedImage { image, path, .. }| {
            let source =
                PictureSource { id: image.id, path: &path.below(&root), origin: image.origin };
            let hash = setup.pictures.blur_hash(&source);
            (image, hash)
        };
        self.0.painters.map(chunk, hash).await
    }

    async fn write(&self, directory: &Directory, chunk: Self::Findings, tx: &mut Tx) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        if let Some((last, _)) = chunk.get(CHUNK - 1) {
            tx.emit(directory, &UpdateImagesRequested { after: Some(last.id) });
        }
        let mut problems = HashMap::new();
        for (image, hash) in chunk {
            match hash {
                Ok(hash) => tx.set_blur_hash(image.id, Some(&hash)).await?,
                // It is tried again by the next sweep.
                Err(PictureError::Unreadable(_)) => {}
                Err(broken) => {
                    tx.set_blur_hash(image.id, None).await?;
                    if image.origin == ImageOrigin::File {
                        problems.insert(image.file_id, broken);
                    }
                }
            }
        }
        let mut files = tx.files(&problems.keys().copied().collect_vec()).await?;
        files.iter_mut().for_each(|file| file.set_problem(FileState::Broken, &problems[&file.id]));
        Ok(tx.save_files(files).await?)
    }
}
