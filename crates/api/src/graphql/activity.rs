//! Live status: what the nodes are doing and who is playing what.

use std::collections::BTreeMap;

use async_graphql::Subscription;
use futures_util::{Stream, StreamExt};
use playhouse_model::status::{self, FailureReport, NodeReport, QueueDepth};
use playhouse_model::{QueueName, Timestamp};
use playhouse_status::{Activity, Sessions};
use playhouse_store::Viewer;

use super::play_queues::{MediaType, PlayState};
use super::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum ServerActivityEventType {
    NodeActivity,
    QueueStats,
    Failure,
    TranscodeActivity,
}

#[derive(SimpleObject)]
struct ServerActivityEvent {
    r#type: ServerActivityEventType,
    node_name: String,
    timestamp: String,
    processing: Option<Vec<ProcessingItem>>,
    processed_count: Option<u64>,
    failed_count: Option<u64>,
    queue_stats: Option<Vec<QueueStat>>,
    failure: Option<EventFailure>,
    transcodes: Option<Vec<TranscodePass>>,
}

#[derive(SimpleObject)]
struct ProcessingItem {
    queue: String,
    event_type: String,
    started_at: String,
    /// The file that is being read. For admins only.
    subject: Option<String>,
    step: Option<String>,
}

#[derive(SimpleObject)]
struct QueueStat {
    queue: String,
    depth: u64,
    consumers: u32,
}

#[derive(SimpleObject)]
struct EventFailure {
    node_name: String,
    queue: String,
    event_type: Option<String>,
    /// For admins only.
    error_message: Option<String>,
    occurred_at: String,
}

#[derive(SimpleObject)]
struct TranscodePass {
    node_name: String,
    media_file_id: ID,
    /// The file's name. For admins only.
    title: Option<String>,
    quality: String,
    background: bool,
    started_at: String,
}

#[derive(SimpleObject)]
struct PlaybackSession {
    play_queue_id: ID,
    play_queue_item_id: Option<ID>,
    user_id: ID,
    user_name: Option<String>,
    media_type: Option<MediaType>,
    media_id: Option<ID>,
    title: Option<String>,
    duration_in_milliseconds: Option<i64>,
    artwork_image_id: Option<ID>,
    progress_in_milliseconds: i64,
    play_state: PlayState,
    node_name: String,
    updated_at: String,
    controllable: bool,
}

#[derive(SimpleObject)]
struct ServerActivitySnapshot {
    nodes: Vec<ServerActivityEvent>,
    queue_stats: Vec<QueueStat>,
    recent_failures: Vec<EventFailure>,
    now_playing: Vec<PlaybackSession>,
    transcodes: Vec<TranscodePass>,
}

/// Shows status to one viewer.
struct Audience<'a>(&'a Viewer);

impl Audience<'_> {
    /// File names and errors can tell of libraries that the viewer may not see.
    fn for_admins(&self, text: &str) -> Option<String> {
        self.0.user.is_admin.then(|| text.to_owned())
    }

    fn event(&self, activity: &Activity) -> ServerActivityEvent {
        use ServerActivityEventType as Type;
        let bare = |r#type, node: &str, at: Timestamp| ServerActivityEvent {
            r#type,
            node_name: node.to_owned(),
            timestamp: at.to_string(),
            processing: None,
            processed_count: None,
            failed_count: None,
            queue_stats: None,
            failure: None,
            transcodes: None,
        };
        match activity {
            Activity::Node(report) => ServerActivityEvent {
                processing: Some(self.processing(report)),
                processed_count: Some(report.actors().map(|actor| actor.processed).sum()),
                failed_count: Some(report.actors().map(|actor| actor.failed).sum()),
                ..bare(Type::NodeActivity, &report.node, report.at)
            },
            Activity::Transcodes(report) => ServerActivityEvent {
                transcodes: Some(self.transcodes(report)),
                ..bare(Type::TranscodeActivity, &report.node, report.at)
            },
            Activity::Queues(report) => ServerActivityEvent {
                queue_stats: Some(queue_stats(&report.queues)),
                ..bare(Type::QueueStats, &report.node, report.at)
            },
            Activity::Failure(report) => ServerActivityEvent {
                failure: Some(self.failure(report)),
                ..bare(Type::Failure, &report.node, report.failure.at)
            },
        }
    }

    fn processing(&self, report: &NodeReport) -> Vec<ProcessingItem> {
        let busy = report
            .actors()
            .filter_map(|actor| Some((actor.queue.as_ref()?, actor.current_work.as_ref()?)));
        let items = busy.map(|(queue, work)| ProcessingItem {
            queue: queue.to_string(),
            event_type: event_type(queue),
            started_at: work.started_at.to_string(),
            subject: work.subject.as_deref().and_then(|subject| self.for_admins(subject)),
            step: None,
        });
        items.collect()
    }

    fn transcodes(&self, report: &NodeReport) -> Vec<TranscodePass> {
        let passes = report.transcodes.iter().map(|pass| TranscodePass {
            node_name: report.node.clone(),
            media_file_id: pass.file.into(),
            title: self.for_admins(&pass.file_name),
            quality: pass.quality.clone(),
            background: pass.is_background,
            started_at: pass.started_at.to_string(),
        });
        passes.collect()
    }

    fn failure(&self, FailureReport { node, failure }: &FailureReport) -> EventFailure {
        EventFailure {
            node_name: node.clone(),
            queue: failure.queue.to_string(),
            event_type: Some(event_type(&failure.queue)),
            error_message: self.for_admins(&failure.error),
            occurred_at: failure.at.to_string(),
        }
    }

    fn now_playing<'a>(&self, sessions: &'a Sessions) -> Vec<&'a status::PlaybackSession> {
        sessions
            .iter()
            .map(|session| &**session)
            .filter(|session| self.0.may_see(session.library))
            .collect()
    }

    fn session(&self, session: &status::PlaybackSession) -> PlaybackSession {
        PlaybackSession {
            play_queue_id: session.play_queue.into(),
            play_queue_item_id: Some(session.entry.into()),
            user_id: session.user.into(),
            user_name: Some(session.user_name.clone()),
            media_type: Some(MediaType::of(session.kind)),
            media_id: Some(session.item.into()),
            title: Some(session.title.clone()),
            duration_in_milliseconds: Some(session.duration_ms),
            artwork_image_id: session.artwork.map(ID::from),
            progress_in_milliseconds: session.progress_ms,
            play_state: if session.is_paused { PlayState::Paused } else { PlayState::Playing },
            node_name: session.node.clone(),
            updated_at: session.at.to_string(),
            controllable: session.user == self.0.user.id,
        }
    }
}

/// As Ister's apps know it: the name of the event's class there.
fn event_type(queue: &QueueName) -> String {
    format!("{}Data", queue.event_name())
}

fn queue_stats(queues: &BTreeMap<QueueName, QueueDepth>) -> Vec<QueueStat> {
    let stat = |(queue, depth): (&QueueName, &QueueDepth)| QueueStat {
        queue: queue.to_string(),
        depth: depth.events,
        consumers: depth.consumers,
    };
    queues.iter().map(stat).collect()
}

#[derive(Default)]
pub(super) struct ActivityQuery;

#[Object]
impl ActivityQuery {
    async fn server_activity_snapshot(&self, ctx: &Context<'_>) -> Result<ServerActivitySnapshot> {
        let session = session(ctx)?;
        let (board, audience) = (session.services().status.board(), Audience(&session.viewer));
        Ok(ServerActivitySnapshot {
            nodes: board
                .nodes
                .iter()
                .map(|report| audience.event(&Activity::Node(report.clone())))
                .collect(),
            queue_stats: board
                .queues
                .0
                .iter()
                .flat_map(|report| queue_stats(&report.queues))
                .collect(),
            recent_failures: board
                .failures
                .recent
                .iter()
                .map(|report| audience.failure(report))
                .collect(),
            now_playing: audience
                .now_playing(&board.sessions)
                .into_iter()
                .map(|playing| audience.session(playing))
                .collect(),
            transcodes: board.nodes.iter().flat_map(|report| audience.transcodes(report)).collect(),
        })
    }
}

#[derive(Default)]
pub(super) struct ActivitySubscription;

#[Subscription]
impl ActivitySubscription {
    /// The present state of each node and of the queues, then what changes.
    async fn server_activity(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = ServerActivityEvent> + use<>> {
        let session = session(ctx)?;
        let viewer = session.viewer.clone();
        Ok(session
            .services()
            .status
            .activity()
            .map(move |activity| Audience(&viewer).event(&activity)))
    }

    /// All that is playing from the viewer's libraries, now and after each change.
    async fn now_playing(
        &self,
        ctx: &Context<'_>,
    ) -> Result<impl Stream<Item = Vec<PlaybackSession>> + use<>> {
        let session = session(ctx)?;
        let (viewer, mut seen) = (session.viewer.clone(), None);
        Ok(session.services().status.sessions().filter_map(move |sessions| {
            let audience = Audience(&viewer);
            let playing: Vec<_> = audience.now_playing(&sessions).into_iter().cloned().collect();
            // A message without a change would tell of playback in a hidden library.
            let news = (seen.as_ref() != Some(&playing))
                .then(|| playing.iter().map(|one| audience.session(one)).collect());
            seen = Some(playing);
            std::future::ready(news)
        }))
    }
}
