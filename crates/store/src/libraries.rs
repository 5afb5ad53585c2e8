//! Libraries, who may see them, and the order in which each user lists them.

use crate::check_name;
use crate::prelude::*;

impl Viewer {
    /// The same viewer, seeing no more than `library` if one is given.
    pub fn only(&self, library: Option<LibraryId>) -> Self {
        library.map_or_else(|| self.clone(), |library| self.within(library))
    }
}

impl Conn {
    pub(crate) async fn library(
        &mut self,
        viewer: &Viewer,
        id: LibraryId,
    ) -> Result<Option<Library>> {
        Ok(self.libraries(viewer).await?.into_iter().find(|library| library.id == id))
    }

    pub async fn libraries(&mut self, viewer: &Viewer) -> Result<Vec<Library>> {
        let mut libraries = self.all_libraries().await?;
        // An admin also sees one that their own request has just made.
        libraries.retain(|library| viewer.user.is_admin || viewer.may_see(library.id));
        Ok(libraries)
    }

    async fn all_libraries(&mut self) -> Result<Vec<Library>> {
        let rows: Vec<(_, _, _, _)> = run!(self, load, libraries::table.order(libraries::name))?;
        let library = |(id, name, kind, visible_to_all)| Library { id, name, kind, visible_to_all };
        Ok(rows.into_iter().map(library).collect())
    }

    pub async fn library_grants(&mut self) -> Result<Vec<(UserId, LibraryId)>> {
        Ok(run!(self, load, library_grants::table)?)
    }

    pub async fn library_orders(&mut self, user: UserId) -> Result<Vec<(LibraryId, Order)>> {
        use library_orders::{descending, library_id, sorting, user_id};
        Ok(run!(
            self,
            load,
            library_orders::table
                .filter(user_id.eq(user))
                .select((library_id, (sorting, descending)))
        )?)
    }
}

impl Tx {
    pub(crate) async fn find_or_create_library(
        &mut self,
        name: &str,
        kind: LibraryKind,
    ) -> Result<Library> {
        let name = name.trim();
        check_name("library", name)?;
        let all = self.all_libraries().await?;
        match all.into_iter().find(|known| known.name.to_lowercase() == name.to_lowercase()) {
            Some(known) if known.kind == kind => return Ok(known),
            Some(known) => refuse!(
                "The library \"{}\" holds {}; choose another name for {kind}.",
                known.name,
                known.kind
            ),
            None => {}
        }
        let id = LibraryId::generate();
        run!(
            self,
            execute,
            insert_into(libraries::table).values((
                libraries::id.eq(id),
                libraries::name.eq(name),
                libraries::kind.eq(kind),
                libraries::visible_to_all.eq(true),
            ))
        )?;
        Ok(Library { id, name: name.to_owned(), kind, visible_to_all: true })
    }

    /// Returns whether the library exists.
    pub async fn set_visible_to_all(&mut self, library: LibraryId, visible: bool) -> Result<bool> {
        let change = libraries::visible_to_all.eq(visible);
        Ok(run!(self, execute, update(libraries::table.find(library)).set(change))? > 0)
    }

    pub async fn set_grant(
        &mut self,
        user: UserId,
        library: LibraryId,
        granted: bool,
    ) -> Result<()> {
        if granted {
            let grant = (library_grants::user_id.eq(user), library_grants::library_id.eq(library));
            run!(
                self,
                execute,
                insert_into(library_grants::table).values(grant).on_conflict_do_nothing()
            )?;
        } else {
            run!(self, execute, delete(library_grants::table.find((user, library))))?;
        }
        Ok(())
    }

    pub async fn set_library_order(
        &mut self,
        user: UserId,
        library: LibraryId,
        order: Order,
    ) -> Result<()> {
        use library_orders::{descending, library_id, sorting, user_id};
        let change = (sorting.eq(order.sorting), descending.eq(order.descending));
        run!(
            self,
            execute,
            insert_into(library_orders::table)
                .values((user_id.eq(user), library_id.eq(library), change))
                .on_conflict((user_id, library_id))
                .do_update()
                .set(change)
        )?;
        Ok(())
    }
}
