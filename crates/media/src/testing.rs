//! Generates tiny media files with the real ffmpeg. Everything here panics on failure.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::Ffmpeg;

/// The ffmpeg on the `PATH`.
pub fn ffmpeg() -> Ffmpeg {
    Ffmpeg::locate(Path::new("ffmpeg")).expect("the tests need ffmpeg")
}

/// Writes a 160x90 H.264 video of 10 frames and one keyframe a second, with mono AAC audio, in
/// the container that the extension names.
///
/// `extra` are output options that override these, such as `["-c:a", "ac3"]` or `["-an"]`. They
/// may begin with further inputs; the picture is input 0 and the sound input 1.
pub fn video(path: &Path, seconds: u32, extra: &[&str]) {
    let picture = format!("testsrc2=size=160x90:rate=10:duration={seconds}");
    let sound = tone(seconds);
    let inputs_end = extra.iter().rposition(|&option| option == "-i").map_or(0, |at| at + 2);
    let (inputs, options) = extra.split_at(inputs_end);
    let sources = ["-f", "lavfi", "-i", &picture, "-f", "lavfi", "-i", &sound];
    let codecs = ["-c:v", "libx264", "-g", "10", "-sc_threshold", "0", "-c:a", "aac"];
    generate(path, &[&sources, inputs, &codecs, options].concat());
}

/// Writes a tone in the format that the extension names.
pub fn audio(path: &Path, seconds: u32, extra: &[&str]) {
    generate(path, &[&["-f", "lavfi", "-i", &tone(seconds)], extra].concat());
}

/// Writes a test card in the format that the extension names.
pub fn picture(path: &Path, width: u32, height: u32) {
    let card = format!("testsrc=size={width}x{height}");
    generate(path, &["-f", "lavfi", "-i", &card, "-frames:v", "1", "-update", "1"]);
}

/// Runs ffmpeg with these arguments to write `path`, creating its folder first.
pub fn generate(path: &Path, arguments: &[&str]) {
    let path = std::path::absolute(path).expect("the path is not empty");
    let folder = path.parent().expect("the path names a file");
    std::fs::create_dir_all(folder).expect("the folder can be created");
    let output = Command::new(ffmpeg().ffmpeg)
        .args(["-v", "error", "-y"])
        .args(arguments)
        .arg(&path)
        .stdin(Stdio::null())
        .output()
        .expect("ffmpeg starts");
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "ffmpeg did not write {}: {log}", path.display());
}

fn tone(seconds: u32) -> String {
    format!("sine=frequency=440:sample_rate=48000:duration={seconds}")
}
