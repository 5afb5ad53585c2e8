//! The events of podcasts.

use crate::ItemId;

crate::events! {
    /// A podcast's feed is to be read again.
    PodcastRefreshRequested = "PODCAST_REFRESH_REQUESTED" in Global {
        pub podcast_id: ItemId,
    }

    /// An episode is to be downloaded into this cache directory.
    PodcastEpisodeDownloadRequested = "PODCAST_EPISODE_DOWNLOAD_REQUESTED" in Directory {
        pub episode_id: ItemId,
    }
}
