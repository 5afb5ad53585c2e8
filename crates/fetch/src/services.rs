//! Calls to a service's API: paced across the cluster, remembered briefly, and paused when it fails.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use bytes::Bytes;
use playhouse_model::Timestamp;
use playhouse_store::{Pause, StoreError};
use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde::de::DeserializeOwned;
use url::Url;

use crate::{FetchError, Outside, Site};

const MAX_ANSWER_BYTES: usize = 32 << 20;
const REMEMBERED_BYTES: usize = 8 << 20;
const REMEMBERED_FOR: Duration = Duration::from_mins(2);
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(5);
const LONGEST_ASKED_PAUSE: Duration = Duration::from_hours(1);

#[derive(Default)]
pub(crate) struct Memory {
    /// Oldest first. A lookup that was cut short starts again from these, and so do the seasons
    /// of a service that gives all episodes at once.
    answers: VecDeque<(Url, Instant, Bytes)>,
    /// The run of failures of each service, and the last of them.
    troubles: HashMap<Site, (u32, String)>,
    /// Since when each host of images has been failing.
    pub image_troubles: HashMap<String, Instant>,
}

impl Memory {
    fn answer_to(&mut self, url: &Url) -> Option<Bytes> {
        self.answers.retain(|(_, at, _)| at.elapsed() < REMEMBERED_FOR);
        self.answers.iter().find(|(known, ..)| known == url).map(|(.., body)| body.clone())
    }

    fn remember(&mut self, url: Url, body: Bytes) {
        self.answers.push_back((url, Instant::now(), body));
        let mut size: usize = self.answers.iter().map(|(.., body)| body.len()).sum();
        while size > REMEMBERED_BYTES
            && let Some((.., oldest)) = self.answers.pop_front()
        {
            size -= oldest.len();
        }
    }
}

/// A sentence, and how long the service has asked to be left alone.
struct Trouble(String, Option<Duration>);

impl From<FetchError> for Trouble {
    fn from(error: FetchError) -> Self {
        Self(error.to_string(), None)
    }
}

fn database_away(error: StoreError) -> Pause {
    Pause { wait: FIRST_PAUSE, reason: error.to_string() }
}

impl Outside {
    /// `None` if the service knows no such thing. Everything else that goes wrong is a pause.
    pub async fn json<T: DeserializeOwned>(
        &self,
        site: Site,
        url: Url,
        headers: HeaderMap,
    ) -> Result<Option<T>, Pause> {
        let remembered = self.0.memory.lock().answer_to(&url);
        if let Some(answer) = remembered.and_then(|body| serde_json::from_slice(&body).ok()) {
            return Ok(Some(answer));
        }
        let (counter, interval) = site.pace(self.0.settings.contact.is_some());
        // The limits are those of the public services. A mirror is asked ten times as often.
        let is_mirror = self.0.settings.base_urls.contains_key(&site);
        self.await_turn(counter, if is_mirror { interval / 10 } else { interval }).await?;
        match self.call(site, url, headers).await {
            Ok(answer) => {
                self.0.memory.lock().troubles.remove(&counter);
                Ok(answer)
            }
            Err(trouble) => Err(self.back_off(counter, trouble).await),
        }
    }

    /// Forgets recent answers, for when an admin asks for fresh ones.
    pub fn forget_answers(&self) {
        self.0.memory.lock().answers.clear();
    }

    async fn call<T: DeserializeOwned>(
        &self,
        site: Site,
        url: Url,
        headers: HeaderMap,
    ) -> Result<Option<T>, Trouble> {
        let reply = self.get(url.clone(), headers).await?;
        let status = reply.response.status();
        match status.as_u16() {
            200 => {}
            400 | 404 | 410 | 414 | 422 => return Ok(None),
            401 => return Err(Trouble(format!("{site} refuses the key; check it."), None)),
            _ => {
                let asked = reply.response.headers().get(RETRY_AFTER);
                let asked = asked.and_then(|seconds| seconds.to_str().ok()?.trim().parse().ok());
                return Err(Trouble(
                    format!("{site} answers {status}."),
                    asked.map(Duration::from_secs),
                ));
            }
        }
        let body = reply.bytes(MAX_ANSWER_BYTES).await?;
        let garbled = |_| Trouble(format!("The answer of {site} cannot be read."), None);
        let answer = serde_json::from_slice(&body).map_err(garbled)?;
        self.0.memory.lock().remember(url, body.into());
        Ok(Some(answer))
    }

    async fn await_turn(&self, counter: Site, interval: Duration) -> Result<(), Pause> {
        self.check_not_paused(counter).await?;
        let taking = async {
            let mut tx = self.0.store.write_in_background().await?;
            let turn = tx.take_service_turn(&counter.to_string(), interval).await?;
            tx.commit().await.map(|()| turn)
        };
        tokio::time::sleep(taking.await.map_err(database_away)?.since(Timestamp::now())).await;
        self.check_not_paused(counter).await
    }

    async fn check_not_paused(&self, counter: Site) -> Result<(), Pause> {
        let reading =
            async { self.0.store.read().await?.service_paused_until(&counter.to_string()).await };
        let wait = reading.await.map_err(database_away)?.since(Timestamp::now());
        if wait.is_zero() {
            return Ok(());
        }
        let known = self.0.memory.lock().troubles.get(&counter).map(|(_, reason)| reason.clone());
        Err(Pause {
            wait,
            reason: known.unwrap_or_else(|| format!("{counter} has failed lately.")),
        })
    }

    async fn back_off(&self, counter: Site, Trouble(reason, asked): Trouble) -> Pause {
        // Calls that were under way together have met one failure.
        if let (Err(pause), None) = (self.check_not_paused(counter).await, asked) {
            return pause;
        }
        let earlier = {
            let mut memory = self.0.memory.lock();
            let earlier = memory.troubles.get(&counter).map_or(0, |(count, _)| *count);
            memory.troubles.insert(counter, (earlier + 1, reason.clone()));
            earlier
        };
        let own = (FIRST_PAUSE * (1 << earlier.min(16))).min(LONGEST_PAUSE);
        let wait = own.max(asked.unwrap_or_default().min(LONGEST_ASKED_PAUSE));
        let storing = async {
            let mut tx = self.0.store.write_in_background().await?;
            tx.pause_service(&counter.to_string(), Timestamp::now() + wait).await?;
            tx.commit().await
        };
        storing.await.map_or_else(database_away, |()| Pause { wait, reason })
    }
}
