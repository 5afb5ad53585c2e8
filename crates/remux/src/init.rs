//! Writes initialization segments.

use mp4_atom::{
    Dinf, Dref, DrefEntry, FixedPoint, FourCC, Ftyp, Hdlr, Matrix, Mdhd, Mvex, Mvhd, Smhd, Stco,
    Stsc, Stsz, Stts, Tkhd, Trex, Url, Vmhd,
};

use crate::boxes::{boxed, encoded};
use crate::error::Result;

pub const TRACK_ID: u32 = 1;

/// What a player must know of a track before its first sample.
pub struct Description {
    /// Ticks a second.
    pub timescale: u32,
    /// A whole box, such as `avc1` or `mp4a`.
    pub sample_entry: Vec<u8>,
    /// `None` for audio.
    pub display: Option<Display>,
}

/// The size that a picture is scaled to, and how it is then turned.
pub struct Display {
    pub width: FixedPoint<u16>,
    pub height: FixedPoint<u16>,
    pub matrix: Matrix,
}

pub fn write(track: &Description) -> Result<Vec<u8>> {
    let brands = Ftyp {
        major_brand: FourCC::new(b"iso5"),
        minor_version: 0,
        compatible_brands: [b"iso5", b"iso6", b"mp41"].map(FourCC::new).into(),
    };
    let header = Mvhd {
        timescale: track.timescale,
        rate: FixedPoint::new(1, 0),
        volume: FixedPoint::new(1, 0),
        next_track_id: TRACK_ID + 1,
        ..Mvhd::default()
    };
    let defaults =
        Trex { track_id: TRACK_ID, default_sample_description_index: 1, ..Trex::default() };
    let fragments = Mvex { mehd: None, trex: vec![defaults] };
    let trak = boxed(b"trak", &[&encoded(&track_header(track))?, &media(track)?]);
    let moov = boxed(b"moov", &[&encoded(&header)?, &trak, &encoded(&fragments)?]);
    Ok([encoded(&brands)?, moov].concat())
}

fn track_header(track: &Description) -> Tkhd {
    let header = Tkhd { track_id: TRACK_ID, enabled: true, in_movie: true, ..Tkhd::default() };
    match &track.display {
        Some(Display { width, height, matrix }) => {
            Tkhd { width: *width, height: *height, matrix: matrix.clone(), ..header }
        }
        None => Tkhd { volume: FixedPoint::new(1, 0), ..header },
    }
}

fn media(track: &Description) -> Result<Vec<u8>> {
    let (handler, kind_header) = match track.display {
        Some(_) => (b"vide", encoded(&Vmhd::default())?),
        None => (b"soun", encoded(&Smhd::default())?),
    };
    let header = Mdhd { timescale: track.timescale, language: "und".into(), ..Mdhd::default() };
    let handler = Hdlr { handler: FourCC::new(handler), name: String::new() };
    let this_file = DrefEntry::Url(Url { location: String::new() });
    let location = Dinf { dref: Dref { entries: vec![this_file] } };
    let information = boxed(b"minf", &[&kind_header, &encoded(&location)?, &tables(track)?]);
    Ok(boxed(b"mdia", &[&encoded(&header)?, &encoded(&handler)?, &information]))
}

/// All but the first are empty, yet required.
fn tables(track: &Description) -> Result<Vec<u8>> {
    const ONE_ENTRY: [u8; 8] = [0, 0, 0, 0, 0, 0, 0, 1];
    Ok(boxed(
        b"stbl",
        &[
            &boxed(b"stsd", &[&ONE_ENTRY, &track.sample_entry]),
            &encoded(&Stts::default())?,
            &encoded(&Stsc::default())?,
            &encoded(&Stsz::default())?,
            &encoded(&Stco::default())?,
        ],
    ))
}
