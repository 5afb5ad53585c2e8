//! Work that one node does for another: asking for it, offering it, and noticing that nobody does.

use std::collections::BTreeMap;

use playhouse_model::status::QueueDepth;
use playhouse_model::{Directory, HelperJob, QueueName, SentTo};
use playhouse_store::StoreError;

use crate::{Runtime, Transport};

/// Each message is a sentence for the viewer, who must learn no names from it.
#[derive(Debug, thiserror::Error)]
pub enum NoHelper {
    #[error("This server leaves {} to a helper node, and none is running. Tell its admin.", work_of(*.0))]
    NoneRunning(HelperJob),
    #[error("This server leaves {} to a helper node, and cannot reach one now.", work_of(*.0))]
    Unreachable(HelperJob),
}

fn work_of(job: HelperJob) -> &'static str {
    match job {
        HelperJob::Transcode => "transcoding",
        HelperJob::DetectSegments => "finding intros",
        HelperJob::Subtitles => "reading subtitles",
    }
}

impl Runtime {
    /// Sends an event that a viewer waits for, unless nobody would take it.
    pub async fn ask_helpers<E: SentTo<Directory>>(
        &self,
        job: HelperJob,
        directory: &Directory,
        event: &E,
    ) -> Result<(), NoHelper> {
        let Transport::Rabbit(rabbit) = self.transport() else {
            return Err(NoHelper::NoneRunning(job));
        };
        let asking = async {
            let depths = rabbit.depths(&[QueueName::of::<E, _>(directory)]).await?;
            let is_consumed = depths.iter().any(|depth| depth.consumers > 0);
            if is_consumed {
                let mut tx = self.store().write().await?;
                tx.emit(directory, event);
                tx.commit().await?;
            }
            anyhow::Ok(is_consumed)
        };
        match asking.await {
            Ok(true) => Ok(()),
            Ok(false) => Err(NoHelper::NoneRunning(job)),
            Err(error) => {
                tracing::warn!("cannot ask a helper: {error}");
                Err(NoHelper::Unreachable(job))
            }
        }
    }

    /// Joins the directories that this node helps with, which may have appeared since it started.
    /// Returns what the admin should know about those, and about the work that it offloads.
    pub async fn review_lending(
        &self,
        depths: &BTreeMap<QueueName, QueueDepth>,
    ) -> Result<Vec<String>, StoreError> {
        let duties = self.duties();
        if duties.lending == Default::default() {
            return Ok(Vec::new());
        }
        let directories = self.store().read().await?.directories().await?;
        let mut warnings = Vec::new();
        for (name, _) in &duties.lending.helped {
            match directories.iter().find(|directory| directory.name == *name) {
                Some(directory) => self.open_directory(directory),
                None => warnings.push(format!(
                    "This node is set to help with the directory \"{name}\", which no node has."
                )),
            }
        }
        for directory in &directories {
            let unserved = self.handlers().jobs_in(directory).into_iter().filter_map(|job| {
                let is_served = depths.get(&job.queue).is_some_and(|depth| depth.consumers > 0);
                job.family.filter(|family| !is_served && duties.offloads(*family, directory))
            });
            warnings.extend(unserved.map(|job| {
                let (job, name) = (job.name(), &directory.name);
                format!(
                    "{job} is offloaded, but no helper is running for the directory \"{name}\". \
                     Start one with --help-with {name}={job}, or stop offloading it."
                )
            }));
        }
        warnings.sort();
        warnings.dedup();
        Ok(warnings)
    }
}
