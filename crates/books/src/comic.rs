//! Comics: archives of images, with an optional ComicInfo.xml.

use playhouse_naming::natural_order;

use crate::archive::{Archive, Entry};
use crate::error::if_sound;
use crate::xml::Document;
use crate::{BookError, Details, Format, Page, Publication, text};

pub struct Comic {
    archive: Archive,
    format: Format,
    /// In reading order, and never empty.
    images: Vec<Entry>,
}

impl Comic {
    pub fn new(archive: Archive, format: Format) -> Result<Self, BookError> {
        let (hidden, visible): (Vec<_>, Vec<_>) =
            archive.entries().iter().filter(|entry| entry.is_image()).cloned().partition(is_hidden);
        // When every page looks hidden, the dot is part of a title such as ".hack".
        let mut images = if visible.is_empty() { hidden } else { visible };
        if images.is_empty() {
            return Err(BookError::broken("The archive holds no images."));
        }
        images.sort_by(|a, b| natural_order(without_extension(a), without_extension(b)));
        Ok(Self { archive, format, images })
    }

    pub fn read(&mut self) -> Result<Publication, BookError> {
        Ok(Publication {
            format: self.format,
            page_count: self.images.len().try_into().ok(),
            has_media_overlays: false,
            has_cover: true,
            details: self.comic_info()?.as_ref().map(details).unwrap_or_default(),
        })
    }

    pub fn cover(&mut self) -> Result<Vec<u8>, BookError> {
        let marked = self.comic_info()?.as_ref().and_then(front_cover);
        let image = marked.and_then(|index| self.images.get(index)).unwrap_or(&self.images[0]);
        self.archive.read(image)
    }

    pub fn pages(&self) -> Vec<Page> {
        self.images.iter().map(page_of).collect()
    }

    pub fn page(&mut self, index: usize) -> Result<(Page, Vec<u8>), BookError> {
        let image = self.images.get(index).ok_or(BookError::NoSuchEntry)?;
        Ok((page_of(image), self.archive.read(image)?))
    }

    /// The one nearest the root, since a collection may hold one for each chapter too.
    fn comic_info(&mut self) -> Result<Option<Document>, BookError> {
        let nearest = (self.archive.entries().iter())
            .filter(|entry| entry.file_name().eq_ignore_ascii_case("ComicInfo.xml"))
            .min_by_key(|entry| entry.name.matches('/').count());
        nearest.cloned().map_or(Ok(None), |entry| if_sound(self.archive.read_xml(&entry)))
    }
}

fn is_hidden(entry: &Entry) -> bool {
    entry.name.split('/').any(|part| part.starts_with('.'))
}

/// The extension's dot would put `01.jpg` after `01-2.jpg`.
fn without_extension(image: &Entry) -> &str {
    image.name.rsplit_once('.').map_or(&image.name, |(stem, _)| stem)
}

fn page_of(image: &Entry) -> Page {
    Page { name: image.name.clone(), size: image.size }
}

fn front_cover(info: &Document) -> Option<usize> {
    info.all("Page").find(|page| page.has("Type", "FrontCover"))?.attribute("Image").parse().ok()
}

fn details(info: &Document) -> Details {
    let year = text::year(info.text_of("Year"));
    Details {
        title: text::line(info.text_of("Title")),
        authors: text::list(info.text_of("Writer").split([',', ';'])),
        series: text::line(info.text_of("Series")),
        series_index: text::number(info.text_of("Number")),
        volume: info.text_of("Volume").parse().ok(),
        year,
        released: year
            .and_then(|year| text::date(year, info.text_of("Month"), info.text_of("Day"))),
        description: text::description(info.text_of("Summary")),
        language: text::language(info.text_of("LanguageISO")),
        genres: text::list(info.text_of("Genre").split([',', ';'])),
        is_right_to_left: info.text_of("Manga").eq_ignore_ascii_case("YesAndRightToLeft"),
    }
}
