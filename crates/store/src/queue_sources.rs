//! What a new play queue holds, and where it starts.

use rand::seq::SliceRandom;

use crate::filters::filter_sql;
use crate::pages::order_sql;
use crate::prelude::*;
use crate::{Item, Ranking, StoreError, Window};

/// A month of music. A shuffle draws them from the whole source.
const MAX_ITEMS: usize = 10_000;
/// How many items before its start an ordered queue keeps.
const PREDECESSORS: usize = 30;

pub enum Source {
    Movie(ItemId),
    Show(ItemId),
    Album(ItemId),
    Book(ItemId),
    Podcast(ItemId),
    Library(LibraryId),
    Artist(ItemId, Rank),
    SavedView(SavedViewId),
    Filter(View, Option<LibraryId>),
    Playlist(PlaylistId),
}

pub struct QueueRequest {
    pub source: Source,
    /// Without it, the queue starts where the user left off.
    pub start: Option<ItemId>,
    pub shuffle: bool,
}

/// A queue that has been worked out and not yet stored.
pub struct QueuePlan {
    pub(crate) source: QueueSource,
    pub(crate) shuffle: bool,
    pub(crate) items: Vec<ItemId>,
    pub(crate) start: usize,
    pub(crate) progress_ms: i64,
}

impl Source {
    fn kind(&self) -> QueueSource {
        match self {
            Self::Movie(_) => QueueSource::Movie,
            Self::Show(_) => QueueSource::Show,
            Self::Album(_) => QueueSource::Album,
            Self::Book(_) => QueueSource::Book,
            Self::Podcast(_) => QueueSource::Podcast,
            Self::Library(_) => QueueSource::Library,
            Self::Artist(..) => QueueSource::Artist,
            Self::SavedView(_) | Self::Filter(..) => QueueSource::Filter,
            Self::Playlist(_) => QueueSource::Playlist,
        }
    }
}

const NO_SOURCE: StoreError = StoreError::NoSuch("source to play, or it is empty");

impl Conn {
    pub async fn plan_queue(
        &mut self,
        viewer: &Viewer,
        request: QueueRequest,
    ) -> Result<QueuePlan> {
        let source = request.source.kind();
        let shuffle = request.shuffle && source != QueueSource::Movie;
        let (mut items, usual_start) = self.items_of_source(viewer, &request).await?;
        if items.is_empty() {
            return Err(NO_SOURCE);
        }
        let index_of = |item| items.iter().position(|known| *known == item);
        let mut start = match request.start {
            Some(start) => match index_of(start) {
                Some(index) => index,
                // A playlist of books holds their chapters.
                None => match self.start_within(viewer, start).await?.and_then(index_of) {
                    Some(index) => index,
                    None => refuse!("The item to start with is not part of that source."),
                },
            },
            None if shuffle => rand::random_range(0..items.len()),
            None => usual_start.and_then(index_of).unwrap_or(0),
        };
        if shuffle {
            items.swap(0, std::mem::take(&mut start));
            items[1..].shuffle(&mut rand::rng());
        }
        items.drain(..start.saturating_sub(PREDECESSORS));
        items.truncate(MAX_ITEMS);
        let start = start.min(PREDECESSORS);
        let progress_ms = self.starting_position(viewer, items[start]).await?;
        Ok(QueuePlan { source, shuffle, items, start, progress_ms })
    }

    async fn starting_position(&mut self, viewer: &Viewer, item: ItemId) -> Result<i64> {
        let resumes = self.visible_item(viewer, item).await?.is_some_and(|it| it.kind.is_resumed());
        match self.resume_position(viewer.user.id, item).await?.filter(|_| resumes) {
            Some(position) => Ok(position),
            None => Ok(self.timeline(viewer, item).await?.start_ms),
        }
    }

    /// The chapter at which a book is opened.
    async fn start_within(&mut self, viewer: &Viewer, book: ItemId) -> Result<Option<ItemId>> {
        let Some(state) = self.book_state(viewer, book).await? else { return Ok(None) };
        let first = state.chapters.first().map(|first| &first.chapter);
        Ok(state.resume_chapter().or(first).map(|chapter| chapter.id))
    }

    /// In order, with the item to start at if the request names none.
    async fn items_of_source(
        &mut self,
        viewer: &Viewer,
        request: &QueueRequest,
    ) -> Result<(Vec<ItemId>, Option<ItemId>)> {
        let only = |kind, items: &[Item]| {
            items.iter().filter(|item| item.kind == kind).map(|item| item.id).collect()
        };
        let user = viewer.user.id;
        Ok(match &request.source {
            Source::Book(_) | Source::Podcast(_) | Source::Artist(..) if request.shuffle => {
                refuse!("This source cannot be shuffled.")
            }
            Source::Library(_) if !request.shuffle => refuse!("A library can only be shuffled."),
            Source::Movie(id) => {
                (only(ItemKind::Movie, &self.visible_items(viewer, &[*id]).await?), None)
            }
            Source::Album(id) => {
                (only(ItemKind::Track, &self.children(viewer, &[*id]).await?), None)
            }
            Source::Show(id) => {
                let episodes = self.grandchildren(viewer, &[*id]).await?;
                let after_specials = episodes.iter().find(|episode| episode.group_number > 0);
                let start = self.target_in(user, *id).await?.or(after_specials.map(|it| it.id));
                (only(ItemKind::Episode, &episodes), start)
            }
            Source::Book(id) => {
                let chapters = only(ItemKind::Chapter, &self.children(viewer, &[*id]).await?);
                (chapters, self.start_within(viewer, *id).await?)
            }
            Source::Podcast(id) => {
                let mut episodes = self.children(viewer, &[*id]).await?;
                let opinion = self.opinions(viewer, &[*id]).await?.pop();
                if opinion.and_then(|opinion| opinion.oldest_first) != Some(true) {
                    episodes.reverse();
                }
                (only(ItemKind::PodcastEpisode, &episodes), None)
            }
            Source::Artist(id, rank) => {
                let window = Window { offset: 0, limit: MAX_ITEMS as i64 };
                let ranking = Ranking { kind: ItemKind::Track, rank: *rank, window };
                let tracks = self.ranked_ids(viewer, ranking, &[id.0]).await?.remove(&id.0);
                (tracks.ok_or(NO_SOURCE)?.content, None)
            }
            Source::Library(id) => (self.items_of_library(viewer, *id).await?, None),
            Source::Filter(view, library) => {
                (self.items_of_view(viewer, view, *library, request).await?, None)
            }
            Source::SavedView(id) => {
                let saved = self.saved_view(viewer, *id).await?.ok_or(NO_SOURCE)?;
                (self.items_of_view(viewer, &saved.content, saved.library_id, request).await?, None)
            }
            Source::Playlist(id) => (self.items_of_playlist(viewer, *id, request).await?, None),
        })
    }

    async fn items_of_library(&mut self, viewer: &Viewer, id: LibraryId) -> Result<Vec<ItemId>> {
        let kind = match self.library(viewer, id).await?.ok_or(NO_SOURCE)?.kind {
            LibraryKind::Movies => ItemKind::Movie,
            LibraryKind::Music => ItemKind::Track,
            _ => refuse!("Only a library of films or music can be played."),
        };
        let all = items::kind.eq(kind).and(items::available).and(items::library_id.eq(id));
        Ok(run!(self, load, items::table.filter(all).select(items::id))?)
    }

    async fn items_of_view(
        &mut self,
        viewer: &Viewer,
        view: &View,
        library: Option<LibraryId>,
        request: &QueueRequest,
    ) -> Result<Vec<ItemId>> {
        if !view.kind.item_kind().is_playable() {
            refuse!("Only a filter on tracks, movies or episodes can be played.");
        }
        if request.shuffle && request.start.is_some() {
            refuse!("A shuffled filter cannot have an item to start with.");
        }
        let ids = view_sql(&viewer.only(library), view, i64::MAX)?;
        Ok(run!(self, load, ids.typed::<SqlUuid>())?)
    }

    async fn items_of_playlist(
        &mut self,
        viewer: &Viewer,
        id: PlaylistId,
        request: &QueueRequest,
    ) -> Result<Vec<ItemId>> {
        let playlist = self.playlist(viewer, id).await?.ok_or(NO_SOURCE)?;
        if let Some(view) = &playlist.smart_view {
            return self.items_of_view(viewer, view, Some(playlist.library_id), request).await;
        }
        let mut items = Vec::new();
        for (_, entry) in self.playlist_entries(viewer, &[id]).await? {
            match entry.kind {
                ItemKind::Book if request.shuffle => refuse!("Books cannot be shuffled."),
                ItemKind::Book => {
                    let chapters = self.children(viewer, &[entry.item_id]).await?;
                    items.extend(chapters.iter().map(|chapter| chapter.id));
                }
                _ => items.push(entry.item_id),
            }
        }
        Ok(items)
    }
}

/// Selects the ids of the first `limit` items of a view of anything but people, in its order.
pub(crate) fn view_sql(viewer: &Viewer, view: &View, limit: i64) -> Result<Sql> {
    Ok(sql!(
        "SELECT items.id FROM items WHERE items.kind = " {view.kind.item_kind()}
        " AND items.available AND items.library_id IN " {viewer.libraries()}
        " AND " {filter_sql(viewer, view.kind, &view.filter)?} " ORDER BY " {order_sql(view.order())}
        " LIMIT " {view.filter.limit.map_or(limit, |own| limit.min(own.into()))}
    ))
}
