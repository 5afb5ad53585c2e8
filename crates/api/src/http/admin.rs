//! Inspection for admins and their monitoring.

use std::sync::atomic::AtomicU64;

use actix_web::web::{Data, Json};
use actix_web::{HttpResponse, Responder};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use serde_json::json;

use crate::Services;
use crate::error::{ApiError, Result};
use crate::inspection::{Actor, inspect};

type Labels = Vec<(&'static str, String)>;

pub(super) async fn actors(services: Data<Services>) -> impl Responder {
    Json(json!({ "nodes": inspect(&services) }))
}

pub(super) async fn metrics(services: Data<Services>) -> Result<HttpResponse> {
    let mut metrics = Metrics(Registry::with_prefix("playhouse"));
    let (nodes, board) = (inspect(&services), services.status.board());
    let actors = nodes.iter().flat_map(|node| {
        let actors = node.supervisors.iter().flat_map(|supervisor| &supervisor.actors);
        actors.map(|actor| (vec![label("node", &node.name), label("actor", &actor.id)], actor))
    });
    let counts = |count: fn(&Actor) -> u64| {
        actors.clone().map(move |(labels, actor)| (labels, count(actor)))
    };
    let levels = |level: fn(&Actor) -> f64| {
        actors.clone().map(move |(labels, actor)| (labels, level(actor)))
    };
    metrics.counter("actor_processed", "Events handled", counts(|actor| actor.processed));
    metrics.counter("actor_failed", "Attempts that failed", counts(|actor| actor.failed));
    metrics.counter("actor_restarts", "Restarts", counts(|actor| actor.restarts));
    metrics.gauge(
        "actor_mailbox_depth",
        "Events in the mailbox",
        levels(|actor| actor.mailbox_depth as f64),
    );
    metrics.gauge("actor_paused", "1 while paused", levels(|actor| u8::from(actor.paused).into()));
    let work_age =
        levels(|actor| actor.current_work.as_ref().map_or(0.0, |work| work.age_ms / 1e3));
    metrics.gauge("actor_work_age_seconds", "How long the current batch has run", work_age);
    let latencies = actors.clone().flat_map(|(labels, Actor { latency, .. })| {
        [("0.5", latency.p50_ms), ("0.95", latency.p95_ms), ("0.99", latency.p99_ms)].map(
            |(quantile, ms)| ([&labels[..], &[label("quantile", quantile)]].concat(), ms / 1e3),
        )
    });
    metrics.gauge("actor_latency_seconds", "From the start of a batch to its commit", latencies);

    let queues = board.queues.0.iter().flat_map(|report| &report.queues);
    let queues = queues.map(|(queue, depth)| (vec![label("queue", &queue.0)], depth));
    metrics.gauge(
        "queue_depth",
        "Events that wait",
        queues.clone().map(|(labels, depth)| (labels, depth.events as f64)),
    );
    metrics.gauge(
        "queue_consumers",
        "Consumers",
        queues.map(|(labels, depth)| (labels, depth.consumers.into())),
    );
    let transcodes = board
        .nodes
        .iter()
        .map(|report| (vec![label("node", &report.node)], report.transcodes.len() as f64));
    metrics.gauge("transcodes", "Running passes of ffmpeg", transcodes);
    metrics.gauge(
        "playback_sessions",
        "Players that are open",
        [(Labels::new(), board.sessions.playing.iter().count() as f64)],
    );
    metrics.counter(
        "request_statements",
        "Statements that this node has sent to the database for requests",
        [(Labels::new(), playhouse_store::tally::statements())].into_iter(),
    );

    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &metrics.0).map_err(ApiError::internal)?;
    Ok(HttpResponse::Ok()
        .content_type("application/openmetrics-text; version=1.0.0; charset=utf-8")
        .body(text))
}

fn label(name: &'static str, value: &str) -> (&'static str, String) {
    (name, value.to_owned())
}

/// Filled anew for each request, from the status that the nodes have reported.
struct Metrics(Registry);

impl Metrics {
    fn counter(&mut self, name: &str, help: &str, values: impl Iterator<Item = (Labels, u64)>) {
        let family = Family::<Labels, Counter>::default();
        for (labels, value) in values {
            family.get_or_create(&labels).inc_by(value);
        }
        self.0.register(name, help, family);
    }

    fn gauge(&mut self, name: &str, help: &str, values: impl IntoIterator<Item = (Labels, f64)>) {
        let family = Family::<Labels, Gauge<f64, AtomicU64>>::default();
        for (labels, value) in values {
            family.get_or_create(&labels).set(value);
        }
        self.0.register(name, help, family);
    }
}
