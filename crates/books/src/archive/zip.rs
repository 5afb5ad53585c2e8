//! Reads zip archives within the limits.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::rc::Rc;

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Entry, blame, check_entry_count, damaged};
use crate::BookError;
use crate::limits::MAX_DIRECTORY_BYTES;

pub struct Zip(ZipArchive<Metered>);

impl Zip {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let file = BufReader::new(File::open(path).map_err(BookError::Unreadable)?);
        // The library loads the whole directory before it tells how many entries there are.
        let allowance = Rc::new(Cell::new(MAX_DIRECTORY_BYTES));
        let archive = ZipArchive::new(Metered { file, allowance: allowance.clone() });
        if allowance.replace(u64::MAX) == 0 {
            return Err(BookError::broken("The archive's list of entries is damaged or too long."));
        }
        Ok(Self(archive.map_err(explain)?))
    }

    pub fn entries(&self) -> Result<Vec<Entry>, BookError> {
        check_entry_count(self.0.len())?;
        let entry_at = |position| {
            let member = self.0.by_index_data(position).map_err(explain)?;
            if member.encrypted() {
                return Err(BookError::password_protected());
            }
            // Many packers write UTF-8 names without setting the flag that says so.
            let name = match str::from_utf8(member.name_raw()) {
                Ok(name) => name.into(),
                Err(_) => member.name().unwrap_or(String::from_utf8_lossy(member.name_raw())),
            };
            Ok(Entry::new(position, &name, member.size()))
        };
        (0..self.0.len()).map(entry_at).collect()
    }

    /// Stops inflating just past the declared size, so a lying header gains nothing.
    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>, BookError> {
        let member = self.0.by_index(entry.position).map_err(explain)?;
        let mut bytes = Vec::new();
        member.take(entry.size + 1).read_to_end(&mut bytes).map_err(blame)?;
        if bytes.len() as u64 > entry.size {
            return Err(damaged("an entry is larger than it declares"));
        }
        Ok(bytes)
    }
}

fn explain(error: ZipError) -> BookError {
    match error {
        ZipError::Io(error) => blame(error),
        ZipError::CompressionMethodNotSupported(_) => blame(error.into()),
        error => damaged(error),
    }
}

/// A file that ends once its allowance has been read.
struct Metered {
    file: BufReader<File>,
    allowance: Rc<Cell<u64>>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.by_ref().take(self.allowance.get()).read(buffer)?;
        self.allowance.update(|left| left - count as u64);
        Ok(count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }

    // The default seeks, which would empty the buffer at every entry of the directory.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
