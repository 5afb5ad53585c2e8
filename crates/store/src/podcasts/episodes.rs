//! What feeds say of their episodes.

use super::schema::podcast_episodes;
use crate::prelude::*;
use crate::{Item, Page, Window};

/// It has no `Debug`, since its address may hold a private token.
#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = podcast_episodes, treat_none_as_default_value = false)]
pub struct FeedEpisode {
    pub episode_id: ItemId,
    pub podcast_id: ItemId,
    pub guid: Option<String>,
    pub url: String,
    pub title: String,
    pub published_at: Option<Timestamp>,
    /// Stands in for the time of publication where the feed gives none.
    pub sorted_at: Timestamp,
    pub episode_number: Option<i32>,
    pub season_number: Option<i32>,
    pub duration_ms: Option<i64>,
    /// Of all that the feed said, so that an unchanged episode is not written again.
    pub digest: i64,
}

fn by_publication(newest_first: bool) -> Sql {
    let direction = if newest_first { " DESC" } else { "" };
    sql!(
        "items.group_number" {direction} ", items.number" {direction}
        ", items.sort_name" {direction} ", items.id" {direction}
    )
}

impl Conn {
    pub async fn feed_episode(&mut self, episode: ItemId) -> Result<Option<FeedEpisode>> {
        Ok(run!(self, get_result, podcast_episodes::table.find(episode)).optional()?)
    }

    pub async fn episodes_of_feed(&mut self, podcast: ItemId) -> Result<Vec<FeedEpisode>> {
        let own = podcast_episodes::podcast_id.eq(podcast);
        Ok(run!(self, load, podcast_episodes::table.filter(own))?)
    }

    pub async fn feed_episodes(
        &mut self,
        viewer: &Viewer,
        episodes: &[ItemId],
    ) -> Result<Vec<FeedEpisode>> {
        run_for_keys!(self, load, episodes, |chunk| podcast_episodes::table
            .inner_join(items::table)
            .filter(items::id.eq_any(chunk).and(viewer.permitted()))
            .select(podcast_episodes::all_columns))
    }

    pub async fn newest_episodes(&mut self, podcast: ItemId, count: u32) -> Result<Vec<ItemId>> {
        let newest = sql!(
            "SELECT id FROM items WHERE parent_id = " {podcast}
            " ORDER BY " {by_publication(true)} " LIMIT " {i64::from(count)}
        );
        Ok(run!(self, load, newest.typed::<SqlUuid>())?)
    }

    pub async fn page_of_podcast_episodes(
        &mut self,
        viewer: &Viewer,
        podcast: ItemId,
        newest_first: bool,
        window: Window,
    ) -> Result<Page<Item>> {
        let listed = items::table
            .filter(items::kind.eq(ItemKind::PodcastEpisode).and(viewer.visible()))
            .filter(items::parent_id.eq(podcast));
        let total = run!(self, get_result, listed.clone().count())?;
        let order = by_publication(newest_first).typed::<diesel::sql_types::Bool>();
        let page = listed.order(order).offset(window.offset).limit(window.limit);
        Ok(Page { content: run!(self, load, page.select(Item::as_select()))?, total })
    }
}

impl Tx {
    /// Inserts or replaces them by id.
    pub async fn save_feed_episodes(&mut self, episodes: Vec<FeedEpisode>) -> Result<()> {
        use podcast_episodes::{episode_id, table};
        let ids: Vec<_> = episodes.iter().map(|episode| episode.episode_id).collect();
        run_for_keys!(self, execute, ids, |chunk| delete(table.filter(episode_id.eq_any(chunk))))?;
        Ok(insert_rows!(self, episodes, |rows| insert_into(table).values(rows))?)
    }
}
