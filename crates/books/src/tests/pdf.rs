use std::fs;
use std::io::Cursor;

use hayro::vello_cpu::Pixmap;

use super::*;
use crate::limits::MAX_PDF_BYTES;
use crate::{Details, Format};

#[test]
fn pages_are_counted_and_the_first_is_the_cover() {
    let pdf = file(|path| testing::pdf(path, 3));
    let read = books().read(&pdf).unwrap();
    assert_eq!((read.format, read.page_count, read.has_cover), (Format::Pdf, Some(3), true));
    assert_eq!(read.details, Details::default());
    assert_eq!(books().pages(&pdf).unwrap(), []);

    let cover = Pixmap::from_png(Cursor::new(books().cover(&pdf).unwrap())).unwrap();
    assert_eq!((cover.width(), cover.height()), (800, 1200));
    assert_eq!(cover.sample(10, 10).to_u8_array(), [255, 255, 255, 255]);
    assert_eq!(cover.sample(400, 600).to_u8_array(), [0, 0, 255, 255]);
}

#[test]
fn damaged_empty_and_oversized_pdfs_are_broken() {
    let junk = file(|path| fs::write(path, "%PDF-1.7 and no more").unwrap());
    assert_broken(books().read(&junk), "damaged");
    assert_broken(books().read(&file(|path| testing::pdf(path, 0))), "PDF");
    fs::File::options().write(true).open(&junk).unwrap().set_len(MAX_PDF_BYTES + 1).unwrap();
    assert_broken(books().read(&junk), "limit of 2048 MiB");
}

#[test]
fn only_pdfs_need_the_worker_program() {
    let folder = tempfile::tempdir().unwrap();
    let books = Books::isolated(folder.path().join("missing"));
    let pdf = file(|path| testing::pdf(path, 1));
    assert!(matches!(books.read(&pdf), Err(BookError::Unreadable(_))));
    assert!(matches!(books.cover(&pdf), Err(BookError::Unreadable(_))));
    assert!(books.read(&zip_of(&[("1.jpg", b"one")])).is_ok());
}
