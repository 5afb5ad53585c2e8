use anyhow::Result;
use playhouse_model::events::ViewerPassRequested;
use playhouse_model::{Directory, HelperJob, MessageId};
use playhouse_runtime::Handler;
use playhouse_store::Tx;
use tokio::sync::watch;

use super::{Owner, Transcoding, Work};
use crate::check_in::{Order, Report};
use crate::presentation::Presentation;
use crate::request::track_named;
use crate::{Source, StreamError, Streaming};

/// Plays a track from this node's transcoder, as a viewer would, and sends it on to the owner.
///
/// The delivery ends when the pass starts, which may last as long as a film. If this node dies,
/// the owner asks again.
#[derive(Clone)]
pub(super) struct HelpViewer(pub Transcoding);

impl Handler for HelpViewer {
    type Event = ViewerPassRequested;
    type Scope = Directory;
    type Findings = ();

    /// So that the broker deals the passes out among the helpers.
    const BATCH: usize = 1;
    const JOB: Option<HelperJob> = Some(HelperJob::Transcode);

    async fn prepare(&self, _: &Directory, events: Vec<Self::Event>) -> Result<()> {
        for request in events {
            // An owner meets only requests from before it stopped offloading.
            if let Work { mut parts, owner: Some(owner) } =
                self.0.work_from(request.file_id).await?
            {
                parts.truncate(request.parts);
                let (streaming, taker) = (self.0.streaming.clone(), MessageId::generate());
                actix::spawn(Errand { streaming, owner, request, taker }.run(parts));
            }
        }
        Ok(())
    }

    async fn write(&self, _: &Directory, (): (), _: &mut Tx) -> Result<()> {
        Ok(())
    }
}

struct Errand {
    streaming: Streaming,
    owner: Owner,
    request: ViewerPassRequested,
    taker: MessageId,
}

impl Errand {
    async fn run(self, parts: Vec<Source>) {
        let Some(order) = self.check_in(None, None).await else { return };
        let (horizon, following) = watch::channel(order.horizon);
        let staying_in_touch = async {
            let mut known = order.horizon;
            while let Some(order) = self.check_in(Some(known), None).await {
                known = order.horizon;
                horizon.send_replace(known);
            }
        };
        let outcome = tokio::select! {
            outcome = self.send_segments(parts, &order, following) => outcome,
            () = staying_in_touch => Ok(()),
        };
        // A helper that is stopping says nothing, and so leaves the pass to another.
        if let Some(error) = outcome.err().filter(|error| *error != StreamError::stopped()) {
            self.check_in(None, Some(error.to_string())).await;
        }
    }

    async fn send_segments(
        &self,
        parts: Vec<Source>,
        order: &Order,
        mut horizon: watch::Receiver<usize>,
    ) -> Result<(), StreamError> {
        let ViewerPassRequested { parts: count, part, ref track, .. } = self.request;
        let presentation = Presentation::open(parts, self.streaming.transcoder.clone()).await?;
        let listing = presentation.listing(track_named(track)?).await?;
        for segment in order.segments.clone() {
            horizon
                .wait_for(|&horizon| segment <= horizon)
                .await
                .map_err(|_| StreamError::stopped())?;
            let path = self.streaming.segment_from_ffmpeg(listing.job(part)?, segment).await?;
            self.owner.send(listing.name(part, segment), count, &path, None).await?;
        }
        Ok(())
    }

    /// `None` once the pass is over or another's, or the owner is gone.
    async fn check_in(&self, horizon: Option<usize>, failure: Option<String>) -> Option<Order> {
        let report = serde_json::to_vec(&Report { taker: self.taker, horizon, failure }).ok()?;
        let (Owner { peers, node, .. }, ticket) = (&self.owner, self.request.ticket.to_string());
        let answer = peers.post(node, "pass", self.request.file_id, &ticket, report.into()).await;
        let answer = answer.inspect_err(|error| {
            tracing::warn!(node = node.name, %error, "cannot reach the owner of a pass");
        });
        serde_json::from_slice(&answer.ok()?).ok()?
    }
}
