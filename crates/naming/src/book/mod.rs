//! Ebooks and audiobooks, laid out as `Author/Series/Book`, where each level is optional.

mod label;

use crate::file_type::FileType;
use crate::name::Name;
use crate::path::MediaPath;
use crate::{Book, Chapter, Reading, folder, track};

/// The folders of a book, by depth. Zero is the library's root, which stands for none.
#[derive(Default)]
pub(crate) struct Layout {
    pub book_depth: usize,
    pub series_depth: usize,
    pub author_depth: usize,
}

impl Layout {
    pub fn of(path: &MediaPath) -> Self {
        let (depth, _) = folder::above_disc(path);
        let has_own_folder = is_chapter(path) || is_in_own_folder(path, depth);
        Self::above(path, depth, has_own_folder)
    }

    fn above(path: &MediaPath, depth: usize, has_own_folder: bool) -> Self {
        let book_depth = if has_own_folder { depth } else { 0 };
        let nearest = depth.saturating_sub(usize::from(has_own_folder));
        let names_something = |depth| path.folder(depth).is_some_and(|f| !folder::is_grouping(f));
        match (names_something(nearest.saturating_sub(1)), names_something(nearest)) {
            (true, true) => Self { book_depth, series_depth: nearest, author_depth: nearest - 1 },
            (false, true) => Self { book_depth, series_depth: 0, author_depth: nearest },
            (_, false) => Self { book_depth, ..Self::default() },
        }
    }

    /// The book that `name` describes, among these folders.
    fn book(&self, path: &MediaPath, name: &Name) -> Book {
        let text = |depth| path.folder(depth).map(|name| name.text().trim().to_owned());
        let (author, series) = (text(self.author_depth), text(self.series_depth));
        label::read(name, &Book { author, series, ..Book::default() })
    }
}

pub(crate) fn read(path: &MediaPath) -> Reading {
    let layout = Layout::of(path);
    let Some(folder) = path.folder(layout.book_depth) else {
        return Reading::Book(layout.book(path, &path.stem));
    };
    let mut book = layout.book(path, folder);
    if is_chapter(path) {
        return Reading::Chapter(chapter(path, book));
    }
    let in_stem = layout.book(path, &path.stem);
    if is_calibre_book(folder, &path.stem) {
        // Calibre's id may look like a year.
        book.year = None;
    }
    book.year = book.year.or(in_stem.year);
    book.volume = book.volume.or(in_stem.volume);
    book.series = book.series.or(in_stem.series);
    Reading::Book(book)
}

/// `Title (412)/Title - Author.epub`
fn is_calibre_book(folder: &Name, stem: &Name) -> bool {
    let id = folder.last();
    let title_end = stem.after_key(0, folder.key_of(0..id));
    folder.number(id).is_some()
        && folder.opens_bracket(id)
        && (folder.year(id).is_none() || title_end.is_some_and(|end| stem.follows_dash(end)))
}

/// The key of the book's title if the folder at `depth` is the book's own.
fn folder_title(path: &MediaPath, depth: usize) -> Option<String> {
    let title = Layout::above(path, depth, true).book(path, path.folder(depth)?).title;
    Some(Name::new(&title).key().to_owned())
}

fn repeats_folder_title(path: &MediaPath, depth: usize) -> bool {
    let in_stem = Layout::above(path, depth, true).book(path, &path.stem);
    folder_title(path, depth).is_some_and(|title| title == Name::new(&in_stem.title).key())
}

fn is_in_own_folder(path: &MediaPath, depth: usize) -> bool {
    let Some(folder) = path.folder(depth) else { return false };
    let layout = Layout::above(path, depth, true);
    let in_folder = layout.book(path, folder);
    let names_a_book = in_folder.volume.is_some() || in_folder.year.is_some();
    let is_numbered = layout.book(path, &path.stem).volume.is_some();
    names_a_book
        || is_calibre_book(folder, &path.stem)
        || matches!(path.stem.key(), "book" | "audiobook" | "ebook")
        || (layout.series_depth > 0 && !is_numbered)
        || repeats_folder_title(path, depth)
}

/// Whether this is one of the files of an audiobook, and not all of it.
fn is_chapter(path: &MediaPath) -> bool {
    let (depth, disc) = folder::above_disc(path);
    let stem = &path.stem;
    if depth == 0 || path.file_type() == FileType::Publication {
        return false;
    }
    let title = folder_title(path, depth).unwrap_or_default();
    let after_title = stem.after_key(0, &title).unwrap_or(0);
    let is_only_number = after_title == stem.last() && stem.number(after_title).is_some();
    if disc.is_some() || labelled_number(stem, after_title).is_some() {
        return true;
    }
    if path.file_type() == FileType::Audiobook {
        return is_only_number && stem.key() != title;
    }
    let is_numbered = track::position_at(stem, after_title).is_some();
    is_numbered
        || ((depth > 1 || stem.is_zero_padded(stem.last())) && !repeats_folder_title(path, depth))
}

fn chapter(path: &MediaPath, book: Book) -> Chapter {
    let stem = &path.stem;
    let title = Name::new(&book.title);
    let after_title = stem
        .after_key(0, title.key())
        .filter(|&end| !stem.is_glued(end) || stem.number(end).is_some());
    let from = after_title.unwrap_or(0);
    let position = track::position_at(stem, from).unwrap_or_default();
    let is_number = |&i: &usize| {
        stem.number(i).is_some() && stem.year(i).is_none() && stem.word_before(i) != "of"
    };
    let number = position
        .number
        .or_else(|| labelled_number(stem, from))
        .or_else(|| stem.number((from..stem.len()).rfind(is_number)?));
    let has_text = stem.word(position.end) != "of" && position.end < stem.len();
    let title = stem.phrase_or_all(if has_text { position.end.max(from) } else { 0 }..stem.len());
    let marked_disc = || (from..stem.len()).find_map(|index| folder::disc_at(stem, index));
    Chapter {
        disc: folder::above_disc(path).1.or(position.disc).or_else(marked_disc),
        chapter: number,
        title,
        book,
    }
}

/// The last `Chapter 12`, `Part 2` or `Track 5` from the token `from` on.
fn labelled_number(stem: &Name, from: usize) -> Option<u32> {
    (from..stem.len()).rev().find_map(|index| match stem.word(index) {
        "chapter" | "ch" | "chap" | "kapitel" | "chapitre" | "capitulo" | "capitolo"
        | "hoofdstuk" | "глава" | "第" | "part" | "pt" | "teil" | "track" => {
            stem.number(index + 1)
        }
        _ => None,
    })
}
