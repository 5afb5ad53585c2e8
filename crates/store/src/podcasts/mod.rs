//! Podcasts, their feeds and their episodes. Whatever reads these rows and then writes them holds
//! [`crate::Lock::Catalogue`].

mod downloads;
mod episodes;
mod feeds;
mod schema;

use std::time::Duration;

pub use self::downloads::Download;
pub use self::episodes::FeedEpisode;
pub use self::feeds::Feed;

const FIRST_WAIT: Duration = Duration::from_mins(30);
const LONGEST_WAIT: Duration = Duration::from_hours(12);

/// How long a feed or a download is left alone after a run of failures. It is never given up.
fn wait_after(failures: i32) -> Duration {
    (FIRST_WAIT * (1 << (failures - 1).clamp(0, 16))).min(LONGEST_WAIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_doubles_up_to_half_a_day() {
        let minutes = [1, 2, 3, 6, i32::MAX].map(|failures| wait_after(failures).as_secs() / 60);
        assert_eq!(minutes, [30, 60, 120, 720, 720]);
    }
}
