//! Finds an EPUB's cover image, trying the conventions from the most explicit to the least.

use super::{Package, follow};
use crate::BookError;
use crate::archive::{Archive, Entry};
use crate::error::if_sound;
use crate::xml::Element;

/// A first page with more text than this is a chapter, and its image an ornament.
const MAX_COVER_PAGE_TEXT_BYTES: usize = 200;

pub fn find(archive: &mut Archive, package: &Package) -> Result<Option<Entry>, BookError> {
    for candidate in candidates(archive, package).into_iter().flatten() {
        if candidate.is_image() {
            return Ok(Some(candidate));
        }
        if let Some(image) = image_shown_by(archive, &candidate)? {
            return Ok(Some(image));
        }
    }
    Ok(None)
}

/// Each is an image, or a page that may show one.
fn candidates(archive: &Archive, package: &Package) -> [Option<Entry>; 8] {
    let opf = &package.document;
    let linked = |link: &str| follow(archive, &package.entry.name, link);
    let target = |element: Element| linked(element.attribute("href"));
    let item = |id: &str| opf.all("item").find(|item| item.has("id", id)).and_then(target);
    let named = opf.all("meta").find(|meta| meta.has("name", "cover"));
    let named = named.map(|meta| meta.attribute("content"));
    let images = || archive.entries().iter().filter(|entry| entry.is_image());
    [
        opf.all("item").find(|item| item.has("properties", "cover-image")).and_then(target),
        // This should be an id, but is often a path.
        named.and_then(|name| item(name).or_else(|| linked(name))),
        opf.all("reference").find(|reference| reference.has("type", "cover")).and_then(target),
        item("cover-image"),
        item("cover"),
        images().find(|image| image.file_name().to_lowercase().starts_with("cover.")).cloned(),
        opf.all("itemref").next().and_then(|first| item(first.attribute("idref"))),
        images().find(|image| mentions_front_cover(image.file_name())).cloned(),
    ]
}

fn mentions_front_cover(file_name: &str) -> bool {
    let name = file_name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    !name.contains("back") && words.any(|word| matches!(word, "cover" | "frontcover" | "cvi"))
}

fn image_shown_by(archive: &mut Archive, page: &Entry) -> Result<Option<Entry>, BookError> {
    let Some(document) = if_sound(archive.read_xml(page))? else {
        return Ok(None);
    };
    let text_bytes: usize = document.text_of("body").split_whitespace().map(str::len).sum();
    if text_bytes > MAX_COVER_PAGE_TEXT_BYTES {
        return Ok(None);
    }
    let html_images = document.all("img").map(|image| image.attribute("src"));
    let svg_images = document.all("image").map(|image| image.attribute("href"));
    let links = svg_images.chain(html_images);
    Ok(links.filter_map(|link| follow(archive, &page.name, link)).find(Entry::is_image))
}
