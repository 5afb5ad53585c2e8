use playhouse_media::embedded::Packet;
use playhouse_model::Stream;
use tempfile::TempDir;

use crate::testing::{Line, Look, film_with, read_film, write_sup};
use crate::{Model, page, pgs, vobsub};

const ENGLISH: &[Line] = &[
    (500, 1400, "Where were you last night?"),
    (1400, 2250, "Down by the harbour,\nwaiting for the boat."),
    (2900, 3800, "Where were you last night?"),
];
const GERMAN: &[Line] = &[(700, 1900, "Schöne Grüße aus der Küche."), (2000, 3100, "Wie spät?")];

/// Muxes a stream for each look into a film of that name, and expects to read `lines` in each.
#[track_caller]
fn assert_read(name: &str, encoder: &str, language: &str, lines: &[Line], looks: &[Look]) {
    let folder = TempDir::new().unwrap();
    let files: Vec<_> = (0..looks.len()).map(|n| folder.path().join(format!("{n}.sup"))).collect();
    files.iter().zip(looks).for_each(|(file, look)| write_sup(file, lines, look));
    let streams: Vec<_> = files.iter().map(|file| (&**file, encoder, language)).collect();
    let film = folder.path().join(name);
    film_with(&film, 4, &streams);
    let read = read_film(&film, 2);
    assert_eq!(read.len(), looks.len());
    for (cues, look) in read.into_iter().zip(looks) {
        let cues = cues.unwrap();
        let texts: Vec<_> = cues.iter().map(|cue| str::from_utf8(&cue.payload).unwrap()).collect();
        assert_eq!(texts, lines.iter().map(|line| line.2).collect::<Vec<_>>(), "{name} {look:?}");
        for (cue, (start, end, _)) in cues.iter().zip(lines) {
            let errors = [cue.start - start, cue.end - end];
            assert!(errors.iter().all(|error| error.abs() <= 50), "{name} {look:?}: {errors:?}");
        }
    }
}

#[test]
fn pgs_is_read_whatever_its_colours_and_a_fade_is_one_cue() {
    let plain = Look { screen: [1280, 720], size: 36, ..Look::BLU_RAY };
    let looks = [
        Look { letters: Look::RED, fades: true, ..plain },
        Look { letters: Look::BLACK, outline: Look::WHITE, ..plain },
        Look { letters: Look::YELLOW, outline_width: 0, ..plain },
    ];
    assert_read("film.mkv", "copy", "eng", ENGLISH, &looks);
}

#[test]
fn pgs_is_read_from_a_transport_stream() {
    assert_read("film.m2ts", "copy", "eng", ENGLISH, &[Look::BLU_RAY]);
}

#[test]
fn vobsub_is_read_in_its_language_and_without_a_palette() {
    assert_read("film.mkv", "dvdsub", "ger", GERMAN, &[Look::DVD]);
    assert_read("film.mp4", "dvdsub", "ger", GERMAN, &[Look::DVD]);
    assert_read("film.vob", "dvdsub", "eng", ENGLISH, &[Look::DVD]);
}

#[test]
fn no_damaged_byte_makes_a_decoder_panic() {
    let pgs = b"\x16\0\x13\0\x10\0\x10\x10\0\0\x80\0\0\x01\0\0\0\0\0\0\0\0\
        \x14\0\x07\0\0\x01\xeb\x80\x80\xff\x15\0\x0f\0\0\0\xc0\0\0\x08\0\x02\0\x01\x01\x01\0\0\x80\0\0";
    let vobsub = b"\0\x24\0\x06\x90\x90\0\0\0\x1e\x03\x01\x23\x04\xff\xf0\x05\0\0\x01\0\0\x01\
        \x06\0\x04\0\x05\x01\xff\0\x40\0\x1e\x02\xff";
    let pages = |payload: Vec<u8>, is_pgs: bool| {
        let packets = [Packet { start: 0, end: 0, payload }].into_iter();
        let captions: Vec<_> = if is_pgs {
            pgs::captions(packets).collect()
        } else {
            vobsub::captions(b"", packets).collect()
        };
        captions.iter().flat_map(|caption| &caption.bitmaps).filter_map(page::draw).count()
    };
    for (sound, is_pgs) in [(&pgs[..], true), (&vobsub[..], false)] {
        assert_eq!(pages(sound.into(), is_pgs), 1);
        for position in 0..sound.len() {
            pages(sound[..position].into(), is_pgs);
            for byte in [0x00, 0x7f, 0xff] {
                pages([&sound[..position], &[byte], &sound[position + 1..]].concat(), is_pgs);
            }
        }
    }
}

#[test]
fn a_language_tag_leads_to_its_package() {
    for (language, title, package) in [
        (Some("dut"), None, "nld"),
        (Some("fre"), None, "fra"),
        (Some("de"), None, "deu"),
        (Some("nob"), None, "nor"),
        (Some("chi"), None, "chi-sim"),
        (Some("chi"), Some("Traditional"), "chi-tra"),
        (Some("../x"), None, "eng"),
        (None, None, "eng"),
    ] {
        let (language, title) = (language.map(String::from), title.map(String::from));
        let model = Model::of(&Stream { language, title, ..Stream::default() });
        assert_eq!(model.package(), format!("tesseract-ocr-{package}"));
    }
}
