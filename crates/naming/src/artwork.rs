//! Images: their role, and what they are named after.

use playhouse_model::{ImageRole, LibraryKind};

use crate::name::Name;
use crate::path::MediaPath;
use crate::{Artwork, Reading, SkipReason, show};

/// The word that ends an image's name and says what it shows.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Role(ImageRole),
    /// A still of a video, or the cover of anything else.
    Thumbnail,
    Portrait,
    /// Art that Playhouse has no place for.
    Unused,
}

pub(crate) fn read(kind: LibraryKind, path: &MediaPath) -> Reading {
    let stem = &path.stem;
    let (label, subject_end) = label(stem);
    let season = season(stem, subject_end).filter(|_| kind == LibraryKind::Shows);
    let is_still = || match kind {
        LibraryKind::Shows => subject_end > 0 && season.is_none() && names_episode(path),
        _ => false,
    };
    let role = match label {
        Some(Label::Unused) => return Reading::Ignored,
        Some(Label::Role(role)) => role,
        Some(Label::Thumbnail) if matches!(kind, LibraryKind::Movies | LibraryKind::Shows) => {
            ImageRole::Background
        }
        None if kind == LibraryKind::Comics && is_page(stem) => {
            return Reading::Skipped(SkipReason::LoosePage);
        }
        None if is_still() => ImageRole::Background,
        _ => ImageRole::Cover,
    };
    Reading::Artwork(Artwork { role, season })
}

/// How many tokens name what the image is of: none in `poster.jpg`, all in `Moss (2010).jpg`.
pub(crate) fn subject_end(stem: &Name) -> usize {
    label(stem).1
}

pub(crate) fn is_portrait(stem: &Name) -> bool {
    label(stem).0 == Some(Label::Portrait)
}

fn label(stem: &Name) -> (Option<Label>, usize) {
    // Windows Media Player's `AlbumArt_{GUID}_Large` and `AlbumArtSmall` repeat `Folder.jpg`.
    if stem.word(0).starts_with("albumart") && stem.key() != "albumart" {
        return (Some(Label::Unused), 0);
    }
    let index = stem.last().saturating_sub(usize::from(stem.number(stem.last()).is_some()));
    let label = match stem.word(index) {
        "poster" | "cover" | "folder" | "front" | "albumart" => Label::Role(ImageRole::Cover),
        "default" | "movie" | "show" | "album" if index == 0 => Label::Role(ImageRole::Cover),
        "fanart" | "backdrop" | "background" => Label::Role(ImageRole::Background),
        "art" if index == 0 => Label::Role(ImageRole::Background),
        "logo" | "clearlogo" => Label::Role(ImageRole::Logo),
        "thumb" | "thumbnail" => Label::Thumbnail,
        "artist" | "author" if index == 0 => Label::Portrait,
        "banner" | "clearart" | "discart" | "cdart" | "disc" | "cd" | "back" | "landscape"
        | "keyart" | "characterart" | "spine" | "inlay" | "tray" | "booklet" => Label::Unused,
        _ => return (None, stem.len()),
    };
    match (stem.word_before(index), stem.gap(index)) {
        ("back", _) if index == 1 => (Some(Label::Unused), 0),
        ("front" | "album", _) if index == 1 => (Some(label), 0),
        // The last word of a title: `Under Cover.jpg`.
        (_, " ") => (None, stem.len()),
        _ => (Some(label), index),
    }
}

/// `season02`, `Season 2` or `season-specials`.
fn season(stem: &Name, subject_end: usize) -> Option<u32> {
    if matches!(stem.key_of(0..subject_end), "seasonspecials" | "specials") {
        return Some(0);
    }
    show::season_at(stem, 0).filter(|&(_, end)| end == subject_end).map(|(season, _)| season)
}

fn names_episode(path: &MediaPath) -> bool {
    let is_folder_name = path.folder(path.depth()).is_some_and(|f| f.key() == path.stem.key());
    let layout = show::Layout::of(path, path.depth());
    (layout.episode_depth.is_some() || !is_folder_name) && show::episode(path, &layout).is_ok()
}

fn is_page(stem: &Name) -> bool {
    let number = usize::from(matches!(stem.word(0), "p" | "page" | "img"));
    stem.len() == number + 1 && stem.number(number).is_some()
}
