//! Ratings, the watchlist, and other choices that the caller makes for an item.

use async_graphql::Union;
use playhouse_model::{ItemId, Timestamp};
use playhouse_store::Choice;

use super::books::{Book, ReadingDirection};
use super::movies::Movie;
use super::music::Album;
use super::paging::{Page, window};
use super::prelude::*;
use super::shows::Show;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum RatingMediaType {
    Movie,
    Show,
    Episode,
    Album,
    Track,
    Book,
    Podcast,
}

impl RatingMediaType {
    fn kind(self) -> ItemKind {
        match self {
            Self::Movie => ItemKind::Movie,
            Self::Show => ItemKind::Show,
            Self::Episode => ItemKind::Episode,
            Self::Album => ItemKind::Album,
            Self::Track => ItemKind::Track,
            Self::Book => ItemKind::Book,
            Self::Podcast => ItemKind::Podcast,
        }
    }
}

/// What a watchlist can hold.
#[derive(Union)]
pub(super) enum Work {
    Movie(Movie),
    Show(Show),
    Album(Album),
    Book(Book),
}

impl Work {
    const KINDS: &[ItemKind] = &[Movie::KIND, Show::KIND, Album::KIND, Book::KIND];

    fn wrap(item: Item) -> Self {
        match item.kind {
            ItemKind::Show => Show::wrap(item).into(),
            ItemKind::Album => Album::wrap(item).into(),
            ItemKind::Book => Book::wrap(item).into(),
            _ => Movie::wrap(item).into(),
        }
    }
}

pub(super) async fn rating(ctx: &Context<'_>, item: ItemId) -> Result<Option<i32>> {
    Ok(load_one(ctx, OpinionOf(item)).await?.and_then(|opinion| opinion.rating))
}

pub(super) async fn in_watchlist(ctx: &Context<'_>, item: ItemId) -> Result<bool> {
    Ok(load_one(ctx, OpinionOf(item)).await?.is_some_and(|opinion| opinion.listed_at.is_some()))
}

/// Returns whether the caller sees an item of one of these kinds with that id.
pub(super) async fn choose(
    ctx: &Context<'_>,
    id: &ID,
    kinds: &[ItemKind],
    choice: Choice,
) -> Result<bool> {
    let session = session(ctx)?;
    let item = load_one(ctx, ItemWithId(parse_id(id)?)).await?;
    let Some(item) = item.filter(|item| kinds.contains(&item.kind)) else { return Ok(false) };
    session.transact(async |tx| tx.choose(session.viewer.user.id, item.id, choice).await).await?;
    Ok(true)
}

#[derive(Default)]
pub(super) struct OpinionQuery;

#[Object]
impl OpinionQuery {
    /// The latest addition first.
    async fn watchlist(
        &self,
        ctx: &Context<'_>,
        library_id: Option<ID>,
        page: Option<i32>,
        size: Option<i32>,
    ) -> Result<Page<Work>> {
        let (session, window) = (session(ctx)?, window(page, size, 20));
        let viewer = session.viewer.only(optional_id(library_id)?);
        Ok(Page::of(session.read().await?.watchlist(&viewer, window).await?, window, Work::wrap))
    }
}

#[derive(Default)]
pub(super) struct OpinionMutation;

#[Object]
impl OpinionMutation {
    /// From 1 to 10. Null takes the rating back.
    async fn set_rating(
        &self,
        ctx: &Context<'_>,
        media_type: RatingMediaType,
        media_id: ID,
        rating: Option<i32>,
    ) -> Result<bool> {
        choose(ctx, &media_id, &[media_type.kind()], Choice::Rating(rating)).await
    }

    async fn set_in_watchlist(
        &self,
        ctx: &Context<'_>,
        media_id: ID,
        listed: bool,
    ) -> Result<bool> {
        choose(ctx, &media_id, Work::KINDS, Choice::ListedAt(listed.then(Timestamp::now))).await
    }

    async fn set_series_reading_direction(
        &self,
        ctx: &Context<'_>,
        series_id: ID,
        direction: Option<ReadingDirection>,
    ) -> Result<bool> {
        let choice = Choice::RightToLeft(direction.map(|it| it == ReadingDirection::Rtl));
        choose(ctx, &series_id, &[ItemKind::Series], choice).await
    }
}
