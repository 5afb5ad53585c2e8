//! Lists that are ordered by what the caller has played and rated.

use async_graphql::OutputType;
use itertools::Itertools;
use playhouse_model::{LibraryId, Rank};
use playhouse_store::{Conn, RankedWithin, Ranking, Viewer, Window};

use super::books::{Book, Series};
use super::movies::Movie;
use super::music::Album;
use super::paging::Page;
use super::playlists::Playlist;
use super::podcasts::Podcast;
use super::prelude::*;
use super::shows::Show;

const MAX_SIZE: i32 = 50;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "Rank")]
pub(super) enum RankKind {
    RecentlyPlayed,
    MostPlayed,
    HighestRated,
    RecentlyAdded,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ranked(Ranking, RankedWithin);

impl Lookup for Ranked {
    type Row = store::Page<Item>;

    async fn fetch(
        conn: &mut Conn,
        viewer: &Viewer,
        keys: &[Self],
    ) -> Result<Vec<(Self, Self::Row)>> {
        let mut rows = Vec::new();
        for (ranking, owners) in keys.iter().map(|key| (key.0, key.1)).into_group_map() {
            let pages = conn.ranked(viewer, ranking, &owners).await?;
            rows.extend(pages.into_iter().map(|(owner, page)| (Self(ranking, owner), page)));
        }
        Ok(rows)
    }
}

async fn ranked<T: ItemType + OutputType>(
    ctx: &Context<'_>,
    within: RankedWithin,
    rank: Rank,
    page: Option<i32>,
    size: Option<i32>,
) -> Result<Page<T>> {
    let default_size = if T::KIND == ItemKind::Track { 10 } else { 15 };
    let limit = size.unwrap_or(default_size).clamp(1, MAX_SIZE).into();
    let window = Window { offset: i64::from(page.unwrap_or(0).max(0)) * limit, limit };
    let found = load_one(ctx, Ranked(Ranking { kind: T::KIND, rank, window }, within)).await?;
    let found = found.unwrap_or(store::Page { content: Vec::new(), total: 0 });
    session(ctx)?.count_into_answer(ctx, found.content.len())?;
    Ok(Page::of(found, window, T::wrap))
}

pub(super) async fn top<T: ItemType + OutputType>(
    ctx: &Context<'_>,
    within: RankedWithin,
    rank: Rank,
    limit: Option<i32>,
) -> Result<Vec<T>> {
    Ok(ranked(ctx, within, rank, None, limit).await?.content)
}

/// The fields of `Library` that list things for the caller.
#[derive(Clone)]
pub(super) struct LibraryLists(pub LibraryId);

macro_rules! library_lists {
    ($($type:ident: $paged:ident $(, $top:ident = $rank:ident)+;)+) => {
        #[Object]
        impl LibraryLists {
            $(
                async fn $paged(
                    &self,
                    ctx: &Context<'_>,
                    kind: RankKind,
                    page: Option<i32>,
                    size: Option<i32>,
                ) -> Result<Page<$type>> {
                    ranked(ctx, self.0.0, kind.into(), page, size).await
                }

                $(async fn $top(&self, ctx: &Context<'_>, limit: Option<i32>) -> Result<Vec<$type>> {
                    top(ctx, self.0.0, Rank::$rank, limit).await
                })+
            )+

            async fn playlists(&self, ctx: &Context<'_>) -> Result<Vec<Playlist>> {
                Ok(load(ctx, PlaylistsIn(self.0)).await?.into_iter().map(Playlist).collect())
            }
        }
    };
}

library_lists! {
    Movie: ranked_movies, recently_played_movies = RecentlyPlayed,
        most_played_movies = MostPlayed, highest_rated_movies = HighestRated;
    Show: ranked_shows, recently_played_shows = RecentlyPlayed,
        most_played_shows = MostPlayed, highest_rated_shows = HighestRated;
    Album: ranked_albums, recently_played_albums = RecentlyPlayed,
        most_played_albums = MostPlayed, highest_rated_albums = HighestRated;
    Book: ranked_books, recently_read_books = RecentlyPlayed, highest_rated_books = HighestRated;
    Series: ranked_series, recently_read_series = RecentlyPlayed;
    Podcast: ranked_podcasts, recently_played_podcasts = RecentlyPlayed,
        most_played_podcasts = MostPlayed, highest_rated_podcasts = HighestRated;
}
