//! When a position in a work counts as started or as watched.

use crate::{FileId, ItemKind};

word_enum! {
    /// What a play queue was made from.
    pub enum QueueSource {
        Movie,
        Show,
        Album,
        Library,
        Book,
        Podcast,
        Artist,
        Filter,
        Playlist,
    }
}

/// The stretch of player time that a work takes. An episode may start in the middle of its file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Timeline {
    pub start_ms: i64,
    /// Zero when unknown.
    pub duration_ms: i64,
    /// Where its closing credits begin, if that is known.
    pub outro_ms: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Too early to be worth remembering: opening something is not progress.
    Opened,
    Started,
    Watched,
}

json_type! {
    /// Where a reader is in a book.
    pub struct ReadingPlace {
        /// Made by the reader's app, and never interpreted here.
        pub location: String,
        /// From 0 to 1.
        pub progress: f64,
        /// The file that `location` is in.
        pub file: Option<FileId>,
    }
}

const MINUTE_MS: i64 = 60_000;

/// The share of a book at which it counts as read. What follows is notes and advertisements.
pub const READ_AT: f64 = 0.97;

impl Timeline {
    pub fn end_ms(self) -> i64 {
        self.start_ms + self.duration_ms
    }

    pub fn progress_at(self, kind: ItemKind, position_ms: i64) -> Progress {
        let played = position_ms - self.start_ms;
        let opening_ms = match kind {
            ItemKind::Chapter => 5_000,
            ItemKind::Track => 30_000,
            _ => MINUTE_MS,
        };
        if self.duration_ms == 0 {
            return if played > opening_ms { Progress::Started } else { Progress::Opened };
        }
        let is_long = self.duration_ms > 2 * MINUTE_MS;
        let in_last_minute = is_long && self.duration_ms - played < MINUTE_MS;
        // The last tenth of a chapter is story, not credits.
        let in_last_tenth =
            played * 10 >= self.duration_ms * 9 && !(is_long && kind == ItemKind::Chapter);
        let in_credits = self.outro_ms.is_some_and(|outro_ms| position_ms >= outro_ms);
        if in_credits || in_last_minute || in_last_tenth {
            Progress::Watched
        } else if played > opening_ms.min(self.duration_ms / 2) {
            Progress::Started
        } else {
            Progress::Opened
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Progress::*;
    use super::*;

    #[test]
    fn positions_are_judged_by_the_length_of_the_work() {
        for (start_s, duration_s, position_s, expected) in [
            (0, 6000, 60, Opened),
            (0, 6000, 61, Started),
            (0, 6000, 5399, Started),
            (0, 6000, 5400, Watched),
            (0, 300, 241, Watched),
            (0, 120, 61, Started),
            (0, 45, 1, Opened),
            (0, 45, 41, Watched),
            (0, 0, 9000, Started),
            (1200, 1200, 1210, Opened),
            (1200, 1200, 2290, Watched),
        ] {
            let (start_ms, duration_ms) = (start_s * 1000, duration_s * 1000);
            let timeline = Timeline { start_ms, duration_ms, outro_ms: None };
            let progress = timeline.progress_at(ItemKind::Episode, position_s * 1000);
            assert_eq!(progress, expected, "{timeline:?}");
        }
    }

    #[test]
    fn chapters_and_tracks_have_thresholds_of_their_own() {
        for (kind, duration_s, position_s, expected) in [
            (ItemKind::Chapter, 3600, 5, Opened),
            (ItemKind::Chapter, 3600, 6, Started),
            (ItemKind::Chapter, 3600, 3500, Started),
            (ItemKind::Chapter, 3600, 3541, Watched),
            (ItemKind::Track, 200, 30, Opened),
            (ItemKind::Track, 200, 31, Started),
            (ItemKind::Track, 20, 11, Started),
        ] {
            let timeline = Timeline { duration_ms: duration_s * 1000, ..Timeline::default() };
            assert_eq!(timeline.progress_at(kind, position_s * 1000), expected, "{kind}");
        }
    }
}
