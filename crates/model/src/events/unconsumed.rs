//! The events on which nothing acts, in Ister as here. One names all that a transaction has added.

use crate::ItemId;

crate::events! {
    /// Tracks have been added or changed. It is only counted.
    TrackFound = "TRACK_FOUND" in Global { pub item_ids: Vec<ItemId> }

    /// Chapters of audiobooks have been added or changed. It is only counted.
    ChapterFound = "CHAPTER_FOUND" in Global { pub item_ids: Vec<ItemId> }

    /// Podcasts have been added or changed. It is only counted.
    PodcastFound = "PODCAST_FOUND" in Global { pub item_ids: Vec<ItemId> }

    /// Episodes of podcasts have been added or changed. It is only counted.
    PodcastEpisodeFound = "PODCAST_EPISODE_FOUND" in Global { pub item_ids: Vec<ItemId> }
}
