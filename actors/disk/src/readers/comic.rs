//! Volumes and issues, and which series each is in.

use playhouse_books::Details;
use playhouse_model::{Description, DescriptionSource, ItemKind};
use playhouse_naming::{Comic, match_key};

use super::book::credit_and_describe;
use crate::filing::{Draft, Placement};

pub(super) fn issue(path: &Comic, stem: &str, details: &Details) -> Placement {
    let series_name = details.series.as_ref().unwrap_or(&path.series);
    // Western comics put the year in which their series began where others put the volume.
    let stated_year = details.volume.filter(|volume| (1900..2200).contains(volume));
    let stated_volume = details.volume.filter(|_| stated_year.is_none()).map(f64::from);
    // Issues with and without metadata in one folder must agree, so there the folder decides.
    let is_own_folder = match_key(series_name) == match_key(&path.series);
    let start_year = if is_own_folder { path.series_year.map(u32::from) } else { stated_year };
    let year = details.year.or(path.year).map_or(0, i32::from);
    let series = Draft {
        year: start_year.or(stated_year).map_or(year, u32::cast_signed),
        ..Draft::named(ItemKind::Series, series_name).told_apart_by(start_year.unwrap_or(0))
    };

    let (volume, number) = (stated_volume.or(path.volume), details.series_index.or(path.chapter));
    let plain_name = match (volume, number) {
        (Some(volume), Some(number)) if volume != number => {
            format!("{series_name} Vol. {volume} #{number}")
        }
        (Some(volume), _) => format!("{series_name} Vol. {volume}"),
        (None, Some(number)) => format!("{series_name} #{number}"),
        (None, None) => stem.to_owned(),
    };
    let series_index = number.or(volume);
    let book = Draft {
        identity: series_index
            .map_or_else(|| match_key(stem), |index| format!("{}/{index}", volume.unwrap_or(-1.0))),
        series_index,
        group_number: volume.map_or(0, |volume| volume as i32),
        year,
        ..Draft::named(
            ItemKind::Book,
            details.title.as_ref().or(path.title.as_ref()).unwrap_or(&plain_name),
        )
    };
    let mut placement = Placement { lineage: vec![series, book], ..Placement::default() };
    credit_and_describe(&mut placement, details, &details.authors);
    let direction =
        Description { is_right_to_left: details.is_right_to_left, ..Description::default() };
    placement.describe(ItemKind::Series, DescriptionSource::Embedded, direction);
    placement
}
