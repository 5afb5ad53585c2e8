//! Has files read again although they have not changed.

use playhouse_model::Global;
use playhouse_model::events::{AnalyzeData, Subject};

use super::prelude::*;

#[derive(Default)]
pub(super) struct AnalysisMutation;

#[Object]
impl AnalysisMutation {
    /// Asks providers about the items that they have not been asked about.
    async fn analyze_library(&self, ctx: &Context<'_>) -> Result<bool> {
        admin(ctx)?.transact(async |tx| tx.request_backfill().await).await.map(|()| true)
    }

    async fn analyze_data_for_library(&self, ctx: &Context<'_>, library_id: ID) -> Result<bool> {
        let (session, library) = (admin(ctx)?, parse_id(&library_id)?);
        request(ctx, session.viewer.may_see(library).then_some(Subject::Library(library))).await
    }

    async fn analyze_data_for_movie(&self, ctx: &Context<'_>, movie_id: ID) -> Result<bool> {
        request_for_item(ctx, ItemKind::Movie, &movie_id).await
    }

    async fn analyze_data_for_show(&self, ctx: &Context<'_>, show_id: ID) -> Result<bool> {
        request_for_item(ctx, ItemKind::Show, &show_id).await
    }

    async fn analyze_data_for_episode(&self, ctx: &Context<'_>, episode_id: ID) -> Result<bool> {
        request_for_item(ctx, ItemKind::Episode, &episode_id).await
    }

    async fn analyze_data_for_person(&self, ctx: &Context<'_>, person_id: ID) -> Result<bool> {
        request_for_item(ctx, ItemKind::Person, &person_id).await
    }

    async fn analyze_data_for_album(&self, ctx: &Context<'_>, album_id: ID) -> Result<bool> {
        request_for_item(ctx, ItemKind::Album, &album_id).await
    }

    async fn analyze_data_for_track(&self, ctx: &Context<'_>, track_id: ID) -> Result<bool> {
        request_for_item(ctx, ItemKind::Track, &track_id).await
    }
}

async fn request_for_item(ctx: &Context<'_>, kind: ItemKind, id: &ID) -> Result<bool> {
    admin(ctx)?;
    let item = load(ctx, ItemWithId(parse_id(id)?)).await?.pop().filter(|item| item.kind == kind);
    request(ctx, item.map(|item| Subject::Item(item.id))).await
}

/// False when there is no such subject.
async fn request(ctx: &Context<'_>, subject: Option<Subject>) -> Result<bool> {
    let Some(subject) = subject else { return Ok(false) };
    let mut tx = admin(ctx)?.write().await?;
    tx.emit(&Global, &AnalyzeData { subject });
    tx.commit().await?;
    Ok(true)
}
