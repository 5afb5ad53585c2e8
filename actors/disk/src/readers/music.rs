//! Tracks, and which album each is on.

use std::sync::LazyLock;

use playhouse_media::{ArtistRules, Tags};
use playhouse_model::DescriptionSource::{Embedded, EmbeddedLyrics};
use playhouse_model::{CreditRole, Description, ItemKind, MediaInfo, ProviderIds};
use playhouse_naming::{Track, match_key};
use regex::Regex;

use crate::filing::{Draft, Placement, VARIOUS_ARTISTS};

const UNKNOWN_ARTIST: &str = "Unknown Artist";
/// The album of an artist's tracks that are on none.
const SINGLES: &str = "Singles";

pub(super) fn track(
    path: &Track,
    stem: &str,
    tags: &Tags,
    info: &MediaInfo,
    rules: &ArtistRules,
) -> Placement {
    let title = tags.title.as_ref().unwrap_or(&path.title);
    let from_path =
        path.track_artist.clone().or(tags.album_artists.first().cloned()).or(path.artist.clone());
    let fallback = [from_path.unwrap_or_else(|| UNKNOWN_ARTIST.into())];
    let artists =
        rules.credits(if tags.artists.is_empty() { &fallback } else { &tags.artists }, title);
    let lead = artists.first().map_or(UNKNOWN_ARTIST, |artist| &artist.name);

    let (album_title, disc_in_title) =
        tags.album.as_deref().or(path.album.as_deref()).map(without_disc).unzip();
    let stated =
        rules.credits(&tags.album_artists, "").into_iter().filter(|artist| !artist.is_featured);
    let mut album_artists: Vec<_> = stated.map(|artist| artist.name).collect();
    let is_in_own_folder =
        path.artist.as_deref().is_some_and(|artist| match_key(artist) == match_key(lead));
    if album_artists.is_empty()
        && (album_title.is_none() || is_in_own_folder && !tags.is_compilation)
    {
        album_artists.push(lead.to_owned());
    }
    let album = album(album_title.unwrap_or(SINGLES), album_artists.first(), path, tags);
    if album_artists.is_empty() && tags.is_compilation {
        album_artists.push(VARIOUS_ARTISTS.into());
    }

    let number = tags.track.or(path.track).unwrap_or(0).cast_signed();
    let disc =
        tags.disc.or(disc_in_title.flatten()).or(path.disc).unwrap_or(1).max(1).cast_signed();
    // Without a number, only their files tell two tracks called "Untitled" apart.
    let place = if number == 0 { match_key(stem) } else { format!("{disc}-{number}") };
    let own = Draft {
        number,
        group_number: disc,
        year: album.year,
        ..Draft::named(ItemKind::Track, title).told_apart_by(place)
    };

    let mut placement = Placement {
        lineage: vec![album, own],
        duration_ms: info.duration_ms.cast_signed(),
        ..Placement::default()
    };
    album_artists
        .iter()
        .for_each(|name| placement.credit(ItemKind::Album, CreditRole::AlbumArtist, name));
    for artist in &artists {
        let role = if artist.is_featured { CreditRole::FeaturedArtist } else { CreditRole::Artist };
        placement.credit(ItemKind::Track, role, &artist.name);
    }
    let facts = Description {
        released: tags.date.clone(),
        genres: tags.genres.clone(),
        ..Description::default()
    };
    placement.describe(ItemKind::Album, Embedded, facts.clone());
    placement.describe(ItemKind::Track, Embedded, facts);
    placement.describe(
        ItemKind::Track,
        EmbeddedLyrics,
        Description { text: tags.lyrics.clone(), ..Description::default() },
    );
    placement
}

/// An album is known by its release id, or else by its artist and title. The dates of its tracks
/// may differ, so only a year in its folder's name tells two of one title apart.
///
/// Tracks that name no album artist make one album with all of that title in their folder.
fn album(title: &str, artist: Option<&String>, path: &Track, tags: &Tags) -> Draft {
    let named = Draft {
        year: tags.year.or(path.year).map_or(0, i32::from),
        provider_ids: ProviderIds {
            musicbrainz: tags.release_id.clone(),
            ..ProviderIds::default()
        },
        ..Draft::named(ItemKind::Album, title)
    };
    let in_folder = |mark| format!("{}/{mark}/{}", named.identity, path.album_folder);
    let (with_artist, without_artist) = (in_folder("with artist"), in_folder("without artist"));
    match artist {
        Some(artist) => Draft {
            seeks: vec![without_artist],
            answers_to: vec![with_artist],
            ..named.told_apart_by(match_key(artist)).told_apart_by(path.year.unwrap_or(0))
        },
        None => Draft { identity: without_artist, seeks: vec![with_artist], ..named },
    }
}

/// Splits `Tides (Disc 2)` into its title and its disc.
pub(super) fn without_disc(album: &str) -> (&str, Option<u32>) {
    static DISC: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)[ ,:-]+[(\[]?(?:cd|dis[ck]) ?([0-9]{1,3})(?: of [0-9]+)?[)\]]?$")
            .expect("a valid pattern")
    });
    match DISC.captures(album) {
        Some(found) if found.get_match().start() > 0 => {
            (&album[..found.get_match().start()], found[1].parse().ok())
        }
        _ => (album, None),
    }
}
