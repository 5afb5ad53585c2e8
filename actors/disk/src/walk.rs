//! Lists what is in a directory now, and compares that with what was known of it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use playhouse_model::{FileId, FileState, LibraryKind, RelativePath, Stamp};
use playhouse_naming::{Reading, is_junk_folder};
use playhouse_store::KnownFile;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

pub(crate) struct Entry {
    pub path: RelativePath,
    /// Or why the file or folder cannot be looked at.
    pub stamp: Result<Stamp, String>,
}

#[derive(Default)]
pub(crate) struct Listing {
    pub entries: Vec<Entry>,
    pub folders: Vec<PathBuf>,
}

/// Every file at or below `starts`, except in junk folders and in `foreign` ones.
pub(crate) fn walk(root: &Path, starts: &[PathBuf], foreign: &[PathBuf]) -> Listing {
    let (mut listing, mut followed) = (Listing::default(), HashSet::new());
    let mut is_wanted = |entry: &DirEntry| {
        if !entry.file_type().is_dir() || entry.path() == root {
            return true;
        }
        // A link to a place that is walked anyway would list its files twice, or without end.
        let mut leads_somewhere_new = || {
            entry.path().canonicalize().is_ok_and(|target| {
                let is_foreign = foreign
                    .iter()
                    .any(|folder| target.starts_with(folder) && !root.starts_with(folder));
                !is_foreign
                    && !target.starts_with(root)
                    && !root.starts_with(&target)
                    && followed.insert(target)
            })
        };
        !is_junk_folder(&entry.file_name().to_string_lossy())
            && !foreign.iter().any(|folder| folder == entry.path())
            && (!entry.path_is_symlink() || leads_somewhere_new())
    };
    let entry = |path: &Path, stamp: Result<Stamp, &std::io::Error>| Entry {
        path: RelativePath::new(path.strip_prefix(root).unwrap_or(path)),
        stamp: stamp.map_err(|error| format!("This cannot be opened: {error}.")),
    };
    let mut files = Vec::new();
    for start in starts.iter().filter(|start| *start == root || start.symlink_metadata().is_ok()) {
        // Sorted, so that the same one of two links to a folder is followed every time.
        let walker = WalkDir::new(start).follow_links(true).sort_by(|a, b| a.path().cmp(b.path()));
        for found in walker.into_iter().filter_entry(&mut is_wanted) {
            match found {
                Ok(file) if file.file_type().is_file() => files.push(file.into_path()),
                Ok(folder) if folder.file_type().is_dir() => {
                    listing.folders.push(folder.into_path())
                }
                Ok(_) => {}
                // A loop of links is the one error without a cause.
                Err(error) => listing.entries.extend(
                    error.path().zip(error.io_error()).map(|(path, cause)| entry(path, Err(cause))),
                ),
            }
        }
    }
    let looks = files.into_par_iter().map(|file| entry(&file, Stamp::of(&file).as_ref().copied()));
    listing.entries.par_extend(looks);
    listing
}

/// Leaves out the files that are still growing. The watcher or the next scan comes back to them.
pub(crate) fn without_growing(
    root: &Path,
    mut files: Vec<(RelativePath, Stamp)>,
) -> Vec<(RelativePath, Stamp)> {
    const FRESH_NS: u64 = 1_000_000_000;
    const SECOND_LOOK: Duration = Duration::from_millis(250);
    let now = Stamp::new(0, SystemTime::now()).modified_ns;
    let is_fresh = |stamp: &Stamp| stamp.modified_ns.abs_diff(now) < FRESH_NS;
    if files.iter().any(|(_, stamp)| is_fresh(stamp)) {
        std::thread::sleep(SECOND_LOOK);
        files.retain(|(path, stamp)| {
            !is_fresh(stamp) || Stamp::of(&path.below(root)).is_ok_and(|now| now == *stamp)
        });
    }
    files
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Changes {
    pub to_read: Vec<(RelativePath, Stamp)>,
    pub unreadable: Vec<(RelativePath, String)>,
    pub vanished: Vec<FileId>,
    /// Rows that only ever held a problem, which is gone.
    pub forgotten: Vec<FileId>,
    pub returned: Vec<FileId>,
}

pub(crate) fn compare(kind: LibraryKind, known: &[KnownFile], entries: Vec<Entry>) -> Changes {
    let mut unseen: HashMap<_, _> = known.iter().map(|file| (&file.path, file)).collect();
    let mut changes = Changes::default();
    let matters = |Entry { path, .. }: &Entry| {
        unseen.contains_key(path) || playhouse_naming::read(kind, &path.text()) != Reading::Ignored
    };
    for Entry { path, stamp } in entries.into_par_iter().filter(matters).collect::<Vec<_>>() {
        let known = unseen.remove(&path);
        match (stamp, known) {
            (Ok(stamp), Some(file)) if file.state.is_settled() && file.stamp() == stamp => {
                changes.returned.extend(file.missing_since.map(|_| file.id));
            }
            (Ok(stamp), _) => changes.to_read.push((path, stamp)),
            (Err(_), Some(file))
                if file.state == FileState::Unreadable && file.missing_since.is_none() => {}
            (Err(reason), _) => changes.unreadable.push((path, reason)),
        }
    }
    for file in unseen.into_values().filter(|file| file.missing_since.is_none()) {
        let was_never_seen =
            file.state == FileState::Unreadable && file.stamp() == Stamp::default();
        if was_never_seen { &mut changes.forgotten } else { &mut changes.vanished }.push(file.id);
    }
    changes
}
