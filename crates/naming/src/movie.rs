//! Films: whether the file or its folder names one, and its part and edition.

use crate::name::Name;
use crate::path::MediaPath;
use crate::title::{self, TitleSpan};
use crate::{Movie, Reading, Title, edition, extra, folder, release};

pub(crate) fn read(path: &MediaPath) -> Reading {
    let mut reading = read_extra(path).unwrap_or_else(|| Reading::Movie(read_film(path)));
    match &mut reading {
        Reading::Movie(movie) => take_leading_year(&mut movie.title),
        Reading::Extra(extra) => take_leading_year(&mut extra.owner),
        _ => {}
    }
    reading
}

/// Reads `1962 - Moss` as a year and a title, but only if no name gave another year: titles
/// start with years too.
fn take_leading_year(title: &mut Title) {
    let name = Name::new(&title.name);
    if title.year.is_none()
        && name.follows_dash(1)
        && let Some((year, rest)) = name.year(0).zip(name.phrase(1..name.len()))
    {
        (title.name, title.year) = (rest, Some(year));
    }
}

fn film_span(name: &Name, end: usize) -> TitleSpan {
    let mut span = TitleSpan::find(name, end);
    // `02 - Moss II (2012)`: the number only orders a collection.
    let is_position = name.is_zero_padded(0)
        && name.word(0).len() == 2
        && (name.follows_dash(1) || name.gap(1) == ". ");
    if is_position && span.words.start == 0 && span.words.end > 1 && span.year.is_some() {
        span.words.start = 1;
    }
    edition::outside_title(name, span)
}

fn read_film(path: &MediaPath) -> Movie {
    let stem = &path.stem;
    let (depth, disc) = folder::above_disc(path);
    let folder = path.folder(depth);
    let mut span = film_span(stem, stem.len());
    if span.year.is_none()
        && let Some((_, mark)) = release::part(stem, span.words.start, false)
    {
        span = film_span(stem, mark);
    }
    let own_folder = folder.and_then(|folder| own_folder(folder, stem, &span));
    let after_folder_title =
        own_folder.as_ref().and_then(|(name, own)| stem.after_key(span.words.start, own.key(name)));
    let title_end = after_folder_title.unwrap_or(span.words.end);
    let title_end_is_known = after_folder_title.is_some() || span.year.is_some();
    let part = release::part(stem, title_end, title_end_is_known).map(|(number, _)| number);

    let edition = edition::find(stem, title_end)
        .or_else(|| own_folder.as_ref().and_then(|(name, own)| edition::find(name, own.words.end)));
    let mut title = span.title(stem);
    if let Some((name, own)) = own_folder {
        // A year that is part of the folder's title is not the film's year.
        title.year = title.year.filter(|_| span.words.end >= title_end);
        title = own.title(name).completed_by(title);
    }
    Movie { title, part: part.or(disc.and_then(|disc| disc.try_into().ok())), edition }
}

/// The folder with its title, if it is this film's own and not one that holds several.
fn own_folder<'a>(
    folder: &'a Name<'a>,
    stem: &Name,
    in_stem: &TitleSpan,
) -> Option<(&'a Name<'a>, TitleSpan)> {
    let in_folder = film_span(folder, folder.len());
    let years_agree = in_folder.year.zip(in_stem.year).is_none_or(|(a, b)| a == b);
    let after_title = stem.after_key(in_stem.words.start, in_folder.key(folder));
    let names_one_film = in_folder.year_is_certain || title::has_ids(folder);
    let is_own = if after_title == Some(in_stem.words.end) {
        years_agree
    } else if after_title.is_some_and(|end| end > in_stem.words.end) {
        true
    } else if folder::is_grouping(folder) || is_collection(folder) {
        false
    } else if names_nothing(stem, in_stem) {
        true
    } else if in_stem.year.is_none() {
        names_one_film
            || release::has_tag(folder)
            || after_title.is_some_and(|end| is_version_label(stem, end))
    } else {
        // A release keeps its own spelling of the title, but a tidy name means what it says.
        names_one_film && years_agree && (stem.is_dotted() || title::has_ids(folder))
    };
    is_own.then_some((folder, in_folder))
}

fn is_version_label(stem: &Name, index: usize) -> bool {
    edition::known_at(stem, index).is_some()
        || (stem.follows_dash(index) && release::part(stem, index, true).is_some())
}

fn is_collection(folder: &Name) -> bool {
    (0..folder.len()).any(|index| {
        let spans_years = folder.year(index).is_some()
            && folder.gap(index + 1).trim() == "-"
            && folder.year(index + 1).is_some();
        spans_years
            || matches!(
                folder.word(index),
                "collection" | "trilogy" | "duology" | "quadrilogy" | "boxset" | "movies" | "films"
            )
    })
}

/// `movie.mkv`, `cd1.avi`, `title_t00.mkv`, `00001.m2ts` or a hash.
fn names_nothing(stem: &Name, span: &TitleSpan) -> bool {
    let is_filler = |index| {
        matches!(stem.word(index), "movie" | "film" | "video" | "main" | "title" | "t" | "vts")
            || (stem.number(index).is_some() && (index > 0 || stem.is_zero_padded(index)))
    };
    release::is_obfuscated(stem)
        || release::is_tag(stem, 0)
        || release::part(stem, 0, true).is_some_and(|(_, mark)| mark == 0)
        || span.words.clone().all(is_filler)
}

fn read_extra(path: &MediaPath) -> Option<Reading> {
    let stem = &path.stem;
    let suffix = extra::suffix(stem);
    let title_end = suffix.as_ref().map_or(stem.len(), |suffix| suffix.start);
    let in_stem = film_span(stem, title_end);
    if let Some((depth, category)) = extra::in_folder(path) {
        let folder = path.folder(depth)?;
        // `Pixar/Shorts/Paper Boat (2012).mkv` is a film.
        let is_film = in_stem.year_is_certain && TitleSpan::of(folder).year.is_none();
        if !is_film || category != crate::ExtraCategory::Short {
            let category = suffix.map_or(category, |suffix| suffix.category);
            return Some(extra::reading(folder_title(folder), stem, title_end, category));
        }
    }
    let suffix = suffix?;
    let folder = path.folder(folder::above_disc(path).0);
    if folder.is_some_and(|folder| TitleSpan::of(folder).key(folder) == stem.key()) {
        return None;
    }
    let own_folder = folder.and_then(|folder| own_folder(folder, stem, &in_stem));
    let is_trailer = suffix.category == crate::ExtraCategory::Trailer;
    if !(suffix.is_certain || is_trailer || own_folder.is_some() || in_stem.year.is_some()) {
        return None;
    }
    let named_in_stem = (title_end > 0).then(|| in_stem.title(stem));
    let owner = match (own_folder, named_in_stem) {
        (Some((name, own)), in_stem) => {
            Some(own.title(name).completed_by(in_stem.unwrap_or_default()))
        }
        (None, Some(title)) if title.year.is_some() => Some(title),
        (None, in_stem) => folder.and_then(folder_title).or(in_stem),
    };
    // `Moss (2010)-trailer` has no title but its category.
    let names_owner = in_stem.year.is_some();
    let title_end = if names_owner || !suffix.is_certain { stem.len() } else { title_end };
    Some(extra::reading(owner, stem, title_end, suffix.category))
}

fn folder_title(folder: &Name) -> Option<Title> {
    (!folder::is_grouping(folder)).then(|| film_span(folder, folder.len()).title(folder))
}
