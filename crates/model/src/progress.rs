//! When a position in a work counts as started or as watched.

word_enum! {
    /// What a play queue was made from.
    pub enum QueueSource {
        Movie,
        Show,
    }
}

/// The stretch of player time that a work takes. An episode may start in the middle of its file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Timeline {
    pub start_ms: i64,
    /// Zero when unknown.
    pub duration_ms: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Too early to be worth remembering: opening something is not progress.
    Opened,
    Started,
    Watched,
}

const MINUTE_MS: i64 = 60_000;

impl Timeline {
    pub fn progress_at(self, position_ms: i64) -> Progress {
        let played = position_ms - self.start_ms;
        if self.duration_ms == 0 {
            return if played > MINUTE_MS { Progress::Started } else { Progress::Opened };
        }
        let in_last_minute =
            self.duration_ms > 2 * MINUTE_MS && self.duration_ms - played < MINUTE_MS;
        if in_last_minute || played * 10 >= self.duration_ms * 9 {
            Progress::Watched
        } else if played > MINUTE_MS.min(self.duration_ms / 2) {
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
            let timeline = Timeline { start_ms: start_s * 1000, duration_ms: duration_s * 1000 };
            assert_eq!(timeline.progress_at(position_s * 1000), expected, "{timeline:?}");
        }
    }
}
