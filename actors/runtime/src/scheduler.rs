//! Jobs that fire once in the cluster, whichever nodes are running.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;
use futures_util::future::LocalBoxFuture;
use playhouse_model::Timestamp;
use playhouse_store::{Result, Store, Tx};

/// Timers stand still while a machine sleeps, and the clock does not.
const LONGEST_SLEEP: Duration = Duration::from_mins(1);
const OUTAGE_PAUSE: Duration = Duration::from_secs(5);

/// A cron expression, read in the node's time zone.
#[derive(Debug, Clone)]
pub struct Schedule(croner::Cron);

impl FromStr for Schedule {
    type Err = croner::errors::CronError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

impl Schedule {
    fn next(&self) -> Timestamp {
        let next = self.0.find_next_occurrence(&jiff::ZonedDateTime::now(), false);
        next.map_or(Timestamp::NEVER, |next| Timestamp(next.timestamp().as_millisecond()))
    }
}

pub struct ScheduledJob {
    /// Stored, so a new name is a new job.
    pub name: &'static str,
    pub schedule: Schedule,
    /// Emits the job's events, in the transaction that marks it as done.
    pub fire: fn(&mut Tx) -> LocalBoxFuture<'_, Result<()>>,
}

impl ScheduledJob {
    /// However many runs were missed, one makes up for them.
    async fn run(&self, store: &Store) -> Result<()> {
        let mut tx = store.write_in_background().await?;
        let mut due =
            tx.schedule(self.name, self.schedule.0.as_str(), self.schedule.next()).await?;
        tx.commit().await?;
        loop {
            while Timestamp::now() < due {
                tokio::time::sleep(due.since(Timestamp::now()).min(LONGEST_SLEEP)).await;
            }
            let mut tx = store.write_in_background().await?;
            if tx.claim_job(self.name, self.schedule.next()).await? {
                (self.fire)(&mut tx).await?;
            }
            due = tx.job_due_at(self.name).await?;
            tx.commit().await?;
        }
    }
}

pub(crate) struct Scheduler {
    pub store: Store,
    pub jobs: Vec<Arc<ScheduledJob>>,
}

impl Actor for Scheduler {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        for job in self.jobs.clone() {
            let store = self.store.clone();
            let running = async move {
                while let Err(error) = job.run(&store).await {
                    tracing::debug!(job = job.name, %error, "will try again");
                    tokio::time::sleep(OUTAGE_PAUSE).await;
                }
            };
            ctx.spawn(running.into_actor(self));
        }
    }
}

impl Supervised for Scheduler {}
