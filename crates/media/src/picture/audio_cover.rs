//! Takes the picture out of an audio file's tags.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::PictureError;
use crate::process::{self, Priority};
use crate::source::open_regular;
use crate::{Ffmpeg, ProbeError, audio, ffprobe, input_arguments};

const TIMEOUT: Duration = Duration::from_secs(60);

/// The front cover, or else the first picture, as it is stored.
pub fn take(ffmpeg: &Ffmpeg, path: &Path) -> Result<Vec<u8>, PictureError> {
    // Tells a missing file from one that ffmpeg cannot decode.
    open_regular(path)?;
    let cover = audio::cover_in_process(path).or_else(|oddity| {
        tracing::debug!(path = %path.display(), %oddity, "asking ffmpeg for the cover");
        with_ffmpeg(ffmpeg, path)
    })?;
    cover.ok_or_else(|| PictureError::Broken("The audio file has no cover.".into()))
}

fn with_ffmpeg(ffmpeg: &Ffmpeg, path: &Path) -> Result<Option<Vec<u8>>, PictureError> {
    let report = ffprobe::probe_with_tags(ffmpeg, path).map_err(|error| match error {
        ProbeError::Unreadable(error) => PictureError::Unreadable(error),
        ProbeError::Broken(sentence) => PictureError::Broken(sentence),
    })?;
    let Some(index) = report.cover_index else { return Ok(None) };
    let mut command = Command::new(&ffmpeg.ffmpeg);
    command.args(["-v", "error"]).args(input_arguments(path));
    command.args(["-map", &format!("0:{index}"), "-frames:v", "1"]);
    command.args(["-c", "copy", "-f", "image2pipe", "pipe:1"]);
    let finished = process::run(&mut command, Priority::Background, TIMEOUT)?;
    Ok((finished.succeeded && !finished.output.is_empty()).then_some(finished.output))
}
