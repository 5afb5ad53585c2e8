mod embedded;
mod parts;
mod playlists;

use std::fs;
use std::path::PathBuf;

use playhouse_media::{Ffmpeg, probe, testing};
use playhouse_model::{FileId, MediaInfo, StreamId};
use tempfile::TempDir;

use crate::{Asset, Name, Sidecar, SubtitleError, Subtitles, Video};

const SRT: &str = "1\n00:00:00,500 --> 00:00:01,250\nCafé <i>noir</i>\n\n\
    2\n00:00:02,000 --> 00:00:02,800\nTwo\nlines\n";
const ASS: &str = "[Script Info]\nScriptType: v4.00+\n\n\
    [V4+ Styles]\nFormat: Name, Fontname, Fontsize\nStyle: Sign,Fancy,20\n\n\
    [Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n\
    Dialogue: 0,0:00:02.00,0:00:02.50,Sign,,0,0,0,,<script>a & b</script>\n\
    Dialogue: 1,0:00:00.50,0:00:01.00,Sign,,0,0,0,,{\\pos(1,2)}One, two\n\
    Dialogue: 0,0:00:00.50,0:00:01.50,Sign,,0,0,0,,Together\n";

struct Library {
    folder: TempDir,
    subtitles: Subtitles,
}

impl Library {
    /// Whatever it serves was read in process.
    fn without_ffmpeg() -> Self {
        Self::with(Ffmpeg { ffmpeg: "/nonexistent/ffmpeg".into(), ..testing::ffmpeg() })
    }

    fn with(ffmpeg: Ffmpeg) -> Self {
        let folder = TempDir::new().unwrap();
        let library =
            Self { subtitles: Subtitles::new(ffmpeg, folder.path().join("cache")), folder };
        library.write("in.srt", SRT);
        library.write("in.ass", ASS);
        library
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// Three seconds, with the SRT as stream 1 and the ASS as stream 2. `DIR` in the options
    /// stands for the library's folder.
    fn video(&self, name: &str, options: &str) -> Video {
        let options = format!("-i DIR/in.srt -i DIR/in.ass -map 0 -map 2 -map 3 {options}");
        let folder = self.folder.path().to_str().unwrap();
        let options: Vec<_> =
            options.split_whitespace().map(|it| it.replace("DIR", folder)).collect();
        let path = self.folder.path().join(name);
        testing::video(&path, 3, &options.iter().map(String::as_str).collect::<Vec<_>>());
        Video { info: probe(&testing::ffmpeg(), &path).unwrap(), path, ..absent_video(0) }
    }

    fn sidecar(&self, name: &str, content: impl AsRef<[u8]>, language: &str) -> Sidecar {
        Sidecar {
            id: FileId::generate(),
            path: self.write(name, content),
            language: Some(language.into()),
            is_forced: false,
            is_sdh: false,
        }
    }

    async fn get(&self, parts: &[Video], name: &str) -> Result<Asset, SubtitleError> {
        self.subtitles.serve(parts, &Name::parse(name).unwrap(), "").await
    }

    async fn text(&self, parts: &[Video], name: &str) -> String {
        String::from_utf8(self.get(parts, name).await.unwrap().bytes).unwrap()
    }

    async fn stream(&self, video: &Video, index: u32, extension: &str) -> String {
        let id = StreamId::of(video.id, index);
        self.text(std::slice::from_ref(video), &format!("sub_{id}.{extension}")).await
    }
}

fn absent_video(duration_ms: u64) -> Video {
    Video {
        id: FileId::generate(),
        path: "/nonexistent/film.mkv".into(),
        version: "1".into(),
        info: MediaInfo { duration_ms, ..MediaInfo::default() },
        sidecars: Vec::new(),
    }
}
