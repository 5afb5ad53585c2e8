//! Which known episode each entry of a feed is, although GUIDs, addresses and dates change.

use std::collections::HashMap;

use playhouse_model::Timestamp;

/// What an episode is recognised by.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marks<'a> {
    pub guid: Option<&'a str>,
    pub url: &'a str,
    pub title: &'a str,
    pub published_at: Option<Timestamp>,
}

/// Keeps only the marks that are compared.
type Rule = for<'a> fn(Marks<'a>) -> Option<Marks<'a>>;

/// Surest first.
const RULES: [Rule; 4] = [
    |it| Some(Marks { guid: it.guid, url: it.url, ..Marks::default() }),
    |it| Some(Marks { guid: Some(it.guid?), ..Marks::default() }),
    |it| Some(Marks { url: it.url, ..Marks::default() }),
    |it| Some(Marks { title: it.title, published_at: it.published_at, ..Marks::default() }),
];

/// The place of each key. One that occurs twice, as GUIDs do in some feeds, identifies nothing.
fn places<'a>(all: &[Marks<'a>], rule: Rule) -> HashMap<Marks<'a>, Option<usize>> {
    let mut places = HashMap::new();
    for (place, marks) in all.iter().enumerate() {
        if let Some(key) = rule(*marks) {
            places.entry(key).and_modify(|known| *known = None).or_insert(Some(place));
        }
    }
    places
}

/// For each of `entries`, its place among `known` unless it is new.
pub(crate) fn recognise<'a>(entries: &[Marks<'a>], known: &[Marks<'a>]) -> Vec<Option<usize>> {
    let (mut found, mut taken) = (vec![None; entries.len()], vec![false; known.len()]);
    for rule in RULES {
        let known_places = places(known, rule);
        for (key, entry) in places(entries, rule) {
            if let (Some(entry), Some(&Some(episode))) = (entry, known_places.get(&key))
                && found[entry].is_none()
                && !taken[episode]
            {
                (found[entry], taken[episode]) = (Some(episode), true);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `guid url title time`, with a dash for what is absent.
    fn marks(lines: &[&'static str]) -> Vec<Marks<'static>> {
        let read = |line: &&'static str| {
            let parts: Vec<_> = line.split(' ').collect();
            let (guid, published_at) = (Some(parts[0]), parts[3].parse().ok().map(Timestamp));
            Marks {
                guid: guid.filter(|it| *it != "-"),
                url: parts[1],
                title: parts[2],
                published_at,
            }
        };
        lines.iter().map(read).collect()
    }

    #[test]
    fn the_guid_decides_then_the_address_then_title_and_date() {
        let known = marks(&["a 1 One 1", "b 2 Two 2", "c 3 Three 3", "- 4 Four -"]);
        let entries = marks(&["x 7 Three 3", "y 2 Deux 9", "a 3 Un 8", "- 8 Four -", "z 9 One 5"]);
        assert_eq!(recognise(&entries, &known), [Some(2), Some(1), Some(0), Some(3), None]);
    }

    #[test]
    fn a_repeated_guid_merges_nothing() {
        let known = marks(&["g 1 One 1", "g 2 Two 2", "g 3 Three 3"]);
        let entries = marks(&["g 4 Four 4", "g 3 Three 3", "g 9 Two 2"]);
        assert_eq!(recognise(&entries, &known), [None, Some(2), Some(1)]);
    }
}
