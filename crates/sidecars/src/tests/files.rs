//! Encodings, limits and lyrics.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};

use super::{read, reason, resaved};
use crate::*;

#[test]
fn legacy_code_pages_are_decoded() {
    for (encoding, text) in [
        (WINDOWS_1251, "Паром уходит на рассвете, и никто его не ждёт."),
        (WINDOWS_1250, "Prom odpływa o świcie i nikt już na niego nie czeka."),
        (SHIFT_JIS, "フェリーは夜明けに出発します。誰も待っていません。"),
        (GBK, "渡轮在黎明时分出发，没有人在等它。"),
    ] {
        assert_eq!(decode_text(&encoding.encode(text).0), text);
    }
}

#[test]
fn no_nul_comes_out() {
    assert_eq!(decode_text(b"a\0b"), "ab");
    let nfo = read(read_nfo, "<movie><title>a\0b&#0;&#1;</title></movie>").unwrap();
    assert_eq!(nfo[0].title.as_deref(), Some("ab\u{fffd}"));
    let subtitles = read(read_subtitles, "WEBVTT\n\n00:01.000 --> 00:02.000\na\0b&#0;").unwrap();
    assert_eq!(subtitles.cues[0].text, "ab\u{fffd}");
}

#[test]
fn lyrics_read_the_same_however_they_were_saved() {
    let lyrics = "[ar:Zoé]\n[00:01.50]Déjà l'été s'en va\n\n[00:04.00]Où es-tu passée ?";
    for bytes in resaved(lyrics) {
        assert_eq!(read(read_lyrics, bytes).unwrap(), lyrics);
    }
}

#[test]
fn binary_data_is_neither_lyrics_nor_subtitles() {
    let bytes: Vec<u8> = (0..=255).cycle().take(2000).collect();
    assert_eq!(reason(read(read_lyrics, &bytes)), "The file holds binary data, not lyrics.");
    assert!(reason(read(read_subtitles, &bytes)).contains("binary data"));
}

#[test]
fn empty_files_are_reported() {
    assert_eq!(reason(read(read_nfo, "")), "The file is empty.");
    assert_eq!(reason(read(read_subtitles, "")), "The file is empty.");
    assert_eq!(reason(read(read_lyrics, "")), "The file is empty.");
}

#[test]
fn oversized_files_are_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_SUBTITLE_BYTES + 1).unwrap();
    let sentence = |mib| format!("The file is larger than the limit of {mib} MiB.");
    assert_eq!(reason(read_subtitles(file.path())), sentence(64));
    assert_eq!(reason(read_nfo(file.path())), sentence(8));
    assert_eq!(reason(read_lyrics(file.path())), sentence(1));
}

#[test]
fn a_missing_file_is_unreadable_and_a_folder_is_broken() {
    let folder = tempfile::tempdir().unwrap();
    let missing = read_nfo(&folder.path().join("movie.nfo"));
    assert!(matches!(missing, Err(SidecarError::Unreadable(_))), "{missing:?}");
    assert_eq!(reason(read_nfo(folder.path())), "The path is not a regular file.");
}
