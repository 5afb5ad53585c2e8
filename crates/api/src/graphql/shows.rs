use playhouse_model::ImageRole;

use super::artwork::{Image, first_image, images};
use super::extras::Extra;
use super::filters::{MediaFilterInput, filtered};
use super::media_files::{MediaFile, MediaFilePart, media_file_parts, media_files};
use super::metadata::{Metadata, metadata};
use super::opinions::{in_watchlist, rating};
use super::paging::*;
use super::people::{Credit, cast};
use super::prelude::*;
use super::watch_status::{WatchStatus, watch_statuses};

item_types!(Show, Season, Episode);

#[Object]
impl Show {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    async fn release_year(&self) -> i32 {
        self.0.year
    }

    async fn episodes(&self, ctx: &Context<'_>) -> Result<Option<Vec<Episode>>> {
        items(ctx, GrandchildrenOf(self.0.id)).await.map(Some)
    }

    async fn seasons(&self, ctx: &Context<'_>) -> Result<Option<Vec<Season>>> {
        items(ctx, ChildrenOf(self.0.id)).await.map(Some)
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }

    async fn extras(&self, ctx: &Context<'_>) -> Result<Vec<Extra>> {
        items(ctx, ChildrenOf(self.0.id)).await
    }

    async fn logo(&self, ctx: &Context<'_>) -> Result<Option<Image>> {
        first_image(ctx, self.0.id, ImageRole::Logo).await
    }

    async fn cast(&self, ctx: &Context<'_>) -> Result<Option<Vec<Credit>>> {
        cast(ctx, self.0.id).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn rating(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        rating(ctx, self.0.id).await
    }

    async fn in_watchlist(&self, ctx: &Context<'_>) -> Result<bool> {
        in_watchlist(ctx, self.0.id).await
    }
}

#[Object]
impl Season {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn number(&self) -> i32 {
        self.0.number
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn show(&self, ctx: &Context<'_>) -> Result<Show> {
        required_item(ctx, self.0.parent_id).await
    }

    async fn episodes(&self, ctx: &Context<'_>) -> Result<Option<Vec<Episode>>> {
        items(ctx, ChildrenOf(self.0.id)).await.map(Some)
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }
}

#[Object]
impl Episode {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn number(&self) -> i32 {
        self.0.number
    }

    async fn name(&self) -> Option<&str> {
        Some(self.0.name.as_str()).filter(|name| !name.is_empty())
    }

    async fn show(&self, ctx: &Context<'_>) -> Result<Option<Show>> {
        item(ctx, self.0.grandparent_id).await
    }

    async fn season(&self, ctx: &Context<'_>) -> Result<Option<Season>> {
        item(ctx, self.0.parent_id).await
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }

    async fn cast(&self, ctx: &Context<'_>) -> Result<Option<Vec<Credit>>> {
        cast(ctx, self.0.id).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn watch_status(&self, ctx: &Context<'_>) -> Result<Option<Vec<WatchStatus>>> {
        watch_statuses(ctx, self.0.id).await
    }

    async fn media_file(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFile>>> {
        media_files(ctx, self.0.id).await
    }

    async fn media_file_parts(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFilePart>>> {
        media_file_parts(ctx, self.0.id).await
    }

    async fn rating(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        rating(ctx, self.0.id).await
    }
}

#[derive(Default)]
pub(super) struct ShowQuery;

#[Object]
impl ShowQuery {
    async fn shows(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        library_id: Option<ID>,
        filter: Option<MediaFilterInput>,
    ) -> Result<Option<Page<Show>>> {
        let order = order_or(Order::BY_NAME, sorting, sorting_order);
        let narrowing = filtered(model::FilterKind::Show, filter);
        page_of_items(ctx, library_id, narrowing, order, window(page, size, 10)).await
    }

    async fn episodes(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        library_id: Option<ID>,
        filter: Option<MediaFilterInput>,
    ) -> Result<Option<Page<Episode>>> {
        let order = order_or(Order::NEWEST_FIRST, sorting, sorting_order);
        let narrowing = filtered(model::FilterKind::Episode, filter);
        page_of_items(ctx, library_id, narrowing, order, window(page, size, 20)).await
    }

    async fn show_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Show>> {
        item_by_id(ctx, id).await
    }

    async fn season_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Season>> {
        item_by_id(ctx, id).await
    }

    async fn episode_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Episode>> {
        item_by_id(ctx, id).await
    }
}
