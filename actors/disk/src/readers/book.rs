//! Written books and audiobooks, which converge on one book.

use playhouse_books::Details;
use playhouse_media::{ArtistRules, Tags};
use playhouse_model::DescriptionSource::Embedded;
use playhouse_model::{CreditRole, Description, ItemKind, MediaInfo};
use playhouse_naming::{Book, Chapter, match_key, sort_key};

use super::music::without_disc;
use crate::filing::{Draft, Placement};

pub(super) fn written(path: &Book, details: &Details) -> Placement {
    let title = details.title.as_deref().unwrap_or(&path.title);
    let authors =
        if details.authors.is_empty() { path.author.as_slice() } else { &details.authors };
    let authors: Vec<_> = authors.iter().map(|name| first_name_first(name)).collect();
    // A file that gives its title in one way and a file that has none still lie at like paths.
    let by_path = identity(&path.title, path.author.as_deref().map(first_name_first).as_ref());
    let book = Draft {
        identity: identity(title, authors.first()),
        seeks: vec![by_path.clone()],
        answers_to: vec![by_path],
        stands_alone: true,
        series_index: details.series_index.or(path.volume),
        year: details.year.or(path.year).map_or(0, i32::from),
        ..Draft::named(ItemKind::Book, title)
    };
    let series = details
        .series
        .as_ref()
        .or(path.series.as_ref())
        .map(|name| Draft { year: book.year, ..Draft::named(ItemKind::Series, name) });
    let mut placement =
        Placement { lineage: series.into_iter().chain([book]).collect(), ..Placement::default() };
    credit_and_describe(&mut placement, details, &authors);
    placement
}

pub(super) fn credit_and_describe(
    placement: &mut Placement,
    details: &Details,
    authors: &[String],
) {
    authors.iter().for_each(|name| placement.credit(ItemKind::Book, CreditRole::Author, name));
    let description = Description {
        title: details.title.clone(),
        text: details.description.clone(),
        released: details.released.clone(),
        genres: details.genres.clone(),
        is_right_to_left: details.is_right_to_left,
        ..Description::default()
    };
    placement.describe(ItemKind::Book, Embedded, description);
}

fn identity(title: &str, author: Option<&String>) -> String {
    let title = title.trim_end_matches("(Unabridged)");
    format!("{}/{}", match_key(title), author.map(|name| match_key(name)).unwrap_or_default())
}

/// Turns `Lee, Ann` round, and leaves `Ann Lee, Jr.` and `Ann Lee, Bo Ray` alone.
fn first_name_first(name: &str) -> String {
    match name.split_once(", ") {
        Some((last, first)) if !last.contains(' ') && !first.contains(',') => {
            format!("{first} {last}")
        }
        _ => name.to_owned(),
    }
}

/// The chapters in one file: one for each mark, or the whole file. `chapter` is what the path
/// says of a file that is one of several.
pub(super) fn chapters(
    book: &Book,
    chapter: Option<&Chapter>,
    stem: &str,
    tags: &Tags,
    info: &MediaInfo,
    rules: &ArtistRules,
) -> Vec<Placement> {
    let (album, disc_in_title) = tags.album.as_deref().map(without_disc).unzip();
    // Where both are given, the artist is mostly the narrator.
    let authors = if tags.album_artists.is_empty() { &tags.artists } else { &tags.album_artists };
    let details = Details {
        title: album.map(String::from).or(tags.title.clone().filter(|_| chapter.is_none())),
        authors: rules.credits(authors, "").into_iter().map(|author| author.name).collect(),
        series: tags.series.clone(),
        series_index: tags
            .series_part
            .as_ref()
            .and_then(|part| part.parse().ok())
            .filter(|part: &f64| part.is_finite()),
        year: tags.year,
        released: tags.date.clone(),
        description: tags.description.clone(),
        genres: tags.genres.clone(),
        ..Details::default()
    };
    let mut of_book = written(book, &details);
    // Ister's apps need an author for every chapter.
    if of_book.credits.is_empty() {
        of_book.credit(ItemKind::Book, CreditRole::Author, "Unknown Author");
    }
    let disc = tags
        .disc
        .or(disc_in_title.flatten())
        .or(chapter.and_then(|chapter| chapter.disc))
        .unwrap_or(1);
    let number = tags.track.or(chapter.and_then(|chapter| chapter.chapter)).unwrap_or(0);
    let file_title =
        tags.title.as_ref().unwrap_or(chapter.map_or(&book.title, |chapter| &chapter.title));

    let placements = slices(info, file_title).into_iter().enumerate().map(
        |(mark, (title, start_ms, end_ms))| {
            let own = Draft {
                // Many audiobooks give every file the same title and number.
                identity: format!("{disc}/{}/{mark}", match_key(stem)),
                sort_name: format!("{} {mark:05}", sort_key(stem)),
                group_number: disc.cast_signed(),
                number: number.cast_signed(),
                ..Draft::named(ItemKind::Chapter, &title)
            };
            let mut placement = if mark == 0 {
                of_book.clone()
            } else {
                Placement { lineage: of_book.lineage.clone(), ..Placement::default() }
            };
            placement.lineage.push(own);
            Placement {
                start_ms: start_ms.cast_signed(),
                duration_ms: (end_ms - start_ms).cast_signed(),
                ..placement
            }
        },
    );
    placements.collect()
}

/// The title, start and end of each chapter.
fn slices(info: &MediaInfo, file_title: &str) -> Vec<(String, u64, u64)> {
    let ends = info
        .chapters
        .iter()
        .skip(1)
        .map(|mark| mark.start_ms.min(info.duration_ms))
        .chain([info.duration_ms]);
    let marked = info.chapters.iter().zip(ends).filter(|(mark, end)| mark.start_ms < *end).zip(1..);
    let marked = marked.map(|((mark, end), number)| {
        (mark.title.clone().unwrap_or_else(|| format!("Chapter {number}")), mark.start_ms, end)
    });
    let marked: Vec<_> = marked.collect();
    if marked.len() > 1 { marked } else { vec![(file_title.to_owned(), 0, info.duration_ms)] }
}
