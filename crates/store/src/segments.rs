//! The intros and credits of films and episodes.

use diesel::sql_types::{BigInt, Nullable};

use crate::Item;
use crate::prelude::*;

#[derive(Debug, Clone, PartialEq, Eq, Queryable, Selectable, Insertable)]
#[diesel(table_name = segments, treat_none_as_default_value = false)]
pub struct Segment {
    pub file_id: FileId,
    pub item_id: ItemId,
    pub kind: SegmentKind,
    /// In the file's time.
    pub start_ms: i64,
    pub end_ms: i64,
    /// That of the print in which it was found. `None` if a chapter names it.
    pub heard_in: Option<Basis>,
}

/// A column for a query of `item_files`.
pub(crate) fn outro_of_link() -> crate::sql::Typed<Nullable<BigInt>> {
    sql!(
        "(SELECT segments.start_ms FROM segments WHERE segments.file_id = item_files.file_id \
        AND segments.item_id = item_files.item_id AND segments.kind = 'outro')"
    )
    .typed()
}

impl Conn {
    /// In playing order, each with the film or episode that it belongs to.
    pub async fn visible_segments(
        &mut self,
        viewer: &Viewer,
        files: &[FileId],
    ) -> Result<Vec<(Segment, Item)>> {
        run_for_keys!(self, load, files, |chunk| segments::table
            .inner_join(items::table)
            .filter(segments::file_id.eq_any(chunk).and(viewer.visible()))
            .order(segments::start_ms)
            .select((segments::all_columns, Item::as_select())))
    }
}

impl Tx {
    /// Removes the segments of these files, and returns them.
    pub async fn take_segments(&mut self, files: &[FileId]) -> Result<Vec<Segment>> {
        run_for_keys!(self, load, files, |chunk| delete(segments::table)
            .filter(segments::file_id.eq_any(chunk))
            .returning(segments::all_columns))
    }

    /// Where a work has two of a kind in a file, the earlier row stays.
    pub async fn add_segments(&mut self, rows: Vec<Segment>) -> Result<()> {
        Ok(insert_rows!(self, rows, |rows| insert_into(segments::table)
            .values(rows)
            .on_conflict_do_nothing())?)
    }

    /// Leaves those that chapters name.
    pub async fn remove_heard_segments(&mut self, file: FileId, episode: ItemId) -> Result<()> {
        let own = segments::file_id.eq(file).and(segments::item_id.eq(episode));
        let heard = segments::table.filter(own.and(segments::heard_in.is_not_null()));
        run!(self, execute, delete(heard))?;
        Ok(())
    }
}
