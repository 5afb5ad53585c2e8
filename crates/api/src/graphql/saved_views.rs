//! Filters that the caller has given a name.

use playhouse_model::SavedViewId;

use super::filters::{FilterGroup, FilterKind, MediaFilterInput, view_of};
use super::paging::{SortingEnum, SortingOrder};
use super::prelude::*;

#[derive(SimpleObject)]
struct SavedView {
    id: ID,
    name: String,
    kind: FilterKind,
    library_id: Option<ID>,
    filter: FilterGroup,
    sorting: Option<SortingEnum>,
    sorting_order: Option<SortingOrder>,
}

impl From<store::SavedView> for SavedView {
    fn from(view: store::SavedView) -> Self {
        Self {
            id: view.id.into(),
            name: view.name,
            kind: view.content.kind.into(),
            library_id: view.library_id.map(ID::from),
            filter: view.content.filter.into(),
            sorting: view.content.sorting.map(Into::into),
            sorting_order: view.content.descending.map(SortingOrder::of),
        }
    }
}

#[derive(InputObject)]
struct SavedViewInput {
    name: String,
    kind: FilterKind,
    library_id: Option<ID>,
    filter: MediaFilterInput,
    sorting: Option<SortingEnum>,
    sorting_order: Option<SortingOrder>,
}

impl SavedViewInput {
    fn into_row(self, session: &Session, id: SavedViewId) -> Result<store::SavedView> {
        Ok(store::SavedView {
            id,
            user_id: session.viewer.user.id,
            library_id: optional_id(self.library_id)?,
            name: self.name.trim().to_owned(),
            content: view_of(self.kind, self.filter, self.sorting, self.sorting_order),
        })
    }
}

#[derive(Default)]
pub(super) struct SavedViewQuery;

#[Object]
impl SavedViewQuery {
    /// With `libraryId`, that library's and those that are for no library in particular.
    async fn saved_views(
        &self,
        ctx: &Context<'_>,
        library_id: Option<ID>,
        kind: Option<FilterKind>,
    ) -> Result<Vec<SavedView>> {
        let session = session(ctx)?;
        let viewer = session.viewer.only(optional_id(library_id)?);
        let views = session.read().await?.saved_views(&viewer).await?.into_iter();
        let views = views.map(SavedView::from);
        Ok(views.filter(|view| kind.is_none_or(|kind| kind == view.kind)).collect())
    }
}

#[derive(Default)]
pub(super) struct SavedViewMutation;

#[Object]
impl SavedViewMutation {
    async fn create_saved_view(
        &self,
        ctx: &Context<'_>,
        input: SavedViewInput,
    ) -> Result<SavedView> {
        let session = session(ctx)?;
        let view = input.into_row(session, SavedViewId::generate())?;
        session.transact(async |tx| tx.add_saved_view(&session.viewer, &view).await).await?;
        Ok(view.into())
    }

    async fn update_saved_view(
        &self,
        ctx: &Context<'_>,
        id: ID,
        input: SavedViewInput,
    ) -> Result<SavedView> {
        let session = session(ctx)?;
        let view = input.into_row(session, parse_id(&id)?)?;
        session.transact(async |tx| tx.change_saved_view(&session.viewer, &view).await).await?;
        Ok(view.into())
    }

    async fn delete_saved_view(&self, ctx: &Context<'_>, id: ID) -> Result<bool> {
        let (session, id) = (session(ctx)?, parse_id(&id)?);
        session.transact(async |tx| tx.remove_saved_view(&session.viewer, id).await).await
    }
}
