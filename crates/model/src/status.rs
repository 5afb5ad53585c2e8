//! What a node tells about itself while it runs. None of this is stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::*;

/// A supervisor and its actors.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SupervisorSnapshot {
    pub name: String,
    pub actors: Vec<ActorSnapshot>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActorSnapshot {
    pub name: String,
    /// Absent for actors that are not handlers.
    pub queue: Option<QueueName>,
    pub paused: bool,
    /// Why it is leaving its queue alone for now, such as a provider that is down.
    pub waiting_for: Option<String>,
    pub mailbox_depth: usize,
    pub current_work: Option<CurrentWork>,
    /// Events handled since the node started.
    pub processed: u64,
    /// Failed attempts since the node started.
    pub failed: u64,
    pub restarts: u64,
    pub last_error: Option<String>,
    pub latency: Latency,
}

impl ActorSnapshot {
    /// Unique within its node: a handler's queue, or another actor's name.
    pub fn id(&self) -> &str {
        self.queue.as_ref().map_or(&self.name, |queue| &queue.0)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CurrentWork {
    pub events: usize,
    /// The file that the first of the events is about.
    pub subject: Option<String>,
    pub started_at: Timestamp,
}

/// How long events took, from the start of their batch to its commit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Latency {
    pub p50_ms: f64,
    pub p95_ms: f64,
    pub p99_ms: f64,
}

/// What nodes tell each other, and themselves, through the status exchange.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "content", rename_all = "camelCase")]
pub enum StatusMessage {
    /// A node has connected and knows nothing yet.
    Hello,
    Node(NodeReport),
    /// The node of this name has stopped.
    Goodbye(String),
    Queues(QueueReport),
    Failure(FailureReport),
    Player(together::PlayerNews),
    Command(ActorCommand),
    /// A token has ended, or who may see a library has changed.
    AccessChanged,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeReport {
    pub node: String,
    pub at: Timestamp,
    pub supervisors: Vec<SupervisorSnapshot>,
    pub transcodes: Vec<TranscodePass>,
    /// Sentences for the admin about work that cannot be done.
    #[serde(default)]
    pub warnings: Vec<String>,
}

impl NodeReport {
    pub fn actors(&self) -> impl Iterator<Item = &ActorSnapshot> {
        self.supervisors.iter().flat_map(|supervisor| &supervisor.actors)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TranscodePass {
    pub file: FileId,
    pub file_name: String,
    /// Such as `video_720p`.
    pub quality: String,
    pub started_at: Timestamp,
    /// Whether it prepares segments that nobody is watching yet.
    #[serde(default)]
    pub is_background: bool,
}

/// Every queue of the cluster, as one node last saw them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct QueueReport {
    pub node: String,
    pub at: Timestamp,
    pub queues: BTreeMap<QueueName, QueueDepth>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct QueueDepth {
    /// In the outbox or the broker. With a broker, those in a mailbox are not counted.
    pub events: u64,
    pub consumers: u32,
}

/// An event has become a dead letter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FailureReport {
    pub node: String,
    pub failure: Failure,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActorCommand {
    pub node: String,
    /// An [`ActorSnapshot::id`].
    pub actor: String,
    pub action: ActorAction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ActorAction {
    Pause,
    Resume,
    Restart,
}
