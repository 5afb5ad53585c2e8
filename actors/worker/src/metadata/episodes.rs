use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;
use playhouse_model::events::EpisodeFound;
use playhouse_model::{Global, ItemId, ItemKind, MatchState};
use playhouse_providers::{Reference, Season};
use playhouse_runtime::Handler;
use playhouse_store::{Item, Pause, Tx};

use super::Worker;
use super::answers::{Answer, record};
use super::questions::{hash_of, is_current, reference_of};

const DOWNLOADS_AT_ONCE: usize = 4;

/// Asks once for a whole season, and answers for all of its episodes that lack an answer.
#[derive(Clone)]
pub(crate) struct LookUpEpisodes(pub Worker);

#[derive(Default)]
pub(crate) struct Findings {
    answers: Vec<Answer>,
    postponed: Vec<(EpisodeFound, Pause)>,
}

fn question_of(show: Option<&Reference>, item: &Item) -> i64 {
    let show = show.map(|show| format!("{}:{}", show.provider, show.id)).unwrap_or_default();
    hash_of(&[&show, &item.group_number.to_string(), &item.number.to_string()])
}

impl LookUpEpisodes {
    /// For the season and those of its episodes that have no current answer, an empty one.
    async fn open_in(&self, season: ItemId, show: Option<&Reference>) -> Result<Vec<Answer>> {
        let mut conn = self.0.store.read().await?;
        let episodes = conn.child_ids(season).await?;
        let mut items = conn.items_to_look_up(&episodes).await?;
        let mut matches = conn.matches(&[&episodes[..], &[season]].concat()).await?;
        items.retain(|item| {
            !matches
                .get(&item.id)
                .is_some_and(|it| is_current(it, question_of(show, item), self.0.setup()))
        });
        if !items.is_empty() {
            items.extend(conn.items(&[season]).await?);
        }
        let answers = items.into_iter().map(|item| {
            let (known, question) = (matches.remove(&item.id), question_of(show, &item));
            Answer::new(item, known, question, self.0.setup())
        });
        Ok(answers.collect())
    }

    async fn fill_in(
        &self,
        mut answer: Answer,
        show: &Reference,
        season: &Season,
    ) -> Result<Answer> {
        let details = match answer.item.kind {
            ItemKind::Season => Some(&season.details),
            _ => season
                .episodes
                .iter()
                .find(|it| it.number == answer.item.number)
                .map(|it| &it.details),
        };
        if let Some(details) = details {
            (answer.state, answer.found) =
                (MatchState::Matched, Some((show.clone(), details.clone())));
            answer.fetch_images(&self.0).await?;
        }
        Ok(answer)
    }

    /// Returns why the season has to be looked at again, if it has.
    async fn look_up_season(
        &self,
        episode: &Item,
        answers: &mut Vec<Answer>,
    ) -> Result<Option<Pause>> {
        let (Some(season), Some(show)) = (episode.parent_id, episode.grandparent_id) else {
            return Ok(None);
        };
        // A show that has yet to be looked up will send its episodes here when it has been.
        let Some(known) = self.0.store.read().await?.matches(&[show]).await?.remove(&show) else {
            return Ok(None);
        };
        let show = reference_of(&known);
        let open = self.open_in(season, show.as_ref()).await?;
        let Some(show) = show.filter(|_| !open.is_empty()) else {
            answers.extend(open);
            return Ok(None);
        };
        let season = match self.0.providers.season(&show, episode.group_number).await {
            Ok(season) => season.unwrap_or_default(),
            Err(pause) => return Ok(Some(pause)),
        };
        let filling = stream::iter(open).map(|answer| self.fill_in(answer, &show, &season));
        let mut filled: Vec<_> = filling.buffered(DOWNLOADS_AT_ONCE).try_collect().await?;
        let pause = filled.iter().find_map(|answer| answer.pause.clone());
        // One open episode keeps the season open, whichever image is missing.
        filled[0].pause = pause.clone();
        answers.extend(filled);
        Ok(pause)
    }
}

impl Handler for LookUpEpisodes {
    type Event = EpisodeFound;
    type Scope = Global;
    type Findings = Findings;

    fn batch(&self) -> usize {
        self.0.batch()
    }

    async fn prepare(&self, _: &Global, events: Vec<EpisodeFound>) -> Result<Findings> {
        let mut findings = Findings::default();
        if self.0.outside.is_offline() {
            return Ok(findings);
        }
        let ids = events.iter().map(|event| event.item_id).collect_vec();
        let episodes = self.0.store.read().await?.items(&ids).await?;
        let this = Self(self.0.current().await?);
        for episode in episodes.iter().unique_by(|episode| episode.parent_id) {
            let pause = this.look_up_season(episode, &mut findings.answers).await?;
            findings
                .postponed
                .extend(pause.map(|pause| (EpisodeFound { item_id: episode.id }, pause)));
        }
        Ok(findings)
    }

    async fn write(&self, _: &Global, findings: Findings, tx: &mut Tx) -> Result<()> {
        record(&self.0, findings.answers, tx).await?;
        findings
            .postponed
            .into_iter()
            .for_each(|(event, pause)| tx.postpone(&Global, &event, pause));
        Ok(())
    }
}
