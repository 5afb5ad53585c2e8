use rars::{ArchiveVersion, Builder};

use super::*;
use crate::{Details, Format, Page};

fn page_names(names: &[&str]) -> Vec<String> {
    let entries: Vec<_> = names.iter().map(|name| (*name, name.as_bytes())).collect();
    books().pages(&zip_of(&entries)).unwrap().into_iter().map(|page| page.name).collect()
}

fn with_info(info: &[u8]) -> TempPath {
    zip_of(&[("1.jpg", b"one"), ("2.jpg", b"two"), ("meta/COMICINFO.XML", info)])
}

#[test]
fn pages_are_in_natural_order_of_their_full_paths() {
    assert_eq!(
        page_names(&[
            "c10/1.jpg",
            "c2\\10.PNG",
            "c2/2.jpg",
            "c2/1.5.jpg",
            "c2/1.jpg",
            "c2.5/1.gif"
        ]),
        ["c2/1.jpg", "c2/1.5.jpg", "c2/2.jpg", "c2/10.PNG", "c2.5/1.gif", "c10/1.jpg"]
    );
    assert_eq!(page_names(&["01-2.jpg", "01.jpg"]), ["01.jpg", "01-2.jpg"]);
}

#[test]
fn only_visible_images_are_pages() {
    let names = ["__MACOSX/1.jpg", "._1.jpg", ".thumbs/1.jpg", ".0.jpg", "a.txt", "./頁1.jpg"];
    assert_eq!(page_names(&names), ["頁1.jpg"]);
    assert_eq!(page_names(&[".hack/1.jpg", ".hack/._1.jpg"]), [".hack/1.jpg"]);
    assert_broken(books().read(&zip_of(&[("notes.txt", b"")])), "no images");
}

#[test]
fn the_format_comes_from_the_content() {
    let folder = tempfile::tempdir().unwrap();
    let (zip, rar) = (folder.path().join("a/zip.cbr"), folder.path().join("b/rar.cbz"));
    testing::zip(&zip, &[("1.jpg", b"one"), ("metadata.opf", b"<package/>")]);
    testing::rar(&rar, &[("1.jpg", b"one")]);
    assert_eq!(books().read(&zip).unwrap().format.to_string(), "CBZ");
    assert_eq!(books().read(&rar).unwrap().format.to_string(), "CBR");
}

#[test]
fn compressed_rar_archives_of_both_generations_are_read() {
    let (first, second) = (b"first page ".repeat(50), b"second page ".repeat(50));
    let info = b"<ComicInfo><Series>Tides</Series></ComicInfo>";
    let entries: [(_, &[u8]); 3] =
        [("c/10.jpg", &second), ("ComicInfo.xml", info), ("c/9.jpg", &first)];
    for version in [ArchiveVersion::Rar29, ArchiveVersion::Rar50] {
        for solid in [false, true] {
            let comic =
                file(|path| testing::rar_with(Builder::new(version).solid(solid), path, &entries));
            let read = books().read(&comic).unwrap();
            assert_eq!((read.format, read.page_count), (Format::Cbr, Some(2)));
            assert_eq!(read.details.series.as_deref(), Some("Tides"));
            assert_eq!(books().cover(&comic).unwrap(), first);
            let page = Page { name: "c/10.jpg".into(), size: 600 };
            assert_eq!(books().page(&comic, 1).unwrap(), (page, second.clone()));
            assert!(matches!(books().page(&comic, 2), Err(BookError::NoSuchEntry)));
        }
    }
}

#[test]
fn comic_info_gives_the_details_and_the_cover() {
    let comic = with_info(
        br#"<?xml version="1.0"?><ComicInfo>
        <Title> Salt &amp; Iron&#0; </Title><Series>Tides & Time</Series><Number>12.5</Number>
        <Volume>2016</Volume><Year>2017</Year><Month>3</Month><Day>9</Day>
        <Writer>Ann Lee, Bo Kim, Ann Lee</Writer><Penciller>Cy Roe</Penciller>
        <Summary>One, as 1 &lt; 2.
        Two.</Summary><Genre>Action, Drama</Genre><LanguageISO>ja</LanguageISO>
        <Manga>YesAndRightToLeft</Manga>
        <Pages><Page Image="0"/><Page Image="1" Type="FrontCover"/></Pages></ComicInfo>"#,
    );
    let details = books().read(&comic).unwrap().details;
    assert!(details.title.as_ref().is_some_and(|it| it.starts_with("Salt & Iron")));
    assert!(!details.title.as_ref().unwrap().contains('\0'));
    let expected = Details {
        title: details.title.clone(),
        authors: vec!["Ann Lee".into(), "Bo Kim".into()],
        series: Some("Tides & Time".into()),
        series_index: Some(12.5),
        volume: Some(2016),
        year: Some(2017),
        released: Some("2017-03-09".into()),
        description: Some("One, as 1 < 2.\nTwo.".into()),
        language: Some("jpn".into()),
        genres: vec!["Action".into(), "Drama".into()],
        is_right_to_left: true,
    };
    assert_eq!(details, expected);
    assert_eq!(books().cover(&comic).unwrap(), b"two");
}

#[test]
fn comic_info_may_be_utf16() {
    let xml = "\u{feff}<ComicInfo><Series>Astérix</Series></ComicInfo>";
    let comic = with_info(&xml.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(books().read(&comic).unwrap().details.series.as_deref(), Some("Astérix"));
}

#[test]
fn broken_or_meaningless_comic_info_is_passed_over() {
    let unknowns = br#"<ComicInfo><Year>-1</Year><Volume>-1</Volume><Number>NaN</Number>
        <Title> </Title><Pages><Page Image="7" Type="FrontCover"/></Pages></ComicInfo>"#;
    for info in [b"<ComicInfo><Title>Cut</Ti".as_slice(), b"", b"\xff\x00\x01", unknowns] {
        let comic = with_info(info);
        assert_eq!(books().read(&comic).unwrap().details, Details::default());
        assert_eq!(books().cover(&comic).unwrap(), b"one");
    }
}
