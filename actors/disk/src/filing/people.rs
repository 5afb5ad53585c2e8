//! Artists, authors and actors. One name is one person, in every library.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::{CreditRole, FileId, ItemId, ItemKind, LibraryId, ProviderIds, Timestamp};
use playhouse_naming::{match_key, sort_key};
use playhouse_store::{Credit, Item, ItemKey, Tx};

use super::Slot;
use super::matching::spelling_rank;

pub(crate) const VARIOUS_ARTISTS: &str = "Various Artists";

/// The person behind each of some names.
pub(crate) struct People(HashMap<String, ItemId>);

impl People {
    pub async fn find_or_make(tx: &mut Tx, names: Vec<&str>) -> Result<Self> {
        let spellings = names
            .into_iter()
            .unique()
            .into_group_map_by(|name| format!("person/{}", match_key(name)));
        let known = tx.items_by_key(&spellings.keys().map(String::as_str).collect_vec()).await?;
        let mut known: HashMap<_, _> = known.into_iter().collect();
        let (mut ids, mut changed, mut keys) = (HashMap::new(), Vec::new(), Vec::new());
        for (key, names) in spellings {
            let mut person = known.remove(&key).unwrap_or_else(|| {
                let person = nameless_person();
                keys.push(ItemKey { item_id: person.id, key });
                person
            });
            ids.extend(names.iter().map(|name| (name.to_string(), person.id)));
            let best = names.into_iter().min_by_key(|name| spelling_rank(name)).unwrap_or_default();
            if !person.available || spelling_rank(best) < spelling_rank(&person.name) {
                (person.name, person.sort_name) = (best.to_owned(), sort_key(best));
                changed.push(person);
            }
        }
        tx.save_items(changed).await?;
        tx.add_item_keys(keys).await?;
        Ok(Self(ids))
    }

    /// `name` is one of those that this was made from.
    pub fn id_of(&self, name: &str) -> ItemId {
        self.0[name]
    }
}

fn nameless_person() -> Item {
    Item {
        id: ItemId::generate(),
        library_id: None,
        kind: ItemKind::Person,
        parent_id: None,
        grandparent_id: None,
        name: String::new(),
        sort_name: String::new(),
        year: 0,
        group_number: 0,
        number: 0,
        series_index: None,
        released: None,
        provider_ids: ProviderIds::default(),
        available: false,
        added_at: Timestamp::now(),
    }
}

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
