//! The handler of each event that has one film, show, album, person, book or series looked up.

use std::marker::PhantomData;

use anyhow::Result;
use futures_util::future::join_all;
use itertools::Itertools;
use playhouse_fetch::Downloaded;
use playhouse_model::events::*;
use playhouse_model::{Global, ItemId, ItemKind, MatchState, SentTo};
use playhouse_providers::{Verdict, Wanted};
use playhouse_runtime::Handler;
use playhouse_store::{Item, Lock, Match, Pause, Tx};

use super::Worker;
use super::answers::{Answer, record};
use super::questions::{is_current, question_of, reference_of, wanted_for};

pub(crate) trait Found: SentTo<Global> + Clone {
    fn item(&self) -> ItemId;

    fn portrait(&self) -> Option<&RemoteImage> {
        None
    }
}

macro_rules! found {
    ($($event:ty),+) => {$(
        impl Found for $event {
            fn item(&self) -> ItemId {
                self.item_id
            }
        }
    )+};
}

found!(MovieFound, ShowFound, AlbumFound, BookFound, ComicSeriesFound);

impl Found for PersonFound {
    fn item(&self) -> ItemId {
        self.item_id
    }

    fn portrait(&self) -> Option<&RemoteImage> {
        self.portrait.as_ref()
    }
}

#[derive(Clone)]
pub(crate) struct LookUp<E>(Worker, PhantomData<E>);

pub(crate) struct Findings<E> {
    answers: Vec<Answer>,
    portraits: Vec<Downloaded>,
    postponed: Vec<(E, Pause)>,
}

impl<E: Found> LookUp<E> {
    pub fn new(worker: &Worker) -> Self {
        Self(worker.clone(), PhantomData)
    }

    async fn ask(
        &self,
        item: Item,
        wanted: &Wanted,
        known: Option<Match>,
    ) -> Result<Answer, Pause> {
        let (providers, question) = (&self.0.providers, question_of(wanted));
        let chosen = known.as_ref().filter(|known| known.state == MatchState::Chosen);
        let earlier = known.as_ref().filter(|it| it.question == question).and_then(reference_of);
        let is_same_setup = known.as_ref().is_some_and(|known| known.setup == self.0.setup());
        let (state, reference) = match (chosen, earlier) {
            (Some(chosen), _) => (MatchState::Chosen, reference_of(chosen)),
            (None, Some(earlier)) if is_same_setup => (MatchState::Matched, Some(earlier)),
            (None, earlier) => match (providers.identify(wanted).await?, earlier) {
                // What the former provider knew is better than nothing from the new one.
                (Verdict::Found(found), _) | (_, Some(found)) => (MatchState::Matched, Some(found)),
                (Verdict::Doubtful, None) => (MatchState::Doubtful, None),
                (Verdict::Unknown, None) => (MatchState::Unknown, None),
            },
        };
        let mut answer = Answer { state, ..Answer::new(item, known, question, self.0.setup()) };
        if let Some(reference) = reference {
            answer.found = match providers.details(wanted.subject, &reference).await? {
                None if state == MatchState::Matched => {
                    answer.state = MatchState::Unknown;
                    None
                }
                details => Some((reference, details.unwrap_or_default())),
            };
        }
        Ok(answer)
    }

    async fn fetch_portraits(&self, events: &[E], findings: &mut Findings<E>) -> Result<()> {
        let Worker { store, outside, cache, .. } = &self.0;
        let pictured =
            store.read().await?.any_image_roles(&events.iter().map(E::item).collect_vec()).await?;
        let events =
            events.iter().filter(|event| pictured.iter().all(|(id, _)| *id != event.item()));
        let fetching = events.unique_by(|event| event.item()).filter_map(|event| {
            let portrait = event.portrait()?;
            Some(
                async move { (event, outside.download_image(cache, event.item(), portrait).await) },
            )
        });
        for (event, outcome) in join_all(fetching).await {
            match outcome {
                Ok(portrait) => findings.portraits.extend(portrait),
                Err(pause) => findings.postponed.push((event.clone(), pause)),
            }
        }
        Ok(())
    }
}

impl<E: Found> Handler for LookUp<E> {
    type Event = E;
    type Scope = Global;
    type Findings = Findings<E>;

    fn batch(&self) -> usize {
        self.0.batch()
    }

    async fn prepare(&self, _: &Global, events: Vec<E>) -> Result<Findings<E>> {
        let mut findings =
            Findings { answers: Vec::new(), portraits: Vec::new(), postponed: Vec::new() };
        if self.0.outside.is_offline() {
            return Ok(findings);
        }
        let (with_portrait, events): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|it| it.portrait().is_some());
        self.fetch_portraits(&with_portrait, &mut findings).await?;

        let this = Self::new(&self.0.current().await?);
        let ids = events.iter().map(E::item).collect_vec();
        let mut open = wanted_for(&mut self.0.store.read().await?, &ids).await?;
        open.retain(|(_, wanted, known)| {
            !known
                .as_ref()
                .is_some_and(|known| is_current(known, question_of(wanted), this.0.setup()))
        });
        let asking = open.into_iter().map(async |(item, wanted, known)| {
            let id = item.id;
            let mut outcome = this.ask(item, &wanted, known).await;
            if let Ok(answer) = &mut outcome {
                answer.fetch_images(&self.0).await?;
            }
            anyhow::Ok((id, outcome))
        });
        for asked in join_all(asking).await {
            let (id, outcome) = asked?;
            let pause =
                outcome.as_ref().map_or_else(|pause| Some(pause.clone()), |it| it.pause.clone());
            findings
                .postponed
                .extend(events.iter().find(|event| event.item() == id).cloned().zip(pause));
            findings.answers.extend(outcome);
        }
        Ok(findings)
    }

    async fn write(&self, _: &Global, findings: Findings<E>, tx: &mut Tx) -> Result<()> {
        for item in record(&self.0, findings.answers, tx).await? {
            if item.kind == ItemKind::Show {
                for season in tx.child_ids(item.id).await? {
                    let episodes = tx.child_ids(season).await?;
                    episodes.into_iter().for_each(|episode| tx.look_up(episode, ItemKind::Episode));
                }
            }
        }
        for portrait in findings.portraits {
            tx.lock(Lock::Catalogue).await?;
            portrait.record(tx, &self.0.cache).await?;
        }
        findings
            .postponed
            .into_iter()
            .for_each(|(event, pause)| tx.postpone(&Global, &event, pause));
        Ok(())
    }
}
