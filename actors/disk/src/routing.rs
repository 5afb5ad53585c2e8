//! Which handler reads which file.

use playhouse_model::events::{ImageFound, MediaFileFound};
use playhouse_model::{Directory, FileState, RelativePath};
use playhouse_naming::Reading;
use playhouse_store::{File, Tx};

pub(crate) fn reading_of(directory: &Directory, path: &RelativePath) -> Reading {
    let read = |kind| playhouse_naming::read(kind, &path.text());
    directory.library_kind().map_or(Reading::Ignored, read)
}

/// Emits the event that has `file` read, or settles it at once. The caller saves the file.
pub(crate) fn send_to_reader(tx: &mut Tx, directory: &Directory, file: &mut File) {
    let (file_id, path) = (file.id, file.path.clone());
    file.state = FileState::Pending;
    match reading_of(directory, &path) {
        Reading::Movie(_) | Reading::Episode(_) | Reading::Extra(_) => {
            tx.emit(directory, &MediaFileFound { file_id, path });
        }
        Reading::Artwork(_) => tx.emit(directory, &ImageFound { file_id, path, inside: None }),
        Reading::Skipped(reason) => file.set_problem(FileState::Skipped, reason),
        Reading::Ignored => file.set_ready(),
        _ => file.set_problem(FileState::Skipped, "Playhouse does not read this kind of file."),
    }
}
