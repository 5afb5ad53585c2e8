//! The events of podcasts.

use super::{AudioFileFound, ImageFound, PodcastEpisodeFound, SearchIndexRequested};
use crate::ItemId;

crate::events! {
    /// A podcast's feed is to be read again.
    PodcastRefreshRequested = "PODCAST_REFRESH_REQUESTED" in Global
        => PodcastEpisodeFound, PodcastEpisodeDownloadRequested, ImageFound, SearchIndexRequested
    {
        pub podcast_id: ItemId,
        /// Also tries failed downloads at once, and looks for downloads that have vanished.
        #[serde(default)]
        pub thorough: bool,
    }

    /// An episode is to be downloaded into this cache directory or, if it is no longer wanted
    /// there, removed. One actor does both, so that the two never cross.
    PodcastEpisodeDownloadRequested = "PODCAST_EPISODE_DOWNLOAD_REQUESTED" in Directory
        => AudioFileFound, PodcastEpisodeDownloadRequested
    {
        pub episode_id: ItemId,
    }
}
