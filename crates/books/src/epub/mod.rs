//! EPUB 2 and 3: finds the package document and reads the book through it.

mod cover;
mod details;

use percent_encoding::percent_decode_str;

use crate::archive::{Archive, Entry};
use crate::error::if_sound;
use crate::xml::Document;
use crate::{BookError, Format, Publication};

const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";
/// These are listed as encryption, but only scramble fonts with a key that is in the book.
const FONT_OBFUSCATIONS: [&str; 2] =
    ["http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"];

/// The package document (OPF), which describes the book and lists its files.
struct Package {
    entry: Entry,
    document: Document,
}

/// An OPF alone is not enough, because Calibre leaves one in comics too.
pub fn is_epub(archive: &Archive) -> bool {
    archive.find(CONTAINER).is_some()
        || (archive.find("mimetype").is_some() && any_package(archive).is_some())
}

pub fn read(archive: &mut Archive) -> Result<Publication, BookError> {
    let package = open_package(archive)?;
    let has_media_overlays = package.document.all("item").any(|item| {
        !item.attribute("media-overlay").is_empty()
            || item.has("media-type", "application/smil+xml")
    });
    Ok(Publication {
        format: Format::Epub,
        page_count: None,
        has_media_overlays,
        has_cover: cover::find(archive, &package)?.is_some(),
        details: details::read(&package.document),
    })
}

pub fn cover(archive: &mut Archive) -> Result<Vec<u8>, BookError> {
    let package = open_package(archive)?;
    let image = cover::find(archive, &package)?.ok_or(BookError::NoSuchEntry)?;
    archive.read(&image)
}

fn open_package(archive: &mut Archive) -> Result<Package, BookError> {
    if has_drm(archive)? {
        return Err(BookError::broken("The book is encrypted with DRM."));
    }
    let declared = optional_xml(archive, CONTAINER)?.and_then(|container| {
        container.all("rootfile").find_map(|root| follow(archive, "", root.attribute("full-path")))
    });
    let entry = declared
        .or_else(|| any_package(archive))
        .ok_or_else(|| BookError::broken("The EPUB has no package document."))?;
    Ok(Package { document: archive.read_xml(&entry)?, entry })
}

fn any_package(archive: &Archive) -> Option<Entry> {
    archive.entries().iter().find(|entry| entry.has_extension(&["opf"])).cloned()
}

fn has_drm(archive: &mut Archive) -> Result<bool, BookError> {
    Ok(optional_xml(archive, ENCRYPTION)?.is_some_and(|encryption| {
        (encryption.all("EncryptionMethod"))
            .any(|method| !FONT_OBFUSCATIONS.contains(&method.attribute("Algorithm")))
    }))
}

fn optional_xml(archive: &mut Archive, name: &str) -> Result<Option<Document>, BookError> {
    archive.find(name).map_or(Ok(None), |entry| if_sound(archive.read_xml(&entry)))
}

/// The entry that a link in the entry named `from` leads to.
fn follow(archive: &Archive, from: &str, link: &str) -> Option<Entry> {
    let url_path = link.split(['#', '?']).next().unwrap_or(link);
    let decoded = percent_decode_str(url_path).decode_utf8_lossy();
    // Some books write a file's name where a URL belongs, with its `%` or `#` as it is.
    [&decoded, link].into_iter().find_map(|path| archive.find(&resolve(from, path)?))
}

fn resolve(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<_> = if path.starts_with('/') { vec![] } else { from.split('/').collect() };
    parts.pop();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
