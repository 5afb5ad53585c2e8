//! The fonts that a Matroska file carries for its ASS subtitles.

use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use crate::matroska;
use crate::source::{Oddity, Source, Span, open_regular};

/// Twice the largest collections for Chinese and Japanese that are attached in practice.
const MAX_FONT_BYTES: u64 = 64 << 20;

pub struct Attachment {
    pub stream_index: u32,
    pub name: String,
    pub data: Span,
}

pub struct Font {
    pub stream_index: u32,
    /// The attachment's file name, which is whatever the file's author chose.
    pub name: String,
    /// From the font's first bytes, never from the type that the file claims.
    pub content_type: &'static str,
    data: Span,
}

impl Font {
    /// `video` is the file that [`fonts`] found it in.
    pub fn read(&self, video: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.data.len() as usize];
        open_regular(video)?.0.read_exact_at(&mut bytes, self.data.start)?;
        Ok(bytes)
    }
}

/// None for other containers, and for files whose headers are damaged.
pub fn fonts(video: &Path) -> io::Result<Vec<Font>> {
    Ok(find(&mut Source::open(video)?).unwrap_or_default())
}

fn find(source: &mut Source) -> Result<Vec<Font>, Oddity> {
    let mut fonts = Vec::new();
    for Attachment { stream_index, name, data } in matroska::attached_files(source)? {
        let content_type = match source.read(data.first(4))? {
            b"\0\x01\0\0" | b"true" => "font/ttf",
            b"OTTO" => "font/otf",
            b"ttcf" => "font/collection",
            b"wOFF" => "font/woff",
            b"wOF2" => "font/woff2",
            _ => continue,
        };
        if data.len() <= MAX_FONT_BYTES {
            fonts.push(Font { stream_index, name, content_type, data });
        }
    }
    Ok(fonts)
}
