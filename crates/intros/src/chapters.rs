//! Intros and credits that a file's chapters name.

use itertools::Itertools;
use playhouse_model::{MediaInfo, SegmentKind};

use crate::Span;

/// Titles as [`plain`] leaves them.
const OPENINGS: &[&str] = &[
    "op",
    "ncop",
    "opening",
    "opening credits",
    "opening sequence",
    "opening song",
    "opening theme",
    "opening title",
    "opening titles",
    "main title",
    "main titles",
    "title sequence",
    "theme song",
    "vorspann",
    "générique de début",
    "オープニング",
];
/// Beside an opening, these are the cold open.
const INTROS: &[&str] = &["intro", "intro start", "intro credits", "intro song", "introduction"];
const CREDITS: &[&str] = &[
    "ed",
    "nced",
    "credits",
    "credits start",
    "closing credits",
    "closing titles",
    "end credits",
    "end titles",
    "ending credits",
    "ending song",
    "ending theme",
    "abspann",
    "aftiteling",
    "générique de fin",
    "エンディング",
];
/// Beside credits, these are the last scene.
const ENDINGS: &[&str] = &["ending", "outro"];

/// The segment of the work that takes `slice` of a file, in the file's time.
pub fn named_in_chapters(kind: SegmentKind, info: &MediaInfo, slice: &Span) -> Option<Span> {
    // A chapter that is longer than its name allows holds some of the story too.
    let meanings = match kind {
        SegmentKind::Intro => [(OPENINGS, 5), (INTROS, 3)],
        SegmentKind::Outro => [(CREDITS, 20), (ENDINGS, 3)],
    };
    let middle = slice.start.midpoint(slice.end);
    let ends = info.chapters.iter().skip(1).map(|next| next.start_ms).chain([info.duration_ms]);
    let chapters = info.chapters.iter().zip(ends).filter_map(|(chapter, end_ms)| {
        let span = chapter.start_ms.cast_signed()..end_ms.cast_signed().min(slice.end);
        let is_in_place = (span.start >= middle) == (kind == SegmentKind::Outro);
        (is_in_place && slice.contains(&span.start) && !span.is_empty())
            .then_some((plain(chapter.title.as_deref()?), span))
    });
    let chapters = chapters.collect_vec();
    let (span, most_minutes) = meanings.into_iter().find_map(|(titles, most_minutes)| {
        let (_, span) = chapters.iter().find(|(title, _)| titles.contains(&title.as_str()))?;
        Some((span.clone(), most_minutes))
    })?;
    let longest = (most_minutes * 60_000).min(middle - slice.start);
    (span.end - span.start <= longest).then_some(span)
}

/// Without case, numbers and a song's name: `03. OP2 - "Blue"` is `op`.
fn plain(title: &str) -> String {
    let title = title.to_lowercase().replace(" - ", ":");
    let mut names = title.split([':', '(', '"', '“', '「', '–']).map(|part| {
        part.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).join(" ")
    });
    names.find(|name| !name.is_empty() && name != "chapter").unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use playhouse_model::ChapterMark;

    use super::*;

    /// Chapters are written `second=title|…`, and the answers are in seconds.
    fn named(chapters: &str, slice: Span) -> [Option<Span>; 2] {
        let marks = chapters.split('|').filter_map(|chapter| chapter.split_once('='));
        let marks = marks.map(|(second, title)| ChapterMark {
            start_ms: second.parse::<u64>().unwrap() * 1000,
            title: Some(title.into()),
        });
        let info =
            MediaInfo { duration_ms: 1_400_000, chapters: marks.collect(), ..Default::default() };
        [SegmentKind::Intro, SegmentKind::Outro].map(|kind| {
            let span = named_in_chapters(kind, &info, &(slice.start * 1000..slice.end * 1000))?;
            Some(span.start / 1000..span.end / 1000)
        })
    }

    #[test]
    fn only_chapters_that_are_plainly_intro_or_credits_count() {
        for (chapters, intro, outro) in [
            ("0=Intro|40=Story|1300=End Credits", Some(0..40), Some(1300..1400)),
            ("0=Intro|70=Opening|160=A|1280=Ending|1370=Preview", Some(70..160), Some(1280..1370)),
            ("0=Prologue|9=03. OP2 - \"Blue\"|99=A|1310=ED1", Some(9..99), Some(1310..1400)),
            (
                "0=Chapter 1: Main Titles|50=B|1200=Ending|1350=Credits",
                Some(0..50),
                Some(1350..1400),
            ),
            ("0=Chapter 1|90=Chapter 2|1300=Chapter 3", None, None),
            ("0=Opening Night|90=Operation|1300=Ed Returns|1350=Post-Credits", None, None),
            ("0=Intro|400=Part A|900=Ending", None, None),
            ("0=Credits|60=Story|1300=Opening", None, None),
        ] {
            assert_eq!(named(chapters, 0..1400), [intro, outro], "{chapters}");
        }
    }

    #[test]
    fn each_episode_of_a_file_has_its_own() {
        let chapters = "0=OP|30=A|650=ED|700=Recap|720=OP|750=B";
        assert_eq!(named(chapters, 0..700), [Some(0..30), Some(650..700)]);
        assert_eq!(named(chapters, 700..1400), [Some(720..750), None]);
    }
}
