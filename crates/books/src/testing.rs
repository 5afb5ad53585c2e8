//! Generators of tiny books and comics. They create parent folders, and panic on failure.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use htmlize::escape_attribute as escape;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const CONTAINER: &str = r#"<?xml version="1.0"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="OEBPS/content.opf" media-type="application/oebps-package+xml"/>
</rootfiles></container>"#;

const CHAPTER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Chapter 1</title></head>
<body><h1>Chapter 1</h1><p id="p1">The curtain rose on an empty stage.</p></body></html>"#;

const NAVIGATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
<head><title>Contents</title></head><body>
<nav epub:type="toc"><ol><li><a href="chapter1.xhtml">Chapter 1</a></li></ol></nav>
</body></html>"#;

const OVERLAY: &str = r#"<smil xmlns="http://www.w3.org/ns/SMIL" version="3.0">
<body><par><text src="chapter1.xhtml#p1"/></par></body></smil>"#;

/// An empty title or author is left out of the book.
#[derive(Clone, Copy, Debug, Default)]
pub struct EpubSpec<'a> {
    pub title: &'a str,
    pub author: &'a str,
    pub series: Option<(&'a str, f64)>,
    /// A JPEG or PNG.
    pub cover: Option<&'a [u8]>,
    pub has_media_overlays: bool,
    /// More XML for the `<metadata>` element, such as `<dc:date>2001</dc:date>`.
    pub extra_metadata: &'a str,
}

/// An EPUB 3 in English, with one chapter at `OEBPS/chapter1.xhtml`.
pub fn epub(path: impl AsRef<Path>, spec: &EpubSpec) {
    let mut entries = vec![
        ("mimetype", b"application/epub+zip".as_slice()),
        ("META-INF/container.xml", CONTAINER.as_bytes()),
        ("OEBPS/nav.xhtml", NAVIGATION.as_bytes()),
        ("OEBPS/chapter1.xhtml", CHAPTER.as_bytes()),
    ];
    let mut items = String::new();
    if let Some(cover) = spec.cover {
        let (name, kind) = match cover {
            [0x89, b'P', b'N', b'G', ..] => ("OEBPS/cover.png", "png"),
            _ => ("OEBPS/cover.jpg", "jpeg"),
        };
        let href = name.trim_start_matches("OEBPS/");
        items += &format!(
            r#"<item id="art" href="{href}" media-type="image/{kind}" properties="cover-image"/>"#
        );
        entries.push((name, cover));
    }
    let mut overlay = "";
    if spec.has_media_overlays {
        overlay = r#"media-overlay="voice""#;
        items += r#"<item id="voice" href="chapter1.smil" media-type="application/smil+xml"/>"#;
        entries.push(("OEBPS/chapter1.smil", OVERLAY.as_bytes()));
    }
    let package = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">{}
<dc:identifier id="id">urn:example:book</dc:identifier><dc:language>en</dc:language>
<meta property="dcterms:modified">2020-01-01T00:00:00Z</meta></metadata>
<manifest>{items}
<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="chapter1" href="chapter1.xhtml" media-type="application/xhtml+xml" {overlay}/>
</manifest><spine><itemref idref="chapter1"/></spine></package>"#,
        metadata(spec)
    );
    entries.push(("OEBPS/content.opf", package.as_bytes()));
    zip(path, &entries);
}

fn metadata(spec: &EpubSpec) -> String {
    let mut xml = String::new();
    for (element, text) in [("title", spec.title), ("creator", spec.author)] {
        if !text.is_empty() {
            xml += &format!("<dc:{element}>{}</dc:{element}>", escape(text));
        }
    }
    if let Some((series, index)) = spec.series {
        xml += &format!(r#"<meta name="calibre:series" content="{}"/>"#, escape(series));
        xml += &format!(r#"<meta name="calibre:series_index" content="{index}"/>"#);
    }
    xml + spec.extra_metadata
}

/// A zip with the entries in the order given.
pub fn zip(path: impl AsRef<Path>, entries: &[(&str, &[u8])]) {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in entries {
        // EPUB requires its first entry to be readable without inflating.
        let method = match name {
            "mimetype" => CompressionMethod::Stored,
            _ => CompressionMethod::Deflated,
        };
        let options = SimpleFileOptions::default().compression_method(method);
        writer.start_file(name, options).expect("the entry's name is new");
        writer.write_all(bytes).expect("memory is writable");
    }
    write(path.as_ref(), writer.finish().expect("memory is writable").get_ref());
}

/// A RAR 5 archive with the entries in the order given, uncompressed.
pub fn rar(path: impl AsRef<Path>, entries: &[(&str, &[u8])]) {
    rar_with(rars::Builder::new(rars::ArchiveVersion::Rar50).store(true), path.as_ref(), entries);
}

pub(crate) fn rar_with(mut builder: rars::Builder, path: &Path, entries: &[(&str, &[u8])]) {
    for &(name, bytes) in entries {
        builder
            .add_bytes(name.into(), bytes.into(), None, None)
            .expect("the entry's name is valid");
    }
    write(path, &builder.to_bytes().expect("the archive can be built"));
}

/// A PDF whose pages are 200 by 300 points, each with a blue rectangle on white.
pub fn pdf(path: impl AsRef<Path>, pages: usize) {
    const DRAWING: &str = "0 0 1 rg 50 50 100 200 re f";
    const FIRST_PAGE_OBJECT: usize = 4;
    let kids: Vec<_> = (0..pages).map(|page| format!("{} 0 R", FIRST_PAGE_OBJECT + page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Count {pages} /Kids [{}] >>", kids.join(" ")),
        format!("<< /Length {} >>\nstream\n{DRAWING}\nendstream", DRAWING.len()),
    ];
    let page =
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 200 300] /Resources <<>> /Contents 3 0 R >>";
    objects.extend(vec![page.to_owned(); pages]);

    let size = objects.len() + 1;
    let mut body = String::from("%PDF-1.4\n");
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", body.len());
        body += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let trailer =
        format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", body.len());
    write(path.as_ref(), (body + &table + &trailer).as_bytes());
}

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().expect("the file is in a folder")).expect("a writable folder");
    fs::write(path, bytes).expect("a writable file");
}
