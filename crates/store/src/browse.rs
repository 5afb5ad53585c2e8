//! The catalogue as one viewer sees it.

use crate::prelude::*;
use crate::{File, Item, Link, Order};

#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub offset: i64,
    pub limit: i64,
}

#[derive(Debug, Clone)]
pub struct Page<T> {
    pub content: Vec<T>,
    /// The length of the whole list.
    pub total: i64,
}

/// A present file of an item.
#[derive(Debug, Clone, Queryable)]
pub struct Version {
    pub link: Link,
    pub file: File,
}

impl Version {
    /// Playing order: whole files before parts, then the plain edition, then the largest picture.
    fn rank(&self) -> impl Ord + use<> {
        let streams = self.file.info.iter().flat_map(|info| &info.streams);
        let height = streams.map(|stream| stream.height).max();
        let best_first = std::cmp::Reverse((height, self.file.size));
        (self.link.part, self.link.edition.clone(), best_first, self.file.id)
    }
}

/// The player time of an item with these versions, which are in playing order.
pub fn timeline_of(versions: &[Version]) -> Timeline {
    let Some(first) = versions.first() else { return Timeline::default() };
    let duration_ms = match first.link.part {
        None => first.link.duration_ms,
        Some(_) => {
            let parts = versions.chunk_by(|a, b| a.link.part == b.link.part);
            parts.map(|copies| copies[0].link.duration_ms).sum()
        }
    };
    Timeline { start_ms: first.link.start_ms, duration_ms }
}

const PLAYING_ORDER: (items::group_number, items::number, items::sort_name, items::id) =
    (items::group_number, items::number, items::sort_name, items::id);

impl Conn {
    pub async fn page_of_items(
        &mut self,
        viewer: &Viewer,
        kind: ItemKind,
        order: Order,
        window: Window,
    ) -> Result<Page<Item>> {
        let listed = || items::table.filter(items::kind.eq(kind).and(viewer.visible()));
        let total = run!(self, get_result, listed().count())?;
        let content = run!(self, load, {
            let page = listed().offset(window.offset).limit(window.limit).into_boxed();
            // Ties follow the direction of the sorting, so that one index serves both directions.
            match (order.sorting, order.descending) {
                (Sorting::Name, false) => page.order((items::sort_name, items::id)),
                (Sorting::Name, true) => page.order((items::sort_name.desc(), items::id.desc())),
                (Sorting::ReleaseYear, false) => page.order((items::year, items::id)),
                (Sorting::ReleaseYear, true) => page.order((items::year.desc(), items::id.desc())),
                (Sorting::DateCreated, false) => page.order((items::added_at, items::id)),
                (Sorting::DateCreated, true) => {
                    page.order((items::added_at.desc(), items::id.desc()))
                }
            }
        })?;
        Ok(Page { content, total })
    }

    pub async fn visible_items(&mut self, viewer: &Viewer, ids: &[ItemId]) -> Result<Vec<Item>> {
        run_for_keys!(self, load, ids, |chunk| items::table
            .filter(items::id.eq_any(chunk).and(viewer.visible())))
    }

    pub async fn children(&mut self, viewer: &Viewer, parents: &[ItemId]) -> Result<Vec<Item>> {
        run_for_keys!(self, load, parents, |chunk| items::table
            .filter(items::parent_id.eq_any(chunk).and(viewer.visible()))
            .order(PLAYING_ORDER))
    }

    pub async fn grandchildren(&mut self, viewer: &Viewer, of: &[ItemId]) -> Result<Vec<Item>> {
        run_for_keys!(self, load, of, |chunk| items::table
            .filter(items::grandparent_id.eq_any(chunk).and(viewer.visible()))
            .order(PLAYING_ORDER))
    }

    /// The present files of these items, in playing order.
    pub async fn versions(&mut self, viewer: &Viewer, items: &[ItemId]) -> Result<Vec<Version>> {
        let mut versions: Vec<Version> =
            run_for_keys!(self, load, items, |chunk| item_files::table
                .inner_join(files::table)
                .inner_join(items::table)
                .filter(item_files::item_id.eq_any(chunk).and(viewer.permitted()))
                .filter(files::missing_since.is_null())
                .select((item_files::all_columns, files::all_columns)))?;
        versions.sort_by_cached_key(Version::rank);
        Ok(versions)
    }

    pub async fn items_in_files(
        &mut self,
        viewer: &Viewer,
        files: &[FileId],
    ) -> Result<Vec<(FileId, Item)>> {
        run_for_keys!(self, load, files, |chunk| item_files::table
            .inner_join(items::table)
            .filter(item_files::file_id.eq_any(chunk).and(viewer.visible()))
            .order(PLAYING_ORDER)
            .select((item_files::file_id, Item::as_select())))
    }

    /// A file of a permitted item. It may have vanished, which the caller should tell the viewer.
    pub async fn media_file(&mut self, viewer: &Sight, id: FileId) -> Result<Option<File>> {
        Ok(run!(
            self,
            first,
            item_files::table
                .inner_join(files::table)
                .inner_join(items::table)
                .filter(item_files::file_id.eq(id).and(viewer.permitted()))
                .select(files::all_columns)
        )
        .optional()?)
    }
}
