//! One id type per kind of thing, so that they cannot be mixed up.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident),+ $(,)?) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        #[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
        #[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Uuid))]
        pub struct $name(pub Uuid);

        impl $name {
            /// A new id. Version 7 ids are random but ascend, which keeps index inserts cheap.
            pub fn generate() -> Self {
                Self(Uuid::now_v7())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl std::str::FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }

        column!(
            $name as crate::SqlUuid, via Vec<u8> as diesel::sql_types::Binary,
            |id| id.0.as_bytes().to_vec(),
            |bytes| Ok($name(Uuid::from_slice(&bytes)?))
        );
    )+};
}

ids! {
    NodeId,
    /// One data folder.
    InstallationId,
    LibraryId,
    DirectoryId,
    FileId,
    /// A film, show, season, episode or any other entry of the catalogue.
    ItemId,
    ImageId,
    /// One stream of a media file.
    StreamId,
    /// An intro or the credits in a media file.
    SegmentId,
    /// One worker's hold on a season.
    LeaseId,
    UserId,
    TokenId,
    /// Chosen by the device, and so unique only among those of its user.
    DeviceId,
    PlayQueueId,
    /// One place in a play queue or a playlist.
    EntryId,
    PlaylistId,
    SavedViewId,
    WatchStatusId,
    /// One request to helpers for a transcoding pass.
    PassTicket,
    /// One event, from when it is emitted through all its retries.
    MessageId,
    /// The same for all messages with one queue and body.
    MessageDigest,
}

impl StreamId {
    /// Streams are not rows, so their ids derive from the file's and survive a new probe.
    pub fn of(file: FileId, stream_index: u32) -> Self {
        Self(Uuid::from_u128(file.0.as_u128() ^ (u128::from(stream_index) + 1)))
    }

    /// The text that OCR has made of a picture stream.
    pub fn of_recognised(file: FileId, stream_index: u32) -> Self {
        Self(Uuid::from_u128(Self::of(file, stream_index).0.as_u128() ^ (1 << 40)))
    }
}
