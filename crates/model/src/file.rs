//! The files that a scan finds.

use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

word_enum! {
    /// How far the reading of a file has come.
    pub enum FileState {
        /// Found, but its analysis has not committed.
        Pending,
        Ready,
        /// Its content is not what its name promises.
        Broken,
        /// It could not be opened. That can change while its size and time stay the same.
        Unreadable,
        /// It has no place in its library.
        Skipped,
    }
}

impl FileState {
    /// Whether a scan can pass over the file as long as its stamp is the same.
    pub fn is_settled(self) -> bool {
        matches!(self, Self::Ready | Self::Broken | Self::Skipped)
    }
}

/// What tells a changed file from an unchanged one without opening it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stamp {
    pub size: i64,
    pub modified_ns: i64,
}

impl Stamp {
    pub fn new(size: u64, modified: SystemTime) -> Self {
        let modified_ns =
            jiff::Timestamp::try_from(modified).map_or(0, |time| time.as_nanosecond() as i64);
        Self { size: size.cast_signed(), modified_ns }
    }

    pub fn of(path: &Path) -> std::io::Result<Self> {
        let metadata = path.metadata()?;
        Ok(Self::new(metadata.len(), metadata.modified()?))
    }

    /// A number that changes when the file does, for the names of what is cached from it.
    pub fn version(self) -> u64 {
        self.modified_ns.cast_unsigned() ^ self.size.cast_unsigned().rotate_left(32)
    }
}

/// A hash of a file's content, by which it is recognised after a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::BigInt))]
pub struct Fingerprint(pub i64);

column!(
    Fingerprint as diesel::sql_types::BigInt, via i64 as diesel::sql_types::BigInt,
    |fingerprint| fingerprint.0,
    |hash| Ok(Fingerprint(hash))
);
