//! What the registries hold, and how status messages change it. Pure.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use playhouse_model::PlayQueueId;
use playhouse_model::status::*;

use crate::registry::Ledger;

const NODE_LIFETIME: Duration = Duration::from_mins(3);
const SESSION_LIFETIME: Duration = Duration::from_mins(1);
const FAILURES_KEPT: usize = 100;

/// The latest state of every registry. Cheap to clone.
#[derive(Clone, Default)]
pub struct Board {
    pub nodes: Arc<Nodes>,
    pub queues: Arc<Queues>,
    pub failures: Arc<Failures>,
    pub sessions: Arc<Sessions>,
}

/// Entries that lapse unless they are renewed. Age is by this node's clock, as clocks differ.
#[derive(Clone)]
pub struct Leases<K, V>(BTreeMap<K, (Arc<V>, Instant)>);

impl<K, V> Default for Leases<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord, V> Leases<K, V> {
    pub fn get(&self, key: &K) -> Option<&Arc<V>> {
        self.0.get(key).map(|(value, _)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<V>> {
        self.0.values().map(|(value, _)| value)
    }

    fn renew(&mut self, key: K, value: V, until: Instant) -> bool {
        self.0.insert(key, (Arc::new(value), until));
        true
    }

    fn drop_lapsed(&mut self, now: Instant) -> bool {
        self.0.extract_if(.., |_, (_, until)| *until < now).count() > 0
    }
}

/// Each running node by its name, with its actors and what they are busy with.
pub type Nodes = Leases<String, NodeReport>;

impl Ledger for Nodes {
    fn enter(&mut self, message: &StatusMessage, now: Instant) -> bool {
        match message {
            StatusMessage::Node(report) => {
                self.renew(report.node.clone(), report.clone(), now + NODE_LIFETIME)
            }
            StatusMessage::Goodbye(node) => self.0.remove(node).is_some(),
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

pub type Sessions = Leases<PlayQueueId, PlaybackSession>;

impl Ledger for Sessions {
    fn enter(&mut self, message: &StatusMessage, now: Instant) -> bool {
        let StatusMessage::Playback(session) = message else { return false };
        self.renew(session.play_queue, session.clone(), now + SESSION_LIFETIME)
    }

    fn expire(&mut self, now: Instant) -> bool {
        self.drop_lapsed(now)
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.sessions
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

#[derive(Clone, Default)]
pub struct Failures {
    /// Newest first.
    pub recent: VecDeque<Arc<FailureReport>>,
    /// How many there have been, so that a subscriber can tell which are new.
    pub count: usize,
}

impl Ledger for Failures {
    fn enter(&mut self, message: &StatusMessage, _: Instant) -> bool {
        let StatusMessage::Failure(report) = message else { return false };
        self.recent.truncate(FAILURES_KEPT - 1);
        self.recent.push_front(Arc::new(report.clone()));
        self.count += 1;
        true
    }

    fn place(board: &mut Board) -> &mut Arc<Self> {
        &mut board.failures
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
        let failures = self.failures.recent.iter().take(self.failures.count - seen.failures.count);
        news.extend(failures.rev().cloned().map(Activity::Failure));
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
        assert_eq!(news.len(), FAILURES_KEPT);
        assert!(
            matches!(news.last(), Some(Activity::Failure(report)) if report.failure.error == "9999")
        );
        assert!(board.activity_since(&board).is_empty());
    }
}
