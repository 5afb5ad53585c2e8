use crate::Rabbit;

/// What carries events from the outbox to the handlers.
#[derive(Clone)]
pub enum Transport {
    /// The outbox is the queue.
    Embedded,
    Rabbit(Rabbit),
}
