//! Libraries, and who may see them.

use playhouse_model::{LibraryId, LibraryKind};

use super::paging::{Order, SortingEnum, SortingOrder, order_or};
use super::prelude::*;
use super::ranks::LibraryLists;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(super) enum LibraryType {
    Movie,
    Show,
    Music,
    Book,
    Podcast,
    Comic,
}

impl LibraryType {
    fn of(kind: LibraryKind) -> Self {
        match kind {
            LibraryKind::Movies => Self::Movie,
            LibraryKind::Shows => Self::Show,
            LibraryKind::Music => Self::Music,
            LibraryKind::Books => Self::Book,
            LibraryKind::Comics => Self::Comic,
            LibraryKind::Podcasts => Self::Podcast,
        }
    }

    /// `None` for podcasts, which come from feeds and not from folders.
    pub fn folder_kind(self) -> Option<LibraryKind> {
        <LibraryKind as strum::VariantArray>::VARIANTS
            .iter()
            .copied()
            .find(|kind| Self::of(*kind) == self && self != Self::Podcast)
    }
}

#[derive(SimpleObject, Clone)]
pub(super) struct Library {
    #[graphql(skip)]
    pub library_id: LibraryId,
    id: ID,
    name: String,
    r#type: LibraryType,
    sorting: SortingEnum,
    sorting_order: SortingOrder,
    visible_to_all: bool,
    #[graphql(flatten)]
    lists: LibraryLists,
}

pub(super) async fn library_type(ctx: &Context<'_>, id: LibraryId) -> Result<LibraryType> {
    let libraries = &session(ctx)?.layout().await?.libraries;
    let library = libraries.iter().find(|library| library.library_id == id);
    Ok(library.ok_or_else(|| ApiError::no_such("library"))?.r#type)
}

/// The libraries that the viewer may see, each with the order that they chose for it.
pub(super) async fn libraries(
    conn: &mut store::Conn,
    viewer: &store::Viewer,
) -> Result<Vec<Library>> {
    let orders = conn.library_orders(viewer.user.id).await?;
    let libraries = conn.libraries(viewer).await?.into_iter().map(|library| {
        let order = orders
            .iter()
            .find(|(id, _)| *id == library.id)
            .map_or(Order::BY_NAME, |(_, order)| *order);
        Library {
            library_id: library.id,
            id: library.id.into(),
            name: library.name,
            r#type: LibraryType::of(library.kind),
            sorting: order.sorting.into(),
            sorting_order: SortingOrder::of(order.descending),
            visible_to_all: library.visible_to_all,
            lists: LibraryLists(library.id),
        }
    });
    Ok(libraries.collect())
}

#[derive(Default)]
pub(super) struct LibraryQuery;

#[Object]
impl LibraryQuery {
    async fn libraries(&self, ctx: &Context<'_>) -> Result<Option<Vec<Library>>> {
        let session = session(ctx)?;
        libraries(&mut session.read().await?, &session.viewer).await.map(Some)
    }

    async fn library_by_id(&self, ctx: &Context<'_>, id: ID) -> Result<Option<Library>> {
        let (session, id) = (session(ctx)?, parse_id(&id)?);
        let all = libraries(&mut session.read().await?, &session.viewer).await?;
        Ok(all.into_iter().find(|library| library.library_id == id))
    }
}

#[derive(Default)]
pub(super) struct LibraryMutation;

#[Object]
impl LibraryMutation {
    async fn set_library_sorting(
        &self,
        ctx: &Context<'_>,
        library_id: ID,
        sorting: SortingEnum,
        sorting_order: SortingOrder,
    ) -> Result<bool> {
        let (session, library) = (session(ctx)?, parse_id(&library_id)?);
        if !session.viewer.may_see(library) {
            return Ok(false);
        }
        let mut tx = session.write().await?;
        let order = order_or(Order::BY_NAME, Some(sorting), Some(sorting_order));
        tx.set_library_order(session.viewer.user.id, library, order).await?;
        tx.commit().await?;
        Ok(true)
    }

    async fn set_library_visible_to_all(
        &self,
        ctx: &Context<'_>,
        library_id: ID,
        visible_to_all: bool,
    ) -> Result<bool> {
        let mut tx = admin(ctx)?.write().await?;
        let exists = tx.set_visible_to_all(parse_id(&library_id)?, visible_to_all).await?;
        tx.commit().await?;
        session(ctx)?.announce_change_of_access();
        Ok(exists)
    }

    async fn set_user_library_access(
        &self,
        ctx: &Context<'_>,
        user_id: ID,
        library_id: ID,
        granted: bool,
    ) -> Result<bool> {
        let (session, user, library) = (admin(ctx)?, parse_id(&user_id)?, parse_id(&library_id)?);
        let mut tx = session.write().await?;
        let both_exist = session.viewer.may_see(library)
            && tx.users().await?.iter().any(|known| known.id == user);
        if both_exist {
            tx.set_grant(user, library, granted).await?;
        }
        tx.commit().await?;
        session.announce_change_of_access();
        Ok(both_exist)
    }
}
