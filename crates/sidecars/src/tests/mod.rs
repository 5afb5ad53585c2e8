mod files;
mod nfo;
mod subtitles;

use std::path::Path;

use crate::SidecarError;

type Reader<T> = fn(&Path) -> Result<T, SidecarError>;

/// What `reader` makes of a file with this content.
fn read<T>(reader: Reader<T>, content: impl AsRef<[u8]>) -> Result<T, SidecarError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    reader(file.path())
}

/// The reason for which `result` is `Broken`.
fn reason<T: std::fmt::Debug>(result: Result<T, SidecarError>) -> String {
    match result {
        Err(SidecarError::Broken(reason)) => reason,
        other => panic!("not broken: {other:?}"),
    }
}

/// `text` as editors on other systems save it.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let with_mark = format!("\u{feff}{text}");
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replace('\n', "  \n").into(),
        format!("\n\n{text}\n\u{1a}\0\0").into(),
        text.trim_end().into(),
        with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        with_mark.into(),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ]
}
