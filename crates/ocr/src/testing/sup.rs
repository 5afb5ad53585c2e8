//! Writes PGS subtitles, with letters that ffmpeg draws.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use playhouse_media::testing::generate;
use tempfile::TempDir;

use super::Line;

const PALETTE: u8 = 0x14;
const OBJECT: u8 = 0x15;
const COMPOSITION: u8 = 0x16;
const WINDOW: u8 = 0x17;
const END: u8 = 0x80;
const FADE_STEP_MS: i64 = 40;

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub screen: [u16; 2],
    /// As fontconfig names it.
    pub font: &'static str,
    pub size: u16,
    pub outline_width: u16,
    /// Y, Cr and Cb.
    pub letters: [u8; 3],
    pub outline: [u8; 3],
    pub fades: bool,
}

impl Look {
    pub const WHITE: [u8; 3] = [235, 128, 128];
    pub const BLACK: [u8; 3] = [16, 128, 128];
    pub const YELLOW: [u8; 3] = [210, 146, 16];
    pub const RED: [u8; 3] = [81, 240, 90];

    pub const BLU_RAY: Self = Self {
        screen: [1920, 1080],
        font: "DejaVu Sans",
        size: 52,
        outline_width: 3,
        letters: Self::WHITE,
        outline: Self::BLACK,
        fades: false,
    };
    pub const DVD: Self = Self { screen: [720, 576], size: 26, outline_width: 2, ..Self::BLU_RAY };

    /// Of the band at the foot of the screen, which has room for two lines.
    fn band(&self) -> [u16; 2] {
        [self.screen[0], self.size * 3]
    }

    /// Up to the middle, a grey of the drawing is the outline's opacity. Beyond it is the letter.
    fn palette(&self, opacity: f32) -> Vec<u8> {
        let entry = |grey: u8| {
            let depth = f32::from(grey) / 127.5;
            let (cover, letter) = match self.outline_width {
                0 => (depth / 2.0, 1.0),
                _ => (depth.min(1.0), (depth - 1.0).max(0.0)),
            };
            let [y, cr, cb] = [0, 1, 2].map(|channel| {
                f32::from(self.outline[channel]) * (1.0 - letter)
                    + f32::from(self.letters[channel]) * letter
            });
            [grey, y as u8, cr as u8, cb as u8, (255.0 * cover * opacity) as u8]
        };
        [0, 0].into_iter().chain((0..=255).flat_map(entry)).collect()
    }
}

/// Writes a `.sup` file.
pub fn write_sup(path: &Path, lines: &[Line], look: &Look) {
    let [width, height] = look.band();
    let place = words(&[0, look.screen[1] - height]);
    let window = [&[1, 0][..], &place, &words(&look.band())].concat();
    let (mut file, mut number) = (Vec::new(), 0);
    let mut add_set = |time: i64, composition: &[u8], segments: Vec<(u8, Vec<u8>)>| {
        number += 1;
        let head = [&words(&look.screen)[..], &[0x10], &words(&[number]), composition].concat();
        for (kind, body) in [vec![(COMPOSITION, head)], segments, vec![(END, vec![])]].concat() {
            let (time, length) = ((time as u32 * 90).to_be_bytes(), words(&[body.len() as u16]));
            file.extend([&b"PG"[..], &time, &[0; 4], &[kind], &length, &body].concat());
        }
    };
    // The state, whether only the palette changes, and the one object in its window.
    let showing =
        |state: u8, recolours: u8| [&[state, recolours, 0, 1, 0, 0, 0, 0][..], &place].concat();
    let drawings = draw(lines, look);
    let drawings = drawings.chunks(usize::from(width) * usize::from(height));
    for (&(start, end, _), drawing) in lines.iter().zip(drawings) {
        let palette = (PALETTE, look.palette(if look.fades { 0.2 } else { 1.0 }));
        let segments = [vec![(WINDOW, window.clone()), palette], object(drawing, look)].concat();
        add_set(start, &showing(0x80, 0), segments);
        if look.fades {
            let steps = [start + FADE_STEP_MS, start + 2 * FADE_STEP_MS, end - FADE_STEP_MS];
            for (time, opacity) in steps.into_iter().zip([0.6, 1.0, 0.4]) {
                add_set(time, &showing(0, 0x80), vec![(PALETTE, look.palette(opacity))]);
            }
        }
        add_set(end, &[0; 4], vec![(WINDOW, window.clone())]);
    }
    fs::write(path, file).expect("the subtitles can be written");
}

/// Makes the first line of a file from [`write_sup`] show an object that is never sent.
pub fn damage_sup(path: &Path) {
    const FIRST_OBJECT_ID: usize = 25;
    let mut file = fs::read(path).expect("the subtitles can be read");
    file[FIRST_OBJECT_ID] = 9;
    fs::write(path, file).expect("the subtitles can be written");
}

/// The segments of one object, which are several if it is large.
fn object(drawing: &[u8], look: &Look) -> Vec<(u8, Vec<u8>)> {
    let mut data = words(&look.band());
    for row in drawing.chunks(look.band()[0].into()) {
        for run in row.chunk_by(u8::eq) {
            let [high, low] = (run.len() as u16).to_be_bytes();
            data.extend([0, 0xc0 | high, low, run[0]]);
        }
        data.extend([0, 0]);
    }
    let whole = [&(data.len() as u32).to_be_bytes()[1..], &data].concat();
    let pieces = whole.chunks(60_000).collect_vec();
    let segment = |(number, piece): (usize, &&[u8])| {
        let flags = u8::from(number == 0) << 7 | u8::from(number + 1 == pieces.len()) << 6;
        (OBJECT, [&[0, 0, 0, flags], *piece].concat())
    };
    pieces.iter().enumerate().map(segment).collect()
}

/// A grey frame for each line: white letters in a grey outline on black.
fn draw(lines: &[Line], look: &Look) -> Vec<u8> {
    let folder = TempDir::new().expect("a temporary folder can be created");
    let Look { font, size, outline_width, .. } = look;
    let filter = |(number, (.., text)): (usize, &Line)| {
        let file = folder.path().join(number.to_string());
        fs::write(&file, text).expect("the text can be written");
        format!(
            "drawtext=textfile={}:expansion=none:font='{font}':fontsize={size}:fontcolor=white:\
             borderw={outline_width}:bordercolor=0x808080:line_spacing={}:x=(w-tw)/2:y=8:\
             enable='eq(n,{number})'",
            file.display(),
            size / 5
        )
    };
    let filters = lines.iter().enumerate().map(filter).join(",");
    let [width, height] = look.band();
    let canvas = format!("color=black:size={width}x{height}:rate=1:d={},format=rgb24", lines.len());
    let frames = folder.path().join("frames");
    let input = ["-f", "lavfi", "-i", &canvas, "-vf", &filters];
    generate(&frames, &[&input[..], &["-pix_fmt", "gray", "-f", "rawvideo"]].concat());
    fs::read(frames).expect("the frames can be read")
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}
