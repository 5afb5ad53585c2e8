//! The supervision tree of every node, as GraphQL and `/api/admin/actors` show it.

use async_graphql::SimpleObject;
use playhouse_model::Timestamp;
use playhouse_model::status::{ActorSnapshot, SupervisorSnapshot};
use serde::Serialize;

use crate::Services;

#[derive(SimpleObject, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct NodeActors {
    pub name: String,
    /// When the node last reported. One that has died stays listed for three minutes.
    pub reported_at: String,
    pub supervisors: Vec<Supervisor>,
}

#[derive(SimpleObject, Serialize)]
pub(crate) struct Supervisor {
    pub name: String,
    pub actors: Vec<Actor>,
}

#[derive(SimpleObject, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Actor {
    /// What to call it when pausing, resuming or restarting it.
    pub id: String,
    pub name: String,
    /// Null for an actor that is not a handler.
    pub queue: Option<String>,
    pub paused: bool,
    /// Why it is leaving its queue alone for now, such as a provider that is down.
    pub waiting_for: Option<String>,
    pub mailbox_depth: usize,
    pub current_work: Option<CurrentWork>,
    pub processed: u64,
    pub failed: u64,
    pub restarts: u64,
    pub last_error: Option<String>,
    pub latency: Latency,
}

#[derive(SimpleObject, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CurrentWork {
    pub events: usize,
    pub subject: Option<String>,
    pub started_at: String,
    pub age_ms: f64,
}

/// From the start of an event's batch to its commit.
#[derive(SimpleObject, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Latency {
    #[graphql(name = "p50Ms")]
    pub p50_ms: f64,
    #[graphql(name = "p95Ms")]
    pub p95_ms: f64,
    #[graphql(name = "p99Ms")]
    pub p99_ms: f64,
}

/// This node as it is now, then the others as they last reported.
pub(crate) fn inspect(services: &Services) -> Vec<NodeActors> {
    let node = |name: &str, at: Timestamp, supervisors: &[SupervisorSnapshot]| NodeActors {
        name: name.to_owned(),
        reported_at: at.to_string(),
        supervisors: supervisors.iter().map(supervisor).collect(),
    };
    let (own_name, board) = (&services.node.name, services.status.board());
    let others = board.nodes.iter().filter(|report| report.node != *own_name);
    let others = others.map(|report| node(&report.node, report.at, &report.supervisors));
    std::iter::once(node(own_name, Timestamp::now(), &services.runtime.snapshot()))
        .chain(others)
        .collect()
}

fn supervisor(snapshot: &SupervisorSnapshot) -> Supervisor {
    Supervisor {
        name: snapshot.name.clone(),
        actors: snapshot.actors.iter().cloned().map(actor).collect(),
    }
}

fn actor(snapshot: ActorSnapshot) -> Actor {
    let latency = snapshot.latency;
    Actor {
        id: snapshot.id().to_owned(),
        name: snapshot.name,
        queue: snapshot.queue.map(|queue| queue.0),
        paused: snapshot.paused,
        waiting_for: snapshot.waiting_for.clone(),
        mailbox_depth: snapshot.mailbox_depth,
        current_work: snapshot.current_work.map(|work| CurrentWork {
            events: work.events,
            subject: work.subject,
            started_at: work.started_at.to_string(),
            age_ms: Timestamp::now().since(work.started_at).as_millis() as f64,
        }),
        processed: snapshot.processed,
        failed: snapshot.failed,
        restarts: snapshot.restarts,
        last_error: snapshot.last_error,
        latency: Latency { p50_ms: latency.p50_ms, p95_ms: latency.p95_ms, p99_ms: latency.p99_ms },
    }
}
