//! What a helper and an owner tell each other while a viewer's pass lasts.

use std::ops::Range;
use std::time::Duration;

use playhouse_model::MessageId;
use serde::{Deserialize, Serialize};

/// The longest that an owner holds a check-in. The helper sends the next at once.
pub const CHECK_IN_INTERVAL: Duration = Duration::from_secs(1);

/// After this, the pass is offered to all helpers again.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    /// New for each delivery. Of several that hold one ticket, the first to check in gets the pass.
    pub taker: MessageId,
    /// The last that the helper was told.
    pub horizon: Option<usize>,
    /// A sentence for the viewer, if the helper gives up.
    pub failure: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Order {
    /// Those that are still missing, counted from the start of the part.
    pub segments: Range<usize>,
    /// The last segment to send for now.
    pub horizon: usize,
}
