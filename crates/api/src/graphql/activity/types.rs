//! Live status in the shapes that Ister's apps know.

use playhouse_model::Timestamp;

use crate::graphql::prelude::*;
use crate::graphql::together::PlaybackSession;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(super) enum ServerActivityEventType {
    NodeActivity,
    QueueStats,
    Failure,
    TranscodeActivity,
}

#[derive(SimpleObject)]
pub(super) struct ServerActivityEvent {
    pub r#type: ServerActivityEventType,
    pub node_name: String,
    pub timestamp: String,
    pub processing: Option<Vec<ProcessingItem>>,
    pub processed_count: Option<u64>,
    pub failed_count: Option<u64>,
    pub queue_stats: Option<Vec<QueueStat>>,
    pub failure: Option<EventFailure>,
    pub transcodes: Option<Vec<TranscodePass>>,
}

#[derive(SimpleObject)]
pub(super) struct ProcessingItem {
    pub queue: String,
    pub event_type: String,
    pub started_at: String,
    /// The file that is being read. For admins only.
    pub subject: Option<String>,
    pub step: Option<String>,
}

#[derive(SimpleObject)]
pub(super) struct QueueStat {
    pub queue: String,
    pub depth: u64,
    pub consumers: u32,
}

#[derive(SimpleObject)]
pub(super) struct EventFailure {
    pub node_name: String,
    pub queue: String,
    pub event_type: Option<String>,
    /// For admins only.
    pub error_message: Option<String>,
    pub occurred_at: String,
}

#[derive(SimpleObject)]
pub(super) struct TranscodePass {
    pub node_name: String,
    pub media_file_id: ID,
    /// The file's name. For admins only.
    pub title: Option<String>,
    pub quality: String,
    pub background: bool,
    pub started_at: String,
}

#[derive(SimpleObject)]
pub(super) struct ServerActivitySnapshot {
    pub nodes: Vec<ServerActivityEvent>,
    pub queue_stats: Vec<QueueStat>,
    pub recent_failures: Vec<EventFailure>,
    pub now_playing: Vec<PlaybackSession>,
    pub transcodes: Vec<TranscodePass>,
}

impl ServerActivityEvent {
    pub fn bare(r#type: ServerActivityEventType, node: &str, at: Timestamp) -> Self {
        Self {
            r#type,
            node_name: node.to_owned(),
            timestamp: at.to_string(),
            processing: None,
            processed_count: None,
            failed_count: None,
            queue_stats: None,
            failure: None,
            transcodes: None,
        }
    }
}
