//! Music: artist and album from the folders, number and title from the file.

use std::ops::Range;

use crate::name::Name;
use crate::path::MediaPath;
use crate::{Track, folder, release};

/// The folders of a track, by depth. Zero is the library's root, which stands for none.
pub(crate) struct Layout {
    pub album_depth: usize,
    pub artist_depth: usize,
    disc: Option<u32>,
}

impl Layout {
    pub fn of(path: &MediaPath) -> Self {
        let (album_depth, disc) = folder::above_disc(path);
        let is_artist = |&depth: &usize| {
            let name = &path.folders[depth - 1];
            !is_release_type(name) && !folder::is_grouping(name)
        };
        Self { album_depth, artist_depth: (1..album_depth).rfind(is_artist).unwrap_or(0), disc }
    }
}

#[derive(Default)]
struct Album {
    artist: Option<String>,
    title: Option<String>,
    year: Option<u16>,
    disc: Option<u32>,
}

/// A track's place, and the token at which the rest of its name starts.
#[derive(Default)]
pub(crate) struct Position {
    pub disc: Option<u32>,
    pub number: Option<u32>,
    pub end: usize,
}

pub(crate) fn read(path: &MediaPath) -> Track {
    let stem = &path.stem;
    let layout = Layout::of(path);
    let artist_folder = path.folder(layout.artist_depth);
    let album_folder = path.folder(layout.album_depth);
    let mut album = album_folder.map(|name| album(name, artist_folder)).unwrap_or_default();
    let mut artist = artist_folder.map(|name| name.text().trim().to_owned()).or(album.artist);

    let known = [&artist, &album.title].map(|known| Name::new(known.as_deref().unwrap_or("")));
    let (mut position, mut segments) = position_and_text(stem, &known);
    // `203` is the third track of the second disc.
    if let Some(number) = position.number.filter(|n| *n > 100 && (1..=40).contains(&(n % 100))) {
        (position.disc, position.number) = (Some(number / 100), Some(number % 100));
    }
    if segments.len() > 1 && stem.key_of(segments[0].clone()) == known[0].key() {
        segments.remove(0);
    }
    // `03-ann_lee-ebb`
    if let [text] = &mut segments[..]
        && !stem.text().contains(' ')
        && let Some(end) = stem.after_key(text.start, known[0].key())
        && stem.gap(end) == "-"
    {
        text.start = end;
    }
    let has_many_artists = matches!(known[0].key(), "" | "va" | "various" | "variousartists")
        || matches!(known[0].key(), "compilations" | "soundtracks");
    let is_loose = artist.is_none() && position.number.is_none() && album.year.is_none();
    let mut track_artist = None;
    if segments.len() > 1 && has_many_artists {
        track_artist = stem.phrase(segments.remove(0));
    }
    if is_loose {
        // `Artist/Title.mp3`: without a track number, a lone folder is the artist's.
        artist = track_artist.take().or(album.title.take());
        album.title = None;
    }
    let text = segments.first().map_or(0..0, |first| first.start..stem.len());
    Track {
        artist,
        album: album.title,
        year: album.year,
        disc: layout.disc.or(album.disc).or(position.disc),
        track: position.number,
        title: stem.phrase_or_all(text),
        track_artist,
        album_folder: path.prefix(layout.album_depth).to_owned(),
    }
}

/// `known` holds the artist and the album, which may come before the number and be numbers too.
fn position_and_text(stem: &Name, known: &[Name; 2]) -> (Position, Vec<Range<usize>>) {
    let segments = stem.segments(0..stem.len());
    let is_known = |segment: &Range<usize>| {
        !stem.is_zero_padded(segment.start)
            && known
                .iter()
                .any(|name| stem.after_key(segment.start, name.key()) == Some(segment.end))
    };
    let position = segments.iter().enumerate().find_map(|(nth, segment)| {
        let position = position_at(stem, segment.start).filter(|_| !is_known(segment))?;
        let is_last = nth + 1 == segments.len();
        let is_whole_segment = position.end == segment.end && !is_last;
        (nth == 0 || is_whole_segment || stem.is_zero_padded(segment.start)).then_some(position)
    });
    match position {
        Some(position) => {
            let text = stem.segments(position.end..stem.len());
            (position, text)
        }
        None => (Position::default(), segments),
    }
}

/// `03`, `2-03`, `Track 03` or `CD2 03` at `index`.
pub(crate) fn position_at(stem: &Name, index: usize) -> Option<Position> {
    let marked_disc = folder::disc_at(stem, index);
    let index = index + if marked_disc.is_some() { 2 } else { 0 };
    let index = index + usize::from(matches!(stem.word(index), "track" | "piste" | "titel"));
    let digits = stem.word(index).len();
    let first = stem.number(index).filter(|_| digits <= 3 && !stem.is_glued(index + 1))?;
    let second = stem.number(index + 1).filter(|_| {
        matches!(stem.gap(index + 1), "-" | ".")
            && stem.word(index + 1).len() == 2
            && !stem.is_glued(index + 2)
    });
    Some(match second {
        Some(number) if digits <= 2 => {
            Position { disc: Some(first), number: Some(number), end: index + 2 }
        }
        _ => Position { disc: marked_disc, number: Some(first), end: index + 1 },
    })
}

fn album(name: &Name, artist_folder: Option<&Name>) -> Album {
    if let Some(album) = scene_album(name) {
        return album;
    }
    let disc = (1..name.len()).find_map(|index| Some((index, folder::disc_at(name, index)?)));
    let is_year_note = |&i: &usize| name.bracketed_year(i).is_some() && name.closes_bracket(i);
    let year_note = (1..name.len()).find(is_year_note);
    let end = year_note.into_iter().chain(disc.map(|(index, _)| index)).min();
    let end = release::text_end(name, 1.min(name.len())..end.unwrap_or(name.len()));
    let mut album = Album {
        year: year_note.and_then(|index| name.year(index)),
        disc: disc.map(|(_, disc)| disc),
        ..Album::default()
    };
    let mut start = 0;
    for segment in name.segments(0..end) {
        let is_last = segment.end == end;
        let is_year = name.year(start).is_some() && album.year.is_none();
        let is_artist = album.artist.is_none()
            && artist_folder.is_none_or(|artist| artist.key() == name.key_of(segment.clone()));
        if is_year && start + 1 < end && (segment.len() == 1 || is_set_apart(name, start)) {
            album.year = name.year(start);
            start += 1;
        } else if is_artist && !is_last && album.year.is_none_or(|_| start <= 1) {
            album.artist = name.phrase(start..segment.end);
            start = segment.end;
        }
        if start < segment.end {
            break;
        }
    }
    let has_trailing_year = start + 1 < end && album.year.is_none() && name.follows_dash(end - 1);
    let trailing_year = name.year(end.saturating_sub(1)).filter(|_| has_trailing_year);
    album.year = album.year.or(trailing_year);
    album.title = Some(name.phrase_or_all(start..end - usize::from(trailing_year.is_some())));
    album
}

/// `Ann_Lee-Tides-WEB-2004-OWL`
fn scene_album(name: &Name) -> Option<Album> {
    let fields: Vec<_> =
        name.text().split('-').filter(|field| !field.trim_matches('_').is_empty()).collect();
    let [artist, title, .., year, _group] = fields[..] else { return None };
    let year = Name::new(year).year(0).filter(|_| !name.text().contains(' '))?;
    let words = |field: &str| Some(field.replace('_', " ").trim().to_owned());
    Some(Album { artist: words(artist), title: words(title), year: Some(year), disc: None })
}

/// `[2012] Album` or `2012. Album`, unlike `2012 Overture`.
fn is_set_apart(name: &Name, index: usize) -> bool {
    name.closes_bracket(index) || matches!(name.gap(index + 1), ". " | "-")
}

/// A folder between an artist's and their albums'.
fn is_release_type(name: &Name) -> bool {
    matches!(name.key(), "albums" | "studioalbums" | "livealbums" | "singles" | "eps" | "bootlegs")
}
