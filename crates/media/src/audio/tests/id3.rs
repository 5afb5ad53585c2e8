//! Tags are spelled out byte by byte here, as no writer makes every variant.

use super::*;

const LATIN_1: u8 = 0;
const UTF_16: u8 = 1;
const UTF_16_BE: u8 = 2;
const UTF_8: u8 = 3;

/// Below 128 bytes, versions 3 and 4 write a frame's size alike.
fn frame(id: &str, encoding: u8, content: &[u8]) -> Vec<u8> {
    let size = i8::try_from(content.len() + 1).unwrap().unsigned_abs();
    [id.as_bytes(), &[0, 0, 0, size, 0, 0, encoding], content].concat()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn untagged(folder: &Folder) -> Vec<u8> {
    let tagging = Tagging { options: &["-id3v2_version", "0"], ..Tagging::default() };
    fs::read(folder.song("untagged.mp3", tagging)).unwrap()
}

fn tagged(folder: &Folder, version: u8, frames: &[Vec<u8>], sound: &[u8]) -> PathBuf {
    let frames = frames.concat();
    let size = [21, 14, 7, 0].map(|shift| (frames.len() >> shift) as u8 & 0x7f);
    folder.write("a.mp3", [&b"ID3"[..], &[version, 0, 0], &size, &frames, sound].concat())
}

#[test]
fn each_frame_is_read_in_its_own_encoding() {
    let folder = Folder::new();
    let frames = [
        frame("TIT2", LATIN_1, b"Caf\xe9 \0"),
        frame("TPE1", UTF_16, &utf16("\u{feff}Björk\0\u{feff}坂本 🎹\0", u16::to_le_bytes)),
        frame("TALB", UTF_16_BE, &utf16("Ágætis", u16::to_be_bytes)),
        frame("TPE2", UTF_8, "Кино\0AC/DC".as_bytes()),
        frame("TDES", UTF_8, b"  "),
    ];
    let expected = Tags {
        title: Some("Café".into()),
        artists: vec!["Björk".into(), "坂本 🎹".into()],
        album: Some("Ágætis".into()),
        album_artists: vec!["Кино".into(), "AC/DC".into()],
        ..Tags::default()
    };
    assert_eq!(in_process(&tagged(&folder, 4, &frames, &untagged(&folder))).tags, expected);
}

#[test]
fn version_3_is_read_with_version_1_filling_its_gaps() {
    let folder = Folder::new();
    let frames = [
        frame("TIT2", LATIN_1, b"New title"),
        frame("TPE1", LATIN_1, b"AC/DC"),
        frame("TCON", LATIN_1, b"(17)"),
        frame("TYER", LATIN_1, b"1980"),
        frame("TRCK", LATIN_1, b"A4"),
        frame("COMM", LATIN_1, b"engiTunNORM\0 00000A2C"),
        frame("USLT", LATIN_1, b"eng\0La la"),
        frame("MVNM", LATIN_1, b"Series"),
        frame("TXXX", LATIN_1, b"series-part\x001.5"),
        frame("TXXX", LATIN_1, b"MusicBrainz Album Id\0release"),
    ];
    let mut version_1 =
        format!("TAG{:\0<30}{:\0<30}{:\0<64}", "Old title", "", "Album").into_bytes();
    version_1.push(u8::MAX);
    let expected = Tags {
        title: Some("New title".into()),
        artists: vec!["AC/DC".into()],
        album: Some("Album".into()),
        genres: vec!["Rock".into()],
        year: Some(1980),
        disc: Some(1),
        track: Some(4),
        lyrics: Some("La la".into()),
        series: Some("Series".into()),
        series_part: Some("1.5".into()),
        release_id: Some("release".into()),
        ..Tags::default()
    };
    let path = tagged(&folder, 3, &frames, &[untagged(&folder), version_1].concat());
    assert_eq!(in_process(&path).tags, expected);
}

#[test]
fn a_damaged_frame_costs_neither_the_sound_nor_the_other_frames() {
    let folder = Folder::new();
    let sound = untagged(&folder);
    for damaged in [
        frame("TALB", UTF_16, b"odd"),
        frame("TALB", 9, b"no such encoding"),
        frame("TALB", UTF_8, b"\xff\xfe"),
        frame("TDRC", LATIN_1, b"last spring"),
        frame("APIC", LATIN_1, b""),
        b"TALB\x7f\x7f\x7f\x7f\0\0\0longer than the file".to_vec(),
    ] {
        let frames = [frame("TIT2", LATIN_1, b"Title"), damaged];
        let AudioFile { info, tags } = with_ffprobe(&tagged(&folder, 4, &frames, &sound));
        assert_eq!(tags.title.as_deref(), Some("Title"), "{frames:?}");
        assert!(info.duration_ms.abs_diff(2000) <= 100, "{frames:?}");
    }
}

#[test]
fn a_compressed_frame_is_read() {
    let folder = Folder::new();
    let zlib = b"\x78\x9c\x63\x08\xc9\x2c\xc9\x49\x05\x00\x05\xe7\x02\x03";
    let header = [0, 0, 0, 4 + zlib.len() as u8, 0, 0b1001, 0, 0, 0, 6];
    let frames = [[&b"TIT2"[..], &header, zlib].concat()];
    let read = with_ffprobe(&tagged(&folder, 4, &frames, &untagged(&folder)));
    assert_eq!(read.tags.title.as_deref(), Some("Title"));
}
