//! Tells containers apart by content, because many `.cbr` files are zips and the reverse.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::BookError;

/// PDF readers accept this much junk before the header.
const HEAD_BYTES: u64 = 1024;

pub enum Container {
    Zip,
    Rar,
    Pdf,
}

pub fn container(path: &Path) -> Result<Container, BookError> {
    match head(path).map_err(BookError::Unreadable)?.as_slice() {
        [b'P', b'K', ..] => Ok(Container::Zip),
        [b'R', b'a', b'r', b'!', ..] => Ok(Container::Rar),
        [b'7', b'z', 0xBC, 0xAF, ..] => {
            Err(BookError::broken("The file is a 7-Zip archive, which needs repacking as a zip."))
        }
        [] => Err(BookError::broken("The file is empty.")),
        head if head.windows(5).any(|bytes| bytes == b"%PDF-") => Ok(Container::Pdf),
        _ => Err(BookError::broken("The file is not an EPUB, CBZ, CBR or PDF.")),
    }
}

fn head(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait forever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}
