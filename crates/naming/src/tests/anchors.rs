use playhouse_model::ItemKind::{self, *};
use playhouse_model::LibraryKind;

use crate::{offered_anchors, read, wanted_anchors};

/// Checks which item of `media`'s lineage each sidecar meets. Paths are below `folder`.
fn assert_meets(
    kind: LibraryKind,
    folder: &str,
    media: &str,
    sidecars: &[(&str, Option<ItemKind>)],
) {
    let media = format!("{folder}/{media}");
    let offered = offered_anchors(&media, &read(kind, &media));
    for (sidecar, expected) in sidecars {
        let sidecar = format!("{folder}/{sidecar}");
        let wanted = wanted_anchors(kind, &sidecar, &read(kind, &sidecar));
        let met = wanted.iter().find_map(|want| offered.iter().find(|(offer, _)| offer == want));
        assert_eq!(met.map(|(_, kind)| *kind), *expected, "{sidecar}");
    }
}

#[test]
fn sidecars_meet_their_film() {
    let sidecars = [
        ("Moss (2010).en.forced.srt", Some(Movie)),
        ("moss.2010.720p-OWL.srt", Some(Movie)),
        ("Subs/3_French.srt", Some(Movie)),
        ("Subs/Moss (2010)/2_English.srt", Some(Movie)),
        ("poster.jpg", Some(Movie)),
        ("CD1/folder.jpg", Some(Movie)),
        ("movie.nfo", Some(Movie)),
        ("holiday.jpg", None),
    ];
    assert_meets(LibraryKind::Movies, "Moss (2010)", "Moss (2010).mkv", &sidecars);
}

#[test]
fn a_sidecar_asks_for_its_own_video_before_its_folder() {
    let kind = LibraryKind::Movies;
    let video = "Films/Moss (2010).mkv";
    let (stem, _) = offered_anchors(video, &read(kind, video)).remove(0);
    for suffix in [".Commentary.en.srt", " [Deutsch].srt", "-poster.jpg", ".jpg", ".nfo"] {
        let sidecar = format!("Films/MOSS (2010){suffix}");
        let wanted = wanted_anchors(kind, &sidecar, &read(kind, &sidecar));
        assert!(wanted.iter().take_while(|want| !want.is_folder()).any(|want| *want == stem));
    }
}

#[test]
fn sidecars_meet_their_episode_season_or_show() {
    let sidecars = [
        ("Season 2/Pike Row S02E03.en.srt", Some(Episode)),
        ("Season 2/pike.row.2x03.hdtv.srt", Some(Episode)),
        ("Season 2/Subs/Pike Row S02E03/2_English.srt", Some(Episode)),
        ("Season 2/Subs/3_French.srt", None),
        ("Season 2/Pike Row S02E04.en.srt", None),
        ("Season 2/Pike Row S02E03-thumb.jpg", Some(Episode)),
        ("Season 2/Pike Row S02E04-thumb.jpg", None),
        ("Season 2/Pike Row S02E03.nfo", Some(Episode)),
        ("Season 2/folder.jpg", Some(Season)),
        ("Season 2/Season02.jpg", Some(Season)),
        ("Season 2/season.nfo", Some(Season)),
        ("season02-poster.jpg", Some(Season)),
        ("season-specials-poster.jpg", None),
        ("fanart.jpg", Some(Show)),
        ("tvshow.nfo", Some(Show)),
    ];
    assert_meets(LibraryKind::Shows, "Kids/Pike Row", "Season 2/Pike Row S02E03.mkv", &sidecars);
    let in_release = [("Subs/2_English.srt", Some(Episode))];
    assert_meets(LibraryKind::Shows, "Pike.Row.S02E03.720p-OWL", "owl-pr.mkv", &in_release);
}

#[test]
fn sidecars_meet_their_album_or_artist() {
    let sidecars = [
        ("Tides/cover.jpg", Some(Album)),
        ("Tides/CD1/cover.jpg", Some(Album)),
        ("Tides/Ann Lee - Tides.jpg", Some(Album)),
        ("Tides/album.nfo", Some(Album)),
        ("Tides/artist.jpg", Some(Person)),
        ("Tides/scan 4.jpg", None),
        ("folder.jpg", Some(Person)),
        ("artist.nfo", Some(Person)),
    ];
    assert_meets(LibraryKind::Music, "Ann Lee", "Tides/CD1/01 Ebb.flac", &sidecars);
}

#[test]
fn covers_meet_their_book_series_or_author() {
    let covers = [
        ("Saga/1 - Tides/cover.jpg", Some(Book)),
        ("Saga/cover.jpg", Some(Series)),
        ("folder.jpg", Some(Person)),
    ];
    for file in ["Tides.epub", "Disc 1/01.mp3"] {
        assert_meets(LibraryKind::Books, "Ann Lee", &format!("Saga/1 - Tides/{file}"), &covers);
    }
    let covers =
        [("Moth v01.jpg", Some(Book)), ("Moth v02.jpg", None), ("cover.jpg", Some(Series))];
    assert_meets(LibraryKind::Comics, "Moth", "Moth v01.cbz", &covers);
}
