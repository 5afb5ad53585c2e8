//! Checks the folders that people name for their libraries.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{ApiError, Result};

/// The absolute path, with links resolved, of a folder that can be listed.
pub fn readable_folder(path: &Path) -> Result<PathBuf> {
    let checked = path.canonicalize().and_then(|folder| folder.read_dir().map(|_| folder));
    checked.map_err(|error| {
        let path = path.display();
        ApiError::BadRequest(match error.kind() {
            ErrorKind::NotFound => {
                format!("The folder {path} does not exist; check its spelling, or mount its disk.")
            }
            ErrorKind::NotADirectory => format!("{path} is a file; give the folder that holds it."),
            _ => format!(
                "The folder {path} cannot be read ({error}); give Playhouse's user access to it."
            ),
        })
    })
}

/// A readable folder that Playhouse will never write to.
pub fn media_folder(path: &Path, data_folder: &Path) -> Result<PathBuf> {
    let folder = readable_folder(path)?;
    if folder.starts_with(data_folder) {
        return Err(ApiError::BadRequest(format!(
            "The folder {} lies in Playhouse's own data folder; keep media and data apart.",
            folder.display()
        )));
    }
    Ok(folder)
}
