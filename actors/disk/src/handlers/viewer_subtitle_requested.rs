use anyhow::Result;
use playhouse_model::events::ViewerSubtitleRequested;
use playhouse_model::{Directory, HelperJob};
use playhouse_runtime::Handler;
use playhouse_store::Tx;

use crate::Disk;

/// Starts on the streams that viewers wait for. It does not wait for them itself, which would
/// hold up the next viewer.
#[derive(Clone)]
pub(crate) struct HurrySubtitles(pub Disk);

impl Handler for HurrySubtitles {
    type Event = ViewerSubtitleRequested;
    type Scope = Directory;
    type Findings = ();

    const JOB: Option<HelperJob> = Some(HelperJob::Subtitles);

    async fn prepare(&self, _: &Directory, events: Vec<Self::Event>) -> Result<()> {
        for event in events {
            self.0.setup.extractions.hurry(event.file_id, event.stream_index).await?;
        }
        Ok(())
    }

    async fn write(&self, _: &Directory, (): (), _: &mut Tx) -> Result<()> {
        Ok(())
    }
}
