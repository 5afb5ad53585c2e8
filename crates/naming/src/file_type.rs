//! What a file's extension says about it.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileType {
    Video,
    Audio,
    /// Audio in a container that usually holds a whole book.
    Audiobook,
    /// An ebook or a comic.
    Publication,
    Subtitle,
    Image,
    Nfo,
    Lyrics,
    Disc,
    Archive,
    Unknown,
}

impl FileType {
    pub fn of(extension: &str) -> Self {
        match extension.to_ascii_lowercase().as_str() {
            "mkv" | "mp4" | "m4v" | "avi" | "mov" | "wmv" | "webm" | "mpg" | "mpeg" | "ts"
            | "m2ts" | "mts" | "flv" | "ogv" | "ogm" | "divx" | "3gp" | "asf" | "rm" | "rmvb"
            | "vob" | "wtv" | "mk3d" | "f4v" | "m2v" | "mxf" => Self::Video,
            "mp3" | "flac" | "m4a" | "aac" | "ogg" | "oga" | "opus" | "wav" | "wma" | "aif"
            | "aiff" | "alac" | "ape" | "wv" | "mpc" | "mka" | "dsf" | "dff" | "ac3" | "dts"
            | "mp2" | "tta" | "spx" => Self::Audio,
            "m4b" => Self::Audiobook,
            "epub" | "kepub" | "pdf" | "cbz" | "cbr" | "cb7" | "cbt" => Self::Publication,
            "srt" | "ass" | "ssa" | "vtt" | "sub" | "idx" | "sup" | "smi" => Self::Subtitle,
            "jpg" | "jpeg" | "png" | "webp" | "gif" | "bmp" | "avif" | "tbn" => Self::Image,
            "nfo" => Self::Nfo,
            "lrc" => Self::Lyrics,
            "iso" | "img" | "ifo" | "bup" | "nrg" | "mdf" => Self::Disc,
            "zip" | "rar" | "7z" | "tar" | "gz" => Self::Archive,
            _ => Self::Unknown,
        }
    }
}
