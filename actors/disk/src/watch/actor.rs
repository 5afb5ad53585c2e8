use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use actix::prelude::*;
use playhouse_model::RelativePath;
use playhouse_model::events::NewDirectoriesScanRequested;
use playhouse_store::{Result, Store};

use super::{Watch, Watched};

const TICK: Duration = Duration::from_millis(250);

/// Asks for scans of what has changed, and of the directories that cannot be watched.
pub struct FolderWatcher {
    pub watch: Watch,
    pub store: Store,
    pub poll_interval: Duration,
}

impl Actor for FolderWatcher {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        let (Watch(shared), store, poll_interval) =
            (self.watch.clone(), self.store.clone(), self.poll_interval);
        let watching = async move {
            let mut last_poll = Instant::now();
            loop {
                tokio::time::sleep(TICK).await;
                let paths = shared.changes.lock().take_quiet(Instant::now());
                let has_overflowed = std::mem::take(&mut shared.changes.lock().has_overflowed);
                let is_time_to_poll = last_poll.elapsed() >= poll_interval;
                if is_time_to_poll {
                    last_poll = Instant::now();
                }
                let directories: Vec<_> = shared.directories.lock().values().cloned().collect();
                let is_due_whole =
                    |watched: &Watched| has_overflowed || (is_time_to_poll && watched.is_polled);
                if request_scans(&store, &directories, paths, is_due_whole).await.is_err() {
                    shared.changes.lock().has_overflowed = true;
                    tokio::time::sleep(10 * TICK).await;
                }
            }
        };
        ctx.spawn(watching.into_actor(self));
    }
}

impl Supervised for FolderWatcher {}

async fn request_scans(
    store: &Store,
    directories: &[Watched],
    paths: Vec<PathBuf>,
    is_due_whole: impl Fn(&Watched) -> bool,
) -> Result<()> {
    let mut places: HashMap<_, Vec<_>> = HashMap::new();
    for path in &paths {
        let holders = directories.iter().filter_map(|watched| {
            Some((watched.directory.id, path.strip_prefix(&watched.directory.path).ok()?))
        });
        // Of two libraries, one inside the other, the inner one has it.
        if let Some((directory, place)) = holders.min_by_key(|(_, place)| place.as_os_str().len()) {
            places.entry(directory).or_default().push(RelativePath::new(place));
        }
    }
    if places.is_empty() && !directories.iter().any(&is_due_whole) {
        return Ok(());
    }
    let mut tx = store.write_in_background().await?;
    for watched in directories {
        let within = if is_due_whole(watched) {
            Some(Vec::new())
        } else {
            places.remove(&watched.directory.id)
        };
        if let Some(within) = within {
            tx.emit(&watched.directory, &NewDirectoriesScanRequested { within });
        }
    }
    tx.commit().await
}
