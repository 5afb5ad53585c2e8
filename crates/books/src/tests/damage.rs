use std::fs;

use super::*;
use crate::limits::{MAX_DIRECTORY_BYTES, MAX_ENTRIES, MAX_ENTRY_BYTES};

// Offsets in a zip's directory record.
const FLAGS: usize = 8;
const UNPACKED_SIZE: usize = 24;

fn patched_zip(offset: usize, value: &[u8]) -> TempPath {
    let zip = zip_of(&[("1.jpg", &[0; 100_000])]);
    let mut bytes = fs::read(&zip).unwrap();
    let record = bytes.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
    bytes[record + offset..][..value.len()].copy_from_slice(value);
    fs::write(&zip, bytes).unwrap();
    zip
}

fn empty_entries(count: usize, name_length: usize) -> TempPath {
    file(|path| {
        let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        for number in 0..count {
            writer.start_file(format!("{}{number}.jpg", "a".repeat(name_length)), stored).unwrap();
        }
        fs::write(path, writer.finish().unwrap().into_inner()).unwrap();
    })
}

#[test]
fn a_missing_file_is_unreadable_and_a_strange_one_is_broken() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("missing.cbz")] {
        assert!(matches!(books().read(path), Err(BookError::Unreadable(_))));
    }
    let holding = |bytes: &[u8]| books().read(&file(|path| fs::write(path, bytes).unwrap()));
    assert_broken(holding(b""), "empty");
    assert_broken(holding(b"<html>Not found</html>"), "not an EPUB");
    assert_broken(holding(b"7z\xbc\xaf\x27\x1c"), "7-Zip");
    assert_broken(holding(b"PK\x03\x04 cut short"), "damaged");
}

#[test]
fn no_cut_or_changed_byte_gives_a_wrong_page_or_blames_the_disk() {
    let entries: [(_, &[u8]); 1] = [("1.jpg", b"the only page")];
    for comic in [zip_of(&entries), file(|path| testing::rar(path, &entries))] {
        let whole = fs::read(&comic).unwrap();
        for position in 0..whole.len() {
            let mut changed = whole.clone();
            changed[position] ^= 0xff;
            for bytes in [&whole[..position], &changed] {
                fs::write(&comic, bytes).unwrap();
                match books().cover(&comic) {
                    Ok(page) => assert_eq!(page, b"the only page"),
                    Err(error) => assert!(matches!(error, BookError::Broken(_)), "{error}"),
                }
            }
        }
    }
}

#[test]
fn sizes_are_enforced_whatever_the_header_says() {
    assert_broken(books().page(&patched_zip(UNPACKED_SIZE, &10u32.to_le_bytes()), 0), "damaged");
    let oversized = patched_zip(UNPACKED_SIZE, &(MAX_ENTRY_BYTES as u32 + 1).to_le_bytes());
    assert_broken(books().page(&oversized, 0), "limit of 256 MiB");
}

#[test]
fn endless_lists_of_entries_are_refused() {
    assert_broken(books().read(&empty_entries(MAX_ENTRIES + 1, 1)), "more than 50000 entries");
    let name_length = 60_000;
    let count = MAX_DIRECTORY_BYTES as usize / name_length + 1;
    assert_broken(books().read(&empty_entries(count, name_length)), "too long");
}

#[test]
fn a_password_is_given_as_the_reason() {
    assert_broken(books().read(&patched_zip(FLAGS, &[1])), "password");

    // A RAR 4 main header whose flags say that all further headers are encrypted.
    let header = [0x73, 0x80, 0, 13, 0, 0, 0, 0, 0, 0, 0];
    let checksum = rars::crc32::crc32(&header).to_le_bytes();
    let rar = [b"Rar!\x1a\x07\x00".as_slice(), &checksum[..2], &header, &[7; 64]].concat();
    assert_broken(books().read(&file(|path| fs::write(path, rar).unwrap())), "password");
}
