//! What one folder or file name says about a book.

use std::ops::Range;

use crate::name::Name;
use crate::{Book, release};

/// Reads `Author - Series 02 - 2014 - Title (note)`, in which all but the title is optional.
///
/// `known` is what the folders above have said: the name may repeat it.
pub(super) fn read(name: &Name, known: &Book) -> Book {
    let mut book = known.clone();
    let [author, series] =
        [&known.author, &known.series].map(|known| Name::new(known.as_deref().unwrap_or("")));
    let mut segments = name.segments(0..name.len());
    if segments.len() > 1
        && let Some(nth) = segments.iter().position(|s| same_person(name, s.clone(), &author))
    {
        segments.remove(nth);
    }
    let mut text = segments.first().map_or(0, |s| s.start)..segments.last().map_or(0, |s| s.end);
    for segment in segments.iter().take(segments.len().saturating_sub(1)) {
        if segment.len() == 1 && name.year(segment.start).is_some() {
            book.year = name.year(segment.start);
        } else if let Some((series_end, volume)) = numbered(name, segment.clone())
            .filter(|&(end, _)| end == segment.start || book.volume.is_none())
        {
            book.series = book.series.or(name.phrase(segment.start..series_end));
            book.volume = Some(volume);
        } else if book.author.is_none() && book.volume.is_none() {
            book.author = name.phrase(segment.clone());
        } else if name.key_of(segment.clone()) != series.key() {
            break;
        }
        text.start = segment.end;
    }
    text.start = after_prefix(name, text.clone(), &mut book);
    text.end = before_notes(name, text.clone(), &mut book);
    book.title = name.phrase_or_all(text);
    book
}

/// Whether the words in `range` are the person's, in any order: `Lee, Ann` is `Ann Lee`.
fn same_person(name: &Name, range: Range<usize>, person: &Name) -> bool {
    const MOST_WORDS: usize = 8;
    let is_in_person = |i| (0..person.len()).any(|j| person.word(j) == name.word(i));
    name.key_of(range.clone()) == person.key()
        || (range.len() == person.len()
            && range.len() <= MOST_WORDS
            && range.into_iter().all(is_in_person))
}

fn is_volume_word(word: &str) -> bool {
    matches!(word, "book" | "vol" | "volume" | "band" | "tome" | "deel" | "libro" | "livre")
}

/// `Sea Saga 02`, `Sea Saga, Book 2`, `Book 2` or `2`: where the series' name ends, and the volume.
fn numbered(name: &Name, range: Range<usize>) -> Option<(usize, f64)> {
    let (index, volume) =
        (range.end.saturating_sub(2).max(range.start)..range.end).find_map(|i| {
            let (volume, end) = name.decimal(i)?;
            (end == range.end && volume < 1000.0).then_some((i, volume))
        })?;
    let has_word = index > range.start && is_volume_word(name.word_before(index));
    // `Room 19 - A Novel` is a title.
    let is_marked = has_word
        || index == range.start
        || name.is_zero_padded(index)
        || name.gap(index).contains('#')
        || name.bracket(index).is_some();
    is_marked.then_some((index - usize::from(has_word), volume))
}

/// Reads the `2.`, `02`, `Book 2` or `(2014)` before a title.
fn after_prefix(name: &Name, text: Range<usize>, book: &mut Book) -> usize {
    if let Some(year) = name.bracketed_year(text.start).filter(|_| text.len() > 1) {
        book.year = Some(year);
        return text.start + 1;
    }
    let has_word = is_volume_word(name.word(text.start));
    match name.decimal(text.start + usize::from(has_word)) {
        Some((volume, end))
            if end < text.end
                && volume < 1000.0
                && (has_word || name.is_zero_padded(text.start) || name.gap(end) == ". ") =>
        {
            book.volume = Some(volume);
            end
        }
        _ => text.start,
    }
}

/// Reads the brackets after a title: year, series, narrator, Calibre's id, edition.
fn before_notes(name: &Name, text: Range<usize>, book: &mut Book) -> usize {
    let rest = (text.start + 1).min(text.end)..text.end;
    let mut end = release::text_end(name, rest.clone());
    let mut index = rest.start;
    while let Some(start) = (index..rest.end).find(|&i| name.opens_bracket(i)) {
        index = name.after_bracket(start);
        let note = start..index;
        let is_number = note.len() == 1 && name.number(start).is_some();
        let in_series = numbered(name, note.clone()).filter(|_| !is_number);
        if let Some((series_end, volume)) = in_series {
            book.series = book.series.take().or(name.phrase(start..series_end));
            book.volume = Some(volume);
        }
        book.year = name.year(start).filter(|_| is_number).or(book.year);
        let is_format = matches!(
            name.key_of(note),
            "unabridged" | "abridged" | "retail" | "epub" | "pdf" | "audiobook"
        );
        if is_number || is_format || in_series.is_some() {
            end = end.min(start);
        }
    }
    end
}
