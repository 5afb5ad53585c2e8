mod podcast_episode_download_requested;
mod podcast_refresh_requested;

use playhouse_runtime::Handlers;

use crate::Podcasts;

pub(crate) fn register(handlers: &mut Handlers, podcasts: &Podcasts) {
    handlers.add(podcast_refresh_requested::RefreshFeed(podcasts.clone()));
    handlers.add(podcast_episode_download_requested::DownloadEpisode(podcasts.clone()));
}
