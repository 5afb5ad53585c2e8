use super::*;
use crate::testing::EpubSpec;
use crate::{Details, Format};

fn with_package(content: &str, others: &[(&str, &[u8])]) -> TempPath {
    let container = br#"<container><rootfile full-path="book/the%20book.opf"/></container>"#;
    let package = format!("<package>{content}</package>");
    let entries: [(_, &[u8]); 2] =
        [("META-INF/container.xml", container), ("book/the book.opf", package.as_bytes())];
    zip_of(&[others, &entries].concat())
}

fn details(content: &str) -> Details {
    books().read(&with_package(content, &[])).unwrap().details
}

#[test]
fn a_generated_book_reads_back() {
    let spec = EpubSpec {
        title: "Salt & <Iron>",
        author: "Ann Lee",
        series: Some(("\"Tides\"", 1.5)),
        cover: Some(b"art"),
        has_media_overlays: true,
        ..Default::default()
    };
    let book = file(|path| testing::epub(path, &spec));
    let read = books().read(&book).unwrap();
    assert_eq!((read.format, read.page_count), (Format::Epub, None));
    assert!(read.has_cover && read.has_media_overlays);
    assert_eq!(read.details.title.as_deref(), Some(spec.title));
    assert_eq!(read.details.authors, [spec.author]);
    assert_eq!(read.details.series.as_deref().zip(read.details.series_index), spec.series);
    assert_eq!(books().cover(&book).unwrap(), b"art");
    assert_eq!(books().pages(&book).unwrap(), []);

    let bare = file(|path| testing::epub(path, &EpubSpec::default()));
    let read = books().read(&bare).unwrap();
    assert!(!read.has_cover && !read.has_media_overlays);
    assert!(matches!(books().cover(&bare), Err(BookError::NoSuchEntry)));
}

#[test]
fn epub_2_metadata() {
    let read = details(
        r#"<dc:title>Salt&nbsp;and
        Iron</dc:title><dc:creator opf:role="ill">Cy Roe</dc:creator>
        <dc:creator opf:role="aut">Lee, Ann</dc:creator><dc:creator>Bo Kim</dc:creator>
        <dc:date opf:event="modification">2020-01-01</dc:date>
        <dc:date>1999-12-31T23:00:00+00:00</dc:date><dc:language>nl-BE</dc:language>
        <dc:subject>Sea</dc:subject><dc:subject/><dc:description>&lt;p&gt;A &lt;i&gt;long
        &lt;/i&gt;trip &amp;amp; more.&lt;/p&gt;&lt;p&gt;Go&lt;br/&gt;on.&lt;/p&gt;</dc:description>"#,
    );
    let expected = Details {
        title: Some("Salt and Iron".into()),
        authors: vec!["Lee, Ann".into(), "Bo Kim".into()],
        year: Some(1999),
        released: Some("1999-12-31".into()),
        description: Some("A long trip & more.\n\nGo\non.".into()),
        language: Some("nld".into()),
        genres: vec!["Sea".into()],
        ..Default::default()
    };
    assert_eq!(read, expected);
}

#[test]
fn epub_3_metadata() {
    let read = details(
        r##"<dc:title id="s">A Novel</dc:title><dc:title id="t">Salt</dc:title>
        <meta refines="#t" property="title-type">main</meta>
        <dc:creator id="a">Ann Lee</dc:creator><meta refines="#a" property="role">aut</meta>
        <dc:creator id="i">Cy Roe</dc:creator><meta refines="#i" property="role">ill</meta>
        <meta id="best" property="belongs-to-collection">100 Best Novels</meta>
        <meta refines="#best" property="collection-type">set</meta>
        <meta id="c" property="belongs-to-collection">Tides</meta>
        <meta refines="#c" property="group-position">3</meta><dc:date>2004</dc:date>
        <dc:description><p>One <b>word</b>.</p><p><![CDATA[Two.]]></p></dc:description>
        <spine page-progression-direction="rtl"/>"##,
    );
    let expected = Details {
        title: Some("Salt".into()),
        authors: vec!["Ann Lee".into()],
        series: Some("Tides".into()),
        series_index: Some(3.0),
        year: Some(2004),
        description: Some("One word.\nTwo.".into()),
        is_right_to_left: true,
        ..Default::default()
    };
    assert_eq!(read, expected);
}

#[test]
fn undefined_and_impossible_dates_are_ignored() {
    assert_eq!(details("<dc:date>0101-01-01T00:00:00+00:00</dc:date>"), Details::default());
    let read = details("<dc:date>2001-02-30</dc:date>");
    assert_eq!((read.year, read.released), (Some(2001), None));
}

#[test]
fn the_cover_is_found_by_every_convention() {
    let files: [(_, &[u8]); 4] = [
        ("art/back-cover.jpg", b"back"),
        ("art/a b.jpg", b"front"),
        ("book/img.xhtml", br#"<html><body><br><img src="../art/a%20b.jpg"></body></html>"#),
        ("book/svg.xhtml", br#"<svg><image xlink:href="../ART/a b.jpg"/></svg>"#),
    ];
    for convention in [
        r#"<item href="../art/a%20b.jpg" properties="svg cover-image"/>"#,
        r#"<meta name="cover" content="x"/><item id="x" href="../art/a b.jpg"/>"#,
        r#"<meta name="cover" content="../art/a b.jpg"/>"#,
        r#"<item href="gone.jpg" properties="cover-image"/><item id="cover" href="svg.xhtml"/>"#,
        r#"<reference type="cover" href="img.xhtml#top"/>"#,
        r#"<item id="x" href="img.xhtml"/><itemref idref="x"/>"#,
    ] {
        let cover = books().cover(&with_package(convention, &files));
        assert_eq!(cover.ok().as_deref(), Some(b"front".as_slice()), "{convention}");
    }
    assert!(!books().read(&with_package("", &files)).unwrap().has_cover);
    for name in ["x/Cover.JPG", "x/978_cover_1.png"] {
        assert_eq!(books().cover(&with_package("", &[(name, b"front")])).unwrap(), b"front");
    }
}

#[test]
fn a_book_without_a_container_is_read_from_its_package() {
    let package = b"<package><dc:title>Salt</dc:title></package>";
    let book = zip_of(&[("mimetype", b"application/epub+zip"), ("a.opf", package)]);
    assert_eq!(books().read(&book).unwrap().details.title.as_deref(), Some("Salt"));
    assert_broken(books().read(&zip_of(&[("META-INF/container.xml", b"")])), "no package");
}

#[test]
fn drm_is_refused_and_obfuscated_fonts_are_not() {
    let encrypted_with = |algorithm| {
        let xml =
            format!(r#"<encryption><EncryptionMethod Algorithm="{algorithm}"/></encryption>"#);
        books().read(&with_package("", &[("META-INF/encryption.xml", xml.as_bytes())]))
    };
    assert_broken(encrypted_with("http://www.w3.org/2001/04/xmlenc#aes128-cbc"), "DRM");
    assert!(encrypted_with("http://www.idpf.org/2008/embedding").is_ok());
}

#[test]
fn entries_are_served_by_safe_names_only() {
    let book = with_package("", &[("a\\b..c.css", b"css"), ("X", b"upper"), ("x", b"lower")]);
    assert_eq!(books().entry(&book, "a/b..c.css").unwrap(), b"css");
    assert_eq!(books().entry(&book, "x").unwrap(), b"lower");
    for name in ["../x", "a/../x", "a/..", "/x", "a\\b..c.css"] {
        assert!(matches!(books().entry(&book, name), Err(BookError::BadEntryName)), "{name}");
    }
    for name in ["", "a/", "missing"] {
        assert!(matches!(books().entry(&book, name), Err(BookError::NoSuchEntry)), "{name}");
    }
}

#[test]
fn xml_is_kept_within_limits() {
    use crate::limits::{MAX_XML_BYTES, MAX_XML_DEPTH, MAX_XML_ELEMENTS};
    let read = |content: String| books().read(&with_package(&content, &[]));
    assert_broken(read("<a>".repeat(MAX_XML_DEPTH)), "deep");
    assert_broken(read("<a/>".repeat(MAX_XML_ELEMENTS)), "elements");
    assert_broken(read(" ".repeat(MAX_XML_BYTES as usize)), "limit of 8 MiB");
}

#[test]
fn defined_entities_are_not_expanded() {
    let package =
        br#"<!DOCTYPE p [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><p><title>&b;</title></p>"#;
    let book = zip_of(&[("mimetype", b""), ("a.opf", package)]);
    assert_eq!(books().read(&book).unwrap().details.title.as_deref(), Some("&b;"));
}
