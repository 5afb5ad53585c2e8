//! Where users are in books, by eye and by ear.

use crate::prelude::*;
use crate::{Item, WatchStatus, When, timeline_of};

const MAX_LOCATION_BYTES: usize = 8192;

pub struct ReadingUpdate {
    pub book: ItemId,
    pub place: ReadingPlace,
    /// The same place in the audiobook: a chapter, and a position in it.
    pub listening: Option<(ItemId, i64)>,
    pub when: When,
}

/// All that says where one user is in a book.
#[derive(Debug, Clone)]
pub struct BookState {
    pub book: ItemId,
    pub reading: Option<WatchStatus>,
    pub chapters: Vec<ChapterState>,
}

#[derive(Debug, Clone)]
pub struct ChapterState {
    pub chapter: Item,
    pub timeline: Timeline,
    pub status: Option<WatchStatus>,
}

pub struct BookProgress {
    /// From 0 to 1.
    pub share: f64,
    pub finished: bool,
    /// The position and the length of the whole audiobook, if that was used last.
    pub listened_ms: Option<(i64, i64)>,
    pub updated_at: Timestamp,
}

impl ChapterState {
    fn is_watched(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.watched)
    }

    fn heard_ms(&self) -> i64 {
        let Timeline { start_ms, duration_ms, .. } = self.timeline;
        match &self.status {
            Some(status) if status.watched => duration_ms,
            Some(status) => (status.progress_ms - start_ms).clamp(0, duration_ms),
            None => 0,
        }
    }
}

impl BookState {
    /// The index of the chapter that was heard last, and when.
    fn last_heard(&self) -> Option<(usize, Timestamp)> {
        let statuses = self.chapters.iter().map(|chapter| chapter.status.as_ref()).enumerate();
        let begun = statuses.filter_map(|(index, status)| {
            status.filter(|status| status.is_begun()).map(|status| (index, status.updated_at))
        });
        begun.max_by_key(|(_, at)| *at)
    }

    /// `None` before the audiobook is begun and after it has ended.
    pub fn resume_chapter(&self) -> Option<&Item> {
        let onwards = &self.chapters[self.last_heard()?.0..];
        onwards.iter().find(|chapter| !chapter.is_watched()).map(|chapter| &chapter.chapter)
    }

    /// By the way in which the book was last used.
    pub fn progress(&self) -> Option<BookProgress> {
        let heard_at = self.last_heard().map(|(_, at)| at);
        let reading = self.reading.as_ref().filter(|status| status.is_begun());
        if let Some(reading) = reading.filter(|status| Some(status.updated_at) >= heard_at) {
            return Some(BookProgress {
                share: reading.share_read(),
                finished: reading.watched,
                listened_ms: None,
                updated_at: reading.updated_at,
            });
        }
        let heard: i64 = self.chapters.iter().map(ChapterState::heard_ms).sum();
        let length: i64 = self.chapters.iter().map(|chapter| chapter.timeline.duration_ms).sum();
        Some(BookProgress {
            share: heard as f64 / length.max(1) as f64,
            finished: self.resume_chapter().is_none(),
            listened_ms: Some((heard, length)),
            updated_at: heard_at?,
        })
    }
}

impl Conn {
    /// For books that the viewer is known to see.
    pub async fn book_states(
        &mut self,
        viewer: &Viewer,
        books: &[ItemId],
    ) -> Result<Vec<BookState>> {
        use itertools::Itertools;
        let chapters = self.children(viewer, books).await?;
        let ids = chapters.iter().map(|chapter| chapter.id).collect_vec();
        let versions = self.versions(viewer, &ids).await?;
        let versions = versions.into_iter().into_group_map_by(|version| version.link.item_id);
        let mut statuses = self.newest_statuses(viewer.user.id, &[books, &ids].concat()).await?;
        let chapters = chapters.into_iter().map(|chapter| ChapterState {
            timeline: versions.get(&chapter.id).map(|own| timeline_of(own)).unwrap_or_default(),
            status: statuses.remove(&chapter.id),
            chapter,
        });
        let mut chapters = chapters.into_group_map_by(|state| state.chapter.parent_id);
        let states = books.iter().map(|&book| BookState {
            book,
            reading: statuses.remove(&book),
            chapters: chapters.remove(&Some(book)).unwrap_or_default(),
        });
        Ok(states.collect())
    }

    pub async fn book_state(&mut self, viewer: &Viewer, book: ItemId) -> Result<Option<BookState>> {
        let book = self.visible_item(viewer, book).await?.filter(|it| it.kind == ItemKind::Book);
        let Some(book) = book else { return Ok(None) };
        Ok(self.book_states(viewer, &[book.id]).await?.pop())
    }
}

impl Tx {
    /// Returns the place that holds afterwards, or `None` if the viewer sees no such book.
    pub async fn record_reading(
        &mut self,
        viewer: &Viewer,
        ReadingUpdate { book, place, listening, when }: ReadingUpdate,
    ) -> Result<Option<WatchStatus>> {
        if !(0.0..=1.0).contains(&place.progress) {
            refuse!("Progress must be from 0 to 1.");
        }
        if place.location.len() > MAX_LOCATION_BYTES {
            refuse!("A location may have {MAX_LOCATION_BYTES} bytes.");
        }
        let Some(state) = self.book_state(viewer, book).await? else { return Ok(None) };
        // Readers report the start of a book while they are still restoring the saved place.
        let is_opening = place.progress == 0.0
            && state
                .reading
                .as_ref()
                .is_some_and(|known| !known.watched && known.share_read() > 0.0);
        let is_outdated = when != When::Now
            && state.progress().is_some_and(|known| known.updated_at >= when.time());
        if state.reading.is_some() && (is_opening || is_outdated) {
            return Ok(state.reading);
        }
        let user = viewer.user.id;
        if let Some((chapter, position_ms)) = listening.filter(|_| !is_outdated) {
            self.move_to_chapter(user, &state, chapter, position_ms, when.just_before()).await?;
        }
        let watched = place.progress >= READ_AT;
        let status =
            WatchStatus { watched, reading: Some(place), ..WatchStatus::blank(user, book) };
        self.save_statuses(vec![status], when).await?;
        Ok(self.newest_statuses(user, &[book]).await?.remove(&book))
    }

    async fn move_to_chapter(
        &mut self,
        user: UserId,
        state: &BookState,
        chapter: ItemId,
        position_ms: i64,
        when: When,
    ) -> Result<()> {
        let chapters: Vec<_> = state.chapters.iter().map(|known| known.chapter.id).collect();
        let Some(index) = chapters.iter().position(|known| *known == chapter) else {
            refuse!("That chapter is not part of the book.");
        };
        let mut others = self.marks_that_change(user, &chapters[..index], true).await?;
        others.extend(self.marks_that_change(user, &chapters[index + 1..], false).await?);
        self.save_statuses(others, when.just_before()).await?;
        let status =
            WatchStatus { progress_ms: position_ms.max(0), ..WatchStatus::blank(user, chapter) };
        self.save_statuses(vec![status], when).await
    }
}
