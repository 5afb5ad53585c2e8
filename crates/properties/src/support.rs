//! Files for the parsers that take a path, and checks that several properties share.

use std::fs;
use std::io::Write;
use std::path::Path;

use playhouse_media::Ffmpeg;
use tempfile::{NamedTempFile, TempDir};

pub fn file_of(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().expect("a temporary file can be created");
    file.write_all(bytes).expect("the file can be written");
    file
}

/// The bytes that `write` leaves in a file of this name.
pub fn generated(name: &str, write: impl FnOnce(&Path)) -> Vec<u8> {
    let folder = TempDir::new().expect("a temporary folder can be created");
    let path = folder.path().join(name);
    write(&path);
    fs::read(path).expect("the file was written")
}

pub fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|&text| text.into()).collect()
}

/// Leaves a file to the readers in process. A name with a NUL fails before anything is started.
pub fn no_ffmpeg() -> Ffmpeg {
    Ffmpeg { ffmpeg: "\0".into(), ffprobe: "\0".into() }
}

/// PostgreSQL cannot store a NUL, and a blank value would hide that of another source.
pub fn assert_storable<'a>(texts: impl IntoIterator<Item = &'a String>) {
    for text in texts {
        assert!(!text.trim().is_empty() && !text.contains('\0'), "{text:?}");
    }
}

pub fn assert_is_day(date: Option<&str>) {
    if let Some(date) = date {
        assert_eq!(date.parse::<jiff::civil::Date>().expect("the day exists").to_string(), date);
    }
}

/// The kinds of the MP4 boxes in `bytes`, which they must fill exactly.
pub fn box_kinds(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut kinds = Vec::new();
    while !bytes.is_empty() {
        let size = u32::from_be_bytes(*bytes.first_chunk().expect("a box has a size"));
        let whole = bytes.split_off(..size as usize).expect("the box is whole");
        kinds.push(&whole[4..8]);
    }
    kinds
}

pub fn assert_is_transport_stream(bytes: &[u8]) {
    const PACKET_BYTES: usize = 188;
    const SYNC: u8 = 0x47;
    assert!(bytes.chunks(PACKET_BYTES).all(|it| it.len() == PACKET_BYTES && it[0] == SYNC));
}
