use super::prelude::*;

item_types!(Podcast);

#[Object]
impl Podcast {
    async fn id(&self) -> ID {
        self.0.id.into()
    }
}

#[derive(Default)]
pub(super) struct PodcastQuery;

#[Object]
impl PodcastQuery {
    async fn podcast_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Podcast>> {
        item_by_id(ctx, id).await
    }
}

#[derive(Default)]
pub(super) struct PodcastMutation;

#[Object]
impl PodcastMutation {
    async fn refresh_podcasts(&self, ctx: &Context<'_>) -> Result<bool> {
        session(ctx)?.transact(async |tx| tx.request_podcast_refreshes().await).await.map(|()| true)
    }
}
