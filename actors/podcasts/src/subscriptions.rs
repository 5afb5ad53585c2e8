//! Subscribing and unsubscribing.

use playhouse_model::events::PodcastRefreshRequested;
use playhouse_model::{Global, ItemId, ItemKind, LibraryId};
use playhouse_store::podcasts::Feed;
use playhouse_store::{Item, Lock, StoreError, Tx};
use url::Url;

use crate::filing::new_item;
use crate::formats::{opml, values};
use crate::visit::Cover;
use crate::{PodcastError, Podcasts, downloads};

/// What came of an OPML file.
#[derive(Default)]
pub struct Import {
    pub added: u32,
    pub already_subscribed: u32,
    /// A sentence for each feed that was left out.
    pub problems: Vec<String>,
}

impl Podcasts {
    /// Reads the feed first, so that a wrong address is refused and leaves nothing behind.
    pub async fn subscribe(&self, address: &str) -> Result<Item, PodcastError> {
        let given = values::feed_address(address).map_err(PodcastError::Refused)?;
        let mut fresh = Feed::new(given.to_string());
        let visit = self.visit(&fresh).await.map_err(|it| PodcastError::Refused(it.sentence))?;
        let mut conn = self.store.read().await?;
        let known =
            conn.feed_at(given.as_str()).await?.or(conn.feed_at(visit.address.as_str()).await?);
        drop(conn);
        fresh = known.unwrap_or(Feed { url: visit.address.to_string(), ..fresh });
        let (cover, expected) = (self.cover(&fresh, &visit).await, fresh.podcast_id);

        let mut tx = self.store.write().await?;
        let library = lock_library(&mut tx).await?;
        let (feed, _) = activate(&mut tx, library, fresh, host_of(&given)).await?;
        let id = feed.podcast_id;
        // Another request may have subscribed meanwhile.
        self.file(&mut tx, feed, visit, if id == expected { cover } else { Cover::Postponed })
            .await?;
        self.restock(&mut tx, id, false).await?;
        let podcast = tx.items(&[id]).await?.pop().ok_or(StoreError::NoSuch("podcast"))?;
        tx.commit().await?;
        Ok(podcast)
    }

    /// The feeds are read in the background, and show their errors there.
    pub async fn import_opml(&self, text: &str) -> Result<Import, PodcastError> {
        let outlines = opml::read(text).map_err(PodcastError::Refused)?;
        let mut import = Import { problems: outlines.problems, ..Import::default() };
        if outlines.feeds.is_empty() {
            return Ok(import);
        }
        let mut tx = self.store.write().await?;
        let library = lock_library(&mut tx).await?;
        for (url, title) in &outlines.feeds {
            let title = title.as_deref().unwrap_or(host_of(url));
            let (feed, was_active) =
                activate(&mut tx, library, Feed::new(url.to_string()), title).await?;
            if was_active {
                import.already_subscribed += 1;
            } else {
                import.added += 1;
                let podcast_id = feed.podcast_id;
                tx.emit(&Global, &PodcastRefreshRequested { podcast_id, thorough: false });
            }
        }
        tx.commit().await?;
        Ok(import)
    }

    /// Hides a podcast and removes its downloads. Positions and ratings stay for a next time.
    pub async fn unsubscribe(&self, tx: &mut Tx, podcast: ItemId) -> Result<(), StoreError> {
        tx.lock(Lock::Catalogue).await?;
        let feed = tx.feed(podcast).await?.ok_or(StoreError::NoSuch("podcast"))?;
        tx.save_feed(Feed { active: false, ..feed }).await?;
        for download in tx.downloads_of_podcast(podcast).await? {
            downloads::remove(tx, &download).await?;
        }
        tx.set_podcast_listed(podcast, false).await
    }
}

fn host_of(url: &Url) -> &str {
    url.host_str().unwrap_or_default()
}

async fn lock_library(tx: &mut Tx) -> Result<LibraryId, StoreError> {
    let library = tx.podcast_library().await?;
    tx.lock(Lock::Catalogue).await.map(|()| library)
}

/// The subscription at the address of `wanted`, and whether it was active before.
async fn activate(
    tx: &mut Tx,
    library: LibraryId,
    wanted: Feed,
    title: &str,
) -> Result<(Feed, bool), StoreError> {
    let feed = match tx.feed_at(&wanted.url).await?.or(tx.feed(wanted.podcast_id).await?) {
        Some(known) if known.active => return Ok((known, true)),
        Some(known) => {
            tx.set_podcast_listed(known.podcast_id, true).await?;
            Feed { active: true, ..known }
        }
        None => {
            let podcast = new_item(wanted.podcast_id, Some(library), ItemKind::Podcast, title);
            tx.save_items(vec![podcast]).await?;
            wanted
        }
    };
    tx.save_feed(feed.clone()).await?;
    Ok((feed, false))
}
