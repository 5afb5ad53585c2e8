//! The part of a name that says which episode it is.

use jiff::civil::Date;

use super::date::date_at;
use super::words::{episode_at, season_at, special_at, spelled_episode_at, starts_word};
use super::{Layout, bare_number};
use crate::name::Name;
use crate::release;
use crate::title::TitleSpan;

/// A longer run is more likely a number in the title, as in `S01E02-1984`.
const MOST_EPISODES_IN_A_FILE: u32 = 30;

#[derive(Clone, Copy, Default)]
pub(super) struct Marker {
    pub start: usize,
    pub end: usize,
    pub season: Option<u32>,
    pub episode: Option<u32>,
    pub last_episode: Option<u32>,
    pub air_date: Option<Date>,
    /// False for a bare number, which might be something else.
    pub is_labelled: bool,
}

impl Marker {
    /// A marker that starts with `episode` and takes in any further ones that follow at `end`.
    pub fn new(
        name: &Name,
        start: usize,
        season: Option<u32>,
        (episode, end): (u32, usize),
    ) -> Self {
        let mut marker = Self { start, end, season, episode: Some(episode), ..Self::default() };
        let mut last = episode;
        while let Some((next, end)) = further_episode(name, marker.end, season)
            && next > last
            && next - last <= MOST_EPISODES_IN_A_FILE
        {
            (last, marker.last_episode, marker.end) = (next, Some(next), end);
        }
        if name.word(marker.end) == "v" && name.is_glued(marker.end) {
            marker.end += 2;
        }
        marker
    }

    /// Reads the episode `708` as season 7, episode 8.
    pub fn with_season_in_number(self) -> Self {
        let season = self.episode.map(|number| number / 100);
        Self {
            season,
            episode: self.episode.map(|number| number % 100),
            last_episode: self
                .last_episode
                .filter(|last| Some(last / 100) == season)
                .map(|last| last % 100),
            ..self
        }
    }

    fn labelled(self) -> Self {
        Self { is_labelled: true, ..self }
    }
}

/// Tries the surest conventions first. All but the first skip the show's name and its numbers.
pub(super) fn find(stem: &Name, layout: &Layout) -> Option<Marker> {
    if let Some(marker) = explicit(stem, 0) {
        return Some(marker);
    }
    if release::is_obfuscated(stem) {
        return None;
    }
    let start = release::text_start(stem);
    let after_show = stem.after_key(start, &layout.show_key);
    // In `1/1x02` or `24/24.mkv` what looks like the show's name is the episode's number.
    let from = after_show.filter(|&end| end < stem.len() && !stem.is_glued(end)).unwrap_or(start);
    // Episode titles spell out numbers too, so any digits come first.
    let spelled = |start| Some(Marker::new(stem, start, None, spelled_episode_at(stem, start)?));
    let marker = labelled(stem, from)
        .or_else(|| bare_number::find(stem, from, layout))
        .or_else(|| (from..stem.len()).find_map(spelled))?;
    let season_before = (from..marker.start).find_map(|i| Some((i, season_at(stem, i)?.0)));
    Some(match season_before {
        Some((start, season)) => Marker { start, season: marker.season.or(Some(season)), ..marker },
        None => marker,
    })
}

/// A season and an episode that both carry a label: `S01E02`, `S01xE02`, `Season 1 Episode 2`.
pub(super) fn explicit(name: &Name, from: usize) -> Option<Marker> {
    (from..name.len()).find_map(|start| {
        let (season, episode) = season_and_episode(name, start)?;
        Some(Marker::new(name, start, Some(season), episode).labelled())
    })
}

/// Any marker that is more than a bare number.
pub(super) fn labelled(name: &Name, from: usize) -> Option<Marker> {
    let leads_with_number = name.is_zero_padded(from) && name.follows_dash(from + 1);
    let dated_or_worded = |start| {
        if let Some((date, end)) = date_at(name, start) {
            return Some(Marker { start, end, air_date: Some(date), ..Marker::default() });
        }
        // Checksums such as `[E01B77F3]` are full of false markers.
        let is_in_checksum = name.bracket(start).is_some()
            && (name.is_glued(start) || (name.word(start) == "e" && name.is_glued(start + 2)));
        if leads_with_number || is_in_checksum || (name.is_glued(start) && name.word(start) == "e")
        {
            return None;
        }
        match episode_at(name, start) {
            // Spanish releases write `[Cap.204]` for season 2, episode 4.
            Some(episode @ (101.., _))
                if name.word(start) == "cap" && name.opens_bracket(start) =>
            {
                Some(Marker::new(name, start, None, episode).with_season_in_number())
            }
            Some(episode) => Some(Marker::new(name, start, None, episode)),
            None => {
                special_at(name, start).map(|special| Marker::new(name, start, Some(0), special))
            }
        }
    };
    let crossed_marker = |start| {
        let (season, episode) = crossed(name, start)?;
        let might_be_title = name.word(start + 2).len() == 1 && leads_with_number;
        (!might_be_title).then(|| Marker::new(name, start, Some(season), episode))
    };
    explicit(name, from)
        .or_else(|| (from..name.len()).find_map(crossed_marker))
        .or_else(|| (from..name.len()).find_map(dated_or_worded))
        .map(Marker::labelled)
}

/// Where a file's name stops naming its show, judged without the folders.
pub(super) fn show_key<'a>(stem: &'a Name) -> &'a str {
    find(stem, &Layout::default())
        .map_or("", |marker| TitleSpan::find(stem, marker.start).key(stem))
}

fn season_and_episode(name: &Name, index: usize) -> Option<(u32, (u32, usize))> {
    let (season, next) = season_at(name, index).or_else(|| loose_season(name, index))?;
    let episode = match name.word(next) {
        "x" if !name.is_glued(next) => None,
        "e" | "x" | "xe" => Some((name.number(next + 1)?, next + 2)),
        _ => episode_at(name, next),
    };
    Some((season, episode?))
}

/// `S 02` or `Se2`, which are seasons only because an episode's label follows.
fn loose_season(name: &Name, index: usize) -> Option<(u32, usize)> {
    let is_mark = matches!(name.word(index), "s" | "se")
        && !name.is_glued(index)
        && starts_word(name, index)
        && matches!(name.word(index + 2), "e" | "ep");
    Some((name.number(index + 1).filter(|_| is_mark)?, index + 2))
}

/// `1x02`, `1 x 02`, `01e02` or `2009x02`, but not `1920x1080`.
fn crossed(name: &Name, index: usize) -> Option<(u32, (u32, usize))> {
    let is_glued = name.is_glued(index + 1) && name.is_glued(index + 2);
    let is_cross = match name.word(index + 1) {
        "x" => is_glued || (name.gap(index + 1) == " " && name.is_zero_padded(index + 2)),
        // Checksums have digits around an `e` too, but more besides.
        "e" => {
            is_glued
                && name.word(index + 2).len() == 2
                && !(name.is_glued(index) || name.is_glued(index + 3))
        }
        _ => false,
    };
    let is_times_sign = name.gap(index + 1) == "×";
    let digits = if is_times_sign { index + 1 } else { is_cross.then_some(index + 2)? };
    let (season, episode) = (name.number(index)?, name.number(digits)?);
    let is_season = season < 100 || (1900..2100).contains(&season);
    let is_codec = matches!(episode, 264 | 265) && name.gap(index) == ".";
    (is_season && !is_codec && !release::is_tag(name, index))
        .then_some((season, (episode, digits + 1)))
}

/// The next episode of a file that holds several: `E03`, `-03`, `x03`, `S01E03` or `1x03`.
fn further_episode(name: &Name, index: usize, season: Option<u32>) -> Option<(u32, usize)> {
    if let Some((same, episode)) = season_and_episode(name, index).or_else(|| crossed(name, index))
    {
        return (Some(same) == season).then_some(episode);
    }
    let is_joined = matches!(name.gap(index), "-" | "~" | "+" | "&" | "," | " & " | " + ");
    match name.word(index) {
        "e" | "ep" => Some((name.number(index + 1)?, index + 2)),
        "to" if name.word(index + 1) == "e" => Some((name.number(index + 2)?, index + 3)),
        "x" | "xe" if is_joined || name.is_glued(index) => {
            Some((name.number(index + 1)?, index + 2))
        }
        _ if is_joined && !name.is_glued(index + 1) => Some((name.number(index)?, index + 1)),
        _ => None,
    }
}
