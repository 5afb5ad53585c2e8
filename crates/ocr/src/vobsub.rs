//! Decodes a DVD's subtitles, of which each packet is one picture in four colours.

use itertools::Itertools;
use libbitsub_core::vobsub::{VobSubPalette, decode_vobsub_rle, parse_idx, parse_subtitle_packet};
use playhouse_media::embedded::Packet;

use crate::bitmap::{Bitmap, Caption, MAX_PIXELS};

/// What the library reports for a picture without an end. No real end comes to this number.
const UNKNOWN_DURATION_MS: u32 = 5000;
/// For a picture that has faded out by its last command.
const USUAL_OPACITIES: [u8; 4] = [0, 15, 15, 15];

/// `header` is the text of an `.idx` file, which has the palette.
pub fn captions(
    header: &[u8],
    packets: impl Iterator<Item = Packet>,
) -> impl Iterator<Item = Caption> {
    let header = String::from_utf8_lossy(header);
    let palette = header.contains("palette:").then(|| parse_idx(&header).palette);
    let mut packets = packets.peekable();
    let next_caption = move || {
        let packet = packets.next()?;
        let replaced_at = packets.peek().map_or(i64::MAX, |next| next.start);
        let caption = decode(&packet, palette.as_ref());
        Some(caption.map(|caption| Caption { end: caption.end.min(replaced_at), ..caption }))
    };
    std::iter::from_fn(next_caption).flatten()
}

fn decode(packet: &Packet, palette: Option<&VobSubPalette>) -> Option<Caption> {
    // With this palette the red of a pixel is its place among the picture's four colours.
    let places = VobSubPalette { rgba: std::array::from_fn(|place| place as u32) };
    let stream = as_program_stream(&packet.payload);
    let (mut picture, _) = parse_subtitle_packet(&stream, 0, &places)?;
    let width = usize::from(picture.width);
    if !(1..=MAX_PIXELS).contains(&(width * usize::from(picture.height))) {
        return None;
    }
    let colours = std::mem::replace(&mut picture.color_indices, [0, 1, 2, 3]);
    let pixels = decode_vobsub_rle(&picture, &stream, &places).into_iter().step_by(4).collect();
    let opacities = Some(picture.alpha_values).filter(|all| *all != [0; 4]);
    let colour = |(colour, opacity): (u8, u8)| {
        let [red, green, blue, _] =
            palette.map_or(0, |palette| palette.rgba[usize::from(colour)]).to_le_bytes();
        [red, green, blue, opacity * 17]
    };
    let colours = colours.into_iter().zip(opacities.unwrap_or(USUAL_OPACITIES)).map(colour);
    let mut bitmap = Bitmap { width, pixels, palette: colours.collect() };
    if palette.is_none() {
        guess_colours(&mut bitmap);
    }
    let end = match picture.duration_ms {
        UNKNOWN_DURATION_MS if packet.end > packet.start => packet.end,
        duration => packet.start.saturating_add(duration.into()),
    };
    Some(Caption { start: packet.start, end, bitmaps: vec![bitmap] })
}

/// The library reads pictures only in the packets of an MPEG program stream.
fn as_program_stream(picture: &[u8]) -> Vec<u8> {
    const PRIVATE_STREAM: [u8; 4] = [0, 0, 1, 0xbd];
    const FIRST_SUBTITLES_WITHOUT_TIME: [u8; 4] = [0x80, 0, 0, 0x20];
    let packet = |piece: &[u8]| {
        let length = (FIRST_SUBTITLES_WITHOUT_TIME.len() + piece.len()) as u16;
        [&PRIVATE_STREAM[..], &length.to_be_bytes(), &FIRST_SUBTITLES_WITHOUT_TIME, piece].concat()
    };
    picture.chunks(1 << 15).flat_map(packet).collect()
}

/// A VOB file leaves its palette to the disc. Letters lie inside their outline, so this peels the
/// colours off from the outside, and makes the last one white.
fn guess_colours(bitmap: &mut Bitmap) {
    let counts = bitmap.counts();
    let is_unseen = |(place, colour): (usize, &[u8; 4])| colour[3] < 160 || counts[place] == 0;
    let mut outside = bitmap.palette.iter().enumerate().map(is_unseen).collect_vec();
    let mut layers = Vec::new();
    loop {
        let rim = bitmap.rim_counts(&outside);
        let inside = outside.iter().positions(|is_outside| !is_outside);
        let Some(outermost) = inside.max_by_key(|&place| rim[place]) else { break };
        outside[outermost] = true;
        layers.push(outermost);
    }
    for (depth, &place) in layers.iter().enumerate() {
        let grey = (255 * depth).checked_div(layers.len() - 1).unwrap_or(255);
        bitmap.palette[place][..3].fill(grey as u8);
    }
}
