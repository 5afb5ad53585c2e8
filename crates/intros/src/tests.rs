//! Hard cases, from real files. `benches/intros` tries many more.

use itertools::Itertools;
use playhouse_media::testing::ffmpeg;
use playhouse_model::SegmentKind::{Intro, Outro};

use crate::testing::Part::{self, Credits, Cue, Scene, Silence};
use crate::testing::{Episode, short_episode};
use crate::*;

fn episode(seed: u64, parts: &[(Part, i64)]) -> Episode {
    Episode { show: 11, seed, parts: parts.to_vec(), ..Episode::default() }
}

fn print_of(episode: &Episode) -> Print {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("episode.mkv");
    episode.write(&path);
    let print = listen(&ffmpeg(), &(&path).into(), 1, &(0..episode.duration_ms())).unwrap();
    Print::from_bytes(episode.duration_ms(), &print.to_bytes())
}

#[track_caller]
fn assert_answers(season: &[Episode]) {
    let prints = season.iter().map(print_of).collect_vec();
    for ((at, episode), kind) in season.iter().enumerate().cartesian_product([Intro, Outro]) {
        let others = neighbours(at, season.len()).map(|other| &prints[other]).collect_vec();
        let (found, answer) = (recognise(kind, &prints[at], &others), episode.answer(kind));
        let is_right = match (&found, &answer) {
            (Some(a), Some(b)) => a.start.abs_diff(b.start).max(a.end.abs_diff(b.end)) <= 1000,
            (a, b) => a == b,
        };
        assert!(is_right, "{kind} of episode {at}: {found:?}, not {answer:?}");
    }
}

#[test]
fn a_theme_may_change_be_talked_over_or_be_left_out() {
    let with_theme = |seed: u64, theme| {
        episode(seed, &[(Scene, 2_050 * seed.cast_signed()), (theme, 20_000), (Scene, 40_000)])
    };
    assert_answers(&[
        Episode { gain_db: -20.0, encoding: "-c:a ac3 -ar 48000", ..with_theme(0, Part::Intro(1)) },
        Episode { voice_over_db: Some(0.0), ..with_theme(1, Part::Intro(1)) },
        with_theme(2, Part::Intro(1)),
        with_theme(3, Scene),
        with_theme(4, Part::Intro(2)),
        with_theme(5, Part::Intro(2)),
    ]);
}

#[test]
fn a_long_episode_is_heard_at_both_ends() {
    let ending = [(Part::Intro(1), 30_000), (Silence, 500_000), (Credits(2), 30_000)];
    let opening = |seed: i64, silence_ms| [(Silence, silence_ms), (Scene, 10_000 + seed)];
    let season = [(1, 470_000), (2, 50)].map(|(seed, silence_ms)| {
        episode(seed as u64, &[&opening(seed, silence_ms)[..], &ending].concat())
    });
    assert_answers(&season);
}

#[test]
fn shared_silence_and_a_jingle_are_no_intro() {
    let parts = [(Cue(1), 7_000), (Silence, 25_000), (Cue(2), 6_000), (Scene, 40_000)];
    assert_answers(&[1, 2, 3].map(|seed| episode(seed, &parts)));
}

#[test]
fn a_copy_under_another_name_is_no_witness() {
    let print = print_of(&short_episode(1));
    assert_eq!([Intro, Outro].map(|kind| recognise(kind, &print, &[&print])), [None, None]);
}

#[test]
fn a_file_that_is_gone_is_told_from_one_that_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("episode.mkv");
    let outcome = || listen(&ffmpeg(), &(&path).into(), 1, &(0..SHORTEST_EPISODE_MS));
    assert!(matches!(outcome(), Err(ListenError::Unreachable(_))));
    std::fs::write(&path, "no video").unwrap();
    assert!(matches!(outcome(), Err(ListenError::Undecodable(_))));
}
