//! The lengths of whole lists, kept as items come and go.

use itertools::Itertools;

use crate::Item;
use crate::prelude::*;

/// What a feed lists is available from the start, with or without a file.
pub(crate) const ALWAYS_AVAILABLE: [ItemKind; 2] = [ItemKind::Podcast, ItemKind::PodcastEpisode];

/// Persons are in no library.
fn is_counted(kind: ItemKind) -> bool {
    kind != ItemKind::Person && !ALWAYS_AVAILABLE.contains(&kind)
}

impl Conn {
    /// How many items of a kind the viewer sees, if that number is kept.
    pub(crate) async fn kept_count(
        &mut self,
        viewer: &Sight,
        kind: ItemKind,
    ) -> Result<Option<i64>> {
        if !is_counted(kind) {
            return Ok(None);
        }
        let seen = item_counts::library_id.eq_any(Among(viewer.libraries()));
        let rows = item_counts::table.filter(item_counts::kind.eq(kind).and(seen));
        let counts: Vec<i64> = run!(self, load, rows.select(item_counts::available))?;
        Ok(Some(counts.into_iter().sum()))
    }
}

impl Tx {
    /// Each of these has just been shown or hidden. An item changes its library only while hidden.
    pub(crate) async fn count_changes(&mut self, changed: &[Item]) -> Result<()> {
        use item_counts::{available, kind, library_id, table};
        let steps = changed.iter().filter(|item| is_counted(item.kind)).filter_map(|item| {
            Some(((item.kind, item.library_id?), if item.available { 1_i64 } else { -1 }))
        });
        for ((counted, library), step) in steps.into_grouping_map().sum().into_iter().sorted() {
            let row = (kind.eq(counted), library_id.eq(library), available.eq(step));
            let upsert = insert_into(table).values(row).on_conflict((kind, library_id)).do_update();
            run!(self, execute_prepared, upsert.set(available.eq(available + step)))?;
        }
        Ok(())
    }
}
