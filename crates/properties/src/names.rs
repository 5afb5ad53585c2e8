//! The paths in a library, and the names that players ask for.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use itertools::Itertools;
use playhouse_model::{LibraryKind, RelativePath};
use playhouse_naming::{
    Reading, match_key, natural_order, offered_anchors, read, sort_key, wanted_anchors,
};
use strum::VariantArray;

use crate::Parser;
use crate::support::texts;

pub const PATHS: Parser = Parser {
    name: "paths",
    seeds: paths,
    check: check_path,
    words: "/| | - |.|_|-|(|)|[|]|{|}|#|S|E|x|v|01|2010|Season|cd|Subs|Extras|trailer|poster|en|\
        1080p|第|集|十|\\|.mkv|.mp3|.m4b|.epub|.cbz|.srt|.jpg|.nfo",
    rounds: 1500,
};

pub const ASSETS: Parser = Parser {
    name: "assets",
    seeds: assets,
    check: check_asset,
    words: "_|.|+|../|_fmp4|_burn|copy|audio|video|sub|.m4s|.ts",
    rounds: 10_000,
};

fn paths() -> Vec<Vec<u8>> {
    let tables = [
        include_str!("../../naming/testdata/basics.tsv"),
        include_str!("../../naming/testdata/conventions.tsv"),
    ];
    let rows = tables.iter().flat_map(|table| table.lines().skip(1));
    rows.filter_map(|row| row.split('\t').nth(1)).map(Vec::from).collect()
}

/// Accepts every path, since to ignore a file is a reading too.
fn check_path(input: &[u8]) -> bool {
    let stored = RelativePath::new(OsStr::from_bytes(input));
    assert_eq!(stored.below(Path::new("")).as_os_str().as_bytes(), input);

    let path = &*stored.text();
    for &kind in LibraryKind::VARIANTS {
        let reading = read(kind, path);
        if let Reading::Episode(episode) = &reading {
            assert!(episode.episode.is_some() || episode.air_date.is_some());
        }
        let offered = offered_anchors(path, &reading);
        assert!(offered.iter().tuple_combinations().all(|(first, next)| first.0 != next.0));
        wanted_anchors(kind, path, &reading);
    }
    assert_eq!(match_key(path).is_empty(), path.is_empty());
    sort_key(path);
    let (front, back) = path.split_at(path.floor_char_boundary(path.len() / 2));
    assert_eq!(natural_order(front, back), natural_order(back, front).reverse());
    true
}

fn assets() -> Vec<Vec<u8>> {
    texts(&[
        "master.m3u8",
        "stream_video_720p_burn3_fmp4.m3u8",
        "init_audio_1_copy_fmp4_0.mp4",
        "seg_audio_2_192k_00012.ts",
        "stream_sub_0190aaaa-bbbb-7ccc-8ddd-eeeeffff0000_webvtt.m3u8",
        "seg_sub_0190aaaa-bbbb-7ccc-8ddd-eeeeffff0000_00001.vtt",
        "sub_0190aaaa-bbbb-7ccc-8ddd-eeeeffff0000.ass",
        "font_3",
    ])
}

fn check_asset(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let media = text.parse::<playhouse_hls::Name>().ok();
    if let Some(name) = media {
        assert_eq!(name.to_string().parse(), Ok(name));
    }
    let subtitle = playhouse_subtitles::Name::parse(&text);
    if let Some(name) = subtitle {
        assert_eq!(playhouse_subtitles::Name::parse(&name.to_string()), Some(name));
        assert_eq!(media, None, "a name has one meaning");
    }
    let is_known = media.is_some() || subtitle.is_some();
    assert!(!(is_known && text.contains(['/', '\\', '\0'])));
    is_known
}

/// Would take minutes if any rule were quadratic.
#[test]
fn very_long_paths_are_read() {
    for piece in ["1 - ", "(a ", "a/", "Season 1/", "2010 ", "[1]"] {
        for extension in ["mkv", "mp3", "cbz", "srt"] {
            check_path(format!("{}.{extension}", piece.repeat(5_000)).as_bytes());
        }
    }
}
