//! Decides which of the sounds that an episode shares with others is its intro or its credits.

use std::ops::Range;

use itertools::Itertools;
use playhouse_model::SegmentKind;

use crate::Span;
use crate::alignment::{Index, Match, evidence_at, runs_of};
use crate::frames::FRAME_MS;
use crate::print::{Excerpt, HEAD_MS, Print, TAIL_MS};

const NEIGHBOURS: usize = 6;
/// Jingles and studio logos are shorter.
const SHORTEST_FRAMES: usize = (12_000 / FRAME_MS) as usize;
const LONGEST_INTRO_MS: i64 = 3 * 60_000;
/// What is shared up to the edge of a window may go on beyond it.
const WINDOW_MARGIN_MS: i64 = 2_000;
/// Other music in the same key and tempo comes no closer than this.
const HIGHEST_ERROR_RATE: f32 = 0.35;
/// Among more neighbours than this, a sound that only one has is more likely a recap than a theme.
const FEW_NEIGHBOURS: usize = 3;
/// How far the edges may move when all witnesses are heard together.
const EDGE_FRAMES: usize = 50;

/// The positions of the episodes that the one at `position` is compared with, nearest first.
/// Near ones are the most likely to have the same theme.
pub fn neighbours(position: usize, episodes: usize) -> impl Iterator<Item = usize> {
    (0..position).rev().interleave(position + 1..episodes).take(NEIGHBOURS)
}

/// In the episode's own time. `others` are of other episodes, one print for each.
pub fn recognise(kind: SegmentKind, episode: &Print, others: &[&Print]) -> Option<Span> {
    let theme = Theme::of(kind, episode, others)?;
    if let [lone] = &theme.witnesses[..]
        && !is_credible_alone(kind, episode, others, lone)
    {
        return None;
    }
    let span = excerpt(kind, episode).span_of(&theme.edges(kind, episode, others)?);
    Some(span.start..span.end.min(episode.duration_ms))
}

/// Another episode that has the same sound.
#[derive(Clone)]
struct Witness {
    /// Its place among the others.
    number: usize,
    found: Match,
}

struct Theme {
    witnesses: Vec<Witness>,
}

impl Theme {
    /// The likeliest one: the longest and clearest of those that have several witnesses, if any has.
    fn of(kind: SegmentKind, episode: &Print, others: &[&Print]) -> Option<Self> {
        let index = Index::new(excerpt(kind, episode).frames);
        let all = others.iter().enumerate().flat_map(|(number, other)| {
            let matches = fitting_matches(kind, episode, &index, other);
            matches.into_iter().map(move |found| Witness { number, found })
        });
        let all = all.sorted_by(|a, b| b.found.evidence.total_cmp(&a.found.evidence)).collect_vec();
        let themes = all.iter().map(|first| {
            let agreeing = all.iter().filter(|it| coincide(&it.found.frames, &first.found.frames));
            Self { witnesses: agreeing.unique_by(|it| it.number).cloned().collect() }
        });
        themes.max_by_key(|theme| {
            let evidence: f32 = theme.witnesses.iter().map(|it| it.found.evidence).sum();
            (theme.witnesses.len() > 1, evidence as i64)
        })
    }

    /// Each witness has other sound around the theme and over it, which averages out.
    fn edges(&self, kind: SegmentKind, episode: &Print, others: &[&Print]) -> Option<Range<usize>> {
        let ours = excerpt(kind, episode).frames;
        let spans = || self.witnesses.iter().map(|witness| &witness.found.frames);
        let from = spans().map(|frames| frames.start).min()?.saturating_sub(EDGE_FRAMES);
        let until = ours.len().min(spans().map(|frames| frames.end).max()? + EDGE_FRAMES);
        let scores = (from..until).map(|at| {
            let each = self.witnesses.iter().map(|Witness { number, found }| {
                evidence_at(ours, at, excerpt(kind, others[*number]).frames, found.shift)
            });
            each.sum::<f32>() / self.witnesses.len() as f32
        });
        let runs = runs_of(scores, SHORTEST_FRAMES).into_iter();
        let (run, _) = runs.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(from + run.start..from + run.end)
    }
}

/// The witness must have no better theme, and a season of some size must show that it has themes.
fn is_credible_alone(
    kind: SegmentKind,
    episode: &Print,
    others: &[&Print],
    lone: &Witness,
) -> bool {
    let mut rest = others.to_vec();
    let witness = rest.remove(lone.number);
    let is_mutual = Theme::of(kind, witness, &[&rest[..], &[episode]].concat())
        .is_some_and(|its| coincide(&its.witnesses[0].found.frames, &lone.found.counterpart()));
    let has_theme = |at: usize| Theme::of(kind, rest[at], &rest[at + 1..]).is_some();
    is_mutual && (others.len() <= FEW_NEIGHBOURS || (0..rest.len()).any(has_theme))
}

/// The matches that lie where a segment of this kind would, in both episodes.
fn fitting_matches(kind: SegmentKind, episode: &Print, index: &Index, other: &Print) -> Vec<Match> {
    let mut matches = index.matches(excerpt(kind, other).frames, SHORTEST_FRAMES);
    matches.retain(|found| found.error_rate() <= HIGHEST_ERROR_RATE);
    let ours = |found: &Match| excerpt(kind, episode).span_of(&found.frames);
    let theirs = |found: &Match| excerpt(kind, other).span_of(&found.counterpart());
    if matches.iter().any(|found| is_a_copy(kind, &ours(found), episode)) {
        return Vec::new();
    }
    matches.retain(|found| fits(kind, &ours(found), episode) && fits(kind, &theirs(found), other));
    matches
}

/// Whether so much is shared that the two are one recording under two names.
fn is_a_copy(kind: SegmentKind, shared: &Span, episode: &Print) -> bool {
    let longest = match kind {
        SegmentKind::Intro => LONGEST_INTRO_MS,
        SegmentKind::Outro => TAIL_MS - WINDOW_MARGIN_MS,
    };
    shared.end - shared.start > longest.min(episode.duration_ms * 2 / 3)
}

fn fits(kind: SegmentKind, span: &Span, episode: &Print) -> bool {
    // A preview or a last scene may follow the credits.
    let longest_rest = (episode.duration_ms / 10).clamp(10_000, 180_000);
    let is_closing =
        episode.duration_ms - span.end <= longest_rest && span.start > episode.duration_ms / 2;
    match kind {
        SegmentKind::Intro => !is_closing && span.end < HEAD_MS - WINDOW_MARGIN_MS,
        SegmentKind::Outro => is_closing,
    }
}

fn excerpt(kind: SegmentKind, print: &Print) -> Excerpt<'_> {
    match kind {
        SegmentKind::Intro => print.head(),
        SegmentKind::Outro => print.tail(),
    }
}

/// Whether they have over half of the longer one in common.
fn coincide(a: &Range<usize>, b: &Range<usize>) -> bool {
    let common = a.start.max(b.start)..a.end.min(b.end);
    2 * common.len() > a.len().max(b.len())
}
