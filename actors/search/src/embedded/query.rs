//! Finds and scores the entries that match a query.

use std::collections::HashSet;

use anyhow::{Context, Result};
use itertools::Itertools;
use playhouse_model::LibraryId;
use tantivy::query::{
    BooleanQuery, ConstScoreQuery, DisjunctionMaxQuery, EnableScoring, FuzzyTermQuery, Query,
    TermQuery,
};
use tantivy::schema::{Field, IndexRecordOption, Value};
use tantivy::{DocAddress, Score, Searcher, TantivyDocument, Term};

use super::layout::{BULK, LAYOUT};
use crate::index::Candidate;
use crate::words::Phrase;

/// What a word is worth, by how it matches.
const WHOLE: Score = 1.0;
const PREFIX: Score = 0.8;
const ONE_TYPO: Score = 0.6;
const ROUGH: Score = 0.45;
/// The share of that which a word of the context gets.
const CONTEXT_SHARE: Score = 0.4;
const COST_OF_BULK: Score = 0.01;

/// The fewest letters that allow for each.
const LETTERS_FOR_ONE_TYPO: usize = 4;
const LETTERS_FOR_TYPO_IN_PREFIX: usize = 5;
const LETTERS_FOR_JOINED_PREFIX: usize = 6;
const LETTERS_FOR_TWO_TYPOS: usize = 9;

/// How far a word may be from what was typed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leniency {
    /// Only the last word may be unfinished.
    Literal,
    OneTypo,
    Rough,
}

/// Looking for near words is most of the cost, so it waits until a stricter search finds nothing.
pub(super) fn find(
    searcher: &Searcher,
    query: &Phrase,
    libraries: &[LibraryId],
    limit: usize,
) -> Result<Vec<Candidate>> {
    let search = |leniency| best(searcher, matching(query, leniency), libraries, limit);
    let is_one_word = query.words().count() == 1;
    let found = search(if is_one_word { Leniency::OneTypo } else { Leniency::Literal })?;
    if found.is_empty() { search(Leniency::Rough) } else { Ok(found) }
}

fn best(
    searcher: &Searcher,
    matching: Box<dyn Query>,
    libraries: &[LibraryId],
    limit: usize,
) -> Result<Vec<Candidate>> {
    let permitted = libraries.iter().map(|library| exactly(LAYOUT.library, &library.to_string()));
    let permitted = worth(0.0, Box::new(BooleanQuery::union(permitted.collect())));
    let weight = BooleanQuery::intersection(vec![matching, permitted])
        .weight(EnableScoring::enabled_from_searcher(searcher))?;

    let mut scored = Vec::new();
    for (ordinal, segment) in (0..).zip(searcher.segment_readers()) {
        let bulks = segment.fast_fields().u64(BULK)?.first_or_default_col(0);
        weight.for_each(segment, &mut |entry, score| {
            if !segment.is_deleted(entry) {
                let score = score - COST_OF_BULK * bulks.get_val(entry) as Score;
                scored.push((score, DocAddress::new(ordinal, entry)));
            }
        })?;
    }
    // An item may match with several of its titles, so entries are read until there are enough.
    let best =
        scored.into_iter().k_smallest_by(limit * 8, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let (mut candidates, mut items) = (Vec::new(), HashSet::new());
    for (_, address) in best {
        let candidate = read(searcher, address)?;
        items.insert(candidate.id);
        candidates.push(candidate);
        if items.len() == limit {
            break;
        }
    }
    Ok(candidates)
}

fn read(searcher: &Searcher, address: DocAddress) -> Result<Candidate> {
    let entry: TantivyDocument = searcher.doc(address)?;
    let text =
        |field| entry.get_first(field).and_then(|it| it.as_str()).context("an entry is damaged");
    Ok(Candidate { id: text(LAYOUT.id)?.parse()?, title: Phrase::stored(text(LAYOUT.title)?) })
}

/// Every word matches, or the query matches a title as a whole. The second forgives a typo in a
/// short word, and spaces in the wrong place.
fn matching(query: &Phrase, leniency: Leniency) -> Box<dyn Query> {
    let count = query.words().count();
    let words =
        (1..).zip(query.words()).map(|(place, word)| matching_word(word, place == count, leniency));
    let (joined, full_score) = (query.joined(), count as Score * WHOLE);
    let mut ways = vec![
        Box::new(BooleanQuery::intersection(words.collect())),
        worth(full_score + WHOLE, exactly(LAYOUT.joined, &joined)),
    ];
    if letters(&joined) >= LETTERS_FOR_ONE_TYPO {
        ways.push(worth(full_score - (WHOLE - PREFIX), near(LAYOUT.joined, &joined, 1)));
    }
    if joined.chars().count() >= LETTERS_FOR_JOINED_PREFIX {
        ways.push(worth(full_score, starting(LAYOUT.joined, &joined, 0)));
    }
    Box::new(DisjunctionMaxQuery::new(ways))
}

fn matching_word(word: &str, is_last: bool, leniency: Leniency) -> Box<dyn Query> {
    let is_rough = leniency == Leniency::Rough;
    let mut ways = Vec::new();
    for (field, share) in [(LAYOUT.title, 1.0), (LAYOUT.context, CONTEXT_SHARE)] {
        ways.push(worth(share * WHOLE, exactly(field, word)));
        if is_last || is_rough && letters(word) > 1 {
            ways.push(worth(share * PREFIX, starting(field, word, 0)));
        }
        if leniency >= Leniency::OneTypo && letters(word) >= LETTERS_FOR_ONE_TYPO {
            ways.push(worth(share * ONE_TYPO, near(field, word, 1)));
        }
    }
    if is_rough && letters(word) >= LETTERS_FOR_TWO_TYPOS {
        ways.push(worth(ROUGH, near(LAYOUT.title, word, 2)));
    }
    if is_rough && is_last && letters(word) >= LETTERS_FOR_TYPO_IN_PREFIX {
        ways.push(worth(ROUGH, starting(LAYOUT.title, word, 1)));
    }
    Box::new(DisjunctionMaxQuery::new(ways))
}

/// Digits do not count, as another number is no typo.
fn letters(word: &str) -> usize {
    word.chars().filter(|character| !character.is_numeric()).count()
}

fn worth(score: Score, query: Box<dyn Query>) -> Box<dyn Query> {
    Box::new(ConstScoreQuery::new(query, score))
}

fn exactly(field: Field, word: &str) -> Box<dyn Query> {
    Box::new(TermQuery::new(Term::from_field_text(field, word), IndexRecordOption::Basic))
}

fn near(field: Field, word: &str, typos: u8) -> Box<dyn Query> {
    Box::new(FuzzyTermQuery::new(Term::from_field_text(field, word), typos, true))
}

fn starting(field: Field, word: &str, typos: u8) -> Box<dyn Query> {
    Box::new(FuzzyTermQuery::new_prefix(Term::from_field_text(field, word), typos, true))
}
