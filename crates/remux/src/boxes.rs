//! Assembles boxes from bytes. Codec configurations pass through this way, untouched by a parser.

use mp4_atom::Encode;

use crate::error::Result;

pub const HEADER_BYTES: usize = 8;

pub fn boxed(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    let size = (HEADER_BYTES + body.len()) as u32;
    [&size.to_be_bytes()[..], kind, &body].concat()
}

pub fn encoded(value: &impl Encode) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    value.encode(&mut bytes)?;
    Ok(bytes)
}
