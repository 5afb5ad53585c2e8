//! Subscriptions, and when their feeds are read.

use std::time::Duration;

use super::schema::podcast_feeds;
use super::wait_after;
use crate::prelude::*;
use crate::{Item, Lock};

/// Any user may ask for a refresh, but cannot have a feed read more often than this.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(50);

/// It has no `Debug`, since its address may hold a private token.
#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = podcast_feeds, treat_none_as_default_value = false)]
pub struct Feed {
    pub podcast_id: ItemId,
    pub url: String,
    /// False after unsubscribing, and once the publisher has withdrawn the feed.
    pub active: bool,
    pub author: Option<String>,
    pub etag: Option<String>,
    pub last_modified: Option<String>,
    pub cover_url: Option<String>,
    /// The image at `cover_url` has yet to be fetched.
    pub cover_pending: bool,
    /// When it was last read well.
    pub refreshed_at: Option<Timestamp>,
    pub error: Option<String>,
    pub failures: i32,
    pub due_at: Timestamp,
}

impl Feed {
    pub fn new(url: String) -> Self {
        Self {
            podcast_id: ItemId::generate(),
            url,
            active: true,
            author: None,
            etag: None,
            last_modified: None,
            cover_url: None,
            cover_pending: false,
            refreshed_at: None,
            error: None,
            failures: 0,
            due_at: Timestamp::EPOCH,
        }
    }

    pub fn succeed(&mut self) {
        let now = Timestamp::now();
        (self.refreshed_at, self.error, self.failures) = (Some(now), None, 0);
        self.due_at = self.due_at.min(now + SHORTEST_INTERVAL);
    }

    pub fn fail(&mut self, sentence: String) {
        (self.error, self.failures) = (Some(sentence), self.failures + 1);
        self.due_at = Timestamp::now() + wait_after(self.failures);
    }
}

impl Conn {
    pub async fn feed(&mut self, podcast: ItemId) -> Result<Option<Feed>> {
        Ok(run!(self, get_result, podcast_feeds::table.find(podcast)).optional()?)
    }

    pub async fn feed_at(&mut self, url: &str) -> Result<Option<Feed>> {
        let at_url = podcast_feeds::table.filter(podcast_feeds::url.eq(url));
        Ok(run!(self, get_result, at_url).optional()?)
    }

    pub async fn feeds_of(&mut self, viewer: &Viewer, podcasts: &[ItemId]) -> Result<Vec<Feed>> {
        // An admin also sees one in the library that their own request has just made.
        let is_admin = || sql!({ viewer.user.is_admin }).condition();
        run_for_keys!(self, load, podcasts, |chunk| podcast_feeds::table
            .inner_join(items::table)
            .filter(items::id.eq_any(chunk).and(viewer.permitted().or(is_admin())))
            .select(podcast_feeds::all_columns))
    }

    /// The title and the address of each podcast, by title.
    pub async fn subscriptions(&mut self, viewer: &Viewer) -> Result<Vec<(String, String)>> {
        let listed = podcast_feeds::table
            .inner_join(items::table)
            .filter(items::kind.eq(ItemKind::Podcast).and(viewer.visible()));
        let ordered = listed.order((items::sort_name, items::id));
        Ok(run!(self, load, ordered.select((items::name, podcast_feeds::url)))?)
    }
}

impl Tx {
    /// The library appears with the first subscription.
    pub async fn podcast_library(&mut self) -> Result<LibraryId> {
        self.lock(Lock::Layout).await?;
        let all: Vec<(LibraryId, String, LibraryKind)> = run!(
            self,
            load,
            libraries::table.select((libraries::id, libraries::name, libraries::kind))
        )?;
        if let Some((id, ..)) = all.iter().find(|(.., kind)| *kind == LibraryKind::Podcasts) {
            return Ok(*id);
        }
        // People keep folders of episodes in a library of music or books by that name.
        let is_taken = all.iter().any(|(_, name, _)| name.eq_ignore_ascii_case("Podcasts"));
        let name = if is_taken { "Podcast feeds" } else { "Podcasts" };
        Ok(self.find_or_create_library(name, LibraryKind::Podcasts).await?.id)
    }

    pub async fn save_feed(&mut self, feed: Feed) -> Result<()> {
        run!(self, execute, delete(podcast_feeds::table.find(feed.podcast_id)))?;
        Ok(insert_rows!(self, vec![feed], |rows| insert_into(podcast_feeds::table).values(rows))?)
    }

    /// Shows or hides a podcast with its episodes. What users attached to them stays.
    pub async fn set_podcast_listed(&mut self, podcast: ItemId, listed: bool) -> Result<()> {
        let family = items::id.eq(podcast).or(items::parent_id.eq(podcast));
        let changing = update(items::table.filter(family).filter(items::available.ne(listed)));
        let changed: Vec<Item> = run!(
            self,
            load,
            changing.set(items::available.eq(listed)).returning(Item::as_select())
        )?;
        changed.iter().for_each(|item| self.note_change(item));
        Ok(())
    }

    /// Has the feeds read, except those that have just been or that wait after a failure.
    pub async fn request_podcast_refreshes(&mut self) -> Result<()> {
        self.request_refreshes(false).await
    }

    /// Has all feeds read and all failed downloads tried, without any wait.
    pub async fn request_thorough_podcast_refreshes(&mut self) -> Result<()> {
        self.request_refreshes(true).await
    }

    async fn request_refreshes(&mut self, thorough: bool) -> Result<()> {
        use podcast_feeds::{active, due_at, table};
        self.lock(Lock::Catalogue).await?;
        let now = Timestamp::now();
        let due =
            table.filter(active.and(due_at.le(if thorough { Timestamp::NEVER } else { now })));
        let taking = update(due).set(due_at.eq(now + SHORTEST_INTERVAL));
        let podcasts: Vec<ItemId> = run!(self, load, taking.returning(podcast_feeds::podcast_id))?;
        for podcast_id in podcasts {
            self.emit(&Global, &events::PodcastRefreshRequested { podcast_id, thorough });
        }
        Ok(())
    }
}
