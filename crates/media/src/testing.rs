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

/// What [`tagged_audio`] puts in a file beside the tone.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tagging<'a> {
    /// By ffmpeg's names, such as `title`, `artist`, `album`, `album_artist`, `track`, `disc`,
    /// `date`, `genre` and `compilation`. MP4 drops names that it does not know.
    pub tags: &'a [(&'a str, &'a str)],
    /// A JPEG or PNG file. ffmpeg can embed it in MP3, FLAC and MP4.
    pub cover: Option<&'a Path>,
    /// The start in milliseconds and the title of each chapter.
    pub chapters: &'a [(u64, &'a str)],
    /// Further output options, such as `["-c:a", "alac"]`.
    pub options: &'a [&'a str],
}

/// Writes a tone with tags, in the format that the extension names.
pub fn tagged_audio(path: &Path, seconds: u32, tagging: Tagging) {
    let chapter_list = tempfile::NamedTempFile::new().expect("a temporary file can be created");
    let mut text = String::from(";FFMETADATA1\n");
    let ends = tagging.chapters.iter().skip(1).map(|&(start, _)| start);
    for ((start, title), end) in
        tagging.chapters.iter().zip(ends.chain([u64::from(seconds) * 1000]))
    {
        let title = title.replace('\\', "\\\\");
        text += &format!("[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={title}\n");
    }
    std::fs::write(&chapter_list, text).expect("the chapters can be written");

    let chapter_list = chapter_list.path().to_string_lossy();
    let mut arguments = vec!["-f", "ffmetadata", "-i", &chapter_list];
    let cover = tagging.cover.map(Path::to_string_lossy);
    if let Some(cover) = &cover {
        arguments.extend(["-i", cover, "-map", "0", "-map", "2", "-c:v", "copy"]);
        arguments.extend(["-disposition:v", "attached_pic"]);
        arguments.extend(["-metadata:s:v", "comment=Cover (front)"]);
    }
    let tags: Vec<_> = tagging.tags.iter().map(|(name, value)| format!("{name}={value}")).collect();
    arguments.extend(tags.iter().flat_map(|tag| ["-metadata", tag]));
    arguments.extend(tagging.options);
    audio(path, seconds, &arguments);
}

/// Writes a test card in the format that the extension names.
pub fn picture(path: &Path, width: u32, height: u32) {
    let card = format!("testsrc=size={width}x{height}");
    generate(path, &["-f", "lavfi", "-i", &card, "-frames:v", "1", "-update", "1"]);
}

/// Makes players turn an MP4 from [`video`] a quarter clockwise. No option of ffmpeg does so in
/// all its versions.
pub fn turn_clockwise(path: &Path) {
    const MATRIX_IN_TKHD: usize = 44;
    let matrix = [0, 1 << 16, 0, -1 << 16, 0].map(i32::to_be_bytes);
    overwrite(path, b"tkhd", MATRIX_IN_TKHD, matrix.as_flattened());
}

/// Replaces the bit rate atom of an MP4 from [`video`] with a Dolby Vision record of profile 5.
pub fn label_as_dolby_vision_5(path: &Path) {
    overwrite(path, b"btrt", 0, b"dvcC\x01\x00\x0a\x0d\x00\x00\x00\x00");
}

/// Writes `bytes` at `offset` from the name of the first such atom in the file's index.
fn overwrite(path: &Path, atom: &[u8; 4], offset: usize, bytes: &[u8]) {
    let mut file = std::fs::read(path).expect("the file can be read");
    let index = file.windows(4).rposition(|name| name == b"moov").expect("the file is an MP4");
    let at = file[index..].windows(4).position(|name| name == atom).expect("the atom is there");
    file[index + at + offset..][..bytes.len()].copy_from_slice(bytes);
    std::fs::write(path, file).expect("the file can be written");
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
