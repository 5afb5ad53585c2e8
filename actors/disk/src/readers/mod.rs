//! Turns what a file and its path say into placements. Tags come first, and the path fills in.

mod book;
mod comic;
mod music;
pub(crate) mod video;

use playhouse_books::Books;
use playhouse_media::{AudioFile, read_audio};
use playhouse_model::{ImageOrigin, ItemKind, PublicationInfo};
use playhouse_naming::Reading;

use crate::DiskSetup;
use crate::filing::{Contents, Found, Problem};

pub(crate) fn audio(setup: &DiskSetup, found: &Found) -> Result<Contents, Problem> {
    let AudioFile { info, tags } = read_audio(&setup.ffmpeg, &found.path)?;
    let (stem, rules) = (found.stem(), &setup.artist_rules);
    let mut placements = match &found.reading {
        Reading::Track(track) => vec![music::track(track, &stem, &tags, &info, rules)],
        Reading::Chapter(chapter) => {
            book::chapters(&chapter.book, Some(chapter), &stem, &tags, &info, rules)
        }
        Reading::Book(book) => book::chapters(book, None, &stem, &tags, &info, rules),
        _ => Vec::new(),
    };
    if let (Some(first), true) = (placements.first_mut(), tags.has_cover) {
        let of = if matches!(found.reading, Reading::Track(_)) {
            ItemKind::Album
        } else {
            ItemKind::Book
        };
        first.add_cover(of, ImageOrigin::AudioCover);
    }
    Ok(Contents { info: Some(info), publication: None, placements })
}

pub(crate) fn publication(books: &Books, found: &Found) -> Result<Contents, Problem> {
    let read = books.read(&found.path)?;
    let mut placement = match &found.reading {
        Reading::Book(book) => Some(book::written(book, &read.details)),
        Reading::Comic(comic) => Some(comic::issue(comic, &found.stem(), &read.details)),
        _ => None,
    };
    if let (Some(placement), true) = (&mut placement, read.has_cover) {
        placement.add_cover(ItemKind::Book, ImageOrigin::BookCover);
    }
    let publication = PublicationInfo {
        page_count: read.page_count,
        has_media_overlays: read.has_media_overlays,
    };
    Ok(Contents {
        info: None,
        publication: Some(publication),
        placements: placement.into_iter().collect(),
    })
}
