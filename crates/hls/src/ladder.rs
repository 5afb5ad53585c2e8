//! The sizes at which video is encoded, and what each costs.

use playhouse_model::Stream;

use crate::codecs::picture;

/// Few, because mpv opens every variant before it plays one, and each starts an encoder.
const LOWER_HEIGHTS: [u32; 3] = [1080, 720, 480];
const GREATEST_HEIGHT: u32 = 2160;

/// H.264 levels, times ten, with the most macroblocks a frame may have at 60 frames a second.
const LEVELS: [(u8, u64); 5] = [(31, 1_800), (32, 3_600), (42, 8_704), (51, 16_384), (52, 34_560)];
const HIGHEST_LEVEL: u8 = 61;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rung {
    pub width: u32,
    pub height: u32,
}

/// The width and height on screen: in square pixels, and turned upright.
pub fn shown_size(video: &Stream) -> (u32, u32) {
    let picture = picture(video);
    let width = (f64::from(video.width) * picture.pixel_aspect.unwrap_or(1.0)).round() as u32;
    if picture.rotation % 180 == 90 { (video.height, width) } else { (width, video.height) }
}

/// The source's own height and the usual heights clearly below it, largest first.
pub fn ladder(video: &Stream) -> impl Iterator<Item = Rung> {
    let top = (shown_size(video).1.min(GREATEST_HEIGHT) & !1).max(2);
    let lower = LOWER_HEIGHTS.into_iter().filter(move |height| height * 10 < top * 9);
    std::iter::once(top).chain(lower).map(|height| Rung::of(video, height))
}

impl Rung {
    /// The width keeps the shape on screen, rounded to the even number that 4:2:0 needs.
    pub fn of(video: &Stream, height: u32) -> Self {
        let (shown_width, shown_height) = shown_size(video);
        let exact = f64::from(shown_width) * f64::from(height) / f64::from(shown_height.max(1));
        Self { width: ((exact / 2.0).round() * 2.0).max(2.0) as u32, height }
    }

    /// In bits a second: about 3.7 million at 720p.
    pub fn max_bitrate(self) -> u64 {
        (u64::from(self.width) * u64::from(self.height)).saturating_mul(4).max(300_000)
    }

    /// How far the encoder may get ahead of that rate.
    pub fn buffer_bits(self) -> u64 {
        self.max_bitrate() / 2
    }

    /// The most a segment of one second can take: it may also drain the encoder's buffer, and
    /// MPEG-TS adds up to a tenth.
    pub fn peak_bitrate(self) -> u64 {
        (self.max_bitrate() / 100).saturating_mul(165)
    }

    pub fn level(self) -> u8 {
        let macroblocks = u64::from(self.width.div_ceil(16)) * u64::from(self.height.div_ceil(16));
        let fitting = LEVELS.into_iter().find(|(_, most)| macroblocks <= *most);
        fitting.map_or(HIGHEST_LEVEL, |(level, _)| level)
    }

    /// High profile at this rung's level, as RFC 6381 spells it.
    pub fn codec_string(self) -> String {
        format!("avc1.6400{:02x}", self.level())
    }
}

#[cfg(test)]
mod tests {
    use playhouse_model::MediaInfo;

    use super::*;
    use crate::fixtures::film_with;

    fn sizes(width: u32, height: u32) -> Vec<(u32, u32)> {
        let video = Stream { width, height, ..Stream::default() };
        ladder(&video).map(|rung| (rung.width, rung.height)).collect()
    }

    #[test]
    fn the_ladder_reaches_the_source_and_never_passes_it() {
        assert_eq!(sizes(1920, 1080), [(1920, 1080), (1280, 720), (854, 480)]);
        assert_eq!(sizes(1920, 800), [(1920, 800), (1152, 480)]);
        assert_eq!(sizes(321, 241), [(320, 240)]);
    }

    #[test]
    fn the_ladder_has_the_shape_on_screen() {
        let top = |info: MediaInfo| ladder(&info.streams[0]).next().unwrap();
        let turned = top(film_with(|picture| picture.rotation = 270));
        assert_eq!(turned, Rung { width: 1080, height: 1920 });
        let narrow = top(film_with(|picture| picture.pixel_aspect = Some(0.75)));
        assert_eq!(narrow, Rung { width: 1440, height: 1080 });
    }
}
