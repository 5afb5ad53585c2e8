//! Brings the catalogue in line with a feed. Episodes that a feed drops stay listed.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use itertools::Itertools;
use playhouse_model::{Description, DescriptionSource, ItemId, ItemKind, LibraryId, Timestamp};
use playhouse_store::podcasts::{Feed, FeedEpisode};
use playhouse_store::{Item, Result, Statement, StoreError, Tx};

use crate::Podcasts;
use crate::formats::rss::{Channel, Entry};
use crate::matching::{Marks, recognise};
use crate::visit::{Cover, Visit};

const DAY_MS: i64 = 86_400_000;
const SOURCE: DescriptionSource = DescriptionSource::PodcastFeed;

impl Podcasts {
    /// Hold the catalogue's lock since reading `feed`.
    pub(crate) async fn file(
        &self,
        tx: &mut Tx,
        mut feed: Feed,
        visit: Visit,
        cover: Cover,
    ) -> Result<()> {
        feed.succeed();
        feed.cover_url = visit.cover_url().map(String::from).or(feed.cover_url);
        feed.cover_pending = matches!(cover, Cover::Postponed);
        if let Cover::Fetched(image) = cover {
            image.record(tx, &self.cache).await?;
        }
        // Two subscriptions that turn out to be one feed each keep their own address.
        if tx.feed_at(visit.address.as_str()).await?.is_none() {
            feed.url = visit.address.into();
        }
        if let Some(news) = visit.news {
            (feed.etag, feed.last_modified) = (news.etag, news.last_modified);
            feed.author.clone_from(&news.channel.author);
            file_channel(tx, feed.podcast_id, news.channel).await?;
        }
        tx.save_feed(feed).await
    }
}

async fn file_channel(tx: &mut Tx, id: ItemId, channel: Channel) -> Result<()> {
    let mut podcast = tx.items(&[id]).await?.pop().ok_or(StoreError::NoSuch("podcast"))?;
    if let Some(name) = channel.title {
        (podcast.sort_name, podcast.name) = (playhouse_naming::sort_key(&name), name);
    }
    let known = tx.episodes_of_feed(id).await?;
    let (episodes, texts): (Vec<_>, Vec<_>) =
        changed_episodes(id, channel.entries, &known, Timestamp::now()).into_iter().unzip();
    let mut items = vec![podcast.clone()];
    items.extend(episodes.iter().map(|episode| item_of(episode, &podcast)));
    let texts = [channel.description].into_iter().chain(texts);
    let statements = items.iter().zip(texts).map(|(item, text)| statement_of(item, text)).collect();
    let ids = items.iter().map(|item| item.id).collect_vec();
    tx.save_items(items).await?;
    tx.replace_statements(&ids, &[SOURCE], statements).await?;
    tx.save_feed_episodes(episodes).await
}

/// The episodes that are new or have changed, each with its description.
fn changed_episodes(
    podcast_id: ItemId,
    entries: Vec<Entry>,
    known: &[FeedEpisode],
    now: Timestamp,
) -> Vec<(FeedEpisode, Option<String>)> {
    macro_rules! marks {
        ($all:expr) => {
            $all.iter()
                .map(|it| Marks {
                    guid: it.guid.as_deref(),
                    url: &it.url,
                    title: &it.title,
                    published_at: it.published_at,
                })
                .collect_vec()
        };
    }
    let places = recognise(&marks!(entries), &marks!(known));
    let (mut changed, mut above) = (Vec::new(), now);
    for (entry, place) in entries.into_iter().zip(places) {
        let (before, digest) = (place.map(|place| &known[place]), digest_of(&entry));
        // Feeds list the newest first, so one without a date goes just before the one above it.
        let sorted_at = entry.published_at.or(before.map(|before| before.sorted_at));
        above = sorted_at.unwrap_or(above - Duration::from_millis(1));
        if before.is_some_and(|before| before.digest == digest) {
            continue;
        }
        let episode = FeedEpisode {
            episode_id: before.map_or_else(ItemId::generate, |before| before.episode_id),
            podcast_id,
            guid: entry.guid,
            url: entry.url,
            title: entry.title,
            published_at: entry.published_at,
            sorted_at: above,
            episode_number: entry.episode_number,
            season_number: entry.season_number,
            duration_ms: entry.duration_ms,
            digest,
        };
        changed.push((episode, entry.description));
    }
    changed
}

fn digest_of(entry: &Entry) -> i64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    entry.hash(&mut hasher);
    hasher.finish().cast_signed()
}

pub(crate) fn new_item(id: ItemId, library: Option<LibraryId>, kind: ItemKind, name: &str) -> Item {
    Item {
        id,
        library_id: library,
        kind,
        parent_id: None,
        grandparent_id: None,
        name: name.to_owned(),
        sort_name: playhouse_naming::sort_key(name),
        year: 0,
        group_number: 0,
        number: 0,
        series_index: None,
        released: None,
        provider_ids: Default::default(),
        available: true,
        added_at: Timestamp::now(),
    }
}

/// Items play in the order of their two numbers, so those are the day and the time within it.
fn item_of(episode: &FeedEpisode, podcast: &Item) -> Item {
    let published =
        episode.published_at.and_then(|at| jiff::Timestamp::from_millisecond(at.0).ok());
    let date = published.map(|at| jiff::tz::Offset::UTC.to_datetime(at).date());
    Item {
        parent_id: Some(podcast.id),
        year: date.map_or(0, |date| date.year().into()),
        released: date.map(|date| date.to_string()),
        group_number: episode.sorted_at.0.div_euclid(DAY_MS) as i32,
        number: episode.sorted_at.0.rem_euclid(DAY_MS) as i32,
        ..new_item(episode.episode_id, podcast.library_id, ItemKind::PodcastEpisode, &episode.title)
    }
}

fn statement_of(item: &Item, text: Option<String>) -> Statement {
    let (title, released) = (Some(item.name.clone()), item.released.clone());
    let content = Description { title, text, released, ..Description::default() };
    Statement { item_id: item.id, file_id: None, source: SOURCE, language: None, content }
}
