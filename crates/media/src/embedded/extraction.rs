//! Has ffmpeg read a whole file for its subtitles.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use playhouse_model::Stream;

use super::{PacketDump, indexed_subtitles, is_text_subtitle};
use crate::process::{Priority, run};
use crate::source::Source;
use crate::{Ffmpeg, Input};

/// The file may be a hundred gigabytes on a network.
const TIMEOUT: Duration = Duration::from_secs(60 * 60);
/// ffmpeg reads the timed text of a fragmented MP4 without durations, and its SRT would show
/// nothing. So the samples get their durations back in a plain MP4, which is then read in process.
const LAST_UNTIL_NEXT: &str =
    "setts=duration=if(gt(DURATION\\,0)\\,DURATION\\,if(gt(NEXT_PTS\\,PTS)\\,NEXT_PTS-PTS\\,0))";

/// Writes each stream to its path, with times on the video file's own timeline: text as ASS, SRT
/// or WebVTT, and pictures as a [`PacketDump`]. ffmpeg runs at low priority and ends when the
/// calling thread does.
pub fn extract_subtitles(
    ffmpeg: &Ffmpeg,
    video: &Input,
    outputs: &[(&Stream, PathBuf)],
) -> io::Result<()> {
    Source::open(video)?;
    let mut command = Command::new(&ffmpeg.ffmpeg);
    command.args(["-v", "error", "-y", "-copyts"]);
    let mut after_input = Vec::new();
    for (stream, path) in outputs {
        if is_text_subtitle(stream) {
            after_input.extend(output_arguments(stream.index, text_options(stream), path));
        } else {
            let dump = PacketDump::at(path.clone());
            command.args(dump.input_arguments(stream.index));
            after_input.extend(dump.output_arguments(stream.index));
        }
    }
    let finished =
        run(command.args(video.arguments()).args(after_input), Priority::Background, TIMEOUT)?;
    if !finished.succeeded || lost_connection(&finished.log) {
        tracing::warn!(?video, log = finished.log, "cannot extract subtitles");
        return Err(io::Error::other("ffmpeg could not read the video"));
    }
    for (_, path) in outputs.iter().filter(|(stream, _)| stream.codec == "mov_text") {
        fs::write(path, indexed_subtitles(path, 0).unwrap_or_default())?;
    }
    Ok(())
}

/// ffmpeg takes that for the end of the file, and succeeds with half of the subtitles.
fn lost_connection(log: &str) -> bool {
    ["[tcp @", "[tls @", "[http @", "[https @"].iter().any(|protocol| log.contains(protocol))
}

fn text_options(stream: &Stream) -> &'static [&'static str] {
    match &*stream.codec {
        "ass" => &["-c:s", "copy", "-f", "ass"],
        "ssa" => &["-c:s", "ass", "-f", "ass"],
        "webvtt" => &["-c:s", "copy", "-f", "webvtt"],
        "subrip" | "text" => &["-c:s", "copy", "-f", "srt"],
        _ => &["-c:s", "copy", "-f", "mp4", "-bsf:s", LAST_UNTIL_NEXT],
    }
}

pub(super) fn output_arguments(stream_index: u32, options: &[&str], path: &Path) -> Vec<OsString> {
    let mut url = OsString::from("file:");
    url.push(path);
    let stream = format!("0:{stream_index}");
    ["-map", &stream].iter().chain(options).map(OsString::from).chain([url]).collect()
}
