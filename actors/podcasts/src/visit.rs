//! Fetches a feed and its cover.

use std::time::Duration;

use playhouse_fetch::Downloaded;
use playhouse_model::events::RemoteImage;
use playhouse_model::{DescriptionSource, ImageRole, ItemId};
use playhouse_store::podcasts::Feed;
use reqwest::StatusCode;
use reqwest::header::{
    ETAG, HeaderMap, HeaderName, IF_MODIFIED_SINCE, IF_NONE_MATCH, LAST_MODIFIED,
};
use tokio::time::timeout;
use url::Url;

use crate::Podcasts;
use crate::formats::rss::{self, Channel, MAX_FEED_BYTES};
use crate::formats::values;

/// These bound how long one slow host keeps the other feeds waiting.
const FEED_TIME: Duration = Duration::from_secs(90);
const COVER_TIME: Duration = Duration::from_secs(30);

/// What a feed's server has sent.
pub(crate) struct Visit {
    /// Where the feed is to be read from now on.
    pub address: Url,
    /// `None` if nothing has changed.
    pub news: Option<News>,
}

pub(crate) struct News {
    pub channel: Channel,
    pub etag: Option<String>,
    pub last_modified: Option<String>,
}

pub(crate) struct Failure {
    pub sentence: String,
    /// The publisher has withdrawn the feed.
    pub is_final: bool,
}

impl<T: ToString> From<T> for Failure {
    fn from(error: T) -> Self {
        Self { sentence: error.to_string(), is_final: false }
    }
}

pub(crate) enum Cover {
    /// There is no new one to be had.
    Settled,
    Fetched(Downloaded),
    /// It is tried again with the next refresh.
    Postponed,
}

pub(crate) fn header(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

pub(crate) fn unwelcome(url: &Url, status: StatusCode) -> String {
    format!("{} answers {status}.", url.host_str().unwrap_or_default())
}

impl Podcasts {
    /// A move that the feed announces is followed only if it leads to a feed that stays put.
    pub(crate) async fn visit(&self, feed: &Feed) -> Result<Visit, Failure> {
        let conditions = [(IF_NONE_MATCH, &feed.etag), (IF_MODIFIED_SINCE, &feed.last_modified)];
        let conditions = conditions
            .into_iter()
            .filter_map(|(name, value)| Some((name, value.as_ref()?.parse().ok()?)));
        let visit = self.read_in_time(feed.url.parse()?, conditions.collect()).await?;
        if let Some(address) = visit.announced_move()
            && let Ok(moved) = self.read_in_time(address.clone(), HeaderMap::new()).await
            && moved.announced_move().is_none()
        {
            return Ok(moved);
        }
        Ok(visit)
    }

    async fn read_in_time(&self, url: Url, conditions: HeaderMap) -> Result<Visit, Failure> {
        timeout(FEED_TIME, self.read(url, conditions))
            .await
            .map_err(|_| "The feed comes too slowly.")?
    }

    async fn read(&self, url: Url, conditions: HeaderMap) -> Result<Visit, Failure> {
        let is_conditional = !conditions.is_empty();
        let reply = self.outside.get(url.clone(), conditions).await?;
        let moved_to = reply.moved_to.as_ref().and_then(|to| values::link(&url, to.as_str()));
        let (address, source) = (moved_to.unwrap_or(url), reply.response.url().clone());
        match reply.response.status() {
            StatusCode::OK => {}
            StatusCode::NOT_MODIFIED if is_conditional => return Ok(Visit { address, news: None }),
            StatusCode::GONE => {
                let sentence = "The publisher has withdrawn this feed.".into();
                return Err(Failure { sentence, is_final: true });
            }
            status => return Err(unwelcome(&source, status).into()),
        }
        let [etag, last_modified] = [ETAG, LAST_MODIFIED]
            .map(|name| header(reply.response.headers(), name).map(String::from));
        let bytes = reply.bytes(MAX_FEED_BYTES).await?;
        let channel = tokio::task::spawn_blocking(move || rss::read(&bytes, &source)).await??;
        Ok(Visit { address, news: Some(News { channel, etag, last_modified }) })
    }

    /// Fetches the cover if it is new, or could not be fetched before.
    pub(crate) async fn cover(&self, feed: &Feed, visit: &Visit) -> Cover {
        let named = visit.cover_url().or(feed.cover_url.as_deref());
        match named.filter(|_| feed.cover_pending || named != feed.cover_url.as_deref()) {
            Some(url) => self.fetch_cover(feed.podcast_id, url.to_owned()).await,
            None => Cover::Settled,
        }
    }

    async fn fetch_cover(&self, podcast: ItemId, url: String) -> Cover {
        let image =
            RemoteImage { role: ImageRole::Cover, source: DescriptionSource::PodcastFeed, url };
        match timeout(COVER_TIME, self.outside.download_image(&self.cache, podcast, &image)).await {
            Ok(Ok(image)) => image.map_or(Cover::Settled, Cover::Fetched),
            _ => Cover::Postponed,
        }
    }
}

impl Visit {
    pub fn cover_url(&self) -> Option<&str> {
        self.news.as_ref()?.channel.cover.as_ref().map(Url::as_str)
    }

    fn announced_move(&self) -> Option<&Url> {
        self.news.as_ref()?.channel.new_address.as_ref().filter(|new| **new != self.address)
    }
}
