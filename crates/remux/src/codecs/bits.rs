//! Reads the bit fields of codec headers, most significant bit first.

use crate::error::{Result, broken};

pub struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }

    /// Up to 32 bits.
    pub fn take(&mut self, count: usize) -> Result<u32> {
        let mut value = 0;
        for at in self.position..self.position + count {
            let byte = self.bytes.get(at / 8).ok_or_else(|| broken("a short audio header"))?;
            value = (value << 1) | u32::from((byte >> (7 - at % 8)) & 1);
        }
        self.skip(count);
        Ok(value)
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.take(1)? == 1)
    }
}
