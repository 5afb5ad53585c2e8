//! Which episodes are fetched unasked, and which make room.

use std::collections::HashSet;

use playhouse_model::{ItemId, Timestamp};
use playhouse_store::podcasts::Download;

/// What is known of one podcast.
pub(crate) struct Stock {
    pub podcast: ItemId,
    pub newest: Vec<ItemId>,
    pub downloads: Vec<Download>,
    /// Started or saved by someone.
    pub in_use: Vec<ItemId>,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub fetch: Vec<Download>,
    pub remove: Vec<Download>,
}

/// A thorough plan also has the downloads that wait after a failure, and those that are complete,
/// since their files may have vanished.
pub(crate) fn plan(stock: Stock, now: Timestamp, thorough: bool) -> Plan {
    let known: HashSet<_> = stock.downloads.iter().map(|download| download.episode_id).collect();
    let kept: HashSet<_> = stock.newest.iter().chain(&stock.in_use).collect();
    let new = stock.newest.iter().filter(|episode| !known.contains(episode));
    let fetch = new.map(|episode| Download::new(*episode, stock.podcast)).collect();
    let mut plan = Plan { fetch, remove: Vec::new() };
    for download in stock.downloads.into_iter().filter(|it| it.directory_id.is_some()) {
        if !download.on_purpose && !kept.contains(&download.episode_id) {
            plan.remove.push(download);
        } else if thorough || download.file_id.is_none() && download.due_at <= now {
            plan.fetch.push(download);
        }
    }
    plan
}

#[cfg(test)]
mod tests {
    use playhouse_model::DirectoryId;

    use super::*;

    #[test]
    fn a_failed_download_waits_and_is_then_tried_again() {
        let (podcast, episode) = (ItemId::generate(), ItemId::generate());
        let directory_id = Some(DirectoryId::generate());
        let mut failed = Download { directory_id, failures: 99, ..Download::new(episode, podcast) };
        failed.fail("It is away.");
        let fetched = |now, thorough| {
            let downloads = vec![failed.clone()];
            let stock = Stock { podcast, newest: vec![episode], downloads, in_use: Vec::new() };
            plan(stock, now, thorough).fetch.len()
        };
        let now = Timestamp::now();
        assert_eq!(
            [fetched(now, false), fetched(now, true), fetched(failed.due_at, false)],
            [0, 1, 1]
        );
    }
}
