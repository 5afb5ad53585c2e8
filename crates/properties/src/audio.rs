//! Audio files, and the names in their artist tags.

use itertools::Itertools;
use playhouse_media::testing::{self, Tagging};
use playhouse_media::{ArtistRules, AudioFile, read_audio};

use crate::Parser;
use crate::support::{assert_is_day, assert_storable, file_of, generated, no_ffmpeg, texts};

pub const TAGS: Parser = Parser {
    name: "audio",
    seeds: songs,
    check: check_song,
    words: "TXXX|TCON|TDRC|USLT|CHAP|APIC|CHAPTER001=|REPLAYGAIN_TRACK_GAIN=|ARTISTS=|(17)|/|;",
    rounds: 1500,
};

pub const ARTISTS: Parser = Parser {
    name: "artists",
    seeds: credits,
    check: check_credit,
    words: " feat. | ft.|(feat |[featuring |)|]|;| / |,|&|Earth, Wind & Fire",
    rounds: 1500,
};

fn songs() -> Vec<Vec<u8>> {
    let tags = &[
        ("title", "Café"),
        ("artist", "Ann; Bo"),
        ("track", "B3"),
        ("disc", "1/2"),
        ("date", "2001-02-03"),
        ("genre", "Rock"),
        ("REPLAYGAIN_TRACK_GAIN", "-6.5 dB"),
    ];
    let song = |(name, options): (&str, &str)| {
        let options = format!("-t 0.1 -ar 8000 -af volume=0 -bitexact {options}");
        let options = &options.split_whitespace().collect_vec();
        let tagging = Tagging { tags, cover: None, chapters: &[(0, "One"), (50, "Two")], options };
        generated(name, |path| testing::tagged_audio(path, 1, tagging))
    };
    let formats = [
        ("a.mp3", ""),
        ("a.aac", "-write_id3v2 1"),
        ("a.flac", "-metadata_header_padding 0"),
        ("a.m4a", ""),
        ("a.opus", ""),
        ("a.wav", "-c:a pcm_u8"),
    ];
    formats.map(song).into()
}

fn check_song(input: &[u8]) -> bool {
    let Ok(AudioFile { info, tags }) = read_audio(&no_ffmpeg(), file_of(input).path()) else {
        return false;
    };
    assert_eq!(info.streams.len(), 1);
    assert!(info.chapters.is_sorted_by_key(|chapter| chapter.start_ms));
    assert_storable(info.chapters.iter().flat_map(|chapter| &chapter.title));
    let lines = [tags.title, tags.album, tags.description, tags.series, tags.lyrics];
    assert_storable(lines.iter().flatten());
    assert_storable([tags.artists, tags.album_artists, tags.genres].iter().flatten());
    assert_is_day(tags.date.as_deref());
    true
}

fn credits() -> Vec<Vec<u8>> {
    texts(&[
        "Song (feat. Cy & Di)\nAnn; Bo feat. Ed, Flo",
        "Song [ft. Bo (Live)]\nEarth, Wind & Fire\nBo",
        "Song\nAC/DC / İpek (featuring Earth, Wind & Fire)",
    ])
}

/// The first line is the title, and the others are the values of the artist tag.
fn check_credit(input: &[u8]) -> bool {
    let lines = String::from_utf8_lossy(input).lines().map(String::from).collect_vec();
    let Some((title, artists)) = lines.split_first() else { return false };
    let exceptions = vec!["Earth, Wind & Fire".into(), "İpek".into()];
    let credits = ArtistRules { exceptions, ..ArtistRules::default() }.credits(artists, title);
    assert!(credits.is_sorted_by_key(|credit| credit.is_featured));
    assert!(credits.iter().map(|credit| credit.name.to_lowercase()).all_unique());
    for name in credits.iter().map(|credit| &credit.name) {
        assert!(!name.is_empty() && name.trim() == name);
        assert!(lines.iter().any(|line| line.contains(name)));
    }
    !credits.is_empty()
}
