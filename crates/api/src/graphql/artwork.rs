use playhouse_model::{ImageRole, ItemId};
use playhouse_store::PlacedImage;

use super::folders::{Directory, shown_path};
use super::metadata::MetadataSource;
use super::prelude::*;
use super::shows::Show;

pub(super) struct Image(PlacedImage);

/// Covers and backgrounds. Ister's apps fail on any other type, so logos have a field of their own.
pub(super) async fn images(ctx: &Context<'_>, item: ItemId) -> Result<Option<Vec<Image>>> {
    let images = load(ctx, ImagesOf(item)).await?.into_iter();
    Ok(Some(images.filter(|placed| placed.image.role != ImageRole::Logo).map(Image).collect()))
}

pub(super) async fn first_image(
    ctx: &Context<'_>,
    item: ItemId,
    role: ImageRole,
) -> Result<Option<Image>> {
    Ok(load(ctx, ImagesOf(item))
        .await?
        .into_iter()
        .find(|placed| placed.image.role == role)
        .map(Image))
}

#[Object]
impl Image {
    async fn id(&self) -> ID {
        self.0.image.id.into()
    }

    async fn path(&self, ctx: &Context<'_>) -> Result<String> {
        shown_path(ctx, self.0.directory_id, &self.0.path).await
    }

    /// `COVER` or `BACKGROUND`
    async fn r#type(&self) -> &str {
        if self.0.image.role == ImageRole::Background { "BACKGROUND" } else { "COVER" }
    }

    async fn language(&self) -> Option<&str> {
        None
    }

    async fn source_uri(&self) -> Option<&str> {
        None
    }

    async fn source(&self) -> Option<MetadataSource> {
        Some(match self.0.image.origin {
            model::ImageOrigin::Fetched(source) => MetadataSource::of(source),
            _ => MetadataSource::LocalFile,
        })
    }

    async fn show(&self, ctx: &Context<'_>) -> Result<Option<Show>> {
        item(ctx, Some(self.0.image.item_id)).await
    }

    async fn blur_hash(&self) -> Option<&str> {
        self.0.image.blur_hash.as_deref()
    }

    async fn directory(&self, ctx: &Context<'_>) -> Result<Directory> {
        Directory::with_id(ctx, self.0.directory_id).await
    }
}
