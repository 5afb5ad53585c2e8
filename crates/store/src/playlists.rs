//! Playlists: manual ones with entries, and smart ones with a filter.

use diesel::dsl::count_star;

use crate::connection::MAX_BINDS;
use crate::entries::List;
use crate::prelude::*;
use crate::queue_sources::view_sql;
use crate::saved_views::MAX_PER_USER;
use crate::{Edit, Entry, StoreError, check_name};

/// How many items of a playlist its covers are drawn from.
const OPENING: i64 = 40;
/// SQLite's limit on the parts of a union.
const MAX_UNION: usize = 500;

const NO_PLAYLIST: StoreError = StoreError::NoSuch("playlist");

#[derive(Debug, Clone, Queryable, Insertable)]
#[diesel(table_name = playlists)]
pub struct Playlist {
    pub id: PlaylistId,
    pub user_id: UserId,
    pub library_id: LibraryId,
    pub name: String,
    pub smart_view: Option<View>,
}

/// What the playlists of a library hold.
fn kind_of_entries(library: LibraryKind) -> Option<ItemKind> {
    match library {
        LibraryKind::Movies => Some(ItemKind::Movie),
        LibraryKind::Shows => Some(ItemKind::Episode),
        LibraryKind::Music => Some(ItemKind::Track),
        LibraryKind::Books => Some(ItemKind::Book),
        LibraryKind::Podcasts => Some(ItemKind::PodcastEpisode),
        LibraryKind::Comics => None,
    }
}

impl Conn {
    /// The viewer's own in these libraries, by name.
    pub async fn playlists(
        &mut self,
        viewer: &Viewer,
        libraries: &[LibraryId],
    ) -> Result<Vec<Playlist>> {
        let own = playlists::table.filter(playlists::user_id.eq(viewer.user.id));
        let mut playlists: Vec<Playlist> = run!(self, load, own)?;
        playlists
            .retain(|list| viewer.may_see(list.library_id) && libraries.contains(&list.library_id));
        playlists.sort_by_cached_key(|list| (list.name.to_lowercase(), list.id));
        Ok(playlists)
    }

    pub async fn playlist(&mut self, viewer: &Viewer, id: PlaylistId) -> Result<Option<Playlist>> {
        let own = playlists::table.find(id).filter(playlists::user_id.eq(viewer.user.id));
        let found: Option<Playlist> = run!(self, get_result, own).optional()?;
        Ok(found.filter(|list| viewer.may_see(list.library_id)))
    }

    /// In order. Entries whose files have vanished are kept, and left out until those are back.
    pub async fn playlist_entries(
        &mut self,
        viewer: &Viewer,
        lists: &[PlaylistId],
    ) -> Result<Vec<(PlaylistId, Entry)>> {
        use playlist_entries::{id, item_id, list_id, position};
        run_for_keys!(self, load, lists, |chunk| playlist_entries::table
            .inner_join(items::table)
            .filter(list_id.eq_any(chunk).and(viewer.visible()))
            .order(position)
            .select((list_id, (id, item_id, items::kind, position))))
    }

    pub async fn playlist_lengths(
        &mut self,
        viewer: &Viewer,
        lists: &[PlaylistId],
    ) -> Result<Vec<(PlaylistId, i64)>> {
        use playlist_entries::list_id;
        run_for_keys!(self, load, lists, |chunk| playlist_entries::table
            .inner_join(items::table)
            .filter(list_id.eq_any(chunk).and(viewer.visible()))
            .group_by(list_id)
            .select((list_id, count_star())))
    }

    /// The first items of each playlist, smart or not.
    pub async fn playlist_openings(
        &mut self,
        viewer: &Viewer,
        lists: &[PlaylistId],
    ) -> Result<Vec<(PlaylistId, ItemId)>> {
        let lists: Vec<Playlist> = run_for_keys!(self, load, lists, |chunk| playlists::table
            .filter(playlists::id.eq_any(chunk)))?;
        let mut unions: Vec<Vec<Sql>> = Vec::new();
        for list in lists {
            let items = match &list.smart_view {
                Some(view) => view_sql(&viewer.within(list.library_id), view, OPENING)?,
                None => sql!(
                    "SELECT item_id AS id FROM playlist_entries WHERE list_id = " {list.id}
                    " ORDER BY position LIMIT " {OPENING}
                ),
            };
            let select = sql!("SELECT " {list.id} ", id FROM (" {items} ") AS opening");
            let has_room = |union: &&mut Vec<Sql>| {
                let size: usize = union.iter().chain([&select]).map(Sql::size).sum();
                union.len() < MAX_UNION && size < MAX_BINDS
            };
            match unions.last_mut().filter(has_room) {
                Some(union) => union.push(select),
                None => unions.push(vec![select]),
            }
        }
        let mut openings = Vec::new();
        for union in unions {
            let union = Sql::joined(union, " UNION ALL ").typed::<(SqlUuid, SqlUuid)>();
            openings.append(&mut run!(self, load, union)?);
        }
        Ok(openings)
    }

    async fn check_playlist(&mut self, viewer: &Viewer, list: &Playlist) -> Result<ItemKind> {
        check_name("playlist", &list.name)?;
        let library =
            self.library(viewer, list.library_id).await?.ok_or(StoreError::NoSuch("library"))?;
        let Some(kind) = kind_of_entries(library.kind) else {
            refuse!("A library of {} has no playlists.", library.kind);
        };
        if let Some(view) = &list.smart_view {
            if view.kind.item_kind() != kind {
                refuse!("That filterKind does not fit a library of {}.", library.kind);
            }
            view.filter.check(view.kind)?;
        }
        Ok(kind)
    }
}

impl Tx {
    pub async fn add_playlist(&mut self, viewer: &Viewer, list: &Playlist) -> Result<()> {
        self.check_playlist(viewer, list).await?;
        let own = playlists::table.filter(playlists::user_id.eq(viewer.user.id));
        if MAX_PER_USER <= run!(self, get_result, own.count())? {
            refuse!("A user may have {MAX_PER_USER} playlists.");
        }
        run!(self, execute, insert_into(playlists::table).values(list))?;
        Ok(())
    }

    pub async fn change_playlist(&mut self, viewer: &Viewer, list: &Playlist) -> Result<()> {
        let known = self.playlist(viewer, list.id).await?.ok_or(NO_PLAYLIST)?;
        if known.library_id != list.library_id
            || known.smart_view.is_some() != list.smart_view.is_some()
        {
            refuse!("The library and the type of a playlist cannot be changed.");
        }
        self.check_playlist(viewer, list).await?;
        let change = (playlists::name.eq(&list.name), playlists::smart_view.eq(&list.smart_view));
        run!(self, execute, update(playlists::table.find(list.id)).set(change))?;
        Ok(())
    }

    /// Returns whether the viewer had it.
    pub async fn remove_playlist(&mut self, viewer: &Viewer, id: PlaylistId) -> Result<bool> {
        let is_own = self.playlist(viewer, id).await?.is_some();
        Ok(is_own && run!(self, execute, delete(playlists::table.find(id)))? > 0)
    }

    pub async fn edit_playlist(
        &mut self,
        viewer: &Viewer,
        id: PlaylistId,
        edit: Edit,
    ) -> Result<Playlist> {
        let list = self.playlist(viewer, id).await?.ok_or(NO_PLAYLIST)?;
        if list.smart_view.is_some() {
            refuse!("A smart playlist holds what its filter finds, and has no items to edit.");
        }
        let kind = self.check_playlist(viewer, &list).await?;
        if let Edit::Add { items, .. } = &edit {
            let found = self.visible_items(&viewer.within(list.library_id), items).await?;
            if !items.iter().all(|id| found.iter().any(|item| item.id == *id && item.kind == kind))
            {
                return Err(StoreError::NoSuch("item to play in the playlist's library"));
            }
        }
        let lock = update(playlists::table.find(id)).set(playlists::name.eq(playlists::name));
        run!(self, execute, lock)?;
        self.edit(List::Playlist(id), edit).await?;
        Ok(list)
    }
}
