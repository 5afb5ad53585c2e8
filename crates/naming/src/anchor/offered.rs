//! The anchors of media files.

use playhouse_model::ItemKind;

use super::{Anchor, FOLDER, PERSON};
use crate::path::MediaPath;
use crate::{Reading, book, comic, folder, show, track};

/// Each anchor that a media file offers, and which item of its lineage that anchor stands for.
pub fn offered_anchors(path: &str, reading: &Reading) -> Vec<(Anchor, ItemKind)> {
    let path = &MediaPath::new(path);
    let stem = || Some(Anchor::stem(path.prefix(path.depth()), path.stem.text()));
    let folder = |depth| Anchor::folder(FOLDER, path, depth);
    let person = |depth| Anchor::folder(PERSON, path, depth);
    let offers = match reading {
        Reading::Movie(_) => {
            vec![(stem(), ItemKind::Movie), (folder(folder::above_disc(path).0), ItemKind::Movie)]
        }
        Reading::Episode(episode) => {
            let layout = show::Layout::of(path, path.depth());
            // A special among a season's files does not make the folder that of the specials.
            let season_depth = layout.season_depth.filter(|&depth| {
                layout.season == episode.season && Some(depth) != layout.show_depth
            });
            let season = |depth| Anchor::season(path, depth, episode.season.unwrap_or(1));
            vec![
                (stem(), ItemKind::Episode),
                (Some(Anchor::episode(episode)), ItemKind::Episode),
                (season_depth.and_then(folder), ItemKind::Season),
                (layout.show_depth.map(season), ItemKind::Season),
                (layout.show_depth.and_then(folder), ItemKind::Show),
            ]
        }
        Reading::Extra(_) => vec![(stem(), ItemKind::Extra)],
        Reading::Track(track) => {
            let layout = track::Layout::of(path);
            let is_loose = track.album.is_none();
            let artist_depth = if is_loose { layout.album_depth } else { layout.artist_depth };
            vec![
                (Some(Anchor::lyrics(path)), ItemKind::Track),
                (folder(layout.album_depth).filter(|_| !is_loose), ItemKind::Album),
                (person(artist_depth), ItemKind::Person),
            ]
        }
        Reading::Book(_) | Reading::Chapter(_) => {
            let layout = book::Layout::of(path);
            vec![
                (stem().filter(|_| matches!(reading, Reading::Book(_))), ItemKind::Book),
                (folder(layout.book_depth), ItemKind::Book),
                (folder(layout.series_depth), ItemKind::Series),
                (person(layout.author_depth), ItemKind::Person),
            ]
        }
        Reading::Comic(_) => {
            let series_depth = comic::series_depth(path);
            let is_in_volume_folder = series_depth.is_some_and(|depth| depth < path.depth());
            vec![
                (stem(), ItemKind::Book),
                (folder(path.depth()).filter(|_| is_in_volume_folder), ItemKind::Book),
                (series_depth.and_then(folder), ItemKind::Series),
            ]
        }
        _ => Vec::new(),
    };
    offers.into_iter().filter_map(|(anchor, kind)| Some((anchor?, kind))).collect()
}
