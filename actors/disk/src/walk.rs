//! Lists what is in a directory now, and compares that with what was known of it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use playhouse_model::{FileId, FileState, LibraryKind, RelativePath, Stamp};
use playhouse_naming::{Reading, is_junk_folder};
use playhouse_store::KnownFile;
use walkdir::{DirEntry, WalkDir};

pub(crate) struct Entry {
    pub path: RelativePath,
    /// Or why the file or folder cannot be looked at.
    pub stamp: Result<Stamp, String>,
}

/// Every file below `root`, except in junk folders and in `foreign` ones.
pub(crate) fn walk(root: &Path, foreign: &[PathBuf]) -> Vec<Entry> {
    let mut followed = HashSet::new();
    let mut is_wanted = |entry: &DirEntry| {
        if entry.depth() == 0 || !entry.file_type().is_dir() {
            return true;
        }
        // A link to a place that is walked anyway would list its files twice, or without end.
        let mut leads_somewhere_new = || {
            entry.path().canonicalize().is_ok_and(|target| {
                !target.starts_with(root) && !root.starts_with(&target) && followed.insert(target)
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
    // Sorted, so that the same one of two links to a folder is followed every time.
    let walker = WalkDir::new(root).follow_links(true).sort_by(|a, b| a.path().cmp(b.path()));
    let entries =
        walker.into_iter().filter_entry(|entry| is_wanted(entry)).filter_map(|found| match found {
            Ok(file) if file.file_type().is_file() => {
                Some(entry(file.path(), Stamp::of(file.path()).as_ref().copied()))
            }
            Ok(_) => None,
            // A loop of links is the one error without a cause.
            Err(error) => Some(entry(error.path()?, Err(error.io_error()?))),
        });
    entries.collect()
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Changes {
    pub to_read: Vec<(RelativePath, Stamp)>,
    pub unreadable: Vec<(RelativePath, String)>,
    pub vanished: Vec<FileId>,
    pub returned: Vec<FileId>,
}

pub(crate) fn compare(kind: LibraryKind, known: &[KnownFile], entries: Vec<Entry>) -> Changes {
    let mut unseen: HashMap<_, _> = known.iter().map(|file| (&file.path, file)).collect();
    let mut changes = Changes::default();
    for Entry { path, stamp } in entries {
        let known = unseen.remove(&path);
        if known.is_none() && playhouse_naming::read(kind, &path.text()) == Reading::Ignored {
            continue;
        }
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
    let vanished = unseen.into_values().filter(|file| file.missing_since.is_none());
    changes.vanished = vanished.map(|file| file.id).collect();
    changes
}
