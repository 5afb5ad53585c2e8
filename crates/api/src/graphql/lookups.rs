//! What resolvers load for one object at a time, and the store reads for all of a list at once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use async_graphql::{Context, ID};
use itertools::Itertools;
use playhouse_model::{FileId, ItemId, ItemKind, LibraryId, PlaylistId};
use playhouse_store::podcasts::{Download, Feed, FeedEpisode};
use playhouse_store::{
    BookState, Conn, Credit, Entry, Item, Opinion, PlacedImage, Playlist, Segment, Statement,
    SubtitleOfVideo, Version, Viewer, WatchStatus,
};

use super::arguments::optional_id;
use super::context::session;
use crate::error::{ApiError, Result};

/// A key, and the query that finds the rows of many such keys.
pub(super) trait Lookup: Copy + Eq + Hash + Send + Sync + 'static {
    type Row: Clone + Send + Sync + 'static;

    fn fetch(
        conn: &mut Conn,
        viewer: &Viewer,
        keys: &[Self],
    ) -> impl Future<Output = Result<Vec<(Self, Self::Row)>>> + Send;
}

/// `Key(Id) -> Row = method of Conn, how a result splits into its id and its row;`
macro_rules! lookups {
    ($($name:ident($id:ty) -> $row:ty = $method:ident, $split:expr;)+) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(super) struct $name(pub $id);

        impl Lookup for $name {
            type Row = $row;

            async fn fetch(conn: &mut Conn, viewer: &Viewer, keys: &[Self]) -> Result<Vec<(Self, $row)>> {
                let ids = keys.iter().map(|key| key.0).collect_vec();
                let rows = conn.$method(viewer, &ids).await?.into_iter().filter_map($split);
                Ok(rows.map(|(id, row)| (Self(id), row)).collect())
            }
        }
    )+};
}

lookups! {
    ItemWithId(ItemId) -> Item = visible_items, |item| Some((item.id, item));
    ChildrenOf(ItemId) -> Item = children, |item| Some((item.parent_id?, item));
    GrandchildrenOf(ItemId) -> Item = grandchildren, |item| Some((item.grandparent_id?, item));
    ItemsIn(FileId) -> Item = items_in_files, Some;
    VersionsOf(ItemId) -> Version = versions, |version| Some((version.link.item_id, version));
    ImagesOf(ItemId) -> PlacedImage = images_of, |placed| Some((placed.image.item_id, placed));
    SubtitlesOf(FileId) -> SubtitleOfVideo = subtitles_of, |row| Some((row.video, row));
    SegmentsIn(FileId) -> (Segment, Item) = visible_segments, |row| Some((row.0.file_id, row));
    SurveyOf(FileId) -> playhouse_model::Survey = surveys_of, Some;
    ExtractedStreamsOf(FileId) -> u32 = extracted_streams, Some;
    DescriptionsOf(ItemId) -> Statement = descriptions_of, |said| Some((said.item_id, said));
    LyricsOf(ItemId) -> Statement = lyrics_of, |said| Some((said.item_id, said));
    CreditsOn(ItemId) -> Credit = credits_on, |credit| Some((credit.item_id, credit));
    WorksOf(ItemId) -> (Credit, Item) = works_of, |work| Some((work.0.person_id, work));
    ChapterNumbersOf(ItemId) -> Arc<HashMap<ItemId, i32>> = chapter_numbers, |(book, numbers)| Some((book, Arc::new(numbers)));
    StatusesOf(ItemId) -> WatchStatus = watch_statuses, |status| Some((status.item_id, status));
    OpinionOf(ItemId) -> Opinion = opinions, |opinion| Some((opinion.item_id, opinion));
    StateOfBook(ItemId) -> Arc<BookState> = book_states, |state| Some((state.book, Arc::new(state)));
    FeedOf(ItemId) -> Feed = feeds_of, |feed| Some((feed.podcast_id, feed));
    FeedEntryOf(ItemId) -> FeedEpisode = feed_episodes, |entry| Some((entry.episode_id, entry));
    DownloadOf(ItemId) -> Download = downloads, |download| Some((download.episode_id, download));
    PlaylistsIn(LibraryId) -> Playlist = playlists, |list| Some((list.library_id, list));
    EntriesOf(PlaylistId) -> Entry = playlist_entries, Some;
    LengthOf(PlaylistId) -> i64 = playlist_lengths, Some;
    OpeningOf(PlaylistId) -> ItemId = playlist_openings, Some;
}

pub(super) async fn load<K: Lookup>(ctx: &Context<'_>, key: K) -> Result<Vec<K::Row>> {
    let session = session(ctx)?;
    // Once the answer is too large, nothing more is read for it.
    session.count_into_answer(ctx, 0)?;
    let rows = session.loader.load(key).await?;
    session.count_into_answer(ctx, rows.len())?;
    Ok(rows)
}

/// For a key that has one row at most, which is no object of the answer itself.
pub(super) async fn load_one<K: Lookup>(ctx: &Context<'_>, key: K) -> Result<Option<K::Row>> {
    Ok(session(ctx)?.loader.load(key).await?.pop())
}

/// A GraphQL type that shows the items of one kind.
pub(super) trait ItemType: Sized {
    const KIND: ItemKind;

    fn wrap(item: Item) -> Self;

    fn of(item: Item) -> Option<Self> {
        (item.kind == Self::KIND).then(|| Self::wrap(item))
    }
}

/// Declares the GraphQL type of each kind of item.
macro_rules! item_types {
    ($($name:ident),+) => {$(
        pub(super) struct $name(Item);

        impl ItemType for $name {
            const KIND: ItemKind = ItemKind::$name;

            fn wrap(item: Item) -> Self {
                Self(item)
            }
        }
    )+};
}
pub(super) use item_types;

/// Those of the items under `key` that are of type `T`.
pub(super) async fn items<T: ItemType>(
    ctx: &Context<'_>,
    key: impl Lookup<Row = Item>,
) -> Result<Vec<T>> {
    Ok(load(ctx, key).await?.into_iter().filter_map(T::of).collect())
}

pub(super) async fn item<T: ItemType>(ctx: &Context<'_>, id: Option<ItemId>) -> Result<Option<T>> {
    let Some(id) = id else { return Ok(None) };
    Ok(items(ctx, ItemWithId(id)).await?.pop())
}

/// For a field that cannot be null. It fails only if the item has vanished during the request.
pub(super) async fn required_item<T: ItemType>(ctx: &Context<'_>, id: Option<ItemId>) -> Result<T> {
    item(ctx, id).await?.ok_or_else(|| ApiError::no_such(&T::KIND.to_string()))
}

pub(super) async fn item_by_id<T: ItemType>(
    ctx: &Context<'_>,
    id: Option<ID>,
) -> Result<Option<T>> {
    session(ctx)?;
    item(ctx, optional_id(id)?).await
}
