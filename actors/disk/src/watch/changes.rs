//! Decides when a path that has changed is ready to be looked at. Pure.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const QUIET: Duration = Duration::from_millis(1500);
/// A copy over a network can stall. A program that just keeps a file open must not hide it.
const QUIET_WHILE_OPEN: Duration = Duration::from_secs(30);
/// The two ends of a move come a moment apart, and must be seen by one scan.
const TOGETHER: Duration = Duration::from_millis(700);
const MOST_PATHS: usize = 20_000;

#[derive(Default)]
pub(super) struct Changes {
    paths: HashMap<PathBuf, Change>,
    /// Changes were missed, so everything has to be scanned.
    pub has_overflowed: bool,
}

struct Change {
    at: Instant,
    is_open: bool,
}

impl Change {
    fn is_quiet_by(&self, time: Instant) -> bool {
        self.at + if self.is_open { QUIET_WHILE_OPEN } else { QUIET } <= time
    }
}

impl Changes {
    /// `is_open` is `None` when the change does not tell whether a writer has the file open.
    pub fn note(&mut self, path: PathBuf, is_open: Option<bool>, at: Instant) {
        if self.paths.len() >= MOST_PATHS {
            self.paths.retain(|_, change| change.is_open);
            self.has_overflowed = true;
        }
        let change = self.paths.entry(path).or_insert(Change { at, is_open: false });
        *change = Change { at, is_open: is_open.unwrap_or(change.is_open) };
    }

    pub fn is_open(&self, path: &Path) -> bool {
        self.paths.get(path).is_some_and(|change| change.is_open)
    }

    pub fn take_quiet(&mut self, now: Instant) -> Vec<PathBuf> {
        if !self.paths.values().any(|change| change.is_quiet_by(now)) {
            return Vec::new();
        }
        self.paths
            .extract_if(|_, change| change.is_quiet_by(now + TOGETHER))
            .map(|(path, _)| path)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_ready_soon_after_its_writer_closes_it() {
        let (mut changes, start) = (Changes::default(), Instant::now());
        let after = |seconds| start + Duration::from_secs(seconds);
        changes.note("film".into(), Some(true), start);
        assert!(changes.take_quiet(after(10)).is_empty());
        changes.note("film".into(), Some(false), after(10));
        assert!(changes.take_quiet(after(11)).is_empty());
        assert_eq!(changes.take_quiet(after(12)), [Path::new("film")]);
    }

    #[test]
    fn both_ends_of_a_move_are_ready_together() {
        let (mut changes, start) = (Changes::default(), Instant::now());
        changes.note("new".into(), None, start);
        changes.note("old".into(), None, start + Duration::from_millis(100));
        assert_eq!(changes.take_quiet(start + QUIET).len(), 2);
    }
}
