//! Has ffmpeg decode the windows of an episode's sound.

use std::io;
use std::process::Command;
use std::time::Duration;

use playhouse_media::process::{self, Priority};
use playhouse_media::source::Source;
use playhouse_media::{Ffmpeg, Input};

use crate::frames::SAMPLE_RATE;
use crate::{Print, Span};

/// The sound lies between the pictures, so a window can be gigabytes to read.
const WINDOW_TIMEOUT: Duration = Duration::from_mins(6);

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    /// This says nothing about its content.
    #[error("The file cannot be read: {0}.")]
    Unreachable(io::Error),
    #[error("Its sound cannot be searched for an intro: {0}.")]
    Undecodable(String),
    /// ffmpeg did not start, or was killed.
    #[error(transparent)]
    Interrupted(io::Error),
}

/// The print of the episode that takes `slice` of a file. Blocks.
pub fn listen(
    ffmpeg: &Ffmpeg,
    input: &Input,
    stream_index: u32,
    slice: &Span,
) -> Result<Print, ListenError> {
    reach(input)?;
    let print = Print::make(slice.end - slice.start, |window| {
        decode(ffmpeg, input, stream_index, slice.start + window.start..slice.start + window.end)
    });
    // ffmpeg takes a disk or a node that has gone away for the end of the file, or for damage.
    reach(input)?;
    print
}

fn reach(input: &Input) -> Result<(), ListenError> {
    let first_byte = |mut source: Source| {
        let span = source.whole().first(1);
        source.read(span).map(drop).map_err(io::Error::other)
    };
    Source::open(input).and_then(first_byte).map_err(ListenError::Unreachable)
}

fn decode(
    ffmpeg: &Ffmpeg,
    input: &Input,
    stream_index: u32,
    span: Span,
) -> Result<Vec<i16>, ListenError> {
    let mut command = Command::new(&ffmpeg.ffmpeg);
    command.args(["-v", "error", "-nostdin", "-threads", "1", "-filter_threads", "1"]);
    if span.start > 0 {
        command.args(["-ss", &format!("{}ms", span.start)]);
    }
    let length = format!("{}ms", span.end - span.start);
    // Sound that starts late or has gaps is padded, so that samples count the player's time.
    let resample = format!("aresample={SAMPLE_RATE}:async=1:first_pts=0:filter_size=8");
    // Fewer and larger packets cost ffmpeg less.
    let filters = format!("{resample},asetnsamples=16384:p=0");
    command.args(input.arguments()).args(["-t", &length, "-map", &format!("0:{stream_index}")]);
    command.args(["-af", &filters, "-ac", "1", "-f", "s16le", "-flush_packets", "0", "pipe:1"]);

    let finished = match process::run(&mut command, Priority::Background, WINDOW_TIMEOUT) {
        Ok(finished) => finished,
        Err(error) if error.kind() == io::ErrorKind::TimedOut => {
            return Err(ListenError::Undecodable("decoding it takes too long".into()));
        }
        Err(error) => return Err(ListenError::Interrupted(error)),
    };
    if !finished.succeeded {
        let reason = finished.log.lines().next().unwrap_or("ffmpeg gives no reason");
        return Err(ListenError::Undecodable(reason.trim_end_matches('.').into()));
    }
    Ok(finished.output.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect())
}
