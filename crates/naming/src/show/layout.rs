//! Which of an episode's folders is its show, its season, or its own release.

use super::marker;
use super::words::{is_specials_folder, season_at};
use crate::name::Name;
use crate::path::MediaPath;
use crate::title::{self, TitleSpan};
use crate::{Title, folder, release};

/// Depths count folders from the library's root.
#[derive(Default)]
pub(crate) struct Layout {
    pub show: Option<Title>,
    pub show_key: String,
    pub show_depth: Option<usize>,
    pub season: Option<u32>,
    pub season_depth: Option<usize>,
    pub episode_depth: Option<usize>,
}

/// What a folder's name says beyond a title.
enum Role {
    Disc,
    /// `Season 2`
    Season(u32),
    /// `Show.S02.1080p`, or `Show Complete Series`, which has no one season.
    Pack {
        season: Option<u32>,
        title_end: usize,
    },
    /// `Show.S02E09.1080p`
    Episode {
        title_end: usize,
    },
    Plain,
}

impl Layout {
    /// Climbs from the folder at `depth` until one names the show.
    pub fn of(path: &MediaPath, depth: usize) -> Self {
        let mut layout = Self::default();
        let mut show = None;
        let mut is_below_season = false;
        for depth in (1..=start_depth(path, depth)).rev() {
            let name = &path.folders[depth - 1];
            let has_parent = path.folder(depth - 1).is_some_and(|p| !folder::is_grouping(p));
            let (season, title_end) = match role(name, has_parent && !is_below_season) {
                Role::Disc => (None, 0),
                Role::Season(season) => (Some(season), 0),
                Role::Pack { season, title_end } => (season, title_end),
                Role::Episode { title_end } => {
                    layout.episode_depth.get_or_insert(depth);
                    (None, title_end)
                }
                Role::Plain => {
                    // Whatever holds season folders is a show, even one named `V` or `Kids`.
                    if !folder::is_grouping(name) || (is_below_season && show.is_none()) {
                        let depth = if is_below_season { depth } else { show_above(path, depth) };
                        show = Some((depth, path.folders[depth - 1].len()));
                    }
                    break;
                }
            };
            if season.is_some() && layout.season.is_none() {
                (layout.season, layout.season_depth) = (season, Some(depth));
            }
            is_below_season |= season.is_some() && title_end == 0;
            if title_end > 0 {
                show = Some((depth, title_end));
            }
        }
        if let Some((depth, title_end)) = show {
            layout.set_show(&path.folders[depth - 1], depth, title_end);
        }
        layout
    }

    fn set_show(&mut self, name: &Name, depth: usize, title_end: usize) {
        let mut span = TitleSpan::find(name, title_end);
        // A folder named `Orbit 1999` has a number in its title, not a year.
        if span.year.is_some() && !span.year_is_certain {
            span.words.end = release::text_end(name, span.words.end..title_end);
            span.year = None;
        }
        self.show_key = span.key(name).to_owned();
        self.show = Some(span.title(name));
        self.show_depth = Some(depth);
    }
}

/// Sets aside folders inside a season's, as in `Season 1/Harbour Arc` and `2021/07`.
fn start_depth(path: &MediaPath, depth: usize) -> usize {
    let is_season = |depth| path.folder(depth).is_some_and(|name| season_at(name, 0).is_some());
    let is_plain = |name: &Name| matches!(role(name, true), Role::Plain) || volume(name).is_some();
    let is_inside = depth > 2
        && (is_month(path, depth)
            || (path.folder(depth).is_some_and(is_plain) && is_season(depth - 1)));
    depth - usize::from(is_inside)
}

/// Whether the folders end in `Show/2021/07`, unlike `Drama/1923/1`, where the year is the show.
fn is_month(path: &MediaPath, depth: usize) -> bool {
    let [.., show, year, month] = &path.folders[..depth] else { return false };
    !folder::is_grouping(show)
        && (year.len() == 1 && year.year(0).is_some())
        && month.number(0).is_some_and(|month| (1..=12).contains(&month))
}

/// The number in `Book 2`, `Volume 2` or `Part 2`, which some shows have in place of seasons.
fn volume(name: &Name) -> Option<u32> {
    let is_label = matches!(name.word(0), "book" | "vol" | "volume" | "part");
    name.number(1).filter(|_| is_label && (name.len() == 2 || name.follows_dash(2)))
}

/// The show's depth where the folder at `depth` may be a story arc or the like inside it.
fn show_above(path: &MediaPath, depth: usize) -> usize {
    if depth == 1 {
        return depth;
    }
    let named_in_stem = marker::show_key(&path.stem);
    let is_show = |&depth: &usize| {
        let name = &path.folders[depth - 1];
        let span = TitleSpan::of(name);
        let is_named = !named_in_stem.is_empty() && span.key(name) == named_in_stem;
        is_named || span.year_is_certain || title::has_ids(name)
    };
    (1..=depth).rfind(is_show).unwrap_or(depth)
}

/// `may_be_number`: whether a folder named `3` or `2021` can be a season here.
fn role(name: &Name, may_be_number: bool) -> Role {
    if folder::disc_at(name, 0).is_some() {
        return Role::Disc;
    }
    if is_specials_folder(name) {
        return Role::Season(0);
    }
    let number = name.number(0).filter(|_| name.len() == 1).or_else(|| volume(name));
    if let Some(number) = number.filter(|_| may_be_number) {
        return Role::Season(number);
    }
    let start = release::text_start(name);
    let title_end = |end: usize| if end > start { end } else { 0 };
    let season = (0..name.len()).find_map(|index| Some((index, season_at(name, index)?)));
    let is_episode = |marker: &marker::Marker| {
        let is_sure = marker.season.is_some_and(|season| season > 0) && marker.start > start;
        marker.last_episode.is_none() && (is_sure || may_be_number || release::has_tag(name))
    };
    if let Some(marker) = marker::labelled(name, 0).filter(is_episode) {
        return Role::Episode { title_end: title_end(marker.start) };
    }
    let complete = (start + 1..name.len()).find(|&index| says_complete(name, index));
    match season {
        Some((index, (season, next))) => {
            let is_range = name.gap(next) == "-"
                && (name.number(next).is_some() || season_at(name, next).is_some());
            match (title_end(complete.map_or(index, |complete| complete.min(index))), is_range) {
                (0, false) => Role::Season(season),
                (title_end, _) => Role::Pack { season: (!is_range).then_some(season), title_end },
            }
        }
        None => complete.map_or(Role::Plain, |title_end| Role::Pack { season: None, title_end }),
    }
}

fn says_complete(name: &Name, index: usize) -> bool {
    let word = index + usize::from(name.word(index) == "the");
    name.word(word) == "complete"
        && (word == name.last()
            || release::is_tag(name, word + 1)
            || season_at(name, word + 1).is_some()
            || matches!(name.word(word + 1), "series" | "season" | "seasons" | "collection"))
}
