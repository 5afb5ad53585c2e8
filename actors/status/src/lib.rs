//! Live status of the cluster, in memory only.
//!
//! Each node's [reporter](reporter) publishes on the status bus. Every node's registries take in
//! all that is published, and its fan-out actor passes their state on to subscribers.

mod board;
mod collections;
mod fan_out;
mod players;
mod registry;
mod reporter;

use playhouse_model::status::TranscodePass;
use playhouse_runtime::Runtime;
use tokio::sync::watch;

pub use crate::board::*;
pub use crate::collections::*;
use crate::fan_out::FanOut;
pub use crate::fan_out::Status;
pub use crate::players::*;
use crate::registry::{Ledger, Registry};
use crate::reporter::Reporter;

/// A thread of their own, so that a handler that blocks its thread is still reported.
const SUPERVISOR: &str = "status";

pub fn start(
    runtime: &Runtime,
    node: &str,
    transcodes: watch::Receiver<Vec<TranscodePass>>,
) -> Status {
    let (fan_out, status) = FanOut::new();
    let fan_out = runtime.supervise(SUPERVISOR, "Subscriptions", || fan_out);
    start_registry::<Nodes>(runtime, "NodeRegistry", &fan_out);
    start_registry::<Queues>(runtime, "QueueRegistry", &fan_out);
    start_registry::<Failures>(runtime, "FailureRegistry", &fan_out);
    start_registry::<Sessions>(runtime, "SessionRegistry", &fan_out);
    start_registry::<Devices>(runtime, "DeviceRegistry", &fan_out);
    start_registry::<Commands>(runtime, "CommandRelay", &fan_out);
    start_registry::<AccessChanges>(runtime, "AccessWatch", &fan_out);
    let reporter = Reporter {
        runtime: runtime.clone(),
        node: node.to_owned(),
        transcodes,
        warnings: Default::default(),
    };
    runtime.supervise(SUPERVISOR, "Reporter", || reporter);
    status
}

fn start_registry<L: Ledger>(runtime: &Runtime, name: &str, fan_out: &actix::Addr<FanOut>) {
    let registry = Registry::<L>::new(runtime.status().listen(), fan_out.clone());
    runtime.supervise(SUPERVISOR, name, || registry);
}
