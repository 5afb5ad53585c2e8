//! How a batch ends: with its acknowledgement, or with a setback.

use playhouse_model::MessageDigest;
use playhouse_model::status::{FailureReport, StatusMessage};
use playhouse_store::{Message, Pause, StoreError, Tx};

use crate::delivery::Receipt;
use crate::handler::Preparing;
use crate::handler_actor::Commons;
use crate::retry::{Fault, MAX_CRASHES};

/// A batch that ends well may still ask for a pause.
pub(crate) type Outcome = Result<Option<Pause>, Setback>;

pub(crate) enum Setback {
    Fault(Fault),
    /// The database is down or its disk is full, which is no fault of the events.
    Outage,
}

impl From<anyhow::Error> for Setback {
    fn from(error: anyhow::Error) -> Self {
        match error.downcast_ref() {
            Some(StoreError::Unreachable(_) | StoreError::Unwritable(_)) => Self::Outage,
            _ => Self::Fault(Fault::Passing(format!("{error:#}"))),
        }
    }
}

impl From<StoreError> for Setback {
    fn from(error: StoreError) -> Self {
        anyhow::Error::from(error).into()
    }
}

/// What the runtime adds to the transaction that ends some deliveries.
pub(crate) struct Ending {
    pub commons: Commons,
    pub receipts: Vec<Receipt>,
    pub suspect: Option<MessageDigest>,
}

impl Ending {
    pub async fn handle(self, preparing: Preparing) -> Outcome {
        let mut _turn = None;
        if let Some(suspect) = self.suspect {
            let (turn, crashes) =
                self.commons.suspects.begin_run(&self.commons.store, suspect).await?;
            if crashes >= MAX_CRASHES {
                return Err(Setback::Fault(Fault::Lethal));
            }
            _turn = Some(turn);
        }
        let tx = preparing.await?.await?;
        let pause = tx.pause().cloned();
        self.commit(tx).await?;
        Ok(pause)
    }

    pub async fn replace_with(self, successor: Message) -> Result<(), StoreError> {
        let failure = successor.failure.clone();
        let mut tx = self.commons.store.write_in_background().await?;
        tx.enqueue(successor);
        self.commit(tx).await?;
        if let Some(failure) = failure {
            let node = self.commons.node.to_string();
            self.commons.status.publish(StatusMessage::Failure(FailureReport { node, failure }));
        }
        Ok(())
    }

    async fn commit(&self, mut tx: Tx) -> Result<(), StoreError> {
        tx.remove_messages(
            &self.receipts.iter().filter_map(Receipt::outbox_row).collect::<Vec<_>>(),
        )
        .await?;
        tx.clear_suspicion(self.suspect.as_slice()).await?;
        tx.commit().await?;
        self.suspect.inspect(|suspect| self.commons.suspects.end_run(*suspect));
        // Deliveries end in the order in which they came, so one acknowledgement covers a batch.
        if let Some(last) = self.receipts.last() {
            last.acknowledge(true).await;
        }
        Ok(())
    }
}
