//! The one place where items, and what users attached to them, are deleted.

use crate::prelude::*;
use crate::{File, Item, Lock, Page, Window};

const IS_EMPTY: &str = "(NOT EXISTS (SELECT 1 FROM item_files WHERE item_files.item_id = items.id) \
    AND NOT EXISTS (SELECT 1 FROM items AS child WHERE child.parent_id = items.id) \
    AND NOT EXISTS (SELECT 1 FROM items AS child WHERE child.grandparent_id = items.id) \
    AND NOT EXISTS (SELECT 1 FROM credits WHERE credits.person_id = items.id))";

impl Conn {
    /// By path.
    pub async fn missing_files(
        &mut self,
        directory: DirectoryId,
        window: Window,
    ) -> Result<Page<File>> {
        let total = self.missing_file_count(directory).await?;
        let missing = files::directory_id.eq(directory).and(files::missing_since.is_not_null());
        let ordered = files::table.filter(missing).order(files::path);
        let content = run!(self, load, ordered.offset(window.offset).limit(window.limit))?;
        Ok(Page { content, total })
    }

    pub async fn missing_file_count(&mut self, directory: DirectoryId) -> Result<i64> {
        let missing = files::directory_id.eq(directory).and(files::missing_since.is_not_null());
        Ok(run!(self, get_result, files::table.filter(missing).count())?)
    }
}

impl Tx {
    /// Forgets the vanished files of a directory, and the items of its library that are then
    /// without any file. `expected` keeps a disk that has just dropped out from being purged too.
    pub async fn purge_missing_files(
        &mut self,
        directory: &Directory,
        expected: i64,
    ) -> Result<()> {
        self.lock(Lock::Catalogue).await?;
        let count = self.missing_file_count(directory.id).await?;
        if count != expected {
            refuse!(
                "The number of missing files there is {count}, not {expected}; nothing was purged."
            );
        }
        let missing = files::directory_id.eq(directory.id).and(files::missing_since.is_not_null());
        run!(self, execute, delete(files::table.filter(missing)))?;
        let library = directory.library.map(|(library, _)| library);
        let in_library_or_person = items::library_id.eq(library).or(items::library_id.is_null());
        let hidden =
            items::table.filter(in_library_or_person.and(diesel::dsl::not(items::available)));
        // Each round leaves the parents of what it deletes empty.
        loop {
            let empty = delete(hidden.filter(sql!({ IS_EMPTY }).condition()));
            let deleted: Vec<Item> = run!(self, load, empty.returning(Item::as_select()))?;
            if deleted.is_empty() {
                return Ok(());
            }
            deleted.iter().for_each(|item| self.note_change(item));
        }
    }
}
