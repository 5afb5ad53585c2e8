//! Lists that come a page at a time.

use async_graphql::OutputType;
pub(super) use playhouse_model::Order;
use playhouse_model::{ItemId, Sorting};
use playhouse_store::{Narrowing, Window};

use super::books::{Book, Series};
use super::folders::FileProblem;
use super::movies::Movie;
use super::music::{Album, Track};
use super::opinions::Work;
use super::people::{Credit, Person};
use super::podcasts::{Podcast, PodcastEpisode};
use super::prelude::*;
use super::scans::MissingFile;
use super::shows::{Episode, Show};

const MAX_SIZE: i32 = 200;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "Sorting")]
pub(super) enum SortingEnum {
    DateCreated,
    Name,
    ReleaseYear,
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(super) enum SortingOrder {
    Descending,
    Ascending,
}

impl SortingOrder {
    pub fn of(descending: bool) -> Self {
        if descending { Self::Descending } else { Self::Ascending }
    }

    pub fn is_descending(self) -> bool {
        self == Self::Descending
    }
}

/// The order that a request asks for, with `default` where it is silent.
pub(super) fn order_or(
    default: Order,
    sorting: Option<SortingEnum>,
    direction: Option<SortingOrder>,
) -> Order {
    default.unless(sorting.map(Sorting::from), direction.map(SortingOrder::is_descending))
}

#[derive(SimpleObject)]
#[graphql(
    concrete(name = "MoviePage", params(Movie)),
    concrete(name = "ShowPage", params(Show)),
    concrete(name = "EpisodePage", params(Episode)),
    concrete(name = "AlbumPage", params(Album)),
    concrete(name = "TrackPage", params(Track)),
    concrete(name = "PersonPage", params(Person)),
    concrete(name = "CreditPage", params(Credit)),
    concrete(name = "BookPage", params(Book)),
    concrete(name = "SeriesPage", params(Series)),
    concrete(name = "PodcastPage", params(Podcast)),
    concrete(name = "PodcastEpisodePage", params(PodcastEpisode)),
    concrete(name = "WorkPage", params(Work)),
    concrete(name = "MissingFilePage", params(MissingFile)),
    concrete(name = "FileProblemPage", params(FileProblem))
)]
pub(super) struct Page<T: OutputType> {
    pub content: Vec<T>,
    total_pages: i64,
    total_elements: i64,
    number: i64,
    size: i64,
}

/// Pages count from zero.
pub(super) fn window(page: Option<i32>, size: Option<i32>, default_size: i32) -> Window {
    let limit = i64::from(size.unwrap_or(default_size).clamp(1, MAX_SIZE));
    Window { offset: i64::from(page.unwrap_or(0).max(0)) * limit, limit }
}

impl<T: OutputType> Page<T> {
    pub fn of<Row>(page: store::Page<Row>, window: Window, wrap: impl Fn(Row) -> T) -> Self {
        Self {
            content: page.content.into_iter().map(wrap).collect(),
            total_pages: (page.total + window.limit - 1) / window.limit,
            total_elements: page.total,
            number: window.offset / window.limit,
            size: window.limit,
        }
    }
}

pub(super) fn narrowed(
    person: Option<ID>,
    how: fn(ItemId) -> Narrowing,
) -> Result<Option<Narrowing>> {
    Ok(optional_id(person)?.map(how))
}

pub(super) async fn page_of_items<T: ItemType + OutputType>(
    ctx: &Context<'_>,
    library: Option<ID>,
    narrowing: Option<Narrowing>,
    order: Order,
    window: Window,
) -> Result<Option<Page<T>>> {
    let session = session(ctx)?;
    let viewer = &session.viewer.only(optional_id(library)?);
    let page =
        session.read().await?.page_of_items(viewer, T::KIND, narrowing, order, window).await?;
    Ok(Some(Page::of(page, window, T::wrap)))
}
