mod embedded;
mod parts;
mod pictures;
mod playlists;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use playhouse_media::{Ffmpeg, probe, testing};
use playhouse_model::{FileId, MediaInfo, Stream, StreamId};
use tempfile::TempDir;

use crate::{
    Asset, Embedded, Extractor, Name, Order, Sidecar, SubtitleError, Video, is_extractable, serve,
};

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
    embedded: Arc<Embedded>,
    extractor: Extractor,
}

impl Library {
    /// Whatever it serves was read in process.
    fn without_ffmpeg() -> Self {
        Self::with(Ffmpeg { ffmpeg: "/nonexistent/ffmpeg".into(), ..testing::ffmpeg() })
    }

    fn with(ffmpeg: Ffmpeg) -> Self {
        let folder = TempDir::new().unwrap();
        let library = Self {
            embedded: Arc::new(Embedded::new(folder.path().join("cache"))),
            extractor: Extractor::new(ffmpeg, folder.path().join("work")),
            folder,
        };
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
        let read = async |video: &Video, stream: &Stream| {
            let order = async {
                drop(self.extract(video, Some(stream.index)));
                Ok(())
            };
            self.embedded.read(video, stream, order).await
        };
        serve(read, parts, &Name::parse(name).unwrap(), "").await
    }

    fn extract(&self, video: &Video, awaited: Option<u32>) -> impl Future<Output = ()> + use<> {
        let streams = video.info.streams.iter().filter(|it| is_extractable(it)).cloned().collect();
        let order =
            Order { file: video.id, version: video.version, input: (&video.path).into(), streams };
        let embedded = self.embedded.clone();
        self.extractor.start(order, awaited, move |key, outcome| {
            let kept = outcome.map(|text| embedded.keep(key, &text).unwrap());
            embedded.announce(key, kept.map_err(|setback| setback.to_string()));
            async {}
        })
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
        version: 1,
        extracted: Vec::new(),
        info: MediaInfo { duration_ms, ..MediaInfo::default() },
        sidecars: Vec::new(),
    }
}
