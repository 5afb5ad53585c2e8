use playhouse_model::ImageRole;

use super::artwork::{Image, first_image, images};
use super::extras::Extra;
use super::filters::{MediaFilterInput, filtered};
use super::media_files::{MediaFile, media_files};
use super::metadata::{Metadata, metadata};
use super::opinions::{in_watchlist, rating};
use super::paging::*;
use super::people::{Credit, cast};
use super::prelude::*;
use super::watch_status::{WatchStatus, watch_statuses};

item_types!(Movie);

#[Object]
impl Movie {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    async fn release_year(&self) -> i32 {
        self.0.year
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

    async fn watch_status(&self, ctx: &Context<'_>) -> Result<Option<Vec<WatchStatus>>> {
        watch_statuses(ctx, self.0.id).await
    }

    async fn media_file(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFile>>> {
        media_files(ctx, self.0.id).await
    }

    async fn rating(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        rating(ctx, self.0.id).await
    }

    async fn in_watchlist(&self, ctx: &Context<'_>) -> Result<bool> {
        in_watchlist(ctx, self.0.id).await
    }
}

#[derive(Default)]
pub(super) struct MovieQuery;

#[Object]
impl MovieQuery {
    async fn movies(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        library_id: Option<ID>,
        filter: Option<MediaFilterInput>,
    ) -> Result<Option<Page<Movie>>> {
        let order = order_or(Order::NEWEST_FIRST, sorting, sorting_order);
        let narrowing = filtered(model::FilterKind::Movie, filter);
        page_of_items(ctx, library_id, narrowing, order, window(page, size, 10)).await
    }

    async fn movie_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Movie>> {
        item_by_id(ctx, id).await
    }
}
