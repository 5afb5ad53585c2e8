use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::events::SubtitleExtractRequested;
use playhouse_model::{Directory, HelperJob};
use playhouse_runtime::Handler;
use playhouse_store::Tx;
use tokio::time::{Instant, timeout_at};

use crate::Disk;

/// How long a batch waits for its files. Their reading goes on after that, while their events go
/// round the queue again, so that no delivery is held for long.
const LONGEST_WAIT: Duration = Duration::from_mins(5);
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(5);

/// Turns embedded subtitles into text, a file at a time.
#[derive(Clone)]
pub(crate) struct ExtractSubtitles(pub Disk);

impl Handler for ExtractSubtitles {
    type Event = SubtitleExtractRequested;
    type Scope = Directory;
    /// One event for each file that is not finished.
    type Findings = Vec<Self::Event>;

    /// Small, so that one node does not sit on work that another is free for.
    const BATCH: usize = 16;
    const JOB: Option<HelperJob> = Some(HelperJob::Subtitles);

    async fn prepare(&self, _: &Directory, events: Vec<Self::Event>) -> Result<Self::Findings> {
        let deadline = Instant::now() + LONGEST_WAIT;
        let mut unfinished = Vec::new();
        for event in events.into_iter().unique_by(|event| event.file_id) {
            let work = self.0.setup.extractions.work_off(event.file_id);
            if Instant::now() >= deadline
                || !timeout_at(deadline, work).await.unwrap_or(Ok(false))?
            {
                unfinished.push(event);
            }
        }
        Ok(unfinished)
    }

    async fn write(
        &self,
        directory: &Directory,
        events: Self::Findings,
        tx: &mut Tx,
    ) -> Result<()> {
        for event in events {
            tx.emit_after(LOOK_AGAIN_AFTER, directory, &event);
        }
        Ok(())
    }
}
