//! Episodes: the show from the folders, the numbers from the file.

mod bare_number;
mod date;
mod layout;
mod marker;
mod words;

pub(crate) use layout::Layout;
use marker::Marker;
pub(crate) use words::season_at;

use crate::name::Name;
use crate::path::MediaPath;
use crate::title::TitleSpan;
use crate::{Episode, ExtraCategory, Reading, SkipReason, Title, extra, release};

pub(crate) fn read(path: &MediaPath) -> Reading {
    let stem = &path.stem;
    let extras_folder = extra::in_folder(path);
    let layout = Layout::of(path, extras_folder.map_or(path.depth(), |(depth, _)| depth));
    let explicit = marker::explicit(stem, 0);
    let suffix = extra::suffix(stem).filter(|suffix| suffix.is_certain || explicit.is_none());
    let is_special = explicit.is_some_and(|marker| marker.season == Some(0));
    let as_extra = |category| {
        let marked_end = suffix.as_ref().filter(|suffix| suffix.is_certain).map(|s| s.start);
        let named_in_stem = || show_before(stem, explicit.map(|m| m.start).or(marked_end)?);
        let owner = layout.show.clone().or_else(named_in_stem);
        let category = suffix.as_ref().map_or(category, |suffix| suffix.category);
        extra::reading(owner, stem, marked_end.unwrap_or(stem.len()), category)
    };
    match (extras_folder, &suffix) {
        (Some((_, category)), _) if !is_special => return as_extra(category),
        (_, Some(suffix)) if suffix.is_certain || suffix.start == 0 => {
            return as_extra(suffix.category);
        }
        _ if explicit.is_none() && is_credits(stem) => return as_extra(ExtraCategory::Other),
        _ => {}
    }
    match episode(path, &layout) {
        Ok(episode) => Reading::Episode(episode),
        Err(SkipReason::NoEpisodeNumber) if suffix.is_some() || layout.season == Some(0) => {
            as_extra(ExtraCategory::Other)
        }
        Err(reason) => Reading::Skipped(reason),
    }
}

/// Reads any file as an episode, so that a sidecar can name the one that it belongs to.
pub(crate) fn episode(path: &MediaPath, layout: &Layout) -> Result<Episode, SkipReason> {
    let in_stem = marker::find(&path.stem, layout).map(|marker| (&path.stem, marker));
    let in_folder = || {
        let folder = path.folder(layout.episode_depth?)?;
        Some((folder, marker::labelled(folder, 0)?))
    };
    // In a release's folder the file's name may be an abbreviation full of digits.
    let (name, marker) = match in_stem {
        Some((_, marker)) if marker.is_labelled => in_stem,
        _ => in_folder().or(in_stem),
    }
    .ok_or(SkipReason::NoEpisodeNumber)?;

    let show = layout.show.clone().or_else(|| show_before(name, marker.start));
    let part = release::part(name, marker.end, false)
        .or_else(|| release::part(name, marker.end, true).filter(|&(_, at)| at == marker.end))
        .filter(|&(_, mark)| release::text_end(name, mark + 2..name.len()) == mark + 2);
    Ok(Episode {
        show: show.ok_or(SkipReason::NoShow)?,
        season: marker.season.or(layout.season),
        episode: marker.episode,
        last_episode: marker.last_episode,
        air_date: marker.air_date,
        part: part.map(|(number, _)| number),
        title: episode_title(name, &marker, part.map_or(name.len(), |(_, mark)| mark)),
    })
}

/// The show that a name gives before the token `end`.
fn show_before(name: &Name, end: usize) -> Option<Title> {
    let span = TitleSpan::find(name, end);
    (!span.words.is_empty()).then(|| span.title(name))
}

fn episode_title(name: &Name, marker: &Marker, end: usize) -> Option<String> {
    let mut start = marker.end;
    // Sonarr puts the absolute number between marker and title: `S03E04 - 053 - Title`.
    if name.word(start).len() == 3 && name.number(start).is_some() && name.follows_dash(start + 1) {
        start += 1;
    }
    let is_release_group = name.gap(start) == "-" && start == name.last();
    name.phrase(start..release::text_end(name, start..end)).filter(|_| !is_release_group)
}

/// An anime's opening or ending without credits.
fn is_credits(stem: &Name) -> bool {
    (0..stem.len()).any(|index| match stem.word(index) {
        "ncop" | "nced" | "creditless" => true,
        "op" | "ed" | "pv" => {
            stem.follows_dash(index)
                && !stem.written(index).contains(char::is_lowercase)
                && stem.number(index.saturating_sub(1)).is_none()
        }
        _ => false,
    })
}
