//! What a provider has said, on its way into the catalogue.

use std::time::Duration;

use itertools::Itertools;
use playhouse_fetch::Downloaded;
use playhouse_model::events::PersonFound;
use playhouse_model::{CreditRole, DescriptionSource, Global, ItemKind, MatchState, Timestamp};
use playhouse_providers::{Details, Reference, Text};
use playhouse_store::{Credit, Item, Lock, Match, Pause, People, Result, Statement, Tx};

use super::Worker;
use super::questions::reference_of;

/// TMDB's terms allow six months.
const MATCH_KEPT: Duration = Duration::from_hours(24 * 150);
/// Providers learn of new works.
const MISS_KEPT: Duration = Duration::from_hours(24 * 14);

pub(super) struct Answer {
    pub item: Item,
    /// The match as it was when the provider was asked.
    pub before: Option<Match>,
    pub state: MatchState,
    pub question: i64,
    /// Of the providers that were asked.
    pub setup: i64,
    pub found: Option<(Reference, Details)>,
    pub images: Vec<Downloaded>,
    /// Some image could not be had yet.
    pub pause: Option<Pause>,
}

impl Answer {
    pub fn new(item: Item, before: Option<Match>, question: i64, setup: i64) -> Self {
        Self {
            item,
            before,
            state: MatchState::Unknown,
            question,
            setup,
            found: None,
            images: Vec::new(),
            pause: None,
        }
    }

    /// Downloads the images that the item has none of its own for.
    pub async fn fetch_images(&mut self, worker: &Worker) -> Result<()> {
        let Some((_, details)) = &self.found else { return Ok(()) };
        let own = worker.store.read().await?.local_image_roles(&[self.item.id]).await?;
        for image in
            details.images.iter().filter(|image| !own.contains(&(self.item.id, image.role)))
        {
            match worker.outside.download_image(&worker.cache, self.item.id, image).await {
                Ok(downloaded) => self.images.extend(downloaded),
                Err(pause) => self.pause = Some(pause),
            }
        }
        Ok(())
    }
}

/// Returns the items that it has written for: not those that were deleted, or matched by an admin,
/// while the provider was being asked.
pub(super) async fn record(
    worker: &Worker,
    mut answers: Vec<Answer>,
    tx: &mut Tx,
) -> Result<Vec<Item>> {
    if answers.is_empty() {
        return Ok(Vec::new());
    }
    tx.lock(Lock::Catalogue).await?;
    let ids = answers.iter().map(|answer| answer.item.id).collect_vec();
    let (existing, stored) = (tx.existing_items(&ids).await?, tx.matches(&ids).await?);
    answers.retain(|it| {
        existing.contains(&it.item.id) && stored.get(&it.item.id) == it.before.as_ref()
    });
    let ids = answers.iter().map(|answer| answer.item.id).collect_vec();
    tx.replace_statements(
        &ids,
        &DescriptionSource::PROVIDERS,
        answers.iter().flat_map(statements_of).collect(),
    )
    .await?;
    record_casts(&answers, tx).await?;

    let (mut matches, mut written) = (Vec::new(), Vec::new());
    for Answer { item, before, state, question, setup, found, images, pause } in answers {
        let (reference, details) = found.unzip();
        if before.as_ref().and_then(reference_of).is_some_and(|former| Some(former) != reference) {
            tx.forget_fetched_images(&[item.id], None).await?;
        }
        for image in images {
            image.record(tx, &worker.cache).await?;
        }
        let year =
            details.and_then(|details| details.year).filter(|_| item.kind != ItemKind::Episode);
        let lent_year =
            tx.lend_year(item.id, before.map_or(0, |it| it.lent_year), year.unwrap_or(0)).await?;
        let kept = if reference.is_some() { MATCH_KEPT } else { MISS_KEPT };
        let (provider, provider_id) = reference.map(|it| (it.provider, it.id)).unzip();
        matches.push(Match {
            item_id: item.id,
            state,
            provider,
            provider_id,
            question,
            setup,
            lent_year,
            ask_again_at: pause.map_or(Timestamp::now() + kept, |_| Timestamp::EPOCH),
        });
        written.push(item);
    }
    tx.save_matches(matches).await?;
    Ok(written)
}

fn statements_of(answer: &Answer) -> impl Iterator<Item = Statement> {
    let texts = answer.found.iter().flat_map(|(_, details)| details.texts.clone());
    texts.map(|Text { source, language, content }| Statement {
        item_id: answer.item.id,
        file_id: None,
        source,
        language,
        content,
    })
}

async fn record_casts(answers: &[Answer], tx: &mut Tx) -> Result<()> {
    let casts = answers.iter().filter_map(|it| Some((&it.item, &it.found.as_ref()?.1.cast)));
    let parts = casts
        .flat_map(|(item, cast)| (0..).zip(cast).map(move |(place, part)| (item, place, part)));
    let parts = parts.collect_vec();
    let people =
        People::find_or_make(tx, parts.iter().map(|(.., part)| part.name.as_str()).collect())
            .await?;
    let credits = parts.iter().filter_map(|&(item, position, part)| {
        Some(Credit {
            item_id: item.id,
            person_id: people.id_of(&part.name),
            file_id: None,
            library_id: item.library_id?,
            role: if part.is_guest { CreditRole::GuestStar } else { CreditRole::Cast },
            position,
            character_name: part.character.clone(),
        })
    });
    tx.replace_cast(&answers.iter().map(|it| it.item.id).collect_vec(), credits.collect()).await?;

    let portraits = parts
        .iter()
        .filter_map(|(.., part)| Some((people.id_of(&part.name), part.portrait.clone()?)));
    for (item_id, portrait) in portraits.unique_by(|(person, _)| *person) {
        tx.emit(&Global, &PersonFound { item_id, portrait: Some(portrait) });
    }
    Ok(())
}
