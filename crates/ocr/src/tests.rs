use playhouse_model::Stream;
use tempfile::TempDir;

use crate::Model;
use crate::testing::{Line, Look, film_with, read_film, write_sup};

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
        assert_eq!(model.package(), Some(format!("tesseract-ocr-{package}")));
    }
    let zulu = Stream { language: Some("zul".into()), ..Stream::default() };
    assert_eq!(Model::of(&zulu).package(), None);
}
