//! A message on its way through a mailbox.

use playhouse_store::{Message, Sequence};
use tokio::sync::OwnedSemaphorePermit;

use crate::retry::Fault;

pub(crate) struct Delivery {
    pub message: Message,
    pub receipt: Receipt,
    pub step: Step,
    /// Its place in the mailbox, which is freed when the delivery is dropped.
    _place: OwnedSemaphorePermit,
}

/// How the transport is told that a message is done with.
#[derive(Clone)]
pub(crate) enum Receipt {
    /// The row is deleted in the handler's own transaction.
    Outbox(Sequence),
    /// Acknowledged after that transaction has committed.
    Rabbit(lapin::Acker),
}

impl Receipt {
    pub fn outbox_row(&self) -> Option<Sequence> {
        match self {
            Self::Outbox(sequence) => Some(*sequence),
            Self::Rabbit(_) => None,
        }
    }

    /// If the channel has closed meanwhile, the message comes again and is handled again.
    pub async fn acknowledge(&self, with_earlier_ones: bool) {
        if let Self::Rabbit(acker) = self {
            acker.ack(lapin::options::BasicAckOptions { multiple: with_earlier_ones }).await.ok();
        }
    }
}

/// What happens to a delivery when it reaches the front of the mailbox.
#[derive(Debug, Clone)]
pub(crate) enum Step {
    HandleInBatch,
    /// It was part of a batch that failed, or was under way when the process died.
    HandleAlone,
    RecordFault(Fault),
}

impl Delivery {
    pub fn new(message: Message, receipt: Receipt, place: OwnedSemaphorePermit) -> Self {
        Self { message, receipt, step: Step::HandleInBatch, _place: place }
    }

    pub fn may_join_batch(&self) -> bool {
        matches!(self.step, Step::HandleInBatch)
    }
}
