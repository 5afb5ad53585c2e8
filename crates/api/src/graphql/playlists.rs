//! The caller's playlists.

use futures_util::future::try_join_all;
use itertools::Itertools;
use playhouse_model::{ImageRole, ItemId, PlaylistId};
use playhouse_store::{Edit, Entry};

use super::artwork::{Image, first_image};
use super::filters::{FilterGroup, FilterKind, MediaFilterInput, view_of};
use super::libraries::{LibraryType, library_type};
use super::media_of::{MediaOf, MediaType};
use super::paging::{SortingEnum, SortingOrder};
use super::prelude::*;

const COVERS: usize = 4;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum PlaylistType {
    Manual,
    Smart,
}

#[derive(SimpleObject)]
pub(super) struct PlaylistItem {
    id: ID,
    position: f64,
    r#type: MediaType,
    #[graphql(flatten)]
    media: MediaOf,
}

impl From<Entry> for PlaylistItem {
    fn from(entry: Entry) -> Self {
        Self {
            id: entry.id.into(),
            position: entry.position as f64,
            r#type: MediaType::of(entry.kind),
            media: MediaOf(entry.item_id),
        }
    }
}

pub(super) struct Playlist(pub store::Playlist);

#[Object]
impl Playlist {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn name(&self) -> &str {
        &self.0.name
    }

    async fn r#type(&self) -> PlaylistType {
        if self.0.smart_view.is_some() { PlaylistType::Smart } else { PlaylistType::Manual }
    }

    async fn library_id(&self) -> ID {
        self.0.library_id.into()
    }

    async fn library_type(&self, ctx: &Context<'_>) -> Result<LibraryType> {
        library_type(ctx, self.0.library_id).await
    }

    /// Null for a smart playlist.
    async fn item_count(&self, ctx: &Context<'_>) -> Result<Option<i64>> {
        let length = load_one(ctx, LengthOf(self.0.id)).await?.unwrap_or(0);
        Ok(self.0.smart_view.is_none().then_some(length))
    }

    async fn filter_kind(&self) -> Option<FilterKind> {
        Some(self.0.smart_view.as_ref()?.kind.into())
    }

    async fn filter(&self) -> Option<FilterGroup> {
        Some(self.0.smart_view.as_ref()?.filter.clone().into())
    }

    async fn sorting(&self) -> Option<SortingEnum> {
        self.0.smart_view.as_ref()?.sorting.map(Into::into)
    }

    async fn sorting_order(&self) -> Option<SortingOrder> {
        self.0.smart_view.as_ref()?.descending.map(SortingOrder::of)
    }

    /// Empty for a smart playlist.
    async fn items(&self, ctx: &Context<'_>) -> Result<Vec<PlaylistItem>> {
        Ok(load(ctx, EntriesOf(self.0.id)).await?.into_iter().map(PlaylistItem::from).collect())
    }

    async fn cover_images(&self, ctx: &Context<'_>) -> Result<Vec<Image>> {
        let opening = load(ctx, OpeningOf(self.0.id)).await?;
        let items =
            try_join_all(opening.into_iter().map(|id| load_one(ctx, ItemWithId(id)))).await?;
        let covered = items.iter().flatten().filter_map(cover_owner).unique().collect_vec();
        let covers = covered.into_iter().map(|id| first_image(ctx, id, ImageRole::Cover));
        Ok(try_join_all(covers).await?.into_iter().flatten().take(COVERS).collect())
    }
}

/// The item whose cover stands for this one.
fn cover_owner(item: &Item) -> Option<ItemId> {
    match item.kind {
        ItemKind::Movie | ItemKind::Book => Some(item.id),
        _ => item.grandparent_id.or(item.parent_id),
    }
}

#[derive(InputObject)]
struct PlaylistInput {
    name: String,
    library_id: ID,
    r#type: PlaylistType,
    filter: Option<MediaFilterInput>,
    filter_kind: Option<FilterKind>,
    sorting: Option<SortingEnum>,
    sorting_order: Option<SortingOrder>,
}

impl PlaylistInput {
    fn into_row(self, session: &Session, id: PlaylistId) -> Result<store::Playlist> {
        let smart_view = match (self.r#type, self.filter_kind, self.filter) {
            (PlaylistType::Smart, Some(kind), Some(filter)) => {
                Some(view_of(kind, filter, self.sorting, self.sorting_order))
            }
            (PlaylistType::Manual, _, None) => None,
            _ => {
                return Err(ApiError::bad_request(
                    "A smart playlist needs a filter and a filterKind, and a manual one has no filter.",
                ));
            }
        };
        Ok(store::Playlist {
            id,
            user_id: session.viewer.user.id,
            library_id: parse_id(&self.library_id)?,
            name: self.name.trim().to_owned(),
            smart_view,
        })
    }
}

#[derive(Default)]
pub(super) struct PlaylistQuery;

#[Object]
impl PlaylistQuery {
    async fn playlists(&self, ctx: &Context<'_>, library_id: Option<ID>) -> Result<Vec<Playlist>> {
        let session = session(ctx)?;
        let viewer = session.viewer.only(optional_id(library_id)?);
        let lists = session.read().await?.playlists(&viewer, viewer.libraries()).await?;
        Ok(lists.into_iter().map(Playlist).collect())
    }

    async fn playlist_by_id(&self, ctx: &Context<'_>, id: ID) -> Result<Option<Playlist>> {
        let session = session(ctx)?;
        Ok(session.read().await?.playlist(&session.viewer, parse_id(&id)?).await?.map(Playlist))
    }
}

#[derive(Default)]
pub(super) struct PlaylistMutation;

#[Object]
impl PlaylistMutation {
    async fn create_playlist(&self, ctx: &Context<'_>, input: PlaylistInput) -> Result<Playlist> {
        let session = session(ctx)?;
        let list = input.into_row(session, PlaylistId::generate())?;
        session.transact(async |tx| tx.add_playlist(&session.viewer, &list).await).await?;
        Ok(Playlist(list))
    }

    async fn update_playlist(
        &self,
        ctx: &Context<'_>,
        id: ID,
        input: PlaylistInput,
    ) -> Result<Playlist> {
        let session = session(ctx)?;
        let list = input.into_row(session, parse_id(&id)?)?;
        session.transact(async |tx| tx.change_playlist(&session.viewer, &list).await).await?;
        Ok(Playlist(list))
    }

    async fn delete_playlist(&self, ctx: &Context<'_>, id: ID) -> Result<bool> {
        let (session, id) = (session(ctx)?, parse_id(&id)?);
        session.transact(async |tx| tx.remove_playlist(&session.viewer, id).await).await
    }

    /// Without `afterPlaylistItemId`, at the end.
    async fn add_playlist_item(
        &self,
        ctx: &Context<'_>,
        playlist_id: ID,
        media_id: ID,
        after_playlist_item_id: Option<ID>,
    ) -> Result<Playlist> {
        let session = session(ctx)?;
        let (items, after) = (vec![parse_id(&media_id)?], optional_id(after_playlist_item_id)?);
        edit(session, &playlist_id, Edit::Add { items, after }).await
    }

    /// Without `afterPlaylistItemId`, to the front.
    async fn move_playlist_item(
        &self,
        ctx: &Context<'_>,
        playlist_id: ID,
        playlist_item_id: ID,
        after_playlist_item_id: Option<ID>,
    ) -> Result<Playlist> {
        let session = session(ctx)?;
        let (entry, after) = (parse_id(&playlist_item_id)?, optional_id(after_playlist_item_id)?);
        edit(session, &playlist_id, Edit::Move { entry, after }).await
    }

    async fn remove_playlist_item(
        &self,
        ctx: &Context<'_>,
        playlist_id: ID,
        playlist_item_id: ID,
    ) -> Result<Playlist> {
        edit(session(ctx)?, &playlist_id, Edit::Remove(parse_id(&playlist_item_id)?)).await
    }
}

async fn edit(session: &Session, id: &ID, edit: Edit) -> Result<Playlist> {
    let id = parse_id(id)?;
    session
        .transact(async |tx| tx.edit_playlist(&session.viewer, id, edit).await)
        .await
        .map(Playlist)
}
