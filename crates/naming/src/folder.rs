//! Folders that name no work: discs, and those that only sort a library.

use crate::name::Name;
use crate::path::MediaPath;

/// The number in a disc mark such as `CD2`, `Disc 02` or `Digital Media 02` at `index`.
pub(crate) fn disc_at(name: &Name, index: usize) -> Option<u32> {
    let number = match (name.word(index), name.word(index + 1)) {
        ("digital", "media") => index + 2,
        ("12" | "10" | "7", "vinyl") => index + 2,
        ("cd" | "disc" | "disk" | "disque" | "disco" | "dvd" | "sacd" | "vinyl", _) => index + 1,
        _ => return None,
    };
    name.number(number).filter(|&disc| disc < 100 && !name.is_glued(index))
}

/// The depth of the file's folder once a disc folder is set aside, and the number of that disc.
pub(crate) fn above_disc(path: &MediaPath) -> (usize, Option<u32>) {
    let disc = path.folder(path.depth()).and_then(|folder| {
        let is_part = folder.len() == 2 && matches!(folder.word(0), "part" | "pt");
        if is_part { folder.number(1) } else { disc_at(folder, 0) }
    });
    (path.depth() - usize::from(disc.is_some()), disc)
}

/// Whether a folder sorts works by letter, decade, genre, audience or quality.
pub(crate) fn is_grouping(name: &Name) -> bool {
    let is_initials = name.text().chars().count() <= 3
        && name.len() <= 2
        && (name.text() == "0-9"
            || (0..name.len()).all(|i| name.word(i).len() == 1 && name.number(i).is_none()));
    let is_decade = name.len() == 2 && name.word(0).ends_with('0') && name.word(1) == "s";
    let is_category = name.len() > 0 && (0..name.len()).all(|i| is_category_word(name.word(i)));
    (is_initials && name.text().is_ascii()) || is_decade || is_category || name.key() == "4k"
}

#[rustfmt::skip]
fn is_category_word(word: &str) -> bool {
    matches!(
        word,
        "tv" | "television" | "shows" | "series" | "serien" | "miniseries" | "movies" | "films"
        | "filme" | "videos" | "music" | "books" | "ebooks" | "audiobooks" | "comics" | "manga"
        | "manhwa" | "webtoons" | "media" | "library" | "anime" | "animation" | "animated"
        | "cartoons" | "kids" | "children" | "documentary" | "documentaries" | "docs" | "comedy"
        | "comedies" | "sitcoms" | "drama" | "dramas" | "kdrama" | "action" | "crime" | "horror"
        | "thriller" | "thrillers" | "fantasy" | "sci" | "fi" | "scifi" | "fiction" | "nonfiction"
        | "non" | "reality" | "sports" | "classics" | "foreign" | "downloads" | "downloaded"
        | "torrents" | "incoming" | "complete" | "completed" | "ended" | "ongoing" | "airing"
        | "current" | "new" | "old" | "archive" | "unsorted" | "misc" | "recordings" | "watched"
        | "unwatched" | "favourites" | "favorites" | "hd" | "uhd" | "my"
    )
}
