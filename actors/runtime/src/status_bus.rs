//! Status messages: best effort, never stored, and never waited for.

use std::sync::Arc;

use playhouse_model::status::StatusMessage;
use tokio::sync::broadcast;

/// A listener that falls this far behind loses the oldest messages.
const BACKLOG: usize = 1024;

/// Reaches this node's listeners directly, so its own status works while the broker is down.
#[derive(Clone)]
pub struct StatusBus {
    pub(crate) to_this_node: broadcast::Sender<Arc<StatusMessage>>,
    pub(crate) to_other_nodes: broadcast::Sender<Arc<StatusMessage>>,
}

impl Default for StatusBus {
    fn default() -> Self {
        Self {
            to_this_node: broadcast::Sender::new(BACKLOG),
            to_other_nodes: broadcast::Sender::new(BACKLOG),
        }
    }
}

impl StatusBus {
    pub fn publish(&self, message: StatusMessage) {
        let message = Arc::new(message);
        // Sending fails only when nobody listens.
        self.to_other_nodes.send(message.clone()).ok();
        self.to_this_node.send(message).ok();
    }

    pub fn listen(&self) -> broadcast::Receiver<Arc<StatusMessage>> {
        self.to_this_node.subscribe()
    }
}
