//! Where ffmpeg and ffprobe are, and how to hand them a file safely.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct Ffmpeg {
    pub ffmpeg: PathBuf,
    pub ffprobe: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "Cannot find {0}; install ffmpeg (on Debian or Ubuntu: apt install ffmpeg) \
     or give its path in the setting \"ffmpeg\"."
)]
pub struct MissingProgram(String);

impl Ffmpeg {
    /// Finds `ffmpeg`, a name on the `PATH` or a path, and the ffprobe that came with it.
    pub fn locate(ffmpeg: &Path) -> Result<Self, MissingProgram> {
        let find = |program: &Path| {
            which::which(program).map_err(|_| MissingProgram(program.display().to_string()))
        };
        Ok(Self { ffmpeg: find(ffmpeg)?, ffprobe: find(&ffmpeg.with_file_name("ffprobe"))? })
    }
}

/// Demuxers that read nothing but the file they are given. Those that follow references to other
/// files (hls, dash, concat, image2, vobsub) are left out on purpose.
const SELF_CONTAINED_FORMATS: &str = "\
    matroska,mov,avi,mpegts,mpeg,mpegvideo,asf,flv,ogg,rm,wtv,mxf,dv,nut,h264,hevc,m4v,\
    mp3,flac,wav,w64,aac,ac3,eac3,dts,truehd,aiff,caf,ape,wv,tta,mpc,mpc8,dsf,\
    srt,ass,webvtt,microdvd,subviewer,sami,sup";

/// The arguments that make `path` an input of ffmpeg or ffprobe, ending in `-i file:PATH`.
/// Neither the file's name nor its content can then make the program open anything else.
pub fn input_arguments(path: &Path) -> Vec<OsString> {
    let mut url = OsString::from("file:");
    url.push(path);
    let options =
        ["-protocol_whitelist", "file", "-format_whitelist", SELF_CONTAINED_FORMATS, "-i"];
    options.into_iter().map(OsString::from).chain([url]).collect()
}
