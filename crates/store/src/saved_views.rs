//! Filters that users have given a name.

use crate::prelude::*;
use crate::{StoreError, check_name};

/// Of saved views, and of playlists.
pub(crate) const MAX_PER_USER: i64 = 1000;

#[derive(Debug, Clone, Queryable, Insertable, diesel::AsChangeset)]
#[diesel(table_name = saved_views, treat_none_as_null = true)]
pub struct SavedView {
    pub id: SavedViewId,
    pub user_id: UserId,
    pub library_id: Option<LibraryId>,
    pub name: String,
    pub content: View,
}

impl Conn {
    /// By name.
    pub async fn saved_views(&mut self, viewer: &Viewer) -> Result<Vec<SavedView>> {
        let own = saved_views::table.filter(saved_views::user_id.eq(viewer.user.id));
        let mut views: Vec<SavedView> = run!(self, load, own)?;
        views.retain(|view| view.library_id.is_none_or(|library| viewer.may_see(library)));
        views.sort_by_cached_key(|view| (view.name.to_lowercase(), view.id));
        Ok(views)
    }

    pub async fn saved_view(
        &mut self,
        viewer: &Viewer,
        id: SavedViewId,
    ) -> Result<Option<SavedView>> {
        Ok(self.saved_views(viewer).await?.into_iter().find(|view| view.id == id))
    }
}

impl Tx {
    pub async fn add_saved_view(&mut self, viewer: &Viewer, view: &SavedView) -> Result<()> {
        check(viewer, view)?;
        let own = saved_views::table.filter(saved_views::user_id.eq(viewer.user.id));
        if MAX_PER_USER <= run!(self, get_result, own.count())? {
            refuse!("A user may have {MAX_PER_USER} saved views.");
        }
        run!(self, execute, insert_into(saved_views::table).values(view))?;
        Ok(())
    }

    pub async fn change_saved_view(&mut self, viewer: &Viewer, view: &SavedView) -> Result<()> {
        check(viewer, view)?;
        self.saved_view(viewer, view.id).await?.ok_or(StoreError::NoSuch("saved view"))?;
        run!(self, execute, update(saved_views::table.find(view.id)).set(view))?;
        Ok(())
    }

    /// Returns whether the viewer had it.
    pub async fn remove_saved_view(&mut self, viewer: &Viewer, id: SavedViewId) -> Result<bool> {
        let is_own = self.saved_view(viewer, id).await?.is_some();
        Ok(is_own && run!(self, execute, delete(saved_views::table.find(id)))? > 0)
    }
}

fn check(viewer: &Viewer, view: &SavedView) -> Result<()> {
    check_name("saved view", &view.name)?;
    if view.library_id.is_some_and(|library| !viewer.may_see(library)) {
        return Err(StoreError::NoSuch("library"));
    }
    Ok(view.content.filter.check(view.content.kind)?)
}
