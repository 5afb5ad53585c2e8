//! Has ffmpeg read a whole file for its subtitles.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use playhouse_model::Stream;

use super::indexed_subtitles;
use crate::process::{self, Priority};
use crate::source::open_regular;
use crate::{Ffmpeg, input_arguments};

/// The file may be a hundred gigabytes on a network.
const TIMEOUT: Duration = Duration::from_secs(60 * 60);
/// ffmpeg reads the timed text of a fragmented MP4 without durations, and its SRT would show
/// nothing. So the samples get their durations back in a plain MP4, which is then read in process.
const LAST_UNTIL_NEXT: &str =
    "setts=duration=if(gt(DURATION\\,0)\\,DURATION\\,if(gt(NEXT_PTS\\,PTS)\\,NEXT_PTS-PTS\\,0))";

/// Writes each text stream to its path as ASS, SRT or WebVTT, with times on the video file's own
/// timeline. ffmpeg runs at low priority and ends when the calling thread does.
pub fn extract_subtitles(
    ffmpeg: &Ffmpeg,
    video: &Path,
    outputs: &[(&Stream, PathBuf)],
) -> io::Result<()> {
    open_regular(video)?;
    let mut command = Command::new(&ffmpeg.ffmpeg);
    command.args(["-v", "error", "-y", "-copyts"]).args(input_arguments(video));
    for (stream, path) in outputs {
        let (codec, format) = match &*stream.codec {
            "ass" => ("copy", "ass"),
            "ssa" => ("ass", "ass"),
            "webvtt" => ("copy", "webvtt"),
            "subrip" | "text" => ("copy", "srt"),
            _ => ("copy", "mp4"),
        };
        let mut url = OsString::from("file:");
        url.push(path);
        command.args(["-map", &format!("0:{}", stream.index), "-c:s", codec, "-f", format]);
        if format == "mp4" {
            command.args(["-bsf:s", LAST_UNTIL_NEXT]);
        }
        command.arg(url);
    }
    #[cfg(target_os = "linux")]
    die_with_this_thread(&mut command);
    let finished = process::run(&mut command, Priority::Background, TIMEOUT)?;
    if !finished.succeeded {
        tracing::warn!(path = %video.display(), log = finished.log, "cannot extract subtitles");
        return Err(io::Error::other("ffmpeg could not read the video"));
    }
    for (_, path) in outputs.iter().filter(|(stream, _)| stream.codec == "mov_text") {
        fs::write(path, indexed_subtitles(path, 0).unwrap_or_default())?;
    }
    Ok(())
}

/// Holds even if the server is killed. Elsewhere ffmpeg runs on to the end of the file.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn die_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, set_parent_process_death_signal};

    // SAFETY: between fork and exec the closure makes one system call, and neither allocates
    // nor takes a lock.
    unsafe {
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn the_child_dies_with_the_thread_that_started_it() {
        let parent = std::thread::spawn(|| {
            let mut command = Command::new("sleep");
            die_with_this_thread(command.arg("10"));
            command.spawn()
        });
        assert_eq!(parent.join().unwrap().unwrap().wait().unwrap().signal(), Some(9));
    }
}
