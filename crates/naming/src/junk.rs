//! What other programs leave in media folders.

use playhouse_model::LibraryKind;

use crate::file_type::FileType;
use crate::path::MediaPath;
use crate::release;

#[rustfmt::skip]
const FOLDERS: &[&str] = &[
    "@eaDir", "@Recycle", "@Recently-Snapshot", "@tmp", "#recycle", "#snapshot", "$RECYCLE.BIN",
    "RECYCLER", "System Volume Information", "lost+found", "__MACOSX", "Network Trash Folder",
    "Temporary Items", "extrafanart", "extrathumbs", "Plex Versions", "theme-music", "backdrops",
];

/// Download clients unpack in folders with these prefixes.
const FOLDER_PREFIXES: &[&str] = &["_UNPACK_", "_FAILED_"];

#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    // Unfinished downloads and leftovers of editing.
    "part", "partial", "crdownload", "download", "!qb", "!ut", "aria2", "tmp", "temp", "bak",
    // Rip logs, checksums, playlists and notes.
    "log", "cue", "accurip", "sfv", "md5", "sha1", "sha256", "ffp", "par2", "srr", "m3u", "m3u8",
    "pls", "txt", "diz", "torrent", "nzb", "url", "lnk", "website", "htm", "html", "exe",
    // Other programs' indexes.
    "db", "db-wal", "db-shm", "ini", "xml", "json", "opf", "abs", "bif", "vsmeta", "metathumb",
];

/// Whether a folder of this name holds nothing for a library.
pub fn is_junk_folder(name: &str) -> bool {
    is_hidden(name)
        || is_listed(name, FOLDERS)
        || FOLDER_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || name.ends_with(".trickplay")
}

/// Whether a file of this name is of no interest to any library.
pub fn is_junk_file(name: &str) -> bool {
    is_hidden(name) || name.ends_with(['~', '\r']) || is_listed(extension(name), EXTENSIONS)
}

/// A title may start with an ellipsis.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !name.starts_with("...")
}

fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

fn is_listed(name: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(name))
}

/// Whether this is a release's sample or proof, or a theme song.
pub(crate) fn is_sample_or_theme(kind: LibraryKind, path: &MediaPath) -> bool {
    let stem = &path.stem;
    if path.file_type() == FileType::Audio {
        return stem.word(0) == "theme";
    }
    let in_sample_folder = path.folder(path.depth()).is_some_and(|folder| match folder.key() {
        "sample" | "samples" => true,
        "proof" | "screens" | "screenshots" => path.file_type() == FileType::Image,
        _ => false,
    });
    let starts_as_sample = stem.word(0) == "sample" && (stem.len() == 1 || stem.gap(1) == "-");
    let last = stem.last();
    let ends_as_sample = stem.word(last) == "sample"
        && (stem.gap(last) == "-"
            || stem.bracket(last).is_some()
            || release::has_tag(stem)
            || (stem.is_dotted() && !matches!(stem.word_before(last), "the" | "a"))
            || (kind == LibraryKind::Movies && (0..last).any(|i| stem.year(i).is_some())));
    in_sample_folder || starts_as_sample || ends_as_sample
}
