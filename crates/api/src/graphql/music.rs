use playhouse_model::CreditRole;
use playhouse_store::Narrowing;

use super::artwork::{Image, images};
use super::filters::{MediaFilterInput, filtered};
use super::media_files::{MediaFile, media_files};
use super::metadata::{Metadata, metadata};
use super::opinions::{in_watchlist, rating};
use super::paging::*;
use super::people::{Person, credit_id, first_credited};
use super::prelude::*;

item_types!(Album, Track);

#[Object]
impl Album {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    async fn release_year(&self) -> i32 {
        self.0.year
    }

    async fn artist(&self, ctx: &Context<'_>) -> Result<Person> {
        if let Some(artist) = first_credited(ctx, Some(self.0.id), CreditRole::AlbumArtist).await? {
            return Ok(artist);
        }
        // The only files that named the album's artist have vanished.
        let first_track = load(ctx, ChildrenOf(self.0.id)).await?.first().map(|track| track.id);
        first_credited(ctx, first_track, CreditRole::Artist)
            .await?
            .ok_or_else(|| ApiError::no_such("artist"))
    }

    async fn tracks(&self, ctx: &Context<'_>) -> Result<Option<Vec<Track>>> {
        items(ctx, ChildrenOf(self.0.id)).await.map(Some)
    }

    async fn images(&self, ctx: &Context<'_>) -> Result<Option<Vec<Image>>> {
        images(ctx, self.0.id).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    async fn date_added(&self) -> Option<String> {
        Some(self.0.added_at.to_string())
    }

    async fn rating(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        rating(ctx, self.0.id).await
    }

    async fn in_watchlist(&self, ctx: &Context<'_>) -> Result<bool> {
        in_watchlist(ctx, self.0.id).await
    }
}

#[Object]
impl Track {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    async fn number(&self) -> i32 {
        self.0.number
    }

    async fn disc_number(&self) -> i32 {
        self.0.group_number
    }

    async fn artist(&self, ctx: &Context<'_>) -> Result<Person> {
        required_item(
            ctx,
            load(ctx, CreditsOn(self.0.id)).await?.first().map(|credit| credit.person_id),
        )
        .await
    }

    async fn artists(&self, ctx: &Context<'_>) -> Result<Vec<TrackCredit>> {
        Ok(load(ctx, CreditsOn(self.0.id)).await?.into_iter().map(TrackCredit).collect())
    }

    async fn album(&self, ctx: &Context<'_>) -> Result<Album> {
        required_item(ctx, self.0.parent_id).await
    }

    async fn metadata(&self, ctx: &Context<'_>) -> Result<Option<Vec<Metadata>>> {
        metadata(ctx, &self.0).await
    }

    /// From an `.lrc` file beside the track, or else from its tags. They may hold LRC times.
    async fn lyrics(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        Ok(load(ctx, LyricsOf(self.0.id)).await?.into_iter().find_map(|lyrics| lyrics.content.text))
    }

    async fn media_file(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaFile>>> {
        media_files(ctx, self.0.id).await
    }

    async fn date_added(&self) -> Option<String> {
        Some(self.0.added_at.to_string())
    }

    async fn rating(&self, ctx: &Context<'_>) -> Result<Option<i32>> {
        rating(ctx, self.0.id).await
    }

    async fn play_count(&self, ctx: &Context<'_>) -> Result<Option<usize>> {
        Ok(Some(load(ctx, StatusesOf(self.0.id)).await?.len()).filter(|plays| *plays > 0))
    }

    async fn last_played_at(&self, ctx: &Context<'_>) -> Result<Option<String>> {
        Ok(load(ctx, StatusesOf(self.0.id)).await?.first().map(|play| play.updated_at.to_string()))
    }
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum TrackCreditType {
    Primary,
    Featured,
}

struct TrackCredit(store::Credit);

#[Object]
impl TrackCredit {
    async fn id(&self) -> ID {
        credit_id(&self.0)
    }

    async fn person(&self, ctx: &Context<'_>) -> Result<Person> {
        required_item(ctx, Some(self.0.person_id)).await
    }

    async fn r#type(&self) -> TrackCreditType {
        if self.0.role == CreditRole::FeaturedArtist {
            TrackCreditType::Featured
        } else {
            TrackCreditType::Primary
        }
    }

    async fn position(&self) -> i32 {
        self.0.position
    }
}

#[derive(Default)]
pub(super) struct MusicQuery;

#[Object]
impl MusicQuery {
    async fn albums(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        artist_id: Option<ID>,
        appears_on_artist_id: Option<ID>,
        library_id: Option<ID>,
        filter: Option<MediaFilterInput>,
    ) -> Result<Option<Page<Album>>> {
        let narrowing = narrowed(artist_id, Narrowing::By)?
            .or(narrowed(appears_on_artist_id, Narrowing::WithGuest)?);
        let narrowing = filtered(model::FilterKind::Album, filter).or(narrowing);
        page_of_items(
            ctx,
            library_id,
            narrowing,
            order_or(Order::BY_NAME, sorting, sorting_order),
            window(page, size, 20),
        )
        .await
    }

    async fn tracks(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
        sorting: Option<SortingEnum>,
        sorting_order: Option<SortingOrder>,
        artist_id: Option<ID>,
        library_id: Option<ID>,
        filter: Option<MediaFilterInput>,
    ) -> Result<Option<Page<Track>>> {
        let narrowing = narrowed(artist_id, Narrowing::PerformedOrOwnedBy)?;
        let narrowing = filtered(model::FilterKind::Track, filter).or(narrowing);
        page_of_items(
            ctx,
            library_id,
            narrowing,
            order_or(Order::BY_NAME, sorting, sorting_order),
            window(page, size, 20),
        )
        .await
    }

    async fn album_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Album>> {
        item_by_id(ctx, id).await
    }

    async fn track_by_id(&self, ctx: &Context<'_>, id: Option<ID>) -> Result<Option<Track>> {
        item_by_id(ctx, id).await
    }
}
