//! What an index holds of an item.

use itertools::Itertools;
use playhouse_model::{ItemId, ItemKind, LibraryId};
use playhouse_store::search::Searchable;

use crate::words::Phrase;

pub(crate) struct Document {
    pub id: ItemId,
    pub libraries: Vec<LibraryId>,
    /// At least one, which is empty for an untitled episode.
    pub titles: Vec<Phrase>,
    /// Words that count for less than those of a title.
    pub context: Vec<Phrase>,
    is_part: bool,
}

impl Document {
    /// Of two equal matches the lighter goes first: a short title, and a work before a part of one.
    pub fn bulk(&self, title: &Phrase) -> u64 {
        2 * title.words().count().max(1) as u64 + u64::from(self.is_part)
    }
}

impl From<Searchable> for Document {
    fn from(item: Searchable) -> Self {
        let phrases = |texts: &[String]| {
            let phrases = texts.iter().map(|text| Phrase::of(text));
            phrases.filter(|phrase| !phrase.is_empty()).unique().collect_vec()
        };
        let mut titles = phrases(&item.titles);
        if titles.is_empty() {
            titles.push(Phrase::default());
        }
        Self {
            id: item.id,
            libraries: item.libraries,
            titles,
            context: phrases(&item.context),
            is_part: matches!(item.kind, ItemKind::Episode | ItemKind::Track),
        }
    }
}
