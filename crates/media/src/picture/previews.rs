//! Seek previews: sheets of thumbnails from a video's keyframes. The same frames show its black bars.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use image::{ImageFormat, ImageReader};
use playhouse_model::{Crop, DirectoryId, FileId, MediaInfo, PictureFormat, Stream, Survey};

use super::{PictureError, still};
use crate::process::{self, Priority};
use crate::source::open_regular;
use crate::{Ffmpeg, input_arguments};

const COLUMNS: u32 = 10;
const PER_SHEET: u32 = COLUMNS * COLUMNS;
/// Longer videos get their thumbnails further apart.
const MOST_THUMBNAILS: u64 = 2000;
/// For one sheet, whose quarter of an hour of video may come over a slow network.
const TIMEOUT: Duration = Duration::from_mins(10);

/// The sheets on disk. Every method blocks.
#[derive(Clone)]
pub struct Previews {
    ffmpeg: Ffmpeg,
    cache_folder: PathBuf,
}

impl Previews {
    pub fn new(ffmpeg: Ffmpeg, cache_folder: PathBuf) -> Self {
        Self { ffmpeg, cache_folder }
    }

    pub fn folder_of(&self, directory: DirectoryId) -> PathBuf {
        self.cache_folder.join(directory.to_string())
    }

    pub fn sheet(&self, directory: DirectoryId, file: FileId, number: u32) -> PathBuf {
        self.folder_of(directory).join(file.to_string()).join(format!("{number}.jpg"))
    }

    /// Makes the sheet that follows those of `survey`, and adds it. Returns whether it was the last.
    pub fn add_sheet(
        &self,
        (directory, file): (DirectoryId, FileId),
        video: &Path,
        info: &MediaInfo,
        survey: &mut Survey,
    ) -> Result<bool, PictureError> {
        let Some(stream) = info.video() else { return Ok(true) };
        // Tells a missing file from one that ffmpeg cannot decode.
        open_regular(video)?;
        let interval_ms = interval_for(info.duration_ms);
        let from_ms = u64::from(survey.thumbnails) * interval_ms;
        let length_ms = u64::from(PER_SHEET) * interval_ms;
        let mut command = Command::new(&self.ffmpeg.ffmpeg);
        // Other frames are neither decoded nor, where the container has an index, read.
        command.args([
            "-v",
            "error",
            "-y",
            "-threads",
            "1",
            "-discard",
            "nokey",
            "-skip_frame",
            "nokey",
        ]);
        if from_ms > 0 {
            command.args(["-noaccurate_seek", "-ss", &format!("{from_ms}ms")]);
        }
        command.args(input_arguments(video));
        let count = info
            .duration_ms
            .saturating_sub(from_ms)
            .div_ceil(interval_ms)
            .clamp(1, PER_SHEET.into());
        command.args([
            "-map",
            "0:V:0",
            "-filter_threads",
            "1",
            "-vf",
            &filter(stream, interval_ms, count),
        ]);
        command.args([
            "-frames:v",
            "1",
            "-c:v",
            "mjpeg",
            "-q:v",
            "6",
            "-f",
            "image2pipe",
            "pipe:1",
        ]);
        let finished = process::run(&mut command, Priority::Background, TIMEOUT).map_err(
            |error| match error.kind() {
                io::ErrorKind::TimedOut => PictureError::Broken(error.to_string()),
                _ => error.into(),
            },
        )?;

        let jpeg = ImageReader::with_format(io::Cursor::new(&finished.output), ImageFormat::Jpeg);
        let Some((width, height)) = jpeg.into_dimensions().ok().filter(|_| finished.succeeded)
        else {
            return Err(PictureError::Broken(finished.log));
        };
        let sheet = self.sheet(directory, file, survey.thumbnails / PER_SHEET);
        super::store(&sheet, &finished.output)?;
        let picture = lit_area(&finished.log, stream);
        *survey = Survey {
            interval_ms,
            thumbnail_width: width / COLUMNS,
            thumbnail_height: height / rows_for(count as u32),
            thumbnails: survey.thumbnails + count as u32,
            picture: survey.picture.into_iter().chain(picture).reduce(Crop::joined_with),
        };
        Ok(from_ms + length_ms >= info.duration_ms)
    }

    /// The videos of a directory that have sheets.
    pub fn files_in(&self, directory: DirectoryId) -> Vec<FileId> {
        let entries = fs::read_dir(self.folder_of(directory)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
    }

    pub fn remove(&self, directory: DirectoryId, file: FileId) -> io::Result<()> {
        fs::remove_dir_all(self.folder_of(directory).join(file.to_string()))
    }
}

fn interval_for(duration_ms: u64) -> u64 {
    (duration_ms / u64::from(PER_SHEET)).clamp(2000, 10_000).max(duration_ms / MOST_THUMBNAILS)
}

fn rows_for(thumbnails: u32) -> u32 {
    thumbnails.div_ceil(COLUMNS)
}

/// Each thumbnail is the last keyframe before the middle of its interval. The final one is
/// repeated for as long as the file runs on.
fn filter(stream: &Stream, interval_ms: u64, count: u64) -> String {
    let format = PictureFormat { is_interlaced: false, ..stream.picture.unwrap_or_default() };
    format!(
        "fps=1000/{interval_ms}:start_time=0:eof_action=pass,\
         tpad=stop=-1:stop_mode=clone,trim=end_frame={count},\
         cropdetect=round=2:skip=0,metadata=print:file='pipe\\:2':enable='eq(n+1,{count})',\
         scale=w=320:h='2*max(1,round(160/dar))':flags=area,setsar=1,{},tile={COLUMNS}x{}",
        still::filter(format),
        rows_for(count as u32),
    )
}

/// From what cropdetect printed of the last frame, which takes in all those before it.
fn lit_area(printed: &str, stream: &Stream) -> Option<Crop> {
    let value = |key: &str| {
        let prefix = format!("lavfi.cropdetect.{key}=");
        // Negative while every frame has been black.
        printed.lines().find_map(|line| line.strip_prefix(&prefix))?.parse::<u32>().ok()
    };
    // ffmpeg has turned the frames, while a crop refers to the stream as it is stored.
    let is_upright = stream.picture.is_none_or(|picture| picture.rotation == 0);
    let crop = Crop { x: value("x")?, y: value("y")?, width: value("w")?, height: value("h")? };
    // Less than that is a title on black, not a picture between bars.
    let is_picture = crop.width * 4 >= stream.width && crop.height * 4 >= stream.height;
    (is_upright && is_picture).then_some(crop)
}

pub struct Thumbnail {
    pub times_ms: Range<u64>,
    pub sheet: u32,
    pub area: Crop,
}

pub fn thumbnails(survey: Survey, duration_ms: u64) -> impl Iterator<Item = Thumbnail> {
    let Survey { interval_ms, thumbnail_width: width, .. } = survey;
    (0..survey.thumbnails).map(move |number| {
        let (start_ms, place) = (u64::from(number) * interval_ms, number % PER_SHEET);
        let height = survey.thumbnail_height;
        Thumbnail {
            times_ms: start_ms..duration_ms.min(start_ms + interval_ms),
            sheet: number / PER_SHEET,
            area: Crop { x: place % COLUMNS * width, y: place / COLUMNS * height, width, height },
        }
    })
}
