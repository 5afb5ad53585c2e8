//! The media playlist of one track.

use std::borrow::Borrow;
use std::ops::Range;

use crate::grid::Grid;
use crate::name::Name;
use crate::time::{MILLISECOND, Micros, SECOND, seconds};
use crate::track::{Container, Track};

pub const HEADER: &str = "#EXTM3U\n#EXT-X-VERSION:6\n";

/// Lists every segment, made yet or not, so that a player can seek anywhere at once.
///
/// `grids` has one grid for each part. Timestamps run on across a join, so none is marked as a
/// discontinuity.
pub fn media_playlist(track: Track, grids: &[impl Borrow<Grid>], query: &str) -> String {
    let lengths = || grids.iter().flat_map(|grid| grid.borrow().lengths());
    let longest = lengths().max().unwrap_or_default();
    let target = ((longest + SECOND / 2) / SECOND).max(1);
    let mut text = format!(
        "{HEADER}#EXT-X-TARGETDURATION:{target}\n#EXT-X-MEDIA-SEQUENCE:0\n#EXT-X-PLAYLIST-TYPE:VOD\n"
    );
    let mut segment = 0;
    for (part, grid) in grids.iter().enumerate() {
        // Copied parts each bring their own decoder settings.
        if track.container == Container::Fmp4 && (part == 0 || track.is_copied()) {
            text += &format!("#EXT-X-MAP:URI=\"{}\"\n", Name::Init { track, part }.uri(query));
        }
        for length in grid.borrow().lengths() {
            let uri = Name::Segment(track, segment).uri(query);
            text += &format!("#EXTINF:{},\n{uri}\n", seconds(length));
            segment += 1;
        }
    }
    text + "#EXT-X-ENDLIST\n"
}

/// The part that holds a playlist's `segment`, and the segment's number on that part's grid.
pub fn locate_segment(grids: &[impl Borrow<Grid>], mut segment: usize) -> Option<(usize, usize)> {
    for (part, grid) in grids.iter().enumerate() {
        match segment.checked_sub(grid.borrow().segment_count()) {
            Some(later) => segment = later,
            None => return Some((part, segment)),
        }
    }
    None
}

/// The playlist's segments that play any of the `length_ms` from `from_ms`, as a run in each part.
pub fn segments_playing(
    grids: &[impl Borrow<Grid>],
    from_ms: u64,
    length_ms: u64,
) -> Vec<Range<usize>> {
    let micros = |ms: u64| Micros::try_from(ms).unwrap_or(Micros::MAX).saturating_mul(MILLISECOND);
    let (from, until) = (micros(from_ms), micros(from_ms.saturating_add(length_ms)));
    let (mut segment, mut start) = (0, 0);
    let runs = grids.iter().filter_map(|grid| {
        let mut run: Option<Range<usize>> = None;
        for length in grid.borrow().lengths() {
            if start.max(from) < until.min(start + length) {
                run.get_or_insert(segment..segment).end = segment + 1;
            }
            (segment, start) = (segment + 1, start + length);
        }
        run
    });
    runs.collect()
}

#[cfg(test)]
mod tests {
    use playhouse_model::MediaInfo;

    use super::*;
    use crate::fixtures::{film, track};

    fn grids<const PARTS: usize>(durations_ms: [u64; PARTS]) -> [Grid; PARTS] {
        durations_ms
            .map(|duration_ms| Grid::for_encoded_audio(&MediaInfo { duration_ms, ..film() }))
    }

    #[test]
    fn the_playlist_is_complete_and_every_address_carries_the_query() {
        assert_eq!(
            media_playlist(track("audio_1_192k_fmp4"), &grids([4_600]), "token=a"),
            "#EXTM3U\n#EXT-X-VERSION:6\n#EXT-X-TARGETDURATION:3\n#EXT-X-MEDIA-SEQUENCE:0\n\
             #EXT-X-PLAYLIST-TYPE:VOD\n\
             #EXT-X-MAP:URI=\"init_audio_1_192k_fmp4_0.mp4?token=a\"\n\
             #EXTINF:2.000000,\nseg_audio_1_192k_fmp4_00000.m4s?token=a\n\
             #EXTINF:2.600000,\nseg_audio_1_192k_fmp4_00001.m4s?token=a\n\
             #EXT-X-ENDLIST\n"
        );
    }

    #[test]
    fn segments_are_numbered_straight_through_the_parts() {
        let grids = grids([4_600, 2_000]);
        let text = media_playlist(track("video_copy"), &grids, "");
        assert!(text.contains("00001.ts\n#EXTINF:2.000000,\nseg_video_copy_00002.ts\n#EXT-X-END"));
        let located = [1, 2, 3].map(|segment| locate_segment(&grids, segment));
        assert_eq!(located, [Some((0, 1)), Some((1, 0)), None]);
    }

    #[test]
    fn a_stretch_of_time_becomes_a_run_of_segments_in_each_part() {
        let grids = grids([6_000, 6_000]);
        assert_eq!(segments_playing(&grids, 3_000, 5_000), [1..3, 3..4]);
        assert_eq!(segments_playing(&grids, 0, u64::MAX), [0..3, 3..6]);
        assert_eq!(segments_playing(&grids, 12_000, 1_000), []);
        assert_eq!(segments_playing(&grids, 1_000, 0), []);
    }
}
