//! The fonts attached to a video, for players that draw ASS themselves.

use std::path::Path;

use playhouse_media::embedded::{Font, fonts};
use serde_json::{Value, json};

use crate::{Asset, Name, SubtitleError};

pub fn list(video: &Path) -> Result<Asset, SubtitleError> {
    let entry = |font: &Font| json!({ "name": font.name, "url": Name::Font(font.stream_index).to_string() });
    let entries: Value = fonts(video)?.iter().map(entry).collect();
    Ok(Asset { content_type: "application/json", bytes: entries.to_string().into() })
}

pub fn read(video: &Path, stream_index: u32) -> Result<Asset, SubtitleError> {
    let font = fonts(video)?.into_iter().find(|font| font.stream_index == stream_index);
    let font = font.ok_or_else(|| SubtitleError::no_such("font"))?;
    Ok(Asset { content_type: font.content_type, bytes: font.read(video)? })
}
