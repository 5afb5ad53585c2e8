//! The stretches of a video that a viewer may want to skip.

use uuid::Uuid;

use crate::{FileId, ItemId, SegmentId};

word_enum! {
    pub enum SegmentKind {
        Intro,
        /// The closing credits.
        Outro,
    }
}

impl SegmentId {
    /// A work has one segment of each kind in a file, so the id survives a new detection.
    pub fn of(file: FileId, item: ItemId, kind: SegmentKind) -> Self {
        Self(Uuid::from_u128(file.0.as_u128() ^ item.0.as_u128().rotate_left(64) ^ kind as u128))
    }
}

/// A hash of all that a stored result was worked out from. Once that differs, it is out of date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::BigInt))]
pub struct Basis(pub i64);

impl Basis {
    pub fn of(numbers: impl IntoIterator<Item = i64>) -> Self {
        let bytes: Vec<u8> = numbers.into_iter().flat_map(i64::to_le_bytes).collect();
        Self(xxhash_rust::xxh3::xxh3_64(&bytes).cast_signed())
    }
}

column!(
    Basis as diesel::sql_types::BigInt, via i64 as diesel::sql_types::BigInt,
    |basis| basis.0,
    |hash| Ok(Basis(hash))
);
