//! What becomes of a message that has failed.

use std::time::Duration;

use playhouse_model::{Failure, QueueName, Timestamp};
use playhouse_store::Message;

/// The waits before the second and the third attempt.
const RETRY_DELAYS: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(4)];
/// How often an event may take the process down while it runs alone.
pub(crate) const MAX_CRASHES: i32 = 3;
/// RabbitMQ closes the connection if a message's headers outgrow one frame.
const MAX_ERROR_BYTES: usize = 2000;

#[derive(Debug, Clone)]
pub(crate) enum Fault {
    /// Another attempt may go better.
    Passing(String),
    /// No attempt can succeed.
    Final(String),
    /// It has taken the process down [`MAX_CRASHES`] times.
    Lethal,
}

impl Fault {
    pub fn error(&self) -> &str {
        match self {
            Self::Passing(error) | Self::Final(error) => {
                &error[..error.floor_char_boundary(MAX_ERROR_BYTES)]
            }
            Self::Lethal => "the process died each time that it handled this event",
        }
    }
}

/// The message that takes the place of a failed one: a later attempt, or its dead letter.
pub(crate) fn successor(failed: &Message, fault: &Fault, now: Timestamp) -> Message {
    let next = Message {
        failed_attempts: failed.failed_attempts.saturating_add(1),
        interrupted: false,
        ..failed.clone()
    };
    let delay =
        usize::try_from(failed.failed_attempts).ok().and_then(|made| RETRY_DELAYS.get(made));
    match (fault, delay) {
        (Fault::Passing(_), Some(delay)) => Message { due_at: now + *delay, ..next },
        _ => Message {
            queue: QueueName::dead_letter(),
            due_at: Timestamp::EPOCH,
            failure: Some(Failure {
                queue: failed.queue.clone(),
                error: fault.error().into(),
                at: now,
            }),
            ..next
        },
    }
}
