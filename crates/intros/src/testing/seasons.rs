//! Whole seasons: a cheap one for tests, and hard ones for trials.

use std::path::Path;

use fastrand::Rng;
use playhouse_model::SegmentKind;

use super::{Episode, Part};
use crate::Span;

const ENCODINGS: [&str; 6] = [
    "-c:a aac -aac_coder fast -b:a 32k",
    "-c:a libmp3lame -compression_level 9 -b:a 32k",
    "-c:a ac3 -ar 48000 -ac 2 -b:a 96k",
    "-c:a libopus -compression_level 0 -b:a 24k",
    "-c:a mp2 -ar 32000 -b:a 64k",
    "-c:a flac -compression_level 0",
];

/// Writes `S01E01.mkv` to `S01E03.mkv` into a show's folder, and returns where their intros are.
pub fn write_small_season(folder: &Path) -> Vec<Span> {
    let write = |number| {
        let episode = short_episode(number);
        episode.write(&folder.join(format!("S01E{number:02}.mkv")));
        episode.answer(SegmentKind::Intro).expect("it has an intro")
    };
    (1..=3).map(write).collect()
}

/// An episode of the small season, from 1 to 9. It takes 80 seconds, with credits from the 64th.
pub fn short_episode(number: u8) -> Episode {
    let cold_open = i64::from(number) * 3_437;
    let parts = vec![
        (Part::Scene, cold_open),
        (Part::Intro(1), 18_000),
        (Part::Scene, 46_000 - cold_open),
        (Part::Credits(2), 16_000),
    ];
    Episode { show: 3, seed: number.into(), parts, ..Episode::default() }
}

/// Two to ten episodes, with the difficulties that the seed picks.
pub fn season(seed: u64) -> Vec<Episode> {
    let mut rng = Rng::with_seed(seed);
    let (show, count) = (rng.u64(..), rng.usize(2..=10));
    let mut music = |part: fn(u64) -> Part, length_ms| (part(rng.u64(..)), rng.i64(length_ms));
    let themes = [(); 2].map(|()| music(Part::Intro, 15_000..95_000));
    let (credits, jingle) = (music(Part::Credits, 20_000..60_000), music(Part::Cue, 3_000..9_000));
    let recap = music(Part::Cue, 15_000..30_000);
    let (has_intros, has_credits) = (rng.u8(..6) > 0, rng.u8(..4) > 0);
    let (has_jingle, has_silence) = (rng.bool(), rng.bool());
    let change = if count >= 5 && rng.bool() { rng.usize(2..count - 2) } else { count };
    // Two episodes of each theme are left, as one alone shares it with nothing.
    let without_intro = (count >= 3 && rng.bool()).then_some(count - 1);
    let recapped = (count >= 5 && rng.bool()).then(|| rng.usize(1..count));

    let episode = |number: usize| {
        let mut parts = Vec::new();
        parts.extend(has_silence.then_some((Part::Silence, 20_000)));
        if has_jingle {
            parts.extend([jingle, (Part::Scene, rng.i64(6_000..12_000))]);
        }
        let opened: i64 = parts.iter().map(|(_, length)| length).sum();
        match rng.u8(..6) {
            0 => {}
            1 => parts.push((Part::Scene, rng.i64(400_000..=480_000) - opened)),
            _ => parts.push((Part::Scene, rng.i64(5_000..120_000))),
        }
        if has_intros && without_intro != Some(number) {
            parts.push(themes[usize::from(number >= change)]);
        }
        parts.push((Part::Scene, rng.i64(30_000..60_000)));
        if recapped.is_some_and(|second| (second - 1..=second).contains(&number)) {
            parts.push(recap);
        }
        let is_long = rng.u8(..16) == 0;
        parts.push((Part::Scene, rng.i64(70_000..90_000) + if is_long { 900_000 } else { 0 }));
        parts.extend(has_credits.then_some(credits));
        parts.extend(rng.bool().then(|| (Part::Scene, rng.i64(2_000..9_000))));
        Episode {
            show,
            seed: rng.u64(..),
            parts,
            gain_db: f32::from(rng.i8(-20..=3)),
            voice_over_db: (rng.u8(..3) == 0).then(|| f32::from(rng.i8(-6..=3))),
            encoding: ENCODINGS[rng.usize(..ENCODINGS.len())],
        }
    };
    (0..count).map(episode).collect()
}
