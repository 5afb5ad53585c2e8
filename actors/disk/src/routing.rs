//! Which handler reads which file.

use anyhow::Result;
use playhouse_model::events::*;
use playhouse_model::{Directory, FileState, LibraryKind, RelativePath};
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
    let extension = path.extension().unwrap_or_default();
    let is_publication =
        extension.ends_with("EPUB") || extension.starts_with("CB") || extension == "PDF";
    match reading_of(directory, &path) {
        Reading::Movie(_) | Reading::Episode(_) | Reading::Extra(_) => {
            tx.emit(directory, &MediaFileFound { file_id, path });
        }
        Reading::Book(_) | Reading::Comic(_) if is_publication => {
            if extension.ends_with("EPUB") && directory.library_kind() == Some(LibraryKind::Books) {
                tx.emit(directory, &EpubFileFound { file_id, path });
            } else {
                tx.emit(directory, &ComicFileFound { file_id, path });
            }
        }
        Reading::Track(_) | Reading::Chapter(_) | Reading::Book(_) | Reading::Comic(_) => {
            tx.emit(directory, &AudioFileFound { file_id, path });
        }
        Reading::Subtitle(_) | Reading::Lyrics => {
            tx.emit(directory, &SubtitleFileFound { file_id, path })
        }
        Reading::Nfo => tx.emit(directory, &NfoFileFound { file_id, path }),
        Reading::Artwork(_) => tx.emit(directory, &ImageFound { file_id, path, inside: None }),
        Reading::Skipped(reason) => file.set_problem(FileState::Skipped, reason),
        Reading::Ignored => file.set_ready(),
    }
}

/// Has those of `files` that are in `directory` read again, changed or not.
pub(crate) async fn read_again(
    tx: &mut Tx,
    directory: &Directory,
    mut files: Vec<File>,
) -> Result<()> {
    files.retain(|file| file.directory_id == directory.id);
    for file in &mut files {
        send_to_reader(tx, directory, file);
    }
    Ok(tx.save_files(files).await?)
}
