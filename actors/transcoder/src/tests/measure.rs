//! What ffmpeg sees and hears when it plays a file or a saved playlist.

use std::path::Path;
use std::process::Command;

use super::player::{Player, run};

pub const STREAM_START: f64 = 1.48;
const AAC_FRAME_SECONDS: f64 = 1024.0 / 48_000.0;

pub struct Frame {
    pub seconds: f64,
    pub checksum: String,
}

/// The frames that ffmpeg gets from `path` with these output options.
fn frames(path: &Path, options: &str) -> Vec<Frame> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-copyts", "-i"]).arg(path);
    let text = run(ffmpeg.args(options.split(' ')).args(["-f", "framecrc", "-"]));
    let time_base = text.lines().find_map(|line| line.strip_prefix("#tb 0: 1/")).unwrap();
    let per_second: f64 = time_base.parse().unwrap();
    let frame = |line: &str| {
        let fields: Vec<&str> = line.split(',').map(str::trim).collect();
        Frame {
            seconds: fields[2].parse::<f64>().unwrap() / per_second,
            checksum: fields[5].into(),
        }
    };
    text.lines().filter(|line| !line.starts_with('#')).map(frame).collect()
}

pub fn pictures(path: &Path) -> Vec<Frame> {
    frames(path, "-map 0:v:0 -fps_mode passthrough -enc_time_base 1:90000")
}

pub fn sound_packets(path: &Path) -> Vec<Frame> {
    frames(path, "-map 0:a:0 -c copy")
}

pub fn assert_gapless_aac(player: &Player, playlist: &str) {
    let packets = sound_packets(&player.folder.path().join(playlist));
    for pair in packets.windows(2) {
        let step = pair[1].seconds - pair[0].seconds;
        assert!((step - AAC_FRAME_SECONDS).abs() < 0.0001, "{step} s at {}", pair[0].seconds);
    }
    let end = STREAM_START
        + player.parts().map(|part| part.info.duration_ms).sum::<u64>() as f64 / 1000.0;
    assert!((packets[0].seconds - STREAM_START).abs() < 0.03);
    let last = packets.last().unwrap().seconds;
    // WMA decodes to a little more than its stated length.
    assert!((-0.03..0.1).contains(&(last - end)), "the sound ends at {last}, not {end}");
}

/// The timestamp at which sound follows the last silence.
pub fn loud_from(path: &Path) -> f64 {
    beeps(path).pop().unwrap()
}

/// The timestamps at which a dark picture turns bright.
pub fn flashes(path: &Path) -> Vec<f64> {
    printed(path, "-an -vf blackdetect=d=0,metadata=print:lavfi.black_end:file=-")
}

/// The timestamps at which sound follows a silence.
pub fn beeps(path: &Path) -> Vec<f64> {
    printed(path, "-vn -af silencedetect=n=-40dB:d=0.2,ametadata=print:lavfi.silence_end:file=-")
}

/// The mean brightness of each frame after `filter`, from 16 to 235.
pub fn brightness(path: &Path, filter: &str) -> Vec<f64> {
    printed(
        path,
        &format!(
            "-an -fps_mode passthrough -vf {filter},signalstats,metadata=print:lavfi.signalstats.YAVG:file=-"
        ),
    )
}

/// The values that a filter among these output options prints.
pub fn printed(path: &Path, options: &str) -> Vec<f64> {
    let mut ffmpeg = Command::new("ffmpeg");
    // A decoder that starts at an open GOP complains of the frames that it has missed.
    ffmpeg.args(["-v", "fatal", "-copyts", "-i"]).arg(path);
    let text = run(ffmpeg.args(options.split(' ')).args(["-f", "null", "-"]));
    text.lines().filter_map(|line| line.split_once('=')?.1.parse().ok()).collect()
}

/// ffprobe's values for these fields of the first stream, in its own order, joined by commas.
pub fn described(path: &Path, fields: &str) -> String {
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args(["-v", "error", "-of", "csv=p=0", "-show_entries", &format!("stream={fields}")]);
    run(ffprobe.arg(path)).lines().next().unwrap().trim_end_matches(',').to_owned()
}
