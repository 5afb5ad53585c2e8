//! Finds the names in a credit such as `Simon & Garfunkel feat. A, B & C`.

use std::collections::HashSet;

const FEATURING: [&str; 5] = ["featuring ", "feat.", "feat ", "ft.", "ft "];
/// Without its full stop, `feat` can be part of a name, as in Little Feat Tribute Band.
const FEATURING_IN_ARTIST: [&str; 3] = [" featuring ", " feat.", " ft."];
const GUEST_SEPARATORS: [&str; 2] = [",", "&"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ArtistCredit {
    pub name: String,
    pub is_featured: bool,
}

/// Both lists are matched without regard to case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ArtistRules {
    /// What stands between two artists in one value.
    pub separators: Vec<String>,
    /// Names that are never split.
    pub exceptions: Vec<String>,
}

impl Default for ArtistRules {
    /// Leaves AC/DC and Earth, Wind & Fire whole.
    fn default() -> Self {
        Self { separators: vec![";".into(), " / ".into()], exceptions: Vec::new() }
    }
}

impl ArtistRules {
    /// Everyone whom a track's artist values and title name, once each, the main artists first.
    pub fn credits(&self, artists: &[String], title: &str) -> Vec<ArtistCredit> {
        let separators: Vec<&str> = self.separators.iter().map(String::as_str).collect();
        let exceptions: Vec<&str> = self.exceptions.iter().map(|name| name.trim()).collect();
        // Whoever wrote several values has already told the artists apart.
        let main_separators = if artists.len() > 1 { &[] } else { &separators[..] };
        let (mut main, mut guest_lists) = (Vec::new(), Vec::new());
        for artist in artists {
            let (outside, bracketed) = bracketed_guests(artist, &exceptions);
            let mut parts = split(outside, &FEATURING_IN_ARTIST, &exceptions).into_iter();
            main.extend(split(parts.next().unwrap_or_default(), main_separators, &exceptions));
            guest_lists.extend(parts.chain(bracketed));
        }
        guest_lists.extend(bracketed_guests(title, &[]).1);

        let guest_separators = [&separators[..], &GUEST_SEPARATORS, &FEATURING_IN_ARTIST].concat();
        let whole_names = [&exceptions[..], &main].concat();
        let guests: Vec<&str> = guest_lists
            .iter()
            .flat_map(|list| split(list, &guest_separators, &whole_names))
            .collect();
        // A list of artists includes the guests, and only the title tells which they are.
        let guest_keys: HashSet<String> = guests.iter().map(|name| name.to_lowercase()).collect();
        let main = (main.into_iter().enumerate())
            .filter(|(place, name)| *place == 0 || !guest_keys.contains(&name.to_lowercase()));

        let mut seen = HashSet::new();
        main.map(|(_, name)| (name, false))
            .chain(guests.into_iter().map(|name| (name, true)))
            .filter(|(name, _)| seen.insert(name.to_lowercase()))
            .map(|(name, is_featured)| ArtistCredit { name: name.into(), is_featured })
            .collect()
    }
}

/// The text before the first `(feat. …)` or `[feat. …]`, and the list in each of them.
fn bracketed_guests<'a>(text: &'a str, whole_names: &[&str]) -> (&'a str, Vec<&'a str>) {
    let (mut outside, mut lists) = (text, Vec::new());
    let mut resume_at = 0;
    for (at, character) in text.char_indices() {
        if at < resume_at {
            continue;
        }
        if let Some(length) = name_at(text, at, whole_names) {
            resume_at = at + length;
        } else if matches!(character, '(' | '[')
            && let Some(length) = longest_prefix(&text[at + 1..], &FEATURING)
        {
            let start = at + 1 + length;
            let list = until_closing_bracket(&text[start..]);
            outside = &outside[..at.min(outside.len())];
            lists.push(list);
            resume_at = start + list.len();
        }
    }
    (outside, lists)
}

fn until_closing_bracket(text: &str) -> &str {
    let mut depth = 1;
    let end = text.find(|character| {
        depth += i32::from(matches!(character, '(' | '['));
        depth -= i32::from(matches!(character, ')' | ']'));
        depth == 0
    });
    &text[..end.unwrap_or(text.len())]
}

/// The trimmed, non-empty parts between separators, except those inside one of `whole_names`.
fn split<'a>(text: &'a str, separators: &[&str], whole_names: &[&str]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let (mut part_start, mut resume_at) = (0, 0);
    for (at, _) in text.char_indices() {
        if at < resume_at {
            continue;
        }
        if let Some(length) = name_at(text, at, whole_names) {
            resume_at = at + length;
        } else if let Some(length) = longest_prefix(&text[at..], separators) {
            parts.push(&text[part_start..at]);
            (part_start, resume_at) = (at + length, at + length);
        }
    }
    parts.push(&text[part_start..]);
    parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The length of the name that begins at `at`, unless it is part of a longer word.
fn name_at(text: &str, at: usize, names: &[&str]) -> Option<usize> {
    let (before, rest) = text.split_at(at);
    if before.ends_with(char::is_alphanumeric) {
        return None;
    }
    longest_prefix(rest, names).filter(|&length| !rest[length..].starts_with(char::is_alphanumeric))
}

/// How many bytes of `text` the longest of the candidates matches, without regard to case.
fn longest_prefix(text: &str, candidates: &[&str]) -> Option<usize> {
    let matched_length = |candidate: &&str| {
        let mut characters = text.chars();
        candidate.chars().try_fold(0, |length, wanted| {
            let found = characters.next()?;
            let is_same = match found.is_ascii() && wanted.is_ascii() {
                true => found.eq_ignore_ascii_case(&wanted),
                false => found.to_lowercase().eq(wanted.to_lowercase()),
            };
            is_same.then_some(length + found.len_utf8())
        })
    };
    candidates.iter().filter_map(matched_length).filter(|&length| length > 0).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names between bars, with a plus before each guest.
    fn credits(rules: &ArtistRules, artists: &[&str], title: &str) -> String {
        let artists: Vec<String> = artists.iter().map(|&artist| artist.into()).collect();
        let names = rules
            .credits(&artists, title)
            .into_iter()
            .map(|credit| format!("{}{}", if credit.is_featured { "+" } else { "" }, credit.name));
        names.collect::<Vec<_>>().join("|")
    }

    #[test]
    fn band_names_survive_the_default_rules() {
        for name in ["AC/DC", "Earth, Wind & Fire", "Little Feat", "Daft Punk", "Sunn O)))", "İ"] {
            assert_eq!(credits(&ArtistRules::default(), &[name], "Song (Live)"), name);
        }
    }

    #[test]
    fn main_artists_and_guests_are_told_apart() {
        let cases: [(&[&str], &str, &str); 11] = [
            (&["A; B / C;a;"], "", "A|B|C"),
            (&["A; B", "C / D"], "", "A; B|C / D"),
            (&["A & B Feat. C, D & E"], "", "A & B|+C|+D|+E"),
            (&["A ft.B featuring C"], "", "A|+B|+C"),
            (&["A (feat. B)", "C"], "", "A|C|+B"),
            (&["A feat. B"], "Song [FT. b & C] (Remix)", "A|+B|+C"),
            (&["A"], "Song (feat. B (UK)) (feat. A)", "A|+B (UK)"),
            (
                &["A", "Tyler, The Creator"],
                "Song (feat. Tyler, The Creator)",
                "A|+Tyler, The Creator",
            ),
            (&["A"], "No Mean Feat. Really (Feathers)", "A"),
            (&[], "Song (feat. É", "+É"),
            (&[" "], "(feat.)", ""),
        ];
        for (artists, title, expected) in cases {
            assert_eq!(credits(&ArtistRules::default(), artists, title), expected);
        }
    }

    #[test]
    fn exceptions_are_never_split() {
        let rules = ArtistRules {
            separators: ["/", "&", " x ", ""].map(String::from).into(),
            exceptions: ["ac/dc", "Earth, Wind & Fire", "Y feat. Z", ""].map(String::from).into(),
        };
        assert_eq!(credits(&rules, &["AC/DC/Queen X Mac/DC"], ""), "AC/DC|Queen|Mac|DC");
        assert_eq!(credits(&rules, &["Y feat. Z"], ""), "Y feat. Z");
        let title = "Song (feat. EARTH, WIND & FIRE & B)";
        assert_eq!(credits(&rules, &["A"], title), "A|+EARTH, WIND & FIRE|+B");
    }
}
