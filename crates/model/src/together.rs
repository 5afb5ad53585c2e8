//! What players tell each other through the status exchange. None of this is stored.
//!
//! Each message holds all that is shown of it and all that decides to whom, because the registries
//! read no database.

use serde::{Deserialize, Serialize};

use crate::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PlayerNews {
    Heartbeat(Box<PlaybackSession>),
    Ended(PlayQueueId),
    SharingChanged(UserId, Sharing),
    ControlChanged(PlayQueueId, Option<Control>),
    Following(Follower),
    Left(Seat),
    /// The owner has sent a follower away, who may not come back for a while.
    Removed(Seat),
    DeviceSeen(OwnedDevice, Timestamp),
    DeviceRemoved(OwnedDevice),
    ToQueue(Box<PlaybackCommand>),
    ToDevice(DeviceCommand),
}

word_enum! {
    pub enum RepeatMode {
        None,
        All,
        One,
    }
}

/// A player's last heartbeat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlaybackSession {
    pub play_queue: PlayQueueId,
    pub entry: EntryId,
    pub rules: QueueRules,
    pub user_name: String,
    pub library: LibraryId,
    pub item: ItemId,
    pub kind: ItemKind,
    pub title: String,
    pub artwork: Option<ImageId>,
    pub duration_ms: i64,
    pub progress_ms: i64,
    pub device_name: Option<String>,
    pub player: PlayerState,
    pub node: String,
    pub at: Timestamp,
}

/// What a player says of itself, to be passed on as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerState {
    pub is_paused: bool,
    pub device: Option<DeviceId>,
    /// A position and the server time at which it was played, by which followers keep in step.
    pub anchor_position_ms: Option<i32>,
    pub anchor_server_time_ms: Option<f64>,
    pub repeat: Option<RepeatMode>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OwnedDevice {
    pub user: UserId,
    pub id: DeviceId,
}

/// One device at one session.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat {
    pub queue: PlayQueueId,
    pub device: OwnedDevice,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Follower {
    pub seat: Seat,
    pub user_name: String,
    /// A queue can move on to an item that the follower may not see.
    pub libraries: Vec<LibraryId>,
    pub device_name: Option<String>,
    pub platform: Option<Platform>,
    pub since: Timestamp,
}

word_enum! {
    pub enum PlaybackAction {
        Play,
        Pause,
        Next,
        Previous,
        Seek,
        SkipToItem,
        QueueChanged,
        StopFollow,
        SetRepeat,
        Stop,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlaybackCommand {
    pub queue: PlayQueueId,
    pub rules: QueueRules,
    /// Of what is playing, if anything is.
    pub library: Option<LibraryId>,
    pub action: PlaybackAction,
    pub position_ms: Option<i32>,
    pub entry: Option<EntryId>,
    /// Set for a command that concerns one follower.
    pub target: Option<OwnedDevice>,
    pub repeat: Option<RepeatMode>,
    pub at: Timestamp,
}

word_enum! {
    pub enum DeviceAction {
        PlayMedia,
        TakeoverQueue,
        StartFollow,
        HandoffQueue,
    }
}

word_enum! {
    /// What Ister's apps call a thing that is played or read.
    pub enum MediaType {
        Movie,
        Episode,
        Track,
        Chapter,
        Book,
        PodcastEpisode,
        Comic,
    }
}

impl MediaType {
    pub fn of(kind: ItemKind) -> Self {
        match kind {
            ItemKind::Episode => Self::Episode,
            ItemKind::Track => Self::Track,
            ItemKind::Chapter => Self::Chapter,
            ItemKind::Book => Self::Book,
            ItemKind::PodcastEpisode => Self::PodcastEpisode,
            _ => Self::Movie,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DeviceCommand {
    pub device: OwnedDevice,
    pub action: DeviceAction,
    pub media_type: Option<MediaType>,
    pub media: Option<ItemId>,
    pub start: Option<ItemId>,
    pub queue: Option<PlayQueueId>,
    pub position_ms: Option<f64>,
    pub target: Option<DeviceId>,
    pub at: Timestamp,
}
