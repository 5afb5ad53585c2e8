//! The final order of results, which is the same for every index.

use itertools::Itertools;
use playhouse_model::ItemId;

use crate::index::Candidate;
use crate::words::Phrase;

/// How a title answers a query, best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    SameWords,
    /// It starts with the query's words, the last of them whole.
    Opening,
    HasEveryWord,
    OneLetterShort,
    /// It starts with the query, which ends in the middle of a word.
    Unfinished,
    OneTypo,
    Loose,
}

/// Within one fit, the order of the index stays.
pub(crate) fn best(query: &Phrase, mut candidates: Vec<Candidate>, size: usize) -> Vec<ItemId> {
    candidates.sort_by_cached_key(|candidate| fit(query, &candidate.title));
    candidates.into_iter().map(|candidate| candidate.id).unique().take(size).collect()
}

fn fit(query: &Phrase, title: &Phrase) -> Fit {
    let (typed, whole) = (query.joined(), title.joined());
    let rest = title.as_str().strip_prefix(query.as_str());
    if typed == whole {
        Fit::Exact
    } else if query.words().sorted().eq(title.words().sorted()) {
        Fit::SameWords
    } else if rest.is_some_and(|rest| rest.starts_with(' ')) {
        Fit::Opening
    } else if query.words().all(|word| title.words().contains(&word)) {
        Fit::HasEveryWord
    } else if let Some(rest) = whole.strip_prefix(&typed) {
        if rest.chars().count() == 1 { Fit::OneLetterShort } else { Fit::Unfinished }
    } else if strsim::osa_distance(&typed, &whole) == 1 {
        Fit::OneTypo
    } else {
        Fit::Loose
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closer_titles_fit_better() {
        let titles = [
            "Star-Wars",
            "Wars, Star",
            "Star Wars: Andor",
            "Lego Star Wars",
            "Star Warsi",
            "Star Warships",
            "Star Cars",
            "Stars at War",
        ];
        let fits = titles.map(|title| fit(&Phrase::of("star wars"), &Phrase::of(title)));
        assert!(fits.is_sorted_by(|better, worse| better < worse));
    }
}
