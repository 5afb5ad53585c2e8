//! Where a media file is read from: this machine's disk, or the node that owns it.

use std::ffi::OsString;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Demuxers that read nothing but the file they are given. Those that follow references to other
/// files (hls, dash, concat, image2, vobsub) are left out on purpose.
const SELF_CONTAINED_FORMATS: &str = "\
    matroska,mov,avi,mpegts,mpeg,mpegvideo,asf,flv,ogg,rm,wtv,mxf,dv,nut,h264,hevc,m4v,\
    mp3,flac,wav,w64,aac,ac3,eac3,dts,truehd,aiff,caf,ape,wv,tta,mpc,mpc8,dsf,\
    srt,ass,webvtt,microdvd,subviewer,sami,sup";

#[derive(Clone)]
pub enum Input {
    Local(PathBuf),
    Remote(Arc<dyn RemoteFile>),
}

/// A file behind an HTTP address that answers byte ranges.
pub trait RemoteFile: Send + Sync {
    fn url(&self) -> &str;
    fn bearer_token(&self) -> &str;
    fn length(&self) -> u64;
    /// Blocks, and returns exactly these bytes.
    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>>;
}

impl Input {
    /// The arguments that make this an input of ffmpeg or ffprobe. They may hold a token, so they
    /// are not for the log.
    pub fn arguments(&self) -> Vec<OsString> {
        let file = match self {
            Self::Local(path) => return input_arguments(path),
            Self::Remote(file) => file,
        };
        // A header, since ffmpeg repeats the address in its errors.
        let header = format!("Authorization: Bearer {}\r\n", file.bearer_token());
        // A proxy that is no URL keeps ffmpeg from taking one from the environment.
        let connection = [
            "-headers",
            &header,
            "-http_proxy",
            "none",
            "-reconnect",
            "1",
            "-rw_timeout",
            "30000000",
        ];
        let verification =
            ["-tls_verify", "1"].into_iter().filter(|_| file.url().starts_with("https:"));
        let options = connection.into_iter().chain(verification).map(OsString::from);
        options.chain(confined_to("http,https,tcp,tls", file.url().into())).collect()
    }
}

/// The arguments that make `path` an input of ffmpeg or ffprobe, ending in `-i file:PATH`.
pub fn input_arguments(path: &Path) -> Vec<OsString> {
    let mut url = OsString::from("file:");
    url.push(path);
    confined_to("file", url).collect()
}

/// Neither the file's name nor its content can make the program open anything else.
fn confined_to(protocols: &str, url: OsString) -> impl Iterator<Item = OsString> {
    let options =
        ["-protocol_whitelist", protocols, "-format_whitelist", SELF_CONTAINED_FORMATS, "-i"];
    options.into_iter().map(OsString::from).chain([url])
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Input {
    fn from(path: &P) -> Self {
        Self::Local(path.as_ref().to_owned())
    }
}

impl From<&Input> for Input {
    fn from(input: &Input) -> Self {
        input.clone()
    }
}

impl std::fmt::Debug for Input {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Local(path) => path.fmt(formatter),
            Self::Remote(file) => file.url().fmt(formatter),
        }
    }
}
