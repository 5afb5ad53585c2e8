//! Takes one frame of a video.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::PictureError;
use crate::process::{self, Priority};
use crate::source::open_regular;
use crate::{Ffmpeg, input_arguments};

const TIMEOUT: Duration = Duration::from_secs(60);

/// Square pixels, or a DVD's frame looks squeezed; BT.601, which is how every JPEG is read, or
/// the colours of HD video shift.
const FILTER: &str = "scale=w='min(1280,round(iw*sar))':h='max(1,round(ow/dar))'\
                      :out_color_matrix=bt601,setsar=1,format=yuvj420p";

/// The frame at `at_ms` as a JPEG, or the first frame if there is none at that time.
pub fn take(ffmpeg: &Ffmpeg, video: &Path, at_ms: u64) -> Result<Vec<u8>, PictureError> {
    // Tells a missing file from one that ffmpeg cannot decode.
    open_regular(video)?;
    let mut jpeg = frame_at(ffmpeg, video, at_ms)?;
    if jpeg.is_none() && at_ms > 0 {
        jpeg = frame_at(ffmpeg, video, 0)?;
    }
    jpeg.ok_or_else(|| PictureError::Broken("No frame of the video can be decoded.".into()))
}

fn frame_at(ffmpeg: &Ffmpeg, video: &Path, at_ms: u64) -> Result<Option<Vec<u8>>, PictureError> {
    let mut command = Command::new(&ffmpeg.ffmpeg);
    command.args(["-v", "error"]);
    if at_ms > 0 {
        command.args(["-ss", &format!("{at_ms}ms")]);
    }
    command.args(input_arguments(video));
    // The capital V passes over cover art.
    command.args(["-map", "0:V:0", "-frames:v", "1", "-vf", FILTER]);
    command.args(["-c:v", "mjpeg", "-q:v", "3", "-f", "image2pipe", "pipe:1"]);
    let finished = process::run(&mut command, Priority::Background, TIMEOUT)?;
    Ok((finished.succeeded && !finished.output.is_empty()).then_some(finished.output))
}
