//! The media playlist of one track.

use std::borrow::Borrow;

use crate::grid::Grid;
use crate::name::{Name, Track};
use crate::time::{SECOND, seconds};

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
    for (segment, length) in lengths().enumerate() {
        let uri = Name::Segment(track, segment).uri(query);
        text += &format!("#EXTINF:{},\n{uri}\n", seconds(length));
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

#[cfg(test)]
mod tests {
    use playhouse_model::MediaInfo;

    use super::*;
    use crate::VideoQuality;
    use crate::fixtures::film;

    #[test]
    fn the_playlist_is_complete_and_every_address_carries_the_query() {
        let grid = Grid::regular(&MediaInfo { duration_ms: 4_600, ..film() });
        assert_eq!(
            media_playlist(Track::Video(VideoQuality::H264 { height: 720 }), &[grid], "token=a"),
            "#EXTM3U\n#EXT-X-VERSION:6\n#EXT-X-TARGETDURATION:3\n#EXT-X-MEDIA-SEQUENCE:0\n\
             #EXT-X-PLAYLIST-TYPE:VOD\n\
             #EXTINF:2.000000,\nseg_video_720p_00000.ts?token=a\n\
             #EXTINF:2.600000,\nseg_video_720p_00001.ts?token=a\n\
             #EXT-X-ENDLIST\n"
        );
    }

    #[test]
    fn segments_are_numbered_straight_through_the_parts() {
        let grids =
            [4_600, 2_000].map(|duration_ms| Grid::regular(&MediaInfo { duration_ms, ..film() }));
        let text = media_playlist(Track::Video(VideoQuality::Copy), &grids, "");
        assert!(text.contains("00001.ts\n#EXTINF:2.000000,\nseg_video_copy_00002.ts\n#EXT-X-END"));
        let located = [1, 2, 3].map(|segment| locate_segment(&grids, segment));
        assert_eq!(located, [Some((0, 1)), Some((1, 0)), None]);
    }
}
