//! Redraws a subtitle as Tesseract reads best: black letters on white, without their outline.

use crate::bitmap::{Bitmap, Colour};

const MARGIN: usize = 12;
const PAPER: u8 = 255;
/// Colours that are closer in brightness, from 0 to 1, are not a letter and its outline.
const LEAST_CONTRAST: f32 = 0.25;
/// A dark outline or a shadow makes the rim darker than the rest, and none leaves it the same.
const LIGHT_OUTLINE: f32 = 0.05;
/// The part of the way from outline to letter in which paper turns into ink. It ends early, so
/// that a second speaker's darker colour is ink too.
const INK_FROM: f32 = 0.2;
const INK_UNTIL: f32 = 0.8;

/// A PGM file, or `None` if nothing is to be seen.
pub fn draw(bitmap: &Bitmap) -> Option<Vec<u8>> {
    let shades = shades(bitmap)?;
    let is_inked = |pixel: &u8| shades[usize::from(*pixel)] < PAPER;
    let rows: Vec<&[u8]> = bitmap.pixels.chunks(bitmap.width).collect();
    let top = rows.iter().position(|row| row.iter().any(is_inked))?;
    let bottom = rows.iter().rposition(|row| row.iter().any(is_inked))?;
    let rows = &rows[top..=bottom];
    let left = rows.iter().filter_map(|row| row.iter().position(is_inked)).min()?;
    let right = rows.iter().filter_map(|row| row.iter().rposition(is_inked)).max()?;

    let (width, height) = (right - left + 1 + 2 * MARGIN, rows.len() + 2 * MARGIN);
    let mut page = vec![PAPER; width * height];
    for (line, row) in page.chunks_mut(width).skip(MARGIN).zip(rows) {
        for (shade, &pixel) in line[MARGIN..].iter_mut().zip(&row[left..=right]) {
            *shade = shades[usize::from(pixel)];
        }
    }
    Some([format!("P5 {width} {height} 255\n").into_bytes(), page].concat())
}

/// The grey of each colour on the page.
fn shades(bitmap: &Bitmap) -> Option<Vec<u8>> {
    let (palette, counts) = (&bitmap.palette, bitmap.counts());
    let used = || palette.iter().zip(counts).filter(|(_, count)| *count > 0);
    // Opacity counts from the most opaque, since the picture may be part of a fade.
    let most_opaque = used().map(|(colour, _)| colour[3]).max().filter(|&alpha| alpha > 0)?;
    let opacity = |colour: &Colour| f32::from(colour[3]) / f32::from(most_opaque);
    let outside: Vec<bool> = palette.iter().map(|colour| opacity(colour) < 0.6).collect();

    let solid = || used().filter(|(colour, _)| opacity(colour) >= 0.6);
    let darkest = solid().map(|(colour, _)| brightness(colour)).reduce(f32::min)?;
    let brightest = solid().map(|(colour, _)| brightness(colour)).reduce(f32::max)?;
    let (paper, ink) = if brightest - darkest >= LEAST_CONTRAST {
        let has_light_outline = rim_lightness(bitmap, &outside) > LIGHT_OUTLINE;
        if has_light_outline { (brightest, darkest) } else { (darkest, brightest) }
    } else if brightest >= LEAST_CONTRAST {
        (0.0, brightest)
    } else {
        (1.0, darkest)
    };
    let shade = |colour: &Colour| {
        let inkiness = (brightness(colour) - paper) / (ink - paper) * opacity(colour);
        let cover = ((inkiness - INK_FROM) / (INK_UNTIL - INK_FROM)).clamp(0.0, 1.0);
        (f32::from(PAPER) * (1.0 - cover)).round() as u8
    };
    Some(palette.iter().map(shade).collect())
}

/// How much brighter the edge of what is drawn is than the whole of it.
fn rim_lightness(bitmap: &Bitmap, outside: &[bool]) -> f32 {
    let mean = |counts: [usize; 256]| {
        let inside = || (0..outside.len()).filter(|&place| !outside[place]);
        let weighted = inside().map(|at| counts[at] as f32 * brightness(&bitmap.palette[at]));
        weighted.sum::<f32>() / inside().map(|place| counts[place] as f32).sum::<f32>()
    };
    mean(bitmap.rim_counts(outside)) - mean(bitmap.counts())
}

/// Between luma and the strongest channel, so that red and blue stand out from black and white.
fn brightness(&[red, green, blue, _]: &Colour) -> f32 {
    let luma = 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue);
    luma.midpoint(red.max(green).max(blue).into()) / 255.0
}
