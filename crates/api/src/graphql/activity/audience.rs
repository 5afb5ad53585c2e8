//! Shows status to one viewer, who must learn nothing of the libraries that they may not see.

use std::sync::Arc;

use playhouse_model::status::{FailureReport, NodeReport, QueueReport};
use playhouse_model::{Event as _, FileId, QueueName, events};
use playhouse_status::Activity;
use playhouse_store::{Store, Viewer};

use super::types::*;
use crate::graphql::prelude::*;

pub(super) struct Audience {
    store: Store,
    viewer: Arc<Viewer>,
    /// The only directories whose queues are shown, if the viewer is kept out of any.
    only_directories: Option<Vec<String>>,
}

impl Audience {
    pub async fn of(session: &Session) -> Result<Self> {
        let viewer = session.viewer.clone();
        let directories = session.read().await?.directories().await?;
        let in_libraries = directories.iter().filter_map(|it| Some((it.library?.0, &it.name)));
        let (open, closed): (Vec<_>, Vec<_>) =
            in_libraries.partition(|(id, _)| viewer.may_see(*id));
        let only_directories =
            (!closed.is_empty()).then(|| open.into_iter().map(|(_, name)| name.clone()).collect());
        Ok(Self { store: session.services().store.clone(), viewer, only_directories })
    }

    /// File names and errors hold paths of the server.
    fn for_admins(&self, text: &str) -> Option<String> {
        self.viewer.user.is_admin.then(|| text.to_owned())
    }

    fn sees(&self, queue: &QueueName) -> bool {
        let mut open = self.only_directories.iter().flatten();
        self.only_directories.is_none() || open.any(|name| queue.scope_name() == Some(name))
    }

    pub async fn event(&self, activity: &Activity) -> Option<ServerActivityEvent> {
        use {ServerActivityEvent as Event, ServerActivityEventType as Type};
        Some(match activity {
            Activity::Node(report) => self.node_activity(report),
            Activity::Transcodes(report) => Event {
                transcodes: Some(self.transcodes(report).await),
                ..Event::bare(Type::TranscodeActivity, &report.node, report.at)
            },
            Activity::Queues(report) => Event {
                queue_stats: Some(self.queue_stats(report)),
                ..Event::bare(Type::QueueStats, &report.node, report.at)
            },
            Activity::Failure(report) => Event {
                failure: Some(self.failure(report)?),
                ..Event::bare(Type::Failure, &report.node, report.failure.at)
            },
        })
    }

    pub fn node_activity(&self, report: &NodeReport) -> ServerActivityEvent {
        let handlers = report.actors().filter_map(|actor| Some((actor.queue.as_ref()?, actor)));
        let handlers: Vec<_> = handlers.filter(|(queue, _)| self.sees(queue)).collect();
        let processing = handlers.iter().filter_map(|(queue, actor)| {
            let work = actor.current_work.as_ref()?;
            Some(ProcessingItem {
                queue: queue.to_string(),
                event_type: event_type(queue),
                started_at: work.started_at.to_string(),
                subject: work.subject.as_deref().and_then(|subject| self.for_admins(subject)),
                step: step(queue).map(str::to_owned),
            })
        });
        ServerActivityEvent {
            processing: Some(processing.collect()),
            processed_count: Some(handlers.iter().map(|(_, actor)| actor.processed).sum()),
            failed_count: Some(handlers.iter().map(|(_, actor)| actor.failed).sum()),
            ..ServerActivityEvent::bare(
                ServerActivityEventType::NodeActivity,
                &report.node,
                report.at,
            )
        }
    }

    async fn sees_file(&self, file: FileId) -> bool {
        let found = async { self.store.read().await?.media_file(&self.viewer, file).await };
        self.viewer.user.is_admin || matches!(found.await, Ok(Some(_)))
    }

    pub async fn transcodes(&self, report: &NodeReport) -> Vec<TranscodePass> {
        let mut passes = Vec::new();
        for pass in &report.transcodes {
            if self.sees_file(pass.file).await {
                passes.push(TranscodePass {
                    node_name: report.node.clone(),
                    media_file_id: pass.file.into(),
                    title: self.for_admins(&pass.file_name),
                    quality: pass.quality.clone(),
                    background: pass.is_background,
                    started_at: pass.started_at.to_string(),
                });
            }
        }
        passes
    }

    pub fn queue_stats(&self, report: &QueueReport) -> Vec<QueueStat> {
        let seen = report.queues.iter().filter(|(queue, _)| self.sees(queue));
        let stats = seen.map(|(queue, depth)| QueueStat {
            queue: queue.to_string(),
            depth: depth.events,
            consumers: depth.consumers,
        });
        stats.collect()
    }

    pub fn failure(&self, FailureReport { node, failure }: &FailureReport) -> Option<EventFailure> {
        self.sees(&failure.queue).then(|| EventFailure {
            node_name: node.clone(),
            queue: failure.queue.to_string(),
            event_type: Some(event_type(&failure.queue)),
            error_message: self.for_admins(&failure.error),
            occurred_at: failure.at.to_string(),
        })
    }
}

/// As Ister's apps know it: the name of the event's class there.
fn event_type(queue: &QueueName) -> String {
    format!("{}Data", queue.event_name())
}

/// The word by which Ister's apps describe a kind of heavy work.
fn step(queue: &QueueName) -> Option<&'static str> {
    Some(match queue.event_name() {
        events::MediaFileFound::NAME | events::AudioFileFound::NAME => "probe",
        events::PreviewsRequested::NAME => "crop",
        events::SubtitleExtractRequested::NAME | events::ViewerSubtitleRequested::NAME => {
            "subtitles"
        }
        events::DetectSegments::NAME => "fingerprint",
        events::TranscodePassRequested::NAME => "transcode",
        _ => return None,
    })
}
