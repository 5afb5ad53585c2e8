use std::time::{Duration, SystemTime};

use anyhow::Result;
use playhouse_hls::Name;
use playhouse_model::events::TranscodePassRequested;
use playhouse_model::{Directory, HelperJob, Timestamp};
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use super::{Transcoding, Work, or_nothing};
use crate::presentation::Presentation;
use crate::request::track_named;
use crate::transcoder::Cached;
use crate::{BackgroundPass, StreamError};

/// Viewers can keep a pass waiting without end, and RabbitMQ takes a delivery back after 30 minutes.
const LONGEST_WAIT: Duration = Duration::from_mins(10);

/// Has the segments of one pass made, with whatever capacity the viewers leave.
#[derive(Clone)]
pub(super) struct RunPass(pub Transcoding);

impl Handler for RunPass {
    type Event = TranscodePassRequested;
    type Scope = Directory;
    type Findings = ();

    const BATCH: usize = 1;
    const JOB: Option<HelperJob> = Some(HelperJob::Transcode);

    async fn prepare(&self, _: &Directory, events: Vec<Self::Event>) -> Result<()> {
        for TranscodePassRequested { file_id, track, first_segment, segments, keep_until } in events
        {
            let time_left = keep_until.since(Timestamp::now());
            if time_left.is_zero() {
                continue;
            }
            let work = self.0.work_from(file_id).await?;
            let pass = BackgroundPass { track, first_segment, segments };
            let running = self.run(work, &pass, keep_until);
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

impl RunPass {
    async fn run(
        &self,
        Work { parts, owner }: Work,
        pass: &BackgroundPass,
        keep_until: Timestamp,
    ) -> Result<(), StreamError> {
        let streaming = &self.0.streaming;
        let until = SystemTime::now() + keep_until.since(Timestamp::now());
        streaming.run_in_background(parts.clone(), pass, until).await?;
        let Some(owner) = owner else { return Ok(()) };

        let count = parts.len();
        let presentation = Presentation::open(parts, streaming.transcoder.clone()).await?;
        let track = track_named(&pass.track)?;
        let listing = presentation.listing(track).await?;
        for number in (pass.first_segment as usize..).take(pass.segments as usize) {
            let (job, segment) = listing.locate(number)?;
            if let Ok(Some(path)) = streaming.transcoder.send(Cached(job.key, segment)).await {
                owner.send(Name::Segment(track, number), count, &path, Some(keep_until)).await?;
            }
        }
        Ok(())
    }
}
