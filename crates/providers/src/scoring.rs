//! Decides which of a provider's entries is the wanted one. Pure.

use itertools::Itertools;
use playhouse_model::DescriptionSource;
use playhouse_naming::match_key;

use crate::reply::one_line;
use crate::{Candidate, Reference, Subject, Verdict, Wanted};

const ACCEPTED: f64 = 0.8;
/// Just under what one [`UNCONFIRMED`] costs, so that one confirmed fact tells namesakes apart.
const CLEAR_LEAD: f64 = 0.075;
const UNCONFIRMED: f64 = 0.9;
const CONTRADICTED: f64 = 0.5;
const SAME_COMPANION: f64 = 0.75;
const DETAIL_CHARACTERS: usize = 200;

/// An entry that a search has turned up.
#[derive(Default)]
pub struct Hit {
    pub id: String,
    /// The one to show, then translations and aliases.
    pub titles: Vec<String>,
    pub year: Option<i32>,
    /// Who made it, or what they made. Empty when unknown.
    pub companions: Vec<String>,
    /// Such as a single, which gives way to the album of the same name.
    pub is_minor: bool,
    pub detail: Option<String>,
}

/// Best first. Hits with one id are one candidate, with the best of their scores.
pub fn rank(wanted: &Wanted, provider: DescriptionSource, hits: Vec<Hit>) -> Vec<Candidate> {
    let candidates = hits.into_iter().filter_map(|hit| {
        let detail = hit.detail.as_ref().and_then(one_line);
        Some(Candidate {
            score: score(wanted, &hit),
            title: hit.titles.iter().find_map(one_line)?,
            year: hit.year,
            detail: detail.map(|detail| detail.chars().take(DETAIL_CHARACTERS).collect()),
            reference: Reference { provider, id: hit.id },
        })
    });
    let ranked = candidates.sorted_by(|a, b| b.score.total_cmp(&a.score));
    ranked.unique_by(|it| it.reference.id.clone()).collect()
}

pub fn verdict(ranked: &[Candidate]) -> Verdict {
    let Some(best) = ranked.first() else { return Verdict::Unknown };
    let runner_up = ranked.get(1).map_or(0.0, |it| it.score);
    if best.score >= ACCEPTED && best.score - runner_up >= CLEAR_LEAD {
        Verdict::Found(best.reference.clone())
    } else {
        Verdict::Doubtful
    }
}

fn score(wanted: &Wanted, hit: &Hit) -> f64 {
    let has_companion = wanted.companion.as_ref().map(|companion| {
        (!hit.companions.is_empty()).then(|| likeness(companion, &hit.companions) >= SAME_COMPANION)
    });
    let companion = match (wanted.subject, has_companion) {
        (Subject::Movie | Subject::Show | Subject::ComicSeries, _)
        | (_, None | Some(Some(true))) => 1.0,
        (_, Some(None)) => UNCONFIRMED,
        (_, Some(Some(false))) => CONTRADICTED,
    };
    let year = match wanted.year.zip(hit.year).map(|(ours, theirs)| ours.abs_diff(theirs)) {
        Some(0) => 1.0,
        // Festivals and foreign releases often fall in the next year.
        None | Some(1) => UNCONFIRMED,
        // Albums and books carry the year of their reissue.
        Some(_) if has_companion == Some(Some(true)) => UNCONFIRMED,
        Some(_) => CONTRADICTED,
    };
    let rank = if hit.is_minor { UNCONFIRMED } else { 1.0 };
    likeness(&wanted.title, &hit.titles) * year * companion * rank
}

/// Of the name that is most like the wanted one, from 0 to 1.
pub fn likeness(wanted: &str, names: &[String]) -> f64 {
    let ours = match_key(wanted);
    let digits = |key: &str| key.matches(char::is_numeric).collect::<String>();
    let likenesses = names.iter().map(|name| {
        let theirs = match_key(name);
        if ours == theirs {
            return 1.0;
        }
        let is_sequel = digits(&ours) != digits(&theirs);
        strsim::normalized_damerau_levenshtein(&ours, &theirs)
            * if is_sequel { CONTRADICTED } else { UNCONFIRMED }
    });
    likenesses.fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `titles|year|companion`, with `/` between titles.
    fn hit(line: &str) -> Hit {
        let (titles, year, companion) = line.split('|').chain(["", ""]).next_tuple().unwrap();
        Hit {
            id: line.into(),
            titles: titles.split('/').map_into().collect(),
            year: year.parse().ok(),
            companions: one_line(companion).into_iter().collect(),
            is_minor: line.ends_with("|single"),
            detail: None,
        }
    }

    #[test]
    fn only_a_clear_winner_is_found() {
        use Subject::{Album, Artist, Movie};
        let cases: &[(Subject, &str, &[&str], Option<usize>)] = &[
            (Movie, "Moss", &["Moss|2001", "Mossy Banks|2001"], Some(0)),
            (Movie, "elan & co", &["Élan and Co.|2001"], Some(0)),
            (Movie, "Mos|2001", &["Moss/Mos|2001"], Some(0)),
            (Movie, "Fern", &["Fern|1990", "Fern|2015"], None),
            (Movie, "Fern|2015", &["Fern|1990", "Fern|2015"], Some(1)),
            (Movie, "Fern|2016", &["Fern|1990", "Fern|2015"], Some(1)),
            (Movie, "Fern|2015", &["Fern|2014", "Fern|2015"], Some(1)),
            (Movie, "Fern|2015", &["Fern|2015", "Fern!|2015"], None),
            (Movie, "Fern|2003", &["Fern|1990"], None),
            (Movie, "The Long Wintre|2001", &["The Long Winter|2001"], Some(0)),
            (Movie, "The Long Winter II", &["The Long Winter III|2001"], None),
            (Movie, "The Long Winter 2|2001", &["The Long Winter 3|2001"], None),
            (Album, "Dawn||Larks", &["Dawn|1999|Owls", "Dawn|2005|Larks"], Some(1)),
            (Album, "Dawn|2005|Larks", &["Dawn|2005|Owls"], None),
            (Album, "Dawn|2020|Larks", &["Dawn|2005|Larks"], Some(0)),
            (Album, "Dawn||Larks", &["Dawn||Larks|single", "Dawn||Larks"], Some(1)),
            (Artist, "Larks||Dawn", &["Larks|1960", "Larks|1999|Dawn"], Some(1)),
            (Artist, "Larks||Dawn", &["Larks|1960"], Some(0)),
            (Artist, "Larks||Dawn", &["Larks|1960", "Larks|1999"], None),
        ];
        for &(subject, line, hits, winner) in cases {
            let Hit { mut titles, year, mut companions, .. } = hit(line);
            let (title, companion) = (titles.remove(0), companions.pop());
            let wanted = Wanted { subject, title, year, companion, ids: Default::default() };
            let provider = DescriptionSource::Tmdb;
            let ranked = rank(&wanted, provider, hits.iter().copied().map(hit).collect());
            let expected = winner.map_or(Verdict::Doubtful, |index| {
                Verdict::Found(Reference { provider, id: hits[index].into() })
            });
            assert_eq!(verdict(&ranked), expected, "{line} among {hits:?}");
        }
    }
}
