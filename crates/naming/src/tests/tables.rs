//! Model-labelled tables of invented paths. A row lists the keys that matter; `null` means absent.

use playhouse_model::LibraryKind;
use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use crate::{Reading, read};

const BASICS: &str = include_str!("../../testdata/basics.tsv");
const CONVENTIONS: &str = include_str!("../../testdata/conventions.tsv");

pub struct Case {
    pub kind: LibraryKind,
    pub path: &'static str,
    expected: Map<String, Value>,
}

fn cases(table: &'static str) -> impl Iterator<Item = Case> {
    table.lines().skip(1).map(|row| {
        let [kind, path, expected] = row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        Case {
            kind: kind.parse().unwrap(),
            path,
            expected: serde_json::from_str(expected).unwrap(),
        }
    })
}

fn all_cases() -> impl Iterator<Item = Case> {
    cases(BASICS).chain(cases(CONVENTIONS))
}

fn assert_all_read(cases: impl Iterator<Item = Case>, respell: fn(&str) -> String) {
    let failures: Vec<_> = cases
        .filter_map(|case| {
            let actual = serde_json::to_value(read(case.kind, &respell(case.path))).unwrap();
            let agrees = case.expected.iter().all(|(key, value)| actual[key] == *value);
            let expected = Value::from(case.expected);
            (!agrees).then(|| format!("{}\n  expected {expected}\n  got {actual}", case.path))
        })
        .collect();
    assert!(failures.is_empty(), "{} rows differ:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn the_basic_layouts_are_read() {
    assert_all_read(cases(BASICS), str::to_owned);
}

#[test]
fn other_programs_conventions_are_read() {
    assert_all_read(cases(CONVENTIONS), str::to_owned);
}

#[test]
fn decomposed_names_read_the_same() {
    assert_all_read(all_cases().filter(|case| !case.path.is_ascii()), |path| path.nfd().collect());
}

#[test]
fn the_files_of_one_work_agree_on_its_title() {
    let title = |kind, path: String| match read(kind, &path) {
        Reading::Movie(movie) => movie.title,
        Reading::Episode(episode) => episode.show,
        Reading::Extra(extra) => extra.owner,
        other => panic!("{path}: {other}"),
    };
    let films = ["moss.2010.720p.mkv", "Moss - cd1.avi", "Extras/Gags.mkv", "Cast-interview.mkv"];
    let episodes =
        ["Season 1/01.mkv", "M.S02.720p/m.s02e01.mkv", "MOSS 3x01.avi", "Extras/Gags.mkv"];
    for (kind, files) in [(LibraryKind::Movies, films), (LibraryKind::Shows, episodes)] {
        for folder in ["Moss (2010) {tmdb-7}", "Kids/Moss (2010)", "Moss.2010.1080p-OWL"] {
            let titles = files.map(|file| title(kind, format!("{folder}/{file}")));
            assert!(titles.iter().all(|title| *title == titles[0]), "{titles:#?}");
        }
    }
}

#[test]
fn a_reading_displays_as_one_line() {
    let line = |path| read(LibraryKind::Shows, path).to_string();
    assert_eq!(line("Pike Row/1x02.mkv"), r#"episode: show "Pike Row", season 1, episode 2"#);
    assert_eq!(line("Pike Row/1x02.en.forced.srt"), r#"subtitle: language "eng", forced"#);
    assert_eq!(line("Pike Row.zip"), "skipped: Archives are not opened; unpack this one.");
}
