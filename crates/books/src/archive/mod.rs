//! Zip and RAR archives behind one interface.

mod rar;
mod zip;

use std::collections::HashMap;
use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::BookError;
use crate::limits::{MAX_ENTRIES, MAX_ENTRY_BYTES, MAX_XML_BYTES};
use crate::xml::Document;

const IMAGE_EXTENSIONS: &[&str] =
    &["jpg", "jpeg", "jpe", "jfif", "png", "gif", "webp", "bmp", "avif", "jxl"];

/// A file in an archive.
#[derive(Clone)]
pub struct Entry {
    /// The full path, with forward slashes.
    pub name: String,
    /// Unpacked bytes as declared, which may be a lie.
    pub size: u64,
    /// The position among all of the archive's members, folders included.
    position: usize,
}

impl Entry {
    fn new(position: usize, name: &str, size: u64) -> Self {
        let name = name.replace('\\', "/").replace('\0', "");
        Self { name: name.trim_start_matches("./").trim_start_matches('/').into(), size, position }
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, extension)| {
            extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
        })
    }

    pub fn is_image(&self) -> bool {
        self.has_extension(IMAGE_EXTENSIONS)
    }

    /// macOS packs a namesake with Finder data beside each file.
    fn is_resource_fork(&self) -> bool {
        self.file_name().starts_with("._") || self.name.split('/').any(|part| part == "__MACOSX")
    }
}

enum Reader {
    Zip(zip::Zip),
    Rar(Box<rar::Rar>),
}

pub struct Archive {
    reader: Reader,
    entries: Vec<Entry>,
    by_lowercase_name: HashMap<String, Vec<usize>>,
}

impl Archive {
    pub fn open_zip(path: &Path) -> Result<Self, BookError> {
        let zip = zip::Zip::open(path)?;
        Ok(Self::new(zip.entries()?, Reader::Zip(zip)))
    }

    pub fn open_rar(path: &Path) -> Result<Self, BookError> {
        let rar = rar::Rar::open(path)?;
        Ok(Self::new(rar.entries()?, Reader::Rar(Box::new(rar))))
    }

    fn new(mut entries: Vec<Entry>, reader: Reader) -> Self {
        entries.retain(|entry| !entry.file_name().is_empty() && !entry.is_resource_fork());
        let mut by_lowercase_name = HashMap::<_, Vec<_>>::new();
        for (index, entry) in entries.iter().enumerate() {
            by_lowercase_name.entry(entry.name.to_lowercase()).or_default().push(index);
        }
        Self { reader, entries, by_lowercase_name }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Falls back to another letter case, as books made on Windows often link that way.
    pub fn find(&self, name: &str) -> Option<Entry> {
        let indices = self.by_lowercase_name.get(&name.to_lowercase())?;
        let mut namesakes = indices.iter().map(|&index| &self.entries[index]);
        namesakes.clone().find(|entry| entry.name == name).or_else(|| namesakes.next()).cloned()
    }

    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>, BookError> {
        self.read_at_most(entry, MAX_ENTRY_BYTES)
    }

    pub fn read_xml(&mut self, entry: &Entry) -> Result<Document, BookError> {
        Document::parse(&self.read_at_most(entry, MAX_XML_BYTES)?)
            .map_err(|problem| BookError::Broken(format!("The entry {} {problem}.", entry.name)))
    }

    fn read_at_most(&mut self, entry: &Entry, limit: u64) -> Result<Vec<u8>, BookError> {
        if entry.size > limit {
            return Err(BookError::too_large(&format!("The entry {}", entry.name), limit));
        }
        match &mut self.reader {
            Reader::Zip(zip) => zip.read(entry),
            Reader::Rar(rar) => rar.read(entry),
        }
    }
}

fn check_entry_count(count: usize) -> Result<(), BookError> {
    if count > MAX_ENTRIES {
        return Err(BookError::Broken(format!("The archive has more than {MAX_ENTRIES} entries.")));
    }
    Ok(())
}

fn damaged(cause: impl Display) -> BookError {
    BookError::Broken(format!("The archive is damaged or incomplete ({cause})."))
}

/// Decoders report bad data as I/O errors too, as does a seek to an impossible offset.
fn blame(error: io::Error) -> BookError {
    use io::ErrorKind::{InvalidData, InvalidInput, Other, UnexpectedEof, Unsupported};
    match error.kind() {
        InvalidData | InvalidInput | UnexpectedEof | Other => damaged(error),
        Unsupported => {
            BookError::Broken(format!("The archive needs repacking as a plain zip ({error})."))
        }
        _ => BookError::Unreadable(error),
    }
}
