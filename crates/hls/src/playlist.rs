//! The media playlist of one track.

use crate::grid::Grid;
use crate::name::{Name, Track};
use crate::time::{SECOND, seconds};

pub const HEADER: &str = "#EXTM3U\n#EXT-X-VERSION:6\n";

/// Lists every segment, made yet or not, so that a player can seek anywhere at once.
pub fn media_playlist(track: Track, grid: &Grid, query: &str) -> String {
    let longest = grid.lengths().max().unwrap_or_default();
    let target = ((longest + SECOND / 2) / SECOND).max(1);
    let mut text = format!(
        "{HEADER}#EXT-X-TARGETDURATION:{target}\n#EXT-X-MEDIA-SEQUENCE:0\n#EXT-X-PLAYLIST-TYPE:VOD\n"
    );
    for (segment, length) in grid.lengths().enumerate() {
        let uri = Name::Segment(track, segment).uri(query);
        text += &format!("#EXTINF:{},\n{uri}\n", seconds(length));
    }
    text + "#EXT-X-ENDLIST\n"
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
            media_playlist(Track::Video(VideoQuality::H264 { height: 720 }), &grid, "token=a"),
            "#EXTM3U\n#EXT-X-VERSION:6\n#EXT-X-TARGETDURATION:3\n#EXT-X-MEDIA-SEQUENCE:0\n\
             #EXT-X-PLAYLIST-TYPE:VOD\n\
             #EXTINF:2.000000,\nseg_video_720p_00000.ts?token=a\n\
             #EXTINF:2.600000,\nseg_video_720p_00001.ts?token=a\n\
             #EXT-X-ENDLIST\n"
        );
    }
}
