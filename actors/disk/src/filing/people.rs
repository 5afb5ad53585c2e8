//! The credits that files state.

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::{CreditRole, FileId, ItemId, ItemKind, LibraryId};
use playhouse_store::{Credit, People, Tx, VARIOUS_ARTISTS};

use super::Slot;

/// Records the credits of a batch, in place of those that its `reread` files stated before.
pub(super) async fn credit(
    tx: &mut Tx,
    library: LibraryId,
    reread: &[FileId],
    slots: &[Slot<'_>],
) -> Result<People> {
    let drafts = slots.iter().flat_map(|slot| &slot.placement.credits);
    let people =
        People::find_or_make(tx, drafts.map(|draft| draft.name.as_str()).collect()).await?;
    let mut credits = Vec::new();
    for slot in slots {
        for on_one_item in slot.placement.credits.chunk_by(|a, b| a.on == b.on) {
            let Some(item_id) = slot.item_of(on_one_item[0].on) else { continue };
            credits.extend((0..).zip(on_one_item).map(|(position, draft)| Credit {
                item_id,
                person_id: people.id_of(&draft.name),
                file_id: Some(slot.arrival.file.id),
                library_id: library,
                role: draft.role,
                position,
                character_name: None,
            }));
        }
    }
    tx.set_credits(reread, credits.into_iter().unique().collect()).await?;
    let albums =
        slots.iter().filter_map(|slot| slot.item_of(ItemKind::Album)).unique().collect_vec();
    infer_album_artists(tx, library, &albums).await?;
    Ok(people)
}

/// An album that no file names an artist of is by whoever leads most of its tracks, or by various.
async fn infer_album_artists(tx: &mut Tx, library: LibraryId, albums: &[ItemId]) -> Result<()> {
    let leads = tx.take_albums_without_artist(albums).await?.into_iter().into_group_map();
    let mut credits = Vec::new();
    for (item_id, leads) in leads {
        let majority =
            leads.iter().counts().into_iter().find(|(_, tracks)| 2 * tracks > leads.len());
        let person_id = match majority {
            Some((person, _)) => *person,
            None => People::find_or_make(tx, vec![VARIOUS_ARTISTS]).await?.id_of(VARIOUS_ARTISTS),
        };
        let role = CreditRole::AlbumArtist;
        credits.push(Credit {
            item_id,
            person_id,
            file_id: None,
            library_id: library,
            role,
            position: 0,
            character_name: None,
        });
    }
    Ok(tx.set_credits(&[], credits).await?)
}
