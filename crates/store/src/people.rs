//! Artists, authors and actors. One name is one person, in every library.

use std::collections::HashMap;

use itertools::Itertools;
use playhouse_naming::{match_key, sort_key, spelling_rank};

use crate::prelude::*;
use crate::{Item, ItemKey};

pub const VARIOUS_ARTISTS: &str = "Various Artists";

/// The person behind each of some names.
pub struct People(HashMap<String, ItemId>);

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
