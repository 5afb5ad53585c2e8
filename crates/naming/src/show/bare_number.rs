//! Episode numbers that carry no label: `06 - Title`, `Show - 214`, `show.708.hdtv`.

use super::Layout;
use super::marker::Marker;
use super::words::season_at;
use crate::name::Name;
use crate::release;

pub(super) fn find(stem: &Name, from: usize, layout: &Layout) -> Option<Marker> {
    let end = (from..stem.len()).find(|&i| release::is_tag(stem, i) && stem.bracket(i).is_none());
    let candidates = || (from..end.unwrap_or(stem.len())).filter(|&i| is_candidate(stem, from, i));
    let unbracketed = || candidates().filter(|&i| stem.bracket(i).is_none());
    let is_segment =
        |i: usize| stem.follows_dash(i + 1) || i == stem.last() || stem.bracket(i + 1).is_some();
    let leading = unbracketed().next().filter(|&i| i == from);
    // Without a folder to name the show, a leading number may be its name: `73 - 04`.
    let is_sure =
        |&i: &usize| stem.is_zero_padded(i) || stem.follows_dash(i) || layout.season.is_some();
    let index = leading
        .filter(is_sure)
        .or_else(|| unbracketed().find(|&i| stem.follows_dash(i) && is_segment(i)))
        .or_else(|| unbracketed().find(|&i| stem.follows_dash(i) && stem.is_zero_padded(i)))
        .or(leading.filter(|_| layout.show.is_some()))
        .or_else(|| unbracketed().find(|&i| stem.is_zero_padded(i) || stem.word(i + 1) == "of"))
        .or_else(|| candidates().find(|&i| stem.gap(i).ends_with('[') && stem.closes_bracket(i)))
        .or_else(|| unbracketed().find(|&i| stem.follows_dash(i)))
        .or_else(|| unbracketed().next_back())
        .or_else(|| candidates().find(|&i| stem.opens_bracket(i) && stem.closes_bracket(i)))?;
    marker_at(stem, index, layout)
}

fn is_candidate(stem: &Name, from: usize, index: usize) -> bool {
    let is_suffixed = stem.is_glued(index + 1) && !matches!(stem.word(index + 1), "v" | "of");
    let is_prefixed = stem.is_glued(index) && stem.word_before(index).len() < 3;
    let is_season =
        index > from && season_at(stem, index - 1).is_some_and(|(_, end)| end == index + 1);
    stem.number(index).is_some()
        && stem.word(index).len() <= 4
        && stem.year(index).is_none()
        && !(is_suffixed || is_prefixed || is_season)
        && !matches!(stem.word_before(index), "cd" | "disc" | "disk")
}

fn marker_at(stem: &Name, index: usize, layout: &Layout) -> Option<Marker> {
    let number = stem.number(index)?;
    let start = index - usize::from(matches!(stem.word_before(index), "part" | "pt"));
    let marker = |season, episode| Some(Marker::new(stem, start, season, episode));

    // `3-07` and `3.07`
    if let Some(episode) = stem.number(index + 1)
        && stem.word(index + 1).len() == 2
        && stem.stands_alone(index + 1)
        && matches!(stem.gap(index + 1), "-" | ".")
        && match layout.season {
            Some(season) => {
                season == number && !(stem.is_zero_padded(index) && episode == number + 1)
            }
            None => stem.word(index).len() == 1 && stem.is_zero_padded(index + 1),
        }
    {
        return marker(Some(number), (episode, index + 2));
    }
    // Episode 12.5 is a recap, and must not pass for a version of episode 12.
    if stem.word(index + 1) == "5" && stem.gap(index + 1) == "." && !stem.is_dotted() {
        return marker(Some(0), (number, index + 2));
    }
    if starts_with_season(stem, index, layout) {
        return marker(None, (number, index + 1)).map(Marker::with_season_in_number);
    }
    let has_total = stem.word(index + 1) == "of" && stem.number(index + 2).is_some();
    marker(None, (number, index + if has_total { 3 } else { 1 }))
}

/// Whether `708` is season 7, episode 8, and not an absolute number.
fn starts_with_season(stem: &Name, index: usize, layout: &Layout) -> bool {
    let Some(number) = stem.number(index).filter(|n| *n > 100 && n % 100 > 0) else { return false };
    let is_fansub = stem.bracket(0) == Some('[');
    let is_broadcast_rip = |i| matches!(stem.word(i), "hdtv" | "pdtv" | "dsr" | "xvid" | "dvdrip");
    match layout.season {
        _ if is_fansub => false,
        Some(season) => season == number / 100,
        None => stem.is_dotted() && (index..stem.len()).any(is_broadcast_rip),
    }
}
