//! What the registries hold, and how status messages change it. Pure.

use std::sync::Arc;
use std::time::{Duration, Instant};

use playhouse_model::status::*;

use crate::registry::Ledger;
use crate::{Commands, Devices, Leases, Recent, Sessions};

const NODE_LIFETIME: Duration = Duration::from_mins(3);

/// The latest state of every registry. Cheap to clone.
#[derive(Clone, Default)]
pub struct Board {
    pub nodes: Arc<Nodes>,
    pub queues: Arc<Queues>,
    pub failures: Arc<Failures>,
    pub sessions: Arc<Sessions>,
    pub devices: Arc<Devices>,
    pub commands: Arc<Commands>,
    pub(crate) access_changes: Arc<AccessChanges>,
}

/// Each running node by its name, with its actors and what they are busy with.
pub type Nodes = Leases<String, NodeReport>;

impl Ledger for Nodes {
    fn enter(&mut self, message: &StatusMessage, now: Instant) -> bool {
        match message {
            StatusMessage::Node(report) => {
                self.renew(report.node.clone(), report.clone(), now + NODE_LIFETIME)
            }
            StatusMessage::Goodbye(node) => self.end(node),
            _ => false,
        }
    }

    fn expire(&mut self, now: Instant) -> bool {
        self.drop_lapsed(now)
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.nodes
    }
}

#[derive(Clone, Default)]
pub struct Queues(pub Option<Arc<QueueReport>>);

impl Ledger for Queues {
    /// Every node reports on all queues, and mostly the same.
    fn enter(&mut self, message: &StatusMessage, _: Instant) -> bool {
        let StatusMessage::Queues(report) = message else { return false };
        let is_news = self.0.as_ref().is_none_or(|known| known.queues != report.queues);
        if is_news {
            self.0 = Some(Arc::new(report.clone()));
        }
        is_news
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.queues
    }
}

pub type Failures = Recent<FailureReport>;

impl Ledger for Failures {
    fn enter(&mut self, message: &StatusMessage, _: Instant) -> bool {
        let StatusMessage::Failure(report) = message else { return false };
        self.add(report.clone())
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.failures
    }
}

/// How many there have been.
#[derive(Clone, Default)]
pub(crate) struct AccessChanges(pub u64);

impl Ledger for AccessChanges {
    fn enter(&mut self, message: &StatusMessage, _: Instant) -> bool {
        let is_change = *message == StatusMessage::AccessChanged;
        self.0 += u64::from(is_change);
        is_change
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.access_changes
    }
}

/// One piece of news for a subscriber to server activity.
pub enum Activity {
    Node(Arc<NodeReport>),
    Transcodes(Arc<NodeReport>),
    Queues(Arc<QueueReport>),
    Failure(Arc<FailureReport>),
}

impl Board {
    /// What someone who last saw `seen` has to be told.
    pub fn activity_since(&self, seen: &Self) -> Vec<Activity> {
        let mut news = Vec::new();
        for report in self.nodes.iter() {
            let earlier = seen.nodes.get(&report.node);
            if earlier != Some(report) {
                news.push(Activity::Node(report.clone()));
            }
            if earlier.map_or(&[][..], |earlier| &earlier.transcodes) != report.transcodes {
                news.push(Activity::Transcodes(report.clone()));
            }
        }
        news.extend(
            self.queues.0.clone().filter(|_| self.queues.0 != seen.queues.0).map(Activity::Queues),
        );
        news.extend(self.failures.since(&seen.failures).map(Activity::Failure));
        news
    }
}

#[cfg(test)]
mod tests {
    use playhouse_model::{Failure, QueueName, Timestamp};

    use super::*;

    #[test]
    fn a_node_lapses_unless_it_reports_again() {
        let report = NodeReport {
            node: "attic".into(),
            at: Timestamp::now(),
            supervisors: Vec::new(),
            transcodes: Vec::new(),
            warnings: Vec::new(),
        };
        let (mut nodes, start) = (Nodes::default(), Instant::now());
        nodes.enter(&StatusMessage::Node(report), start);
        assert!(!nodes.expire(start + Duration::from_mins(2)));
        assert!(nodes.expire(start + Duration::from_mins(4)));
        assert_eq!(nodes.iter().count(), 0);
    }

    #[test]
    fn a_subscriber_who_fell_behind_is_told_only_the_latest_failures() {
        let mut failures = Failures::default();
        for number in 0..10_000 {
            let failure = Failure {
                queue: QueueName::dead_letter(),
                error: number.to_string(),
                at: Timestamp::EPOCH,
            };
            failures.enter(
                &StatusMessage::Failure(FailureReport { node: "attic".into(), failure }),
                Instant::now(),
            );
        }
        let board = Board { failures: Arc::new(failures), ..Board::default() };
        let news = board.activity_since(&Board::default());
        assert_eq!(news.len(), 100);
        assert!(
            matches!(news.last(), Some(Activity::Failure(report)) if report.failure.error == "9999")
        );
        assert!(board.activity_since(&board).is_empty());
    }
}
