use std::fs;

use super::support::Media;
use crate::{RemuxError, Remuxer};

fn refusal(media: &Media) -> RemuxError {
    Remuxer::open(&media.path, &media.info).err().expect("the file is refused")
}

#[test]
fn files_without_an_index_are_left_to_ffmpeg() {
    let plain = Media::generate("a.mp4", 1, "");
    let key = "00112233445566778899aabbccddeeff";
    let encrypted =
        format!("-encryption_scheme cenc-aes-ctr -encryption_key {key} -encryption_kid {key}");
    for (name, options) in [
        ("a.ts", ""),
        ("a.mp4", "-movflags empty_moov"),
        ("a.mkv", "-live 1"),
        ("a.mp4", &encrypted),
    ] {
        let error = refusal(&plain.copy(name, "", options));
        assert!(matches!(error, RemuxError::Unsupported(_)), "{name} {options}: {error}");
    }
}

#[test]
fn a_file_that_changes_or_goes_is_unreadable() {
    let media = Media::generate("a.mkv", 1, "");
    let remuxer = media.remuxer();
    fs::write(&media.path, "something else").unwrap();
    assert!(matches!(remuxer.segment(0, 0..1, 0, 1), Err(RemuxError::Unreadable(_))));
    assert!(!matches!(refusal(&media), RemuxError::Unreadable(_)));
    fs::remove_file(&media.path).unwrap();
    assert!(matches!(refusal(&media), RemuxError::Unreadable(_)));
}

#[test]
fn a_truncated_mp4_plays_up_to_the_cut() {
    let media = Media::generate("a.mp4", 3, "-movflags faststart");
    let bytes = fs::read(&media.path).unwrap();
    fs::write(&media.path, &bytes[..bytes.len() * 3 / 4]).unwrap();
    let segment = |span| media.remuxer().segment(0, span, media.shift_us(), 1);
    assert!(segment(i64::MIN..1_000_000).is_ok());
    assert!(matches!(segment(2_000_000..i64::MAX), Err(RemuxError::Broken(_))));
}

#[test]
fn an_absurd_sample_size_is_refused() {
    let media = Media::generate("a.mp4", 1, "-an");
    let mut bytes = fs::read(&media.path).unwrap();
    let first_size = bytes.windows(4).rposition(|window| window == b"stsz").unwrap() + 16;
    bytes[first_size] = 0xf0;
    fs::write(&media.path, bytes).unwrap();
    let error = media.remuxer().segment(0, i64::MIN..i64::MAX, media.shift_us(), 1).unwrap_err();
    assert_eq!(error.to_string(), "The file is damaged: a segment of over 256 MiB.");
}
