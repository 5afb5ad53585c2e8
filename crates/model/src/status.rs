//! What a node tells about itself while it runs. None of this is stored.

use serde::{Deserialize, Serialize};

use crate::Timestamp;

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
    pub queue: Option<crate::QueueName>,
    pub paused: bool,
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
