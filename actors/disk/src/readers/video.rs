//! Films, episodes and extras, which are known by their paths alone.

use playhouse_media::{Ffmpeg, probe};
use playhouse_model::{ImageOrigin, ImageRole, ItemKind, LibraryKind, MediaInfo};
use playhouse_naming::{Episode, Reading, Title};

use crate::filing::{Contents, Draft, Found, Picture, Placement, Problem};

pub(crate) fn read(
    ffmpeg: &Ffmpeg,
    Found { path, reading, kind, .. }: &Found,
) -> Result<Contents, Problem> {
    let info = probe(ffmpeg, path)?;
    let whole = Placement { duration_ms: info.duration_ms.cast_signed(), ..Placement::default() };
    let mut placements = match reading {
        Reading::Movie(movie) => vec![Placement {
            lineage: vec![titled(ItemKind::Movie, &movie.title)],
            part: movie.part.map(i32::from),
            edition: movie.edition.clone(),
            ..whole
        }],
        Reading::Episode(episode) => episodes_in(episode, &info),
        Reading::Extra(extra) => {
            let is_of_show = *kind == LibraryKind::Shows;
            let owner =
                titled(if is_of_show { ItemKind::Show } else { ItemKind::Movie }, &extra.owner);
            let own = Draft::named(ItemKind::Extra, &extra.title).told_apart_by(extra.category);
            vec![Placement {
                lineage: vec![owner, own],
                edition: Some(extra.category.to_string()),
                ..whole
            }]
        }
        _ => Vec::new(),
    };
    if info.video().is_some() {
        placements.iter_mut().for_each(add_still);
    }
    Ok(Contents { info: Some(info), publication: None, placements })
}

fn titled(kind: ItemKind, title: &Title) -> Draft {
    let year = title.year.map_or(0, i32::from);
    Draft {
        year,
        provider_ids: title.ids.clone(),
        ..Draft::named(kind, &title.name).told_apart_by(year)
    }
}

/// One placement for each episode in the file, with its slice.
fn episodes_in(episode: &Episode, info: &MediaInfo) -> Vec<Placement> {
    let aired = episode.air_date;
    // An episode that is known by its day lies in its year's season, numbered as MMDD.
    let by_day = aired.filter(|_| episode.episode.is_none());
    let season =
        episode.season.map(u32::cast_signed).or(by_day.map(|day| day.year().into())).unwrap_or(1);
    let day_number = by_day.map(|day| i32::from(day.month()) * 100 + i32::from(day.day()));
    let first = day_number.or(episode.episode.map(u32::cast_signed)).unwrap_or(0);
    let last = episode.last_episode.map_or(first, u32::cast_signed).max(first);
    let show = titled(ItemKind::Show, &episode.show);

    let cuts = cuts_between(last.abs_diff(first) as usize + 1, info);
    let placements =
        (first..=last).zip(cuts.array_windows()).map(|(number, [start_ms, end_ms])| {
            let mut own = Draft {
                name: episode.title.clone().unwrap_or_default(),
                group_number: season,
                year: aired.map_or(show.year, |day| day.year().into()),
                released: aired.map(|day| day.to_string()),
                ..Draft::numbered(ItemKind::Episode, number)
            };
            if let Some(day) = by_day {
                own = own.told_apart_by(day.year());
            }
            Placement {
                lineage: vec![show.clone(), Draft::numbered(ItemKind::Season, season), own],
                part: episode.part.map(i32::from),
                start_ms: start_ms.cast_signed(),
                duration_ms: (end_ms - start_ms).cast_signed(),
                ..Placement::default()
            }
        });
    placements.collect()
}

/// The start of each of `count` episodes, then the end of the last. They are of equal length,
/// except that a cut moves to a chapter mark near it.
fn cuts_between(count: usize, info: &MediaInfo) -> Vec<u64> {
    let length = info.duration_ms / count as u64;
    let inner = (1..count as u64).map(|number| {
        let even = number * length;
        let marks = info.chapters.iter().map(|chapter| chapter.start_ms);
        let nearest = marks.min_by_key(|mark| mark.abs_diff(even));
        nearest.filter(|mark| mark.abs_diff(even) < length / 3).unwrap_or(even)
    });
    std::iter::once(0).chain(inner).chain([info.duration_ms]).collect()
}

/// A fifth of the way in, a frame is past the titles and gives nothing away.
fn add_still(placement: &mut Placement) {
    let at_ms = (placement.start_ms + placement.duration_ms / 5).cast_unsigned();
    let still =
        |of| Picture { of, role: ImageRole::Background, origin: ImageOrigin::Still { at_ms } };
    let Some(own) = placement.lineage.last() else { return };
    placement.pictures.push(still(own.kind));
    if own.kind == ItemKind::Episode && own.number == 1 {
        placement.pictures.push(still(ItemKind::Show));
    }
}

#[cfg(test)]
mod tests {
    use playhouse_model::ChapterMark;

    use super::*;

    #[test]
    fn episodes_are_cut_at_a_chapter_mark_only_if_it_is_near() {
        let chapters = [0, 90, 1100].map(|start_ms| ChapterMark { start_ms, title: None }).into();
        let info = MediaInfo { duration_ms: 3000, chapters, ..MediaInfo::default() };
        assert_eq!(cuts_between(1, &info), [0, 3000]);
        assert_eq!(cuts_between(3, &info), [0, 1100, 2000, 3000]);
    }
}
