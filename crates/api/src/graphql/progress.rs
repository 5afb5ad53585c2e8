//! Continue watching, and the ways to record progress without a play queue.

use playhouse_model::{EntryId, ReadingPlace};
use playhouse_store::{ReadingUpdate, When};

use super::libraries::{LibraryType, library_type};
use super::media_of::{MediaOf, MediaType};
use super::prelude::*;
use super::watch_status::WatchStatus;

struct RecentlyWatched(Item);

#[Object]
impl RecentlyWatched {
    /// `BOOK` for an audiobook too.
    async fn r#type(&self, ctx: &Context<'_>) -> Result<MediaType> {
        Ok(match (self.0.kind, self.0.library_id) {
            (ItemKind::Book | ItemKind::Chapter, Some(library)) => {
                let is_comic = library_type(ctx, library).await? == LibraryType::Comic;
                if is_comic { MediaType::Comic } else { MediaType::Book }
            }
            (kind, _) => MediaType::of(kind),
        })
    }

    #[graphql(flatten)]
    async fn media(&self) -> MediaOf {
        MediaOf(self.0.id)
    }
}

#[derive(Default)]
pub(super) struct ProgressQuery;

#[Object]
impl ProgressQuery {
    /// What to continue with in each film, show, book or comic series, the one played last first.
    async fn recently_watched(
        &self,
        ctx: &Context<'_>,
        library_id: Option<ID>,
    ) -> Result<Option<Vec<RecentlyWatched>>> {
        let session = session(ctx)?;
        let viewer = session.viewer.only(optional_id(library_id)?);
        let targets = session.read().await?.continue_watching(&viewer).await?;
        Ok(Some(targets.into_iter().map(RecentlyWatched).collect()))
    }

    /// The places that the caller has jumped away from in an item or its parts, newest first.
    async fn progress_history(&self, ctx: &Context<'_>, media_id: ID) -> Result<Vec<WatchStatus>> {
        let (session, id) = (session(ctx)?, parse_id(&media_id)?);
        let places = session.read().await?.progress_history(&session.viewer, id).await?;
        Ok(places.into_iter().map(WatchStatus::from).collect())
    }
}

#[derive(Default)]
pub(super) struct ProgressMutation;

#[Object]
impl ProgressMutation {
    /// `readAt` is for an update that could not be sent at the time.
    async fn update_reading_progress(
        &self,
        ctx: &Context<'_>,
        book_id: ID,
        location: String,
        progress: f64,
        media_file_id: Option<ID>,
        read_at: Option<String>,
    ) -> Result<WatchStatus> {
        let session = session(ctx)?;
        let update = ReadingUpdate {
            book: parse_id(&book_id)?,
            place: ReadingPlace { location, progress, file: optional_id(media_file_id)? },
            listening: None,
            when: parse_when(read_at.as_deref())?,
        };
        let status = session.transact(async |tx| tx.record_reading(&session.viewer, update).await);
        status.await?.map(WatchStatus::from).ok_or_else(|| ApiError::no_such("book"))
    }

    /// Records what was played without a connection. Reports with one `playId` are one play, and
    /// sending a report again changes nothing.
    async fn report_progress(
        &self,
        ctx: &Context<'_>,
        media_id: ID,
        position_in_milliseconds: i32,
        played_at: String,
        play_id: ID,
    ) -> Result<bool> {
        let session = session(ctx)?;
        let (play, when): (EntryId, When) = (parse_id(&play_id)?, parse_when(Some(&played_at))?);
        let (viewer, id) = (&session.viewer, parse_id(&media_id)?);
        let position_ms = position_in_milliseconds.into();
        let recording = session.transact(async |tx| {
            let playing = tx.playing(viewer, id).await?.filter(|(item, _)| item.kind.is_playable());
            let Some((item, timeline)) = playing else { return Ok(false) };
            tx.record_position(viewer.user.id, (&item, timeline), play, position_ms, when).await?;
            Ok(true)
        });
        recording.await
    }

    /// For a film, an episode, a season, a show, a chapter, a book or a series.
    async fn set_watched(&self, ctx: &Context<'_>, media_id: ID, watched: bool) -> Result<bool> {
        let session = session(ctx)?;
        let Some(item) = load_one(ctx, ItemWithId(parse_id(&media_id)?)).await? else {
            return Ok(false);
        };
        session.transact(async |tx| tx.mark_watched(&session.viewer, item, watched).await).await?;
        Ok(true)
    }

    /// Hides the film, show or book of an item from `recentlyWatched` until it is played again.
    async fn hide_from_continue_watching(
        &self,
        ctx: &Context<'_>,
        media_id: ID,
        #[graphql(default = true)] hidden: bool,
    ) -> Result<bool> {
        let session = session(ctx)?;
        let Some(item) = load_one(ctx, ItemWithId(parse_id(&media_id)?)).await? else {
            return Ok(false);
        };
        session
            .transact(async |tx| {
                tx.hide_from_continue_watching(&session.viewer, &item, hidden).await
            })
            .await
    }

    /// Goes back to a place from `progressHistory`.
    async fn restore_progress(&self, ctx: &Context<'_>, id: ID) -> Result<bool> {
        let (session, id) = (session(ctx)?, parse_id(&id)?);
        session.transact(async |tx| tx.restore_progress(&session.viewer, id).await).await
    }
}
