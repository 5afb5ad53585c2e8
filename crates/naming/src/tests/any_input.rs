use playhouse_model::LibraryKind;
use strum::VariantArray;

use super::tables::all_cases;
use crate::*;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "/", "/", " ", " - ", ".", "_", "-", "(", ")", "[", "]", "{", "}", "#", "S", "E", "x", "v", "0",
    "01", "2010", "4294967295", "99999999999999999999", "Season", "cd", "Subs", "Extras", "trailer",
    "poster", "en", "1080p", "第", "集", "十", "１", "é", "\u{301}", "ß", "İ", "ﷺ", "ͺ", "\0", "🎬",
];
const EXTENSIONS: &[&str] = &["mkv", "mp3", "m4b", "epub", "cbz", "srt", "jpg", "nfo"];

fn exercise(path: &str) {
    for &kind in LibraryKind::VARIANTS {
        let reading = read(kind, path);
        if let Reading::Episode(episode) = &reading {
            assert!(episode.episode.is_some() || episode.air_date.is_some(), "{path}");
        }
        let offered = offered_anchors(path, &reading);
        let is_repeated = |nth: usize| offered[..nth].iter().any(|(a, _)| *a == offered[nth].0);
        assert!(!(0..offered.len()).any(is_repeated), "{path}");
        wanted_anchors(kind, path, &reading);
    }
    assert!(!match_key(path).is_empty());
    sort_key(path);
}

#[test]
fn no_path_panics() {
    let mut random = fastrand::Rng::with_seed(7);
    let paths: Vec<_> = all_cases().map(|case| case.path).collect();
    for _ in 0..10_000 {
        let real = random.choice(&paths).unwrap().chars();
        let mut path: String = real.skip(random.usize(..40)).take(random.usize(..60)).collect();
        for _ in 0..random.usize(..12) {
            let at = path.floor_char_boundary(random.usize(..=path.len()));
            match random.u8(..10) {
                0 => path.insert(at, random.char(..)),
                _ => path.insert_str(at, random.choice(PIECES).unwrap()),
            }
        }
        exercise(&format!("{path}.{}", random.choice(EXTENSIONS).unwrap()));
    }
}

/// Would take minutes if any rule were quadratic.
#[test]
fn very_long_paths_are_read() {
    for piece in ["1 - ", "(a ", "a/", "Season 1/", "2010 ", "[1]"] {
        for extension in ["mkv", "mp3", "cbz", "srt"] {
            exercise(&format!("{}.{extension}", piece.repeat(5_000)));
        }
    }
}
