//! The XML in EPUBs and comics. It is packed after its mutation, which a checksum would refuse.

use playhouse_books::{BookError, Books, testing};

use crate::Parser;
use crate::support::{assert_is_day, assert_storable, file_of, texts};

pub const BOOKS: Parser = Parser {
    name: "books",
    seeds,
    check,
    words: "<|>|</|/>|&|&#0;|&#32;|&lt;p&gt;|<![CDATA[|]]>|<br>|../|%00|%2e|#|refines=\"#a\"",
    rounds: 25,
};

const CONTAINER: &[u8] = br#"<container><rootfile full-path="a/book.opf"/></container>"#;
const PICTURE: &[u8] = b"\xff\xd8\xff";

fn seeds() -> Vec<Vec<u8>> {
    texts(&[
        r##"<package><metadata><dc:title>Café</dc:title><dc:creator id="a">Ann</dc:creator>
        <meta refines="#a" property="role">aut</meta><dc:date>2001-02-03</dc:date>
        <meta property="belongs-to-collection" id="s">Tea</meta><dc:language>en</dc:language>
        <meta refines="#s" property="group-position">1.5</meta><meta name="cover" content="c"/>
        <dc:description>&lt;p&gt;One&lt;/p&gt;</dc:description><dc:subject>A</dc:subject></metadata>
        <manifest><item id="c" href="../a/%31.jpg" media-type="image/jpeg"/></manifest>
        <spine page-progression-direction="rtl"><itemref idref="c"/></spine></package>"##,
        r#"<ComicInfo><Title>Café</Title><Series>Tea</Series><Number>#1,5</Number>
        <Writer>Ann; Bo</Writer><Year>2001</Year><Month>2</Month><Day>3</Day>
        <Summary>One<br>two</Summary><Page Image="0" Type="FrontCover"/></ComicInfo>"#,
    ])
}

fn check(input: &[u8]) -> bool {
    let epub = [("META-INF/container.xml", CONTAINER), ("a/book.opf", input), ("a/1.jpg", PICTURE)];
    let comic = [("ComicInfo.xml", input), ("1.jpg", PICTURE)];
    check_archive(&epub) | check_archive(&comic)
}

fn check_archive(entries: &[(&str, &[u8])]) -> bool {
    let (books, file) = (Books::in_process(), file_of(&[]));
    testing::zip(&file, entries);
    let publication = match books.read(file.path()) {
        Ok(publication) => publication,
        Err(BookError::Broken(_)) => return false,
        Err(error) => panic!("the content is not blamed: {error}"),
    };
    assert_eq!(books.cover(file.path()).is_ok(), publication.has_cover);
    let details = publication.details;
    assert_storable([&details.title, &details.series, &details.description].into_iter().flatten());
    assert_storable(details.authors.iter().chain(&details.genres));
    assert_is_day(details.released.as_deref());
    assert!(details.series_index.is_none_or(f64::is_finite));
    details.title.is_some()
}
