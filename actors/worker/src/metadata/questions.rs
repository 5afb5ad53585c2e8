//! What providers are asked about an item, and whether they have to be.

use itertools::Itertools;
use playhouse_model::{CreditRole, ItemId, ItemKind, Timestamp};
use playhouse_providers::{Reference, Subject, Wanted};
use playhouse_store::{Conn, Item, Match, Result};

/// Stored, so it must be the same in every release.
pub(super) fn hash_of(parts: &[&str]) -> i64 {
    xxhash_rust::xxh3::xxh3_64(parts.join("\n").as_bytes()).cast_signed()
}

/// An artist's other works come and go, and are no reason to ask again.
pub(super) fn question_of(wanted: &Wanted) -> i64 {
    let is_person = matches!(wanted.subject, Subject::Artist | Subject::Author);
    let companion = wanted.companion.as_deref().filter(|_| !is_person).unwrap_or_default();
    let ids = wanted.ids.known().map(|(provider, id)| format!("{provider}:{id}")).join(" ");
    hash_of(&[&wanted.title, &wanted.year.unwrap_or(0).to_string(), companion, &ids])
}

pub(super) fn is_current(known: &Match, question: i64, setup: i64) -> bool {
    (known.question, known.setup) == (question, setup) && known.ask_again_at > Timestamp::now()
}

pub(super) fn reference_of(known: &Match) -> Option<Reference> {
    Some(Reference { provider: known.provider?, id: known.provider_id.clone()? })
}

/// What the files say of each of `ids` that providers can be asked about, with its match so far.
/// Edits are left out: an admin's own title must not undo a match.
pub async fn wanted_for(
    conn: &mut Conn,
    ids: &[ItemId],
) -> Result<Vec<(Item, Wanted, Option<Match>)>> {
    let items = conn.items_to_look_up(ids).await?;
    let ids = items.iter().map(|item| item.id).collect_vec();
    let (mut matches, mut companions) = (conn.matches(&ids).await?, conn.companions(&ids).await?);
    let mut said = conn.local_descriptions(&ids).await?;
    said.retain(|statement| statement.source != playhouse_model::DescriptionSource::Edit);
    let said = said.into_iter().map(|it| (it.item_id, it.content)).into_group_map();
    let wanted = items.into_iter().filter_map(|item| {
        let (role, companion) = companions.remove(&item.id).unzip();
        let subject = match item.kind {
            ItemKind::Movie => Subject::Movie,
            ItemKind::Show => Subject::Show,
            ItemKind::Album => Subject::Album,
            ItemKind::Book => Subject::Book,
            ItemKind::Series => Subject::ComicSeries,
            ItemKind::Person if role == Some(CreditRole::Author) => Subject::Author,
            ItemKind::Person => Subject::Artist,
            _ => return None,
        };
        let local = said
            .get(&item.id)
            .into_iter()
            .flatten()
            .cloned()
            .reduce(|first, later| first.or(later));
        let (local, known) = (local.unwrap_or_default(), matches.remove(&item.id));
        let lent_year = known.as_ref().map_or(0, |known| known.lent_year);
        let wanted = Wanted {
            subject,
            title: local.title.unwrap_or_else(|| item.name.clone()),
            year: Some(item.year).filter(|year| ![0, lent_year].contains(year)),
            companion,
            ids: item.provider_ids.clone().or(local.provider_ids),
        };
        Some((item, wanted, known))
    });
    Ok(wanted.collect())
}
