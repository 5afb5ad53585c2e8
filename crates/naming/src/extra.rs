//! Trailers, featurettes and the like, as Plex, Jellyfin and Kodi mark them.

use crate::name::Name;
use crate::path::MediaPath;
use crate::{Extra, ExtraCategory, Reading, SkipReason, Title, folder, release};

/// A mark at the end of a file's name.
pub(crate) struct Suffix {
    pub category: ExtraCategory,
    /// The mark's first token.
    pub start: usize,
    /// Whether it is written `-trailer`, which no title's last word is.
    pub is_certain: bool,
}

fn category(key: &str) -> Option<ExtraCategory> {
    Some(match key.strip_suffix('s').unwrap_or(key) {
        "trailer" | "teaser" => ExtraCategory::Trailer,
        "featurette" => ExtraCategory::Featurette,
        "behindthescene" | "makingof" => ExtraCategory::BehindTheScenes,
        "deleted" | "deletedscene" => ExtraCategory::DeletedScene,
        "interview" => ExtraCategory::Interview,
        "scene" | "clip" => ExtraCategory::Scene,
        "short" => ExtraCategory::Short,
        "extra" | "other" | "bonu" | "bonusfeature" | "bonusdisc" | "specialfeature"
        | "blooper" | "outtake" => ExtraCategory::Other,
        _ => return None,
    })
}

/// The outermost folder of extras that has an owner above it: that owner's depth, and the category.
pub(crate) fn in_folder(path: &MediaPath) -> Option<(usize, ExtraCategory)> {
    let depth = (1..path.depth()).find(|&depth| {
        category(path.folders[depth].key()).is_some()
            && !folder::is_grouping(&path.folders[depth - 1])
    })?;
    let innermost = path.folders[depth..].iter().rev().find_map(|folder| category(folder.key()))?;
    Some((depth, innermost))
}

pub(crate) fn suffix(stem: &Name) -> Option<Suffix> {
    let is_numbered = stem.number(stem.last()).is_some_and(|number| number < 100);
    let end = stem.len() - usize::from(is_numbered);
    (end.saturating_sub(3)..end).find_map(|start| {
        let category = category(stem.key_of(start..end))?;
        let is_lower_case = !stem.written(start).contains(char::is_uppercase);
        let is_trailer = category == ExtraCategory::Trailer;
        let is_certain = stem.gap(start) == "-" && (is_lower_case || is_trailer);
        let is_release_group = stem.gap(start) == "-" && release::has_tag(stem);
        let is_set_apart = start == 0
            || stem.follows_dash(start)
            || stem.gap(start).contains([')', '(', ']', '[', '-'])
            || (is_trailer && (is_lower_case || stem.is_dotted()));
        (is_certain || (is_set_apart && !is_release_group)).then_some(Suffix {
            category,
            start,
            is_certain,
        })
    })
}

/// `title_end` is where the extra's own title ends in `stem`.
pub(crate) fn reading(
    owner: Option<Title>,
    stem: &Name,
    title_end: usize,
    category: ExtraCategory,
) -> Reading {
    let Some(owner) = owner else { return Reading::Skipped(SkipReason::ExtraWithoutOwner) };
    let start = release::text_start(stem);
    let title = stem.phrase_or_all(start..release::text_end(stem, start..title_end));
    Reading::Extra(Extra { owner, title, category })
}
