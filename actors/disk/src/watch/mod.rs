//! Notices changes in the libraries' folders, and has those places scanned.
//!
//! Scans say which folders there are, and each is watched by itself. So the rules for junk, links
//! and nested libraries exist only in the walk.

mod actor;
mod changes;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;
use playhouse_model::{Directory, DirectoryId};

pub use self::actor::FolderWatcher;
use self::changes::Changes;

/// What the scans and the [`FolderWatcher`] share.
#[derive(Clone)]
pub struct Watch(Arc<Shared>);

struct Shared {
    /// Or why there is none.
    watcher: Mutex<Result<RecommendedWatcher, String>>,
    changes: Arc<Mutex<Changes>>,
    directories: Mutex<HashMap<DirectoryId, Watched>>,
}

#[derive(Clone)]
struct Watched {
    directory: Directory,
    is_polled: bool,
}

impl Default for Watch {
    fn default() -> Self {
        let changes = Arc::<Mutex<Changes>>::default();
        let noted = changes.clone();
        let watcher = notify::recommended_watcher(move |event| note(&mut noted.lock(), event));
        Self(Arc::new(Shared {
            watcher: Mutex::new(watcher.map_err(|error| error.to_string())),
            changes,
            directories: Mutex::default(),
        }))
    }
}

fn note(changes: &mut Changes, event: notify::Result<Event>) {
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
        changes.has_overflowed = true;
        return;
    };
    let is_open = match event.kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write)) | EventKind::Remove(_) => {
            Some(false)
        }
        EventKind::Access(_) => return,
        // Only Linux tells when a file is closed.
        EventKind::Modify(ModifyKind::Data(_)) => Some(cfg!(target_os = "linux")),
        _ => None,
    };
    event.paths.into_iter().for_each(|path| changes.note(path, is_open, Instant::now()));
}

impl Watch {
    /// Watches the folders that a walk has found. It `began` before any of them was listed.
    pub(crate) fn add(
        &self,
        directory: &Directory,
        folders: &[PathBuf],
        is_whole: bool,
        began: SystemTime,
    ) {
        let failure = self.watch_each(folders, began).err();
        // Nothing announces that a disk has been mounted on an empty or missing folder.
        let may_be_unmounted = is_whole
            && directory.path.read_dir().map_or(true, |mut entries| entries.next().is_none());
        let mut directories = self.0.directories.lock();
        let was_polled = directories.get(&directory.id).is_some_and(|known| known.is_polled);
        if let (Some(cause), false) = (&failure, was_polled) {
            tracing::warn!(
                "{} cannot be watched ({cause}), so it is polled for changes.",
                directory.path.display()
            );
        }
        let is_polled = failure.is_some() || may_be_unmounted || (was_polled && !is_whole);
        directories.insert(directory.id, Watched { directory: directory.clone(), is_polled });
    }

    fn watch_each(&self, folders: &[PathBuf], began: SystemTime) -> Result<(), String> {
        /// File times come from a clock that is a few milliseconds coarse.
        const TICK: Duration = Duration::from_millis(20);
        let mut watcher = self.0.watcher.lock();
        let watcher = watcher.as_mut().map_err(|cause| cause.clone())?;
        let mut failure = None;
        for folder in folders {
            let refused = watcher
                .watch(folder, RecursiveMode::NonRecursive)
                .err()
                .map(|error| error.to_string());
            failure = failure.or(refused).or_else(|| {
                is_remote(folder).then(|| "other machines' changes are not announced".into())
            });
            // What came between the listing and the watch has been announced to nobody.
            let modified = folder.metadata().and_then(|folder| folder.modified());
            if modified.is_ok_and(|time| (began - TICK..SystemTime::now()).contains(&time)) {
                self.0.changes.lock().note(folder.clone(), None, Instant::now());
            }
        }
        failure.map_or(Ok(()), Err)
    }

    pub(crate) fn is_being_written(&self, path: &Path) -> bool {
        self.0.changes.lock().is_open(path)
    }
}

/// Watching such a file system succeeds, and then tells only of this machine's own changes.
fn is_remote(folder: &Path) -> bool {
    // From statfs(2): NFS, SMB, CIFS, SMB2, FUSE, 9P and Ceph.
    const KINDS: [u32; 7] =
        [0x6969, 0x517b, 0xff53_4d42, 0xfe53_4d42, 0x6573_5546, 0x0102_1997, 0x00c3_6400];
    rustix::fs::statfs(folder).is_ok_and(|system| KINDS.contains(&(system.f_type as u32)))
}
