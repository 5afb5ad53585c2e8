use playhouse_model::ItemId;
use playhouse_store::Choice;

use super::Podcast;
use crate::graphql::opinions::choose;
use crate::graphql::paging::SortingOrder;
use crate::graphql::prelude::*;

#[derive(SimpleObject)]
struct OpmlImport {
    added: u32,
    already_subscribed: u32,
    /// A sentence for each feed that was left out.
    problems: Vec<String>,
}

/// The id, if the caller sees an item of that kind under it.
async fn seen(ctx: &Context<'_>, id: &ID, kind: ItemKind) -> Result<Option<ItemId>> {
    let item = load_one(ctx, ItemWithId(parse_id(id)?)).await?;
    Ok(item.filter(|item| item.kind == kind).map(|item| item.id))
}

#[derive(Default)]
pub(in crate::graphql) struct PodcastMutation;

#[Object]
impl PodcastMutation {
    /// Reads the feed, and starts to download its newest episodes. For admins only.
    async fn subscribe_podcast(&self, ctx: &Context<'_>, feed_url: String) -> Result<Podcast> {
        let session = admin(ctx)?;
        let podcast = session.services().podcasts.subscribe(&feed_url).await?;
        // The first subscription makes a library.
        session.announce_change_of_access();
        Ok(Podcast(podcast))
    }

    /// Hides a podcast and removes its downloads, but keeps positions and ratings. For admins only.
    async fn unsubscribe_podcast(&self, ctx: &Context<'_>, id: ID) -> Result<bool> {
        let session = admin(ctx)?;
        let Some(podcast) = seen(ctx, &id, ItemKind::Podcast).await? else { return Ok(false) };
        let podcasts = &session.services().podcasts;
        session.transact(async |tx| podcasts.unsubscribe(tx, podcast).await).await.map(|()| true)
    }

    /// Subscribes to the feeds in the text of an OPML file. For admins only.
    async fn import_opml(&self, ctx: &Context<'_>, opml: String) -> Result<OpmlImport> {
        let session = admin(ctx)?;
        let playhouse_podcasts::Import { added, already_subscribed, problems } =
            session.services().podcasts.import_opml(&opml).await?;
        session.announce_change_of_access();
        Ok(OpmlImport { added, already_subscribed, problems })
    }

    async fn set_podcast_episode_order(
        &self,
        ctx: &Context<'_>,
        podcast_id: ID,
        order: SortingOrder,
    ) -> Result<bool> {
        let choice = Choice::OldestFirst(Some(!order.is_descending()));
        choose(ctx, &podcast_id, &[ItemKind::Podcast], choice).await
    }

    /// Has the feeds read. When an admin asks, what has failed is tried again at once too.
    async fn refresh_podcasts(&self, ctx: &Context<'_>) -> Result<bool> {
        let mut tx = session(ctx)?.write().await?;
        if admin(ctx).is_ok() {
            tx.request_thorough_podcast_refreshes().await?;
        } else {
            tx.request_podcast_refreshes().await?;
        }
        tx.commit().await?;
        Ok(true)
    }

    /// The download stays until an admin deletes it.
    async fn download_podcast_episode(&self, ctx: &Context<'_>, episode_id: ID) -> Result<bool> {
        let session = session(ctx)?;
        let Some(id) = seen(ctx, &episode_id, ItemKind::PodcastEpisode).await? else {
            return Ok(false);
        };
        let podcasts = &session.services().podcasts;
        session.transact(async |tx| podcasts.download(tx, id).await).await.map(|()| true)
    }

    /// The episode stays listed, and is not downloaded again unless asked for. For admins only.
    async fn delete_podcast_download(&self, ctx: &Context<'_>, episode_id: ID) -> Result<bool> {
        let session = admin(ctx)?;
        let Some(id) = seen(ctx, &episode_id, ItemKind::PodcastEpisode).await? else {
            return Ok(false);
        };
        let podcasts = &session.services().podcasts;
        session.transact(async |tx| podcasts.delete_download(tx, id).await).await.map(|()| true)
    }
}
