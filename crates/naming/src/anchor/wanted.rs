//! The anchors that subtitles, artwork and NFO files look for.

use playhouse_model::LibraryKind;

use super::{Anchor, FOLDER, PERSON};
use crate::path::MediaPath;
use crate::title::TitleSpan;
use crate::{Reading, artwork, folder, show, subtitle};

/// Labels that may follow a video's name in its subtitle's: `.Commentary.en.forced`.
const MOST_LABELS: usize = 4;

/// The anchors that a sidecar looks for, best first.
pub fn wanted_anchors(kind: LibraryKind, path: &str, reading: &Reading) -> Vec<Anchor> {
    let path = &MediaPath::new(path);
    let mut wanted = match reading {
        Reading::Subtitle(_) => wanted_by_subtitle(kind, path),
        Reading::Artwork(artwork) => wanted_by_artwork(kind, path, artwork.season),
        Reading::Lyrics => vec![Anchor::lyrics(path)],
        Reading::Nfo => wanted_by_nfo(kind, path),
        _ => Vec::new(),
    };
    wanted.dedup();
    wanted
}

fn wanted_by_subtitle(kind: LibraryKind, path: &MediaPath) -> Vec<Anchor> {
    let is_subtitle_folder = |&depth: &usize| {
        path.folder(depth)
            .is_some_and(|f| matches!(f.key(), "subs" | "sub" | "subtitles" | "subtitle"))
    };
    let subtitle_folder = (path.depth().saturating_sub(1)..=path.depth()).find(is_subtitle_folder);
    let depth = subtitle_folder.map_or(path.depth(), |depth| depth - 1);
    let video_folder = path.prefix(depth);

    let stem = &path.stem;
    let suffix_start = subtitle::suffix_start(stem);
    // The number in `Subs/3_French.srt` is a stream's, not an episode's.
    let is_stream = subtitle_folder.is_some() && suffix_start == 1 && stem.gap(1) == "_";
    let bare_stem = if is_stream { "" } else { stem.text_before(suffix_start) };
    let in_folder_name = path.folder(depth + 2).map(|folder| folder.text());
    let without_labels =
        std::iter::successors(Some(bare_stem), |stem| Some(stem.rsplit_once('.')?.0));
    let stems =
        [stem.text()].into_iter().chain(without_labels.take(MOST_LABELS)).chain(in_folder_name);
    let mut wanted: Vec<_> = stems
        .filter(|stem| !stem.is_empty())
        .map(|stem| Anchor::stem(video_folder, stem))
        .collect();

    for video_stem in [bare_stem].into_iter().chain(in_folder_name) {
        let separator = if depth > 0 { "/" } else { "" };
        let video = format!("{video_folder}{separator}{video_stem}.mkv");
        let video = MediaPath::new(&video);
        wanted.extend(match kind {
            LibraryKind::Shows => episode_anchor(&video),
            _ => Anchor::folder(FOLDER, &video, folder::above_disc(&video).0),
        });
    }
    wanted
}

fn wanted_by_artwork(kind: LibraryKind, path: &MediaPath, season: Option<u32>) -> Vec<Anchor> {
    if let Some(season) = season {
        return season_anchor(path, Some(season)).into_iter().collect();
    }
    if artwork::is_portrait(&path.stem) {
        return person_anchors(path);
    }
    let subject_end = artwork::subject_end(&path.stem);
    if subject_end == 0 || path.stem.key_of(0..subject_end) == "seasonall" {
        return folder_anchors(path);
    }
    let is_labelled = subject_end < path.stem.len();
    wanted_by_name(kind, path, subject_end, is_labelled)
}

fn wanted_by_nfo(kind: LibraryKind, path: &MediaPath) -> Vec<Anchor> {
    match path.stem.key() {
        "tvshow" => {
            let show_depth = show::Layout::of(path, path.depth()).show_depth;
            Anchor::folder(FOLDER, path, show_depth.unwrap_or(path.depth())).into_iter().collect()
        }
        "season" => season_anchor(path, None).into_iter().collect(),
        "artist" | "author" => person_anchors(path),
        "album" => own_folder_anchor(path).into_iter().collect(),
        "movie" | "book" | "series" => folder_anchors(path),
        _ => wanted_by_name(kind, path, path.stem.len(), true),
    }
}

/// For a sidecar whose first `subject_end` tokens name a file, an episode or its own folder.
fn wanted_by_name(
    kind: LibraryKind,
    path: &MediaPath,
    subject_end: usize,
    is_labelled: bool,
) -> Vec<Anchor> {
    let stem = &path.stem;
    let mut wanted: Vec<_> = [stem.text(), stem.text_before(subject_end)]
        .map(|stem| Anchor::stem(path.prefix(path.depth()), stem))
        .into();
    let subject = TitleSpan::find(stem, subject_end);
    let names_folder = path.folder(folder::above_disc(path).0).is_some_and(|folder| {
        let title = TitleSpan::of(folder);
        title.key(folder).ends_with(subject.key(stem))
            || subject.key(stem).ends_with(title.key(folder))
    });
    match kind {
        LibraryKind::Shows => match episode_anchor(path) {
            Some(episode) => wanted.push(episode),
            None => wanted.extend(own_folder_anchor(path).filter(|_| names_folder)),
        },
        LibraryKind::Movies | LibraryKind::Music if is_labelled => {
            wanted.extend(own_folder_anchor(path))
        }
        _ => wanted.extend(own_folder_anchor(path).filter(|_| names_folder)),
    }
    wanted
}

fn own_folder_anchor(path: &MediaPath) -> Option<Anchor> {
    Anchor::folder(FOLDER, path, folder::above_disc(path).0)
}

fn folder_anchors(path: &MediaPath) -> Vec<Anchor> {
    own_folder_anchor(path).into_iter().chain(Anchor::folder(PERSON, path, path.depth())).collect()
}

/// `artist.jpg` may lie in the artist's folder or in one of their albums'.
fn person_anchors(path: &MediaPath) -> Vec<Anchor> {
    let depths = [path.depth(), path.depth().saturating_sub(1)];
    depths.into_iter().filter_map(|depth| Anchor::folder(PERSON, path, depth)).collect()
}

/// Without a number, the season is that of the sidecar's folder.
fn season_anchor(path: &MediaPath, season: Option<u32>) -> Option<Anchor> {
    let layout = show::Layout::of(path, path.depth());
    Some(Anchor::season(path, layout.show_depth.unwrap_or(path.depth()), season.or(layout.season)?))
}

fn episode_anchor(path: &MediaPath) -> Option<Anchor> {
    let episode = show::episode(path, &show::Layout::of(path, path.depth())).ok()?;
    Some(Anchor::episode(&episode))
}
