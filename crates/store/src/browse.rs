//! The catalogue as one viewer sees it.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::prelude::*;
use crate::segments::outro_of_link;
use crate::{File, Item, Link};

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

/// The player time of an item with these versions, which are in playing order. Its outro is left
/// to [`Conn::timeline`].
pub fn timeline_of(versions: &[Version]) -> Timeline {
    let Some(first) = versions.first() else { return Timeline::default() };
    let duration_ms = match first.link.part {
        None => first.link.duration_ms,
        Some(_) => {
            let parts = versions.chunk_by(|a, b| a.link.part == b.link.part);
            parts.map(|copies| copies[0].link.duration_ms).sum()
        }
    };
    Timeline { start_ms: first.link.start_ms, duration_ms, outro_ms: None }
}

/// The position of the version in which that time ends: the first, or the first of the last part.
fn closing_version(versions: &[Version]) -> Option<usize> {
    let last_part = versions.first()?.link.part.and(versions.last()?.link.part);
    versions.iter().position(|version| version.link.part == last_part)
}

const PLAYING_ORDER: (items::group_number, items::number, items::sort_name, items::id) =
    (items::group_number, items::number, items::sort_name, items::id);

impl Conn {
    pub async fn visible_items(&mut self, viewer: &Viewer, ids: &[ItemId]) -> Result<Vec<Item>> {
        run_for_keys!(self, load, ids, |chunk| items::table
            .filter(items::id.eq_any(chunk).and(viewer.visible()))
            .select(Item::as_select()))
    }

    pub async fn visible_item(&mut self, viewer: &Viewer, id: ItemId) -> Result<Option<Item>> {
        let item = items::table.find(id).filter(viewer.visible());
        Ok(run!(self, get_result, item.select(Item::as_select())).optional()?)
    }

    /// What is being played. Players go on from their buffers when a file or its disk has gone.
    pub async fn playing(
        &mut self,
        viewer: &Viewer,
        id: ItemId,
    ) -> Result<Option<(Item, Timeline)>> {
        let item = items::table.find(id).filter(viewer.permitted());
        let item = run!(self, get_result, item.select(Item::as_select())).optional()?;
        let Some(item) = item else { return Ok(None) };
        Ok(Some((item, self.timeline(viewer, id).await?)))
    }

    pub async fn timeline(&mut self, viewer: &Viewer, item: ItemId) -> Result<Timeline> {
        let linked = item_files::table
            .inner_join(files::table)
            .inner_join(items::table)
            .filter(item_files::item_id.eq(item).and(viewer.permitted()));
        let columns = || ((item_files::all_columns, files::all_columns), outro_of_link());
        let mut rows: Vec<(Version, Option<i64>)> = run!(self, load, linked.select(columns()))?;
        // With no file left, it is still the last ones that are being played.
        let lost_at =
            |(version, _): &(Version, _)| version.file.missing_since.unwrap_or(Timestamp::NEVER);
        let latest = rows.iter().map(lost_at).max();
        rows.retain(|row| Some(lost_at(row)) == latest);
        rows.sort_by_cached_key(|(version, _)| version.rank());
        let (versions, outros): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let timeline = timeline_of(&versions);
        let outro_ms = closing_version(&versions).and_then(|last| {
            let link = &versions[last].link;
            Some(timeline.end_ms() - (link.start_ms + link.duration_ms - outros[last]?))
        });
        Ok(Timeline { outro_ms, ..timeline })
    }

    pub async fn children(&mut self, viewer: &Viewer, parents: &[ItemId]) -> Result<Vec<Item>> {
        run_for_keys!(self, load, parents, |chunk| items::table
            .filter(items::parent_id.eq_any(chunk).and(viewer.visible()))
            .order(PLAYING_ORDER)
            .select(Item::as_select()))
    }

    /// For each book, the number of each chapter: its file's own if those rise, else its place.
    pub async fn chapter_numbers(
        &mut self,
        viewer: &Viewer,
        books: &[ItemId],
    ) -> Result<Vec<(ItemId, HashMap<ItemId, i32>)>> {
        let mut by_book: HashMap<_, Vec<_>> = HashMap::new();
        for chapter in self.children(viewer, books).await? {
            by_book.entry(chapter.parent_id).or_default().push(chapter);
        }
        let numbered = by_book.into_iter().filter_map(|(book, chapters)| {
            let keeps_own =
                chapters.is_sorted_by(|a, b| a.number < b.number) && chapters.last()?.number > 0;
            let numbers = (1..).zip(chapters).map(|(place, chapter)| {
                (chapter.id, if keeps_own { chapter.number } else { place })
            });
            Some((book?, numbers.collect()))
        });
        Ok(numbered.collect())
    }

    pub async fn grandchildren(&mut self, viewer: &Viewer, of: &[ItemId]) -> Result<Vec<Item>> {
        run_for_keys!(self, load, of, |chunk| items::table
            .filter(items::grandparent_id.eq_any(chunk).and(viewer.visible()))
            .order(PLAYING_ORDER)
            .select(Item::as_select()))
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

    /// The file that players open for an item.
    pub async fn first_version(&mut self, item: ItemId) -> Result<Option<Version>> {
        let present = item_files::table
            .inner_join(files::table)
            .filter(item_files::item_id.eq(item).and(files::missing_since.is_null()));
        let versions: Vec<Version> =
            run!(self, load, present.select((item_files::all_columns, files::all_columns)))?;
        Ok(versions.into_iter().min_by_key(Version::rank))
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

    /// The files that follow `first` in a work that is split over several. Empty unless it is
    /// the first part. They end before one that is not on `node`, and come with their paths there.
    pub async fn later_parts(
        &mut self,
        first: FileId,
        node: NodeId,
    ) -> Result<Vec<(File, PathBuf)>> {
        let links = self.links_of_files(&[first]).await?;
        let [link @ Link { part: Some(part), .. }] = &links[..] else { return Ok(Vec::new()) };
        let siblings =
            item_files::table.inner_join(files::table).filter(item_files::item_id.eq(link.item_id));
        let siblings =
            siblings.filter(files::missing_since.is_null().and(item_files::part.is_not_null()));
        let mut siblings: Vec<Version> =
            run!(self, load, siblings.select((item_files::all_columns, files::all_columns)))?;
        siblings.retain(|sibling| sibling.link.edition == link.edition);
        siblings.sort_by_cached_key(Version::rank);
        siblings.dedup_by_key(|sibling| sibling.link.part);
        let is_first = siblings.first().is_some_and(|lowest| lowest.link.part == Some(*part));
        let directories = self.directories().await?;
        let later = siblings.into_iter().skip(1).filter(|_| is_first).map_while(
            |Version { file, .. }| {
                let directory = directories
                    .iter()
                    .find(|known| known.id == file.directory_id && known.node == node)?;
                let path = file.path.below(&directory.path);
                Some((file, path))
            },
        );
        Ok(later.collect())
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
