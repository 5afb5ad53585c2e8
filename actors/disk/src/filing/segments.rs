//! What the filing of a video means for its intro and its credits.

use anyhow::Result;
use itertools::Itertools;
use playhouse_intros::named_in_chapters;
use playhouse_model::events::DetectSegments;
use playhouse_model::{Directory, FileId, ItemKind, SegmentKind};
use playhouse_store::{File, Link, Segment, Tx};

use super::{Slot, link_of};
use crate::seasons::{audio_to_search, basis_of, slice_of};

/// Stores what chapters name, and asks for the rest to be found, once for each season. What was
/// heard in `reread` files stays if they have not changed.
pub(super) async fn note(
    tx: &mut Tx,
    directory: &Directory,
    reread: &[FileId],
    slots: &[Slot<'_>],
) -> Result<()> {
    let is_video = |slot: &&Slot| {
        let own = slot.placement.lineage.last();
        own.is_some_and(|own| matches!(own.kind, ItemKind::Movie | ItemKind::Episode))
    };
    let works = slots.iter().filter(is_video);
    let works = works.filter_map(|slot| Some((slot, &slot.arrival.file, link_of(slot)?)));
    let works = works.collect_vec();

    let still_holds = |segment: &Segment| {
        works.iter().any(|(_, file, link)| {
            (link.file_id, link.item_id) == (segment.file_id, segment.item_id)
                && segment.heard_in == Some(basis_of(file, link))
        })
    };
    let heard = tx.take_segments(reread).await?.into_iter().filter(still_holds);
    let named = works.iter().flat_map(|(_, file, link)| named_segments(file, link));
    tx.add_segments(named.chain(heard).collect()).await?;
    tx.reconsider_prints(reread).await?;

    let searched = works.iter().filter(|(_, file, link)| audio_to_search(file, link).is_some());
    for season_id in searched.filter_map(|(slot, ..)| slot.item_of(ItemKind::Season)).unique() {
        tx.emit(directory, &DetectSegments { season_id });
    }
    Ok(())
}

fn named_segments(file: &File, link: &Link) -> impl Iterator<Item = Segment> {
    [SegmentKind::Intro, SegmentKind::Outro].into_iter().filter_map(|kind| {
        let span = named_in_chapters(kind, file.info.as_ref()?, &slice_of(link))?;
        Some(Segment {
            file_id: file.id,
            item_id: link.item_id,
            kind,
            start_ms: span.start,
            end_ms: span.end,
            heard_in: None,
        })
    })
}
