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

#[test]
fn no_damage_causes_a_panic() {
    let options = "-map 0 -map 1 -map 1 -map 1 -s 16x16 -crf 51 -strict -2 -b:a 8k \
        -c:a:1 libopus -c:a:2 eac3 -b:a:2 32k";
    for name in ["a.mp4", "a.mkv"] {
        let media = Media::generate(name, 2, options);
        let sound = fs::read(&media.path).unwrap();
        let (mut built, mut refused) = (0, 0);
        for (round, at) in (0..sound.len() - 8).step_by(13).enumerate() {
            let mut bytes = sound.clone();
            match round % 4 {
                0 => bytes[at..at + 8].fill(0xff),
                1 => bytes[at..at + 4].fill(0),
                2 => bytes[at] ^= 0x7f,
                _ => bytes.truncate(at),
            }
            fs::write(&media.path, bytes).unwrap();
            let Ok(remuxer) = Remuxer::open(&media.path, &media.info) else { continue };
            for stream in 0..4 {
                let span = if round % 3 == 0 { i64::MIN..1_000_000 } else { 1_000_000..i64::MAX };
                match remuxer.segment(stream, span, media.shift_us(), 1) {
                    Ok(_) => built += 1,
                    Err(RemuxError::Unreadable(error)) => panic!("{name} at {at}: {error}"),
                    Err(_) => refused += 1,
                }
            }
        }
        assert!(built > 0 && refused > 0, "{name}: {built} built, {refused} refused");
    }
}
