//! Artists, authors and actors.

use playhouse_model::{CreditRole, ItemId, Rank};
use playhouse_store::Window;

use super::artwork::{Image, images};
use super::books::Book;
use super::filters::{MediaFilterInput, filtered};
use super::metadata::{Metadata, metadata};
use super::movies::Movie;
use super::music::{Album, Track};
use super::paging::*;
use super::prelude::*;
use super::ranks::top;
use super::shows::{Episode, Show};

item_types!(Person);

impl Person {
    async fn works<T: ItemType>(&self, ctx: &Context<'_>) -> Result<Option<Vec<T>>> {
        let works = load(ctx, WorksOf(self.0.id))
            .await?
            .into_iter()
            .filter(|(credit, _)| !CreditRole::ACTING.contains(&credit.role));
        Ok(Some(works.filter_map(|(_, work)| T::of(work)).collect()))
    }
}

#[Object]
impl Person {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    async fn birth_year(&self) -> Option<i32> {
        Some(self.0.year).filter(|year| *year != 0)
    }

    async fn albums(&self, ctx: &Context<'_>) -> Result<Option<Vec<Album>>> {
        self.works(ctx).await
    }

    async fn books(&self, ctx: &Context<'_>) -> Result<Option<Vec<Book>>> {
        self.works(ctx).await
    }

    async fn credits(&self, ctx: &Context<'_>) -> Result<Option<Vec<Credit>>> {
        Ok(Some(roles(load(ctx, WorksOf(self.0.id)).await?.into_iter().map(|(credit, _)| credit))))
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn top_played_tracks(&self, ctx: &Context<'_>, limit: Option<i32>) -> Result<Vec<Track>> {
        top(ctx, self.0.id.0, Rank::MostPlayed, limit).await
    }

    async fn recently_played_tracks(
        &self,
        ctx: &Context<'_>,
        limit: Option<i32>,
    ) -> Result<Vec<Track>> {
        top(ctx, self.0.id.0, Rank::RecentlyPlayed, limit).await
    }

    async fn top_rated_tracks(&self, ctx: &Context<'_>, limit: Option<i32>) -> Result<Vec<Track>> {
        top(ctx, self.0.id.0, Rank::HighestRated, limit).await
    }

    async fn recently_added_tracks(
        &self,
        ctx: &Context<'_>,
        limit: Option<i32>,
    ) -> Result<Vec<Track>> {
        top(ctx, self.0.id.0, Rank::RecentlyAdded, limit).await
    }
}

/// The first person with `role` on an item.
pub(super) async fn first_credited(
    ctx: &Context<'_>,
    on: Option<ItemId>,
    role: CreditRole,
) -> Result<Option<Person>> {
    let Some(on) = on else { return Ok(None) };
    let credit = load(ctx, CreditsOn(on)).await?.into_iter().find(|credit| credit.role == role);
    item(ctx, credit.map(|credit| credit.person_id)).await
}

/// Credits are not rows of their own, so their ids derive from what they join.
pub(super) fn credit_id(credit: &store::Credit) -> ID {
    uuid::Uuid::from_u128(credit.item_id.0.as_u128() ^ credit.person_id.0.as_u128().rotate_left(64))
        .into()
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum CreditType {
    Cast,
    GuestStar,
}

pub(super) struct Credit(store::Credit);

fn roles(credits: impl IntoIterator<Item = store::Credit>) -> Vec<Credit> {
    credits
        .into_iter()
        .filter(|credit| CreditRole::ACTING.contains(&credit.role))
        .map(Credit)
        .collect()
}

pub(super) async fn cast(ctx: &Context<'_>, item: ItemId) -> Result<Option<Vec<Credit>>> {
    Ok(Some(roles(load(ctx, CreditsOn(item)).await?)))
}

#[Object]
impl Credit {
    async fn id(&self) -> ID {
        credit_id(&self.0)
    }

    async fn person(&self, ctx: &Context<'_>) -> Result<Person> {
        required_item(ctx, Some(self.0.person_id)).await
    }

    async fn character_name(&self) -> Option<&str> {
        self.0.character_name.as_deref()
    }

    async fn credit_type(&self) -> CreditType {
        if self.0.role == CreditRole::GuestStar { CreditType::GuestStar } else { CreditType::Cast }
    }

    async fn cast_order(&self) -> Option<i32> {
        Some(self.0.position)
    }

    async fn movie(&self, ctx: &Context<'_>) -> Result<Option<Movie>> {
        item(ctx, Some(self.0.item_id)).await
    }

    async fn show(&self, ctx: &Context<'_>) -> Result<Option<Show>> {
        item(ctx, Some(self.0.item_id)).await
    }

    async fn episode(&self, ctx: &Context<'_>) -> Result<Option<Episode>> {
        item(ctx, Some(self.0.item_id)).await
    }
}

#[derive(Default)]
pub(super) struct PeopleQuery;

#[Object]
impl PeopleQuery {
    async fn persons(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        library_id: Option<ID>,
        filter: Option<MediaFilterInput>,
    ) -> Result<Option<Page<Person>>> {
        let order = order_or(Order::BY_NAME, sorting, sorting_order);
        let narrowing = filtered(model::FilterKind::Artist, filter);
        page_of_items(ctx, library_id, narrowing, order, window(page, size, 10)).await
    }

    async fn person_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Person>> {
        item_by_id(ctx, id).await
    }

    async fn cast(
        &self,
        ctx: &Context<'_>,
        show_id: Option<ID>,
        movie_id: Option<ID>,
        episode_id: Option<ID>,
        page: Option<i32>,
        size: Option<i32>,
    ) -> Result<Option<Page<Credit>>> {
        session(ctx)?;
        let id = show_id
            .or(movie_id)
            .or(episode_id)
            .ok_or_else(|| ApiError::bad_request("Name a show, a movie or an episode."))?;
        let mut all = Vec::new();
        if let Some(work) = load(ctx, ItemWithId(parse_id(&id)?)).await?.pop() {
            all = roles(load(ctx, CreditsOn(work.id)).await?);
        }
        let (window @ Window { offset, limit }, total) = (window(page, size, 20), all.len() as i64);
        let content = all.into_iter().skip(offset as usize).take(limit as usize).collect();
        Ok(Some(Page::of(store::Page { content, total }, window, |credit| credit)))
    }
}
