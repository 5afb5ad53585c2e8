use anyhow::Result;
use playhouse_hls::Taste;
use playhouse_model::events::{TranscodePassRequested, TranscodeRequested};
use playhouse_model::{Directory, HelperJob, Timestamp};
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use super::{Transcoding, or_nothing};
use crate::{BackgroundPass, Options};

/// Works out which passes a stretch of a file needs.
#[derive(Clone)]
pub(super) struct PlanPasses(pub Transcoding);

impl Handler for PlanPasses {
    type Event = TranscodeRequested;
    type Scope = Directory;
    type Findings = Vec<TranscodePassRequested>;

    /// Planning may have to read a whole file for its keyframes.
    const BATCH: usize = 1;
    const JOB: Option<HelperJob> = Some(HelperJob::Transcode);

    async fn prepare(&self, _: &Directory, events: Vec<Self::Event>) -> Result<Self::Findings> {
        let mut requests = Vec::new();
        for event in events.into_iter().filter(|event| event.keep_until > Timestamp::now()) {
            let TranscodeRequested {
                file_id,
                direct,
                transcode,
                from_ms,
                length_ms,
                keep_until,
                ..
            } = event;
            let taste = Taste { audio_stream: event.audio_stream, max_height: event.max_height };
            let parts = self.0.work_from(file_id).await?.parts;
            let options = Options { direct, transcode, taste, ..Options::default() };
            let passes = or_nothing(
                self.0.streaming.plan_background(parts, &options, from_ms, length_ms).await,
            );
            requests.extend(passes.into_iter().map(
                |BackgroundPass { track, first_segment, segments }| TranscodePassRequested {
                    file_id,
                    track,
                    first_segment,
                    segments,
                    keep_until,
                },
            ));
        }
        Ok(requests)
    }

    async fn write(
        &self,
        directory: &Directory,
        requests: Self::Findings,
        tx: &mut Tx,
    ) -> Result<()> {
        requests.iter().for_each(|request| tx.emit(directory, request));
        Ok(())
    }
}
