//! What must hold for any input to each parser. `scripts/fuzz` searches for inputs that break
//! these properties, and the tests here try a fixed set of mutations.

mod audio;
mod books;
mod containers;
mod cutters;
mod feeds;
mod messages;
mod names;
mod picture_subtitles;
mod sidecars;
mod support;
#[cfg(test)]
mod tests;

pub const PARSERS: &[Parser] = &[
    names::PATHS,
    names::ASSETS,
    containers::INDEXES,
    containers::REMUX,
    cutters::CUTTERS,
    audio::TAGS,
    audio::ARTISTS,
    sidecars::SUBTITLES,
    sidecars::LYRICS,
    sidecars::NFO,
    picture_subtitles::PGS,
    picture_subtitles::VOBSUB,
    books::BOOKS,
    feeds::RSS,
    feeds::OPML,
    messages::FILTERS,
    messages::MESSAGES,
];

pub struct Parser {
    pub name: &'static str,
    /// Sound inputs, for mutations to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Panics if a property does not hold. Returns whether the parser made something of the input.
    pub check: fn(&[u8]) -> bool,
    /// What mutations insert, separated by `|`.
    words: &'static str,
    /// How many mutations the test tries: at most about half a second's worth, unoptimised.
    pub rounds: usize,
}

impl Parser {
    pub fn dictionary(&self) -> impl Iterator<Item = &'static str> {
        const AWKWARD: &str = "0|-1|4294967295|9223372036854775807|99999999999999999999|\
            \0|\n|é|\u{301}|ß|İ|ﷺ|ͺ|１|🎬";
        self.words.split_terminator('|').chain(AWKWARD.split('|'))
    }
}
