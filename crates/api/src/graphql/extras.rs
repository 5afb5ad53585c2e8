//! Trailers, featurettes and the like.

use super::artwork::{Image, images};
use super::media_files::{MediaFile, media_files};
use super::prelude::*;

item_types!(Extra);

#[Object]
impl Extra {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    /// `trailer`, `featurette`, `behind_the_scenes`, `deleted_scene`, `interview`, `scene`, `short` or `other`
    async fn category(&self, ctx: &Context<'_>) -> Result<String> {
        Ok(load(ctx, VersionsOf(self.0.id))
            .await?
            .into_iter()
            .find_map(|version| version.link.edition)
            .unwrap_or_default())
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }

    async fn media_file(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFile>>> {
        media_files(ctx, self.0.id).await
    }
}

#[derive(Default)]
pub(super) struct ExtraQuery;

#[Object]
impl ExtraQuery {
    async fn extra_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Extra>> {
        item_by_id(ctx, id).await
    }
}
