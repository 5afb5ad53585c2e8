//! Where sidecars meet the media that they describe, whichever of the two is scanned first.

use crate::File;
use crate::prelude::*;

/// A media file offers an anchor for one of its items; a sidecar, with no item, looks for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Queryable, Insertable)]
#[diesel(table_name = anchors, treat_none_as_default_value = false)]
pub struct AnchorRow {
    pub file_id: FileId,
    pub anchor: AnchorHash,
    pub item_id: Option<ItemId>,
}

pub type AnchorHash = i64;

pub fn anchor_hash(directory: DirectoryId, anchor: &str) -> AnchorHash {
    let (_, random_half) = directory.0.as_u64_pair();
    xxhash_rust::xxh3::xxh3_64_with_seed(anchor.as_bytes(), random_half).cast_signed()
}

impl Conn {
    /// The items for which some present file offers one of these anchors.
    pub async fn offers(&mut self, hashes: &[AnchorHash]) -> Result<Vec<(AnchorHash, ItemId)>> {
        run_for_keys!(self, load, hashes, |chunk| anchors::table
            .inner_join(files::table)
            .filter(anchors::anchor.eq_any(chunk).and(anchors::item_id.is_not_null()))
            .filter(files::missing_since.is_null())
            .select((anchors::anchor, anchors::item_id.assume_not_null()))
            .distinct())
    }

    /// The present sidecars that look for one of these anchors.
    pub async fn sidecars_wanting(
        &mut self,
        hashes: &[AnchorHash],
    ) -> Result<Vec<(AnchorHash, FileId)>> {
        run_for_keys!(self, load, hashes, |chunk| anchors::table
            .inner_join(files::table)
            .filter(anchors::anchor.eq_any(chunk).and(anchors::item_id.is_null()))
            .filter(files::missing_since.is_null())
            .select((anchors::anchor, files::id)))
    }

    /// The present sidecars that could belong to an item, or to one below it.
    pub async fn sidecars_of(&mut self, item: ItemId) -> Result<Vec<File>> {
        let in_family =
            items::id.eq(item).or(items::parent_id.eq(item)).or(items::grandparent_id.eq(item));
        let family = items::table.filter(in_family).select(items::id.nullable());
        let offered = anchors::table.filter(anchors::item_id.eq_any(family));
        let offered: Vec<AnchorHash> =
            run!(self, load, offered.select(anchors::anchor).distinct())?;
        let sidecars: Vec<_> =
            self.sidecars_wanting(&offered).await?.into_iter().map(|(_, file)| file).collect();
        self.files(&sidecars).await
    }
}

impl Tx {
    /// Removes all anchors of `files`, then adds `rows`.
    pub async fn set_anchors(&mut self, files: &[FileId], rows: Vec<AnchorRow>) -> Result<()> {
        run_for_keys!(self, execute, files, |chunk| delete(
            anchors::table.filter(anchors::file_id.eq_any(chunk))
        ))?;
        Ok(insert_rows!(self, rows, |rows| insert_into(anchors::table).values(rows))?)
    }
}
