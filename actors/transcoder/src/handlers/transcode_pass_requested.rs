use std::time::{Duration, SystemTime};

use anyhow::Result;
use playhouse_model::events::TranscodePassRequested;
use playhouse_model::{Directory, Timestamp};
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use super::{Ahead, or_nothing};
use crate::BackgroundPass;

/// Viewers can keep a pass waiting without end, and RabbitMQ takes a delivery back after 30 minutes.
const LONGEST_WAIT: Duration = Duration::from_mins(10);

/// Has the segments of one pass made, with whatever capacity the viewers leave.
#[derive(Clone)]
pub(super) struct RunPass(pub Ahead);

impl Handler for RunPass {
    type Event = TranscodePassRequested;
    type Scope = Directory;
    type Findings = ();

    const BATCH: usize = 1;

    async fn prepare(&self, directory: &Directory, events: Vec<Self::Event>) -> Result<()> {
        for TranscodePassRequested { file_id, track, first_segment, segments, keep_until } in events
        {
            let time_left = keep_until.since(Timestamp::now());
            if time_left.is_zero() {
                continue;
            }
            let (parts, pass) = (
                self.0.parts_from(directory, file_id).await?,
                BackgroundPass { track, first_segment, segments },
            );
            let running =
                self.0.streaming.run_in_background(parts, &pass, SystemTime::now() + time_left);
            or_nothing(
                tokio::time::timeout(time_left.min(LONGEST_WAIT), running).await.unwrap_or(Ok(())),
            );
        }
        Ok(())
    }

    async fn write(&self, _: &Directory, (): (), _: &mut Tx) -> Result<()> {
        Ok(())
    }
}
