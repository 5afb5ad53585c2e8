//! Comics and manga: the series from the folder, volume and chapter from the file.

use crate::name::Name;
use crate::path::MediaPath;
use crate::title::TitleSpan;
use crate::{Comic, folder, release};

/// The volume and chapter in a name, and the tokens that give them.
#[derive(Default)]
struct Numbers {
    volume: Option<f64>,
    chapter: Option<f64>,
    start: Option<usize>,
    end: usize,
}

/// The depth of the folder that names the series, if one does.
pub(crate) fn series_depth(path: &MediaPath) -> Option<usize> {
    let depth = (1..=path.depth()).rfind(|&depth| !is_inside_series(path, depth))?;
    let name = path.folder(depth).filter(|name| !folder::is_grouping(name))?;
    (!names_another_series(&path.stem, name)).then_some(depth)
}

/// `Specials`, `Volume 2`, or `Moth Knight v02` inside `Moth Knight`.
fn is_inside_series(path: &MediaPath, depth: usize) -> bool {
    let name = &path.folders[depth - 1];
    let repeats = |parent| name.key().starts_with(series_span(parent).key(parent));
    let is_numbered = |start| start == 0 || path.folder(depth - 1).is_some_and(repeats);
    matches!(name.key(), "specials" | "annuals" | "extras" | "chapters" | "volumes")
        || labelled_numbers(name, 0).start.is_some_and(is_numbered)
}

/// Whether the folder is a publisher's or holds several series. A one-word prefix of a chapter
/// is more often a scanlation group than a series.
fn names_another_series(stem: &Name, folder: &Name) -> bool {
    let in_folder = series_span(folder);
    let Some(start) = numbers(stem, release::text_start(stem)).start else { return false };
    let in_stem = TitleSpan::find(stem, start);
    let (folder_key, stem_key) = (in_folder.key(folder), in_stem.key(stem));
    let is_related = folder_key.contains(stem_key) || stem_key.contains(folder_key);
    let is_issue = stem.gap(start).contains('#') || year(stem).is_some();
    !is_related && in_folder.year.is_none() && (in_stem.words.len() > 1 || is_issue)
}

pub(crate) fn read(path: &MediaPath) -> Comic {
    let stem = &path.stem;
    let depth = series_depth(path);
    let in_folder =
        depth.and_then(|depth| path.folder(depth)).map(|name| (name, series_span(name)));
    let start = release::text_start(stem);
    let after_series =
        in_folder.as_ref().and_then(|(name, span)| stem.after_key(start, span.key(name)));
    let found = numbers(stem, after_series.unwrap_or(start));
    let (name, span) =
        in_folder.unwrap_or_else(|| (stem, series_before(stem, found.start.unwrap_or(stem.len()))));
    let folders = &path.folders[depth.map_or(path.depth(), |depth| depth - 1)..];
    let in_folders = || folders.iter().rev().map(|folder| labelled_numbers(folder, 0));

    let title_start = if found.start.is_some() { found.end } else { after_series.unwrap_or(start) };
    let title_end = (title_start..stem.len()).find(|&i| stem.bracket(i).is_some());
    // Western publishers name a run after its first year: `Moth V2016 #12`.
    let (volume, run_year) = match (found.volume, found.chapter) {
        (Some(year @ 1900.0..2100.0), Some(_)) => (None, Some(year as u16)),
        (volume, _) => (volume, None),
    };
    Comic {
        series: name.phrase_or_all(span.words),
        series_year: span.year.or(run_year),
        volume: volume.or_else(|| in_folders().find_map(|numbers| numbers.volume)),
        chapter: found.chapter.or_else(|| in_folders().find_map(|numbers| numbers.chapter)),
        year: year(stem),
        title: stem.phrase(title_start..title_end.unwrap_or(stem.len())),
    }
}

fn year(stem: &Name) -> Option<u16> {
    (0..stem.len()).rev().find_map(|i| stem.year(i).filter(|_| stem.bracket(i).is_some()))
}

fn series_span(folder: &Name) -> TitleSpan {
    let numbers_start = labelled_numbers(folder, 1).start;
    series_before(folder, numbers_start.unwrap_or(folder.len()))
}

/// A bare year is part of the name: `Moth Knight 2099`.
fn series_before(name: &Name, end: usize) -> TitleSpan {
    let mut span = TitleSpan::find(name, end);
    if span.year.is_some() && name.bracket(span.words.end).is_none() && span.words.end < end {
        (span.words.end, span.year) = (span.words.end + 1, None);
    }
    span
}

fn numbers(stem: &Name, from: usize) -> Numbers {
    let mut found = labelled_numbers(stem, from);
    if found.chapter.is_some() {
        return found;
    }
    let is_bare = |&i: &usize| {
        stem.number(i).is_some()
            && stem.bracket(i).is_none()
            && stem.stands_alone(i)
            && stem.year(i).is_none()
            && !(stem.gap(i) == "."
                && stem.word(i).len() == 1
                && i > 0
                && stem.number(i - 1).is_some())
    };
    let bare = || (from..stem.len()).filter(is_bare);
    let index = match found.start {
        // After a volume only `v02 013` is a chapter: `v01-03` and `v02 - 3 Moths` are not.
        Some(_) => bare().find(|&i| i == found.end && stem.gap(i) != "-" && stem.word(i).len() > 1),
        None => bare()
            .find(|&i| stem.is_zero_padded(i) || stem.follows_dash(i + 1))
            .or_else(|| bare().next_back()),
    };
    if let Some((index, (chapter, end))) = index.and_then(|i| Some((i, stem.decimal(i)?))) {
        found.start.get_or_insert(index);
        (found.chapter, found.end) = (Some(chapter), end);
    }
    found
}

fn labelled_numbers(name: &Name, from: usize) -> Numbers {
    let mut found = Numbers::default();
    for index in from..name.len() {
        let Some((number, end)) = name.decimal(index) else { continue };
        let Some((unit, start)) = unit(name, index, end) else { continue };
        let slot = match unit {
            Unit::Volume => &mut found.volume,
            Unit::Chapter => &mut found.chapter,
        };
        if slot.is_none() {
            *slot = Some(number);
            found.start.get_or_insert(start);
            found.end = end + usize::from(name.is_glued(end));
        }
    }
    found
}

enum Unit {
    Volume,
    Chapter,
}

/// What the number in the tokens `index..end` counts, and where its label starts.
fn unit(name: &Name, index: usize, end: usize) -> Option<(Unit, usize)> {
    let (label, word) = (index.saturating_sub(1), name.word_before(index));
    let is_short_label = name.is_glued(index) && !is_in_checksum(name, label);
    let counter = name.word(end).chars().next().filter(|_| name.is_glued(end));
    let counted_start = if word == "第" { label } else { index };
    Some(match (word, counter) {
        (_, Some('巻' | '卷' | '권' | '册')) => (Unit::Volume, counted_start),
        (_, Some('話' | '话' | '章' | '回' | '화')) => (Unit::Chapter, counted_start),
        ("v" | "t", _) if is_short_label => (Unit::Volume, label),
        ("c", _) if is_short_label => (Unit::Chapter, label),
        _ if name.bracketed_year(index).is_some() => return None,
        _ if is_volume_word(word) => (Unit::Volume, label),
        _ if is_chapter_word(word) => (Unit::Chapter, label),
        _ if name.gap(index).ends_with('#') => (Unit::Chapter, index),
        _ => return None,
    })
}

fn is_in_checksum(name: &Name, index: usize) -> bool {
    name.bracket(index) == Some('[') && (name.is_glued(index) || name.is_glued(index + 2))
}

#[rustfmt::skip]
fn is_volume_word(word: &str) -> bool {
    matches!(
        word,
        "vol" | "volume" | "volumen" | "tome" | "tomo" | "tom" | "band" | "bd" | "book" | "deel"
        | "том"
    )
}

#[rustfmt::skip]
fn is_chapter_word(word: &str) -> bool {
    matches!(
        word,
        "ch" | "chp" | "chap" | "chapter" | "chapitre" | "kapitel" | "capitulo" | "capitolo"
        | "issue" | "episode" | "ep" | "nr" | "глава"
    )
}
