//! Walks an HEVC SPS (ITU-T H.265, 7.3.2.2) as far as its usability information.
//!
//! The crates that parse all of it allocate what a damaged header asks for, which would abort the
//! server. This allocates nothing, and every loop consumes input.

use h264_reader::rbsp::{BitRead, BitReader};

use crate::picture_format::{Signalling, ratio};

const PROFILE_BITS: u32 = 88;
const LEVEL_BITS: u32 = 8;

/// `payload` follows the unit's header, and has had its escapes removed.
pub fn read(payload: &[u8]) -> Option<Signalling> {
    let mut sps = Sps(BitReader::new(payload));
    sps.skip_to_usability()?;
    let mut signalling = Signalling { is_interlaced: Some(false), ..Signalling::default() };
    if sps.flag()? {
        sps.usability(&mut signalling)?;
    }
    Some(signalling)
}

struct Sps<'a>(BitReader<&'a [u8]>);

impl Sps<'_> {
    fn skip_to_usability(&mut self) -> Option<()> {
        const CHROMA_444: u32 = 3;
        self.bits(4)?; // video parameter set
        let sub_layers = self.bits(3)?;
        self.bits(1 + PROFILE_BITS + LEVEL_BITS)?;
        self.skip_sub_layer_profiles(sub_layers)?;
        self.number()?; // id
        if self.number()? == CHROMA_444 {
            self.flag()?;
        }
        self.skip_numbers(2)?; // size
        if self.flag()? {
            self.skip_numbers(4)?; // cropping
        }
        self.skip_numbers(2)?; // bit depths
        let order_count_bits = self.number()?.checked_add(4)?;
        let buffer_descriptions = if self.flag()? { sub_layers + 1 } else { 1 };
        self.skip_numbers(3 * buffer_descriptions)?;
        self.skip_numbers(6)?; // block sizes
        if self.flag()? && self.flag()? {
            self.skip_scaling_lists()?;
        }
        self.bits(2)?; // asymmetric partitions, sample adaptive offset
        if self.flag()? {
            // PCM
            self.bits(8)?;
            self.skip_numbers(2)?;
            self.flag()?;
        }
        self.skip_short_term_references()?;
        if self.flag()? {
            for _long_term_reference in 0..self.number()? {
                self.bits(order_count_bits)?;
                self.flag()?;
            }
        }
        self.bits(2).map(drop) // temporal prediction, intra smoothing
    }

    fn skip_sub_layer_profiles(&mut self, sub_layers: u32) -> Option<()> {
        let mut length = if sub_layers > 0 { 2 * (8 - sub_layers) } else { 0 };
        for _ in 0..sub_layers {
            length += self.bits(1)? * PROFILE_BITS + self.bits(1)? * LEVEL_BITS;
        }
        self.bits(length).map(drop)
    }

    fn skip_scaling_lists(&mut self) -> Option<()> {
        for (lists, coefficients) in [(6, 16), (6, 64), (6, 65), (2, 65)] {
            for _ in 0..lists {
                let is_spelled_out = self.flag()?;
                self.skip_numbers(if is_spelled_out { coefficients } else { 1 })?;
            }
        }
        Some(())
    }

    fn skip_short_term_references(&mut self) -> Option<()> {
        let mut pictures = 0;
        for set in 0..self.number()? {
            let is_predicted = set > 0 && self.flag()?;
            if is_predicted {
                self.flag()?;
                self.number()?;
                for _ in 0..=std::mem::take(&mut pictures) {
                    pictures += u32::from(self.flag()? || self.flag()?);
                }
            } else {
                pictures = self.number()?.checked_add(self.number()?)?;
                for _ in 0..pictures {
                    self.number()?;
                    self.flag()?;
                }
            }
        }
        Some(())
    }

    fn usability(&mut self, signalling: &mut Signalling) -> Option<()> {
        const SQUARE: u32 = 1;
        const SPELLED_OUT: u32 = 255;
        if self.flag()? {
            signalling.pixel_aspect = match self.bits(8)? {
                ..=SQUARE => None,
                SPELLED_OUT => ratio(self.bits(16)?.into(), self.bits(16)?.into()),
                shape => Some(predefined_aspect(shape)?),
            };
        }
        if self.flag()? {
            self.flag()?; // overscan
        }
        if self.flag()? {
            self.bits(4)?; // video format, range
            if self.flag()? {
                let [_, _primaries, transfer, _matrix] = self.bits(24)?.to_be_bytes();
                signalling.transfer = Some(transfer.into());
            }
        }
        if self.flag()? {
            self.skip_numbers(2)?; // chroma location
        }
        self.flag()?; // neutral chroma
        let pictures_are_fields = self.flag()?;
        signalling.is_interlaced = (!pictures_are_fields).then_some(false);
        Some(())
    }

    fn flag(&mut self) -> Option<bool> {
        self.0.read_bit("flag").ok()
    }

    /// Of more than 32 bits, the last 32.
    fn bits(&mut self, count: u32) -> Option<u32> {
        (0..count).try_fold(0, |value, _| Some((value << 1) | u32::from(self.flag()?)))
    }

    fn number(&mut self) -> Option<u32> {
        self.0.read_ue("number").ok()
    }

    /// Signed numbers are as long as unsigned ones.
    fn skip_numbers(&mut self, count: u32) -> Option<()> {
        (0..count).try_for_each(|_| self.number().map(drop))
    }
}

/// Table E.1, from shape 2.
fn predefined_aspect(shape: u32) -> Option<f64> {
    const WIDTHS: [u8; 15] = [12, 10, 16, 40, 24, 20, 32, 80, 18, 15, 64, 160, 4, 3, 2];
    const HEIGHTS: [u8; 15] = [11, 11, 11, 33, 11, 11, 11, 33, 11, 11, 33, 99, 3, 2, 1];
    let (width, height) = WIDTHS.into_iter().zip(HEIGHTS).nth(shape as usize - 2)?;
    ratio(width.into(), height.into())
}
