//! Scores the detection on generated seasons. Usage: trial FOLDER FIRST_SEED SEASONS
//!
//! Episodes that are in the folder already are not generated again.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use playhouse_intros::testing::{Episode, season};
use playhouse_intros::{Print, Span, listen, neighbours, recognise};
use playhouse_media::Input;
use playhouse_media::testing::ffmpeg;
use playhouse_model::SegmentKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Verdict {
    WithinASecond,
    EdgeOff,
    Missed,
    RightlyNone,
    Invented,
}

fn main() {
    let (folder, first, count) =
        std::env::args().skip(1).collect_tuple().expect("usage: trial FOLDER FIRST_SEED SEASONS");
    let [first, count] = [first, count].map(|text| text.parse::<u64>().expect("a number"));
    let verdicts = (first..first + count).flat_map(|seed| try_season(Path::new(&folder), seed));
    for ((kind, verdict), episodes) in verdicts.counts().into_iter().sorted() {
        println!("{kind} {verdict:?}: {episodes}");
    }
}

fn try_season(folder: &Path, seed: u64) -> Vec<(SegmentKind, Verdict)> {
    let episodes = season(seed);
    let path = |number| folder.join(format!("Show {seed}/S01E{number:02}.mkv"));
    let prints = (1..).zip(&episodes).map(|(number, it)| print_of(it, path(number))).collect_vec();
    let mut verdicts = Vec::new();
    for (at, episode) in episodes.iter().enumerate() {
        let others = neighbours(at, prints.len()).map(|other| &prints[other]).collect_vec();
        for kind in [SegmentKind::Intro, SegmentKind::Outro] {
            let (answer, found) = (episode.answer(kind), recognise(kind, &prints[at], &others));
            let verdict = judge(answer.as_ref(), found.as_ref());
            if !matches!(verdict, Verdict::WithinASecond | Verdict::RightlyNone) {
                let (number, voice) = (at + 1, episode.voice_over_db);
                println!("{seed}/{number} {kind}: {found:?} for {answer:?}, voice {voice:?} dB");
            }
            verdicts.push((kind, verdict));
        }
    }
    verdicts
}

fn print_of(episode: &Episode, path: PathBuf) -> Print {
    if !path.exists() {
        episode.write(&path);
    }
    listen(&ffmpeg(), &Input::Local(path), 1, &(0..episode.duration_ms())).expect("it decodes")
}

fn judge(answer: Option<&Span>, found: Option<&Span>) -> Verdict {
    match (answer, found) {
        (Some(a), Some(b)) if a.start.abs_diff(b.start).max(a.end.abs_diff(b.end)) <= 1000 => {
            Verdict::WithinASecond
        }
        (Some(_), Some(_)) => Verdict::EdgeOff,
        (Some(_), None) => Verdict::Missed,
        (None, None) => Verdict::RightlyNone,
        (None, Some(_)) => Verdict::Invented,
    }
}
