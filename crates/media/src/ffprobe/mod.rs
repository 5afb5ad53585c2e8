//! Asks ffprobe, which reads nearly everything but takes tens of milliseconds to start.

mod stream;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use playhouse_model::{ChapterMark, MediaInfo};
use serde::Deserialize;

use self::stream::ReportedStream;
use crate::probe::{milliseconds, non_empty};
use crate::process::{self, Priority};
use crate::{Ffmpeg, Input, ProbeError};

const PROBE_TIMEOUT: Duration = Duration::from_secs(60);
/// A packet scan reads the whole file, perhaps over a network.
const SCAN_TIMEOUT: Duration = Duration::from_secs(15 * 60);

/// What ffprobe knows about an audio file.
pub struct Tagged {
    pub info: MediaInfo,
    pub file_tags: BTreeMap<String, String>,
    pub audio_tags: BTreeMap<String, String>,
    /// The stream that is the front cover, or else the first attached picture.
    pub cover_index: Option<u32>,
}

pub fn probe(ffmpeg: &Ffmpeg, path: &Path) -> Result<MediaInfo, ProbeError> {
    report(ffmpeg, path).map(MediaInfo::from)
}

pub fn probe_with_tags(ffmpeg: &Ffmpeg, path: &Path) -> Result<Tagged, ProbeError> {
    let report = report(ffmpeg, path)?;
    let pictures = report.streams.iter().filter(|stream| stream.disposition.attached_pic != 0);
    let cover = pictures.min_by_key(|picture| !picture.is_front_cover());
    let audio = report.streams.iter().find(|stream| stream.codec_type == "audio");
    let mut audio_tags = audio.map(|audio| audio.tags.0.clone()).unwrap_or_default();
    // Only Ogg keeps a song's title with its stream. Elsewhere that is a label, such as "Stereo".
    if report.format.format_name != "ogg" {
        audio_tags.retain(|name, _| !name.eq_ignore_ascii_case("title"));
    }
    Ok(Tagged {
        file_tags: report.format.tags.0.clone(),
        audio_tags,
        cover_index: cover.map(|cover| cover.index),
        info: report.into(),
    })
}

fn report(ffmpeg: &Ffmpeg, path: &Path) -> Result<Report, ProbeError> {
    let options = ["-of", "json", "-show_format", "-show_streams", "-show_chapters"];
    let json = run(ffmpeg, &path.into(), &options, Priority::Background, PROBE_TIMEOUT)?;
    serde_json::from_str(&json).map_err(|error| {
        ProbeError::Broken(format!("The report of ffprobe on the file makes no sense: {error}."))
    })
}

/// Lists the keyframes of one stream by reading all its packets.
pub fn keyframes(
    ffmpeg: &Ffmpeg,
    input: &Input,
    stream_index: u32,
) -> Result<Vec<i64>, ProbeError> {
    let stream = stream_index.to_string();
    let entries = "packet=pts_time,dts_time,flags";
    let options = ["-of", "csv=p=0", "-select_streams", &stream, "-show_entries", entries];
    let packets = run(ffmpeg, input, &options, Priority::Normal, SCAN_TIMEOUT)?;
    let keyframe_time = |line: &str| {
        let mut fields = line.split(',');
        let (pts, dts, flags) = (fields.next()?, fields.next()?, fields.next()?);
        // AVI has no presentation times.
        flags.starts_with('K').then(|| microseconds(pts).or_else(|| microseconds(dts)))?
    };
    Ok(packets.lines().filter_map(keyframe_time).collect())
}

fn run(
    ffmpeg: &Ffmpeg,
    input: &Input,
    options: &[&str],
    priority: Priority,
    timeout: Duration,
) -> Result<String, ProbeError> {
    let mut command = Command::new(&ffmpeg.ffprobe);
    command.args(["-v", "error"]).args(options).args(input.arguments());
    let finished = process::run(&mut command, priority, timeout)?;
    if finished.succeeded {
        Ok(String::from_utf8_lossy(&finished.output).into())
    } else {
        Err(explain(&finished.log))
    }
}

fn explain(log: &str) -> ProbeError {
    let sentence = if log.contains("Input/output error") {
        return std::io::Error::other("the disk reported an input/output error").into();
    } else if log.contains("moov atom not found") {
        "The file has no MP4 index (moov), so it is cut short or is not a video or audio file."
    } else if log.contains("End of file") || log.contains("ended prematurely") {
        "The file is cut short."
    } else if log.contains("not on whitelist") {
        "The file is damaged, or is not a video or sound that can be played."
    } else {
        "The file is not a video or audio file, or is damaged."
    };
    ProbeError::Broken(sentence.into())
}

fn microseconds(seconds: &str) -> Option<i64> {
    seconds.parse::<f64>().ok().map(|seconds| (seconds * 1e6).round() as i64)
}

fn whole_milliseconds(seconds: &str) -> i64 {
    microseconds(seconds).map_or(0, milliseconds)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Report {
    format: Format,
    streams: Vec<ReportedStream>,
    chapters: Vec<Chapter>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Format {
    format_name: String,
    start_time: String,
    duration: String,
    tags: Tags,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Chapter {
    start_time: String,
    tags: Tags,
}

#[derive(Default, Deserialize)]
struct Tags(BTreeMap<String, String>);

impl Tags {
    /// Containers differ in the case of their tags' names.
    fn get(&self, wanted: &str) -> Option<String> {
        let (_, value) = self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        non_empty(value)
    }
}

impl From<Report> for MediaInfo {
    fn from(Report { format, streams, chapters }: Report) -> Self {
        let chapter_mark = |chapter: Chapter| ChapterMark {
            start_ms: whole_milliseconds(&chapter.start_time).try_into().unwrap_or(0),
            title: chapter.tags.get("title"),
        };
        let is_matroska = format.format_name.starts_with("matroska");
        Self {
            container: format.format_name.split(',').next().unwrap_or_default().into(),
            duration_ms: whole_milliseconds(&format.duration).try_into().unwrap_or(0),
            start_ms: whole_milliseconds(&format.start_time),
            streams: streams
                .into_iter()
                .filter(|stream| stream.disposition.attached_pic == 0)
                .map(|stream| stream.describe(is_matroska))
                .collect(),
            chapters: chapters.into_iter().map(chapter_mark).collect(),
            ..Self::default()
        }
    }
}
