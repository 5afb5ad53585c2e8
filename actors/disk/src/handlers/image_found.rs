use std::collections::{HashMap, HashSet};

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::events::{ImageFound, UpdateImagesRequested};
use playhouse_model::{Directory, ImageOrigin};
use playhouse_naming::Reading;
use playhouse_runtime::Handler;
use playhouse_store::{Image, Lock, Tx};

use crate::routing::reading_of;
use crate::{Disk, sidecar};

/// Records which items an image shows. Its pixels are read later, by the sweep or for a viewer.
#[derive(Clone)]
pub(crate) struct AttachImage(pub Disk);

impl Handler for AttachImage {
    type Event = ImageFound;
    type Scope = Directory;
    type Findings = Vec<ImageFound>;

    const BATCH: usize = 512;

    async fn prepare(&self, _: &Directory, events: Vec<ImageFound>) -> Result<Self::Findings> {
        Ok(events)
    }

    async fn write(
        &self,
        directory: &Directory,
        events: Vec<ImageFound>,
        tx: &mut Tx,
    ) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        let is_still = |event: &ImageFound| {
            event
                .inside
                .as_ref()
                .is_some_and(|inside| matches!(inside.origin, ImageOrigin::Still { .. }))
        };
        if self.0.setup.mode.is_serving() || !events.iter().all(is_still) {
            tx.emit(directory, &UpdateImagesRequested { after: None });
        }
        let (inside, alone): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|event| event.inside.is_some());
        attach_image_files(tx, directory, &alone).await?;
        attach_images_inside(tx, inside).await?;
        Ok(())
    }
}

async fn attach_image_files(
    tx: &mut Tx,
    directory: &Directory,
    events: &[ImageFound],
) -> Result<()> {
    let ids = events.iter().map(|event| event.file_id).collect_vec();
    let mut files = tx.files(&ids).await?;
    let owners = sidecar::find_owners(tx, directory, &mut files).await?;
    let mut images = Vec::new();
    for (file, owners) in files.iter().zip(owners) {
        if let Reading::Artwork(artwork) = reading_of(directory, &file.path) {
            let image_of =
                |item| Image::of(item, artwork.role, file.id, file.stamp(), ImageOrigin::File);
            images.extend(owners.items.into_iter().map(image_of));
        }
    }
    tx.set_images(&ids, images).await?;
    tx.retry_images(&ids).await?;
    Ok(tx.save_files(files).await?)
}

async fn attach_images_inside(tx: &mut Tx, events: Vec<ImageFound>) -> Result<()> {
    let ids = events.iter().map(|event| event.file_id).collect_vec();
    let stamps: HashMap<_, _> = tx.file_stamps(&ids).await?.into_iter().collect();
    let items =
        events.iter().filter_map(|event| Some(event.inside.as_ref()?.item_id)).collect_vec();
    // The file or the item may have been removed since the event was emitted.
    let items: HashSet<_> = tx.existing_items(&items).await?.into_iter().collect();
    let images = events.into_iter().filter_map(|ImageFound { file_id, inside, .. }| {
        let inside = inside.filter(|inside| items.contains(&inside.item_id))?;
        Some(Image::of(inside.item_id, inside.role, file_id, *stamps.get(&file_id)?, inside.origin))
    });
    Ok(tx.add_images(images.collect()).await?)
}
