//! Reads what a file is from its path alone. Pure: nothing here touches a disk.
//!
//! Each folder or file name is split once into words and numbers (`name`), and the reader for
//! the library's kind looks for its conventions among them. `docs/naming.md` lists the rules.

mod anchor;
mod artwork;
mod book;
mod comic;
mod describe;
mod edition;
mod extra;
mod file_type;
mod folder;
mod junk;
mod keys;
mod language;
mod movie;
mod name;
mod path;
mod reading;
mod release;
mod show;
mod subtitle;
#[cfg(test)]
mod tests;
mod title;
mod track;

use playhouse_model::LibraryKind::{self, Books, Comics, Movies, Music, Shows};

pub use anchor::{Anchor, offered_anchors, wanted_anchors};
use file_type::FileType;
pub use junk::{is_junk_file, is_junk_folder};
pub use keys::{match_key, natural_order, sort_key, spelling_rank};
pub use language::language_code;
use path::MediaPath;
pub use reading::*;

/// Reads a library-relative, `/`-separated path. Never panics, and takes linear time.
pub fn read(kind: LibraryKind, path: &str) -> Reading {
    let mut names = path.rsplit('/');
    if names.next().is_some_and(is_junk_file) || names.any(is_junk_folder) {
        return Reading::Ignored;
    }
    let path = MediaPath::new(path);
    let holds_video = matches!(kind, Movies | Shows);
    match (path.file_type(), kind) {
        (FileType::Disc, _) => Reading::Skipped(SkipReason::DiscStructure),
        _ if holds_video && junk::is_sample_or_theme(kind, &path) => Reading::Ignored,
        (FileType::Video, Movies) => movie::read(&path),
        (FileType::Video, Shows) => show::read(&path),
        (FileType::Audio | FileType::Audiobook, Music) => Reading::Track(track::read(&path)),
        (FileType::Audio | FileType::Audiobook | FileType::Publication, Books) => book::read(&path),
        (FileType::Publication, Comics) => Reading::Comic(comic::read(&path)),
        (FileType::Subtitle, Movies | Shows) => Reading::Subtitle(subtitle::read(&path.stem)),
        (FileType::Image, _) => artwork::read(kind, &path),
        (FileType::Nfo, _) => Reading::Nfo,
        (FileType::Lyrics, Music) => Reading::Lyrics,
        (FileType::Lyrics, _) => Reading::Ignored,
        (FileType::Video, _) => Reading::Skipped(SkipReason::MisplacedVideo),
        (FileType::Audio | FileType::Audiobook, _) => Reading::Skipped(SkipReason::MisplacedAudio),
        (FileType::Publication, _) => Reading::Skipped(SkipReason::MisplacedBook),
        (FileType::Subtitle, _) => Reading::Skipped(SkipReason::MisplacedSubtitle),
        (FileType::Archive, _) => Reading::Skipped(SkipReason::Archive),
        (FileType::Unknown, _) => Reading::Skipped(SkipReason::UnsupportedType),
    }
}
