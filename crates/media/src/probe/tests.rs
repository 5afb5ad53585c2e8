use std::fs;
use std::path::PathBuf;

use playhouse_model::{DynamicRange, PictureFormat};
use tempfile::TempDir;

use super::*;
use crate::testing;

const CHAPTERS: &str = ";FFMETADATA1\n\
    [CHAPTER]\nTIMEBASE=1/1000\nSTART=0\nEND=1250\ntitle=Opening\n\
    [CHAPTER]\nTIMEBASE=1/1000\nSTART=1250\nEND=3000\ntitle=Café\n";
const SUBTITLES: &str = "1\n00:00:00,500 --> 00:00:02,000\nHello\n";
/// Two audio tracks, forced subtitles and chapters.
const FULL: &str = "-i DIR/subtitles.srt -f ffmetadata -i DIR/chapters.txt \
    -map 0 -map 1 -map 1 -map 2 -map_chapters 3 -c:a:1 ac3 -ac:a:1 6 \
    -metadata:s:a:0 language=eng -metadata:s:a:1 language=dut \
    -disposition:a:0 0 -disposition:a:1 default -disposition:s:0 forced";
const FULL_MATROSKA_EXTRAS: &str = "-metadata:s:a:1 title=Commentary \
    -attach DIR/cover.png -metadata:s:t:0 mimetype=image/png \
    -attach DIR/chapters.txt -metadata:s:t:1 mimetype=application/x-truetype-font \
    -attach DIR/chapters.txt -metadata:s:t:2 mimetype=application/octet-stream";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("chapters.txt", CHAPTERS);
        folder.write("subtitles.srt", SUBTITLES);
        image::RgbImage::new(16, 16).save(folder.0.path().join("cover.png")).unwrap();
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// `DIR` in the options stands for this folder.
    fn make(&self, name: &str, options: &str, write: impl Fn(&Path, &[&str])) -> PathBuf {
        let folder = self.0.path().to_str().unwrap();
        let options: Vec<_> =
            options.split_whitespace().map(|word| word.replace("DIR", folder)).collect();
        let path = self.0.path().join(name);
        write(&path, &options.iter().map(String::as_str).collect::<Vec<_>>());
        path
    }

    fn video(&self, name: &str, options: &str) -> PathBuf {
        self.make(name, options, |path, options| testing::video(path, 3, options))
    }

    fn full_matroska(&self) -> PathBuf {
        self.video("full.mkv", &format!("{FULL} {FULL_MATROSKA_EXTRAS}"))
    }

    fn full_mp4(&self) -> PathBuf {
        self.video("full.mp4", &format!("{FULL} -c:s mov_text"))
    }
}

/// Asserts that the file is read in process, and to the same result as by ffprobe.
fn agreed(path: &Path) -> MediaInfo {
    let (ffmpeg, name) = (testing::ffmpeg(), path.display());
    let mut source = Source::open(path).unwrap();
    let info = probe_in_process(&mut source).unwrap_or_else(|oddity| panic!("{name}: {oddity}"));
    assert_eq!(info, ffprobe::probe(&ffmpeg, path).unwrap(), "{name}");
    if let Some(video) = info.video() {
        let scanned = ffprobe::keyframes(&ffmpeg, &path.into(), video.index).unwrap();
        assert_eq!(indexed_keyframes(&mut source, video.index).unwrap(), scanned, "{name}");
    }
    info
}

fn reason(path: &Path) -> String {
    match probe(&testing::ffmpeg(), path) {
        Err(ProbeError::Broken(sentence)) => sentence,
        other => panic!("expected a broken file, got {other:?}"),
    }
}

#[test]
fn tracks_and_chapters_are_read_as_ffprobe_reads_them() {
    let folder = Folder::new();
    for (path, mime_type) in [(folder.full_matroska(), "x-matroska"), (folder.full_mp4(), "mp4")] {
        let info = agreed(&path);
        let audio = info.default_audio().unwrap();
        assert_eq!((audio.index, audio.channels, audio.language.as_deref()), (2, 6, Some("dut")));
        assert!(info.streams[3].is_forced);
        assert_eq!(info.chapters[1].title.as_deref(), Some("Café"));
        let expected = format!("video/{mime_type}; codecs=\"avc1.64000a,ac-3\"");
        assert_eq!(info.mime_type(), Some(expected));
    }
}

#[test]
fn codecs_are_named_as_ffprobe_names_them() {
    let folder = Folder::new();
    let hevc = "-c:v libx265 -preset ultrafast -x265-params log-level=none";
    let vp9 = "-c:v libvpx-vp9 -deadline realtime";
    let av1 = "-c:v libaom-av1 -usage realtime -cpu-used 8";
    for (options, codecs) in [
        ("-profile:v baseline -ac 6".into(), "avc1.42c00a,mp4a.40.2"),
        (format!("{hevc} -pix_fmt yuv420p10le -c:a eac3 -ac 2"), "1.2.4.L30.90,ec-3"),
        (format!("{vp9} -pix_fmt yuv420p10le -c:a libopus"), "vp09.02.10.10,opus"),
        (format!("{av1} -c:a flac -ac 2 -strict -2"), "av01.0.00M.08,flac"),
    ] {
        for name in ["video.mkv", "video.mp4"] {
            let mime_type =
                agreed(&folder.video(name, &format!("-t 1.5 {options}"))).mime_type().unwrap();
            assert!(mime_type.contains(codecs), "{mime_type}");
            assert_eq!(mime_type.contains("hev1"), name == "video.mp4" && options.contains("x265"));
        }
    }
    let webm = agreed(&folder.video("video.webm", &format!("{vp9} -c:a libvorbis")));
    assert_eq!(webm.mime_type().unwrap(), "video/webm; codecs=\"vp09.00.10.08,vorbis\"");
}

#[test]
fn timelines_are_those_of_ffprobe() {
    let folder = Folder::new();
    for (name, options) in [
        ("ntsc.mp4", "-r 24000/1001 -movflags faststart"),
        ("half-microseconds.mp4", "-r 128 -g 7 -t 0.5"),
        ("late.mp4", "-output_ts_offset 5"),
        ("late.mkv", "-output_ts_offset 5"),
        ("unedited.mp4", "-use_editlist 0 -an"),
        ("negative.mp4", "-movflags negative_cts_offsets"),
        ("intra.mov", "-g 1 -profile:v main"),
    ] {
        agreed(&folder.video(name, options));
    }
    let cut = folder.make("cut.mp4", "-ss 1.3 -i DIR/ntsc.mp4 -c copy", testing::generate);
    assert!(keyframes(&testing::ffmpeg(), &cut, &agreed(&cut)).unwrap()[0] < 0);
}

#[test]
fn picture_formats_are_those_of_ffprobe() {
    let folder = Folder::new();
    let plain = PictureFormat { frames_per_second: Some(10.0), ..PictureFormat::default() };
    let hevc = "-c:v libx265 -preset ultrafast -x265-params log-level=none -pix_fmt yuv420p10le";
    let hdr = "-vf setparams=color_primaries=bt2020:colorspace=bt2020nc:color_trc";
    for (options, expected) in [
        (format!("{hevc} {hdr}=smpte2084"), PictureFormat { range: DynamicRange::Pq, ..plain }),
        (format!("{hdr}=arib-std-b67"), PictureFormat { range: DynamicRange::Hlg, ..plain }),
        ("-vf setsar=3/2".into(), PictureFormat { pixel_aspect: Some(1.5), ..plain }),
        ("-r 24000/1001".into(), PictureFormat { frames_per_second: Some(23.976), ..plain }),
    ] {
        for name in ["video.mkv", "video.mp4"] {
            let info = agreed(&folder.video(name, &format!("-t 0.5 -ar 44100 {options}")));
            assert_eq!(info.streams[0].picture, Some(expected), "{name} {options}");
            assert_eq!(info.streams[1].sample_rate, 44100);
        }
    }
    for name in ["fields.mkv", "fields.mp4", "fields.ts"] {
        let path = folder.video(name, "-t 0.5 -vf scale=160:96,setfield=tff -flags +ildct");
        let info = probe(&testing::ffmpeg(), &path).unwrap();
        assert!(info.streams[0].picture.unwrap().is_interlaced, "{name}");
    }
}

#[test]
fn a_stream_can_end_before_its_file() {
    let folder = Folder::new();
    for name in ["short.mkv", "short.mp4"] {
        let info = agreed(&folder.video(name, "-vf trim=end=1"));
        assert!(info.streams[0].duration_ms.unwrap().abs_diff(1000) < 50, "{info:?}");
    }
}

#[test]
fn rotation_and_dolby_vision_are_noticed() {
    let folder = Folder::new();
    let path = folder.video("phone.mp4", "-t 0.5 -an");
    testing::turn_clockwise(&path);
    testing::label_as_dolby_vision_5(&path);
    let picture = agreed(&path).streams[0].picture.unwrap();
    assert_eq!((picture.rotation, picture.range), (90, DynamicRange::DolbyVisionOnly));
}

#[test]
fn audiobooks_have_chapters_and_no_stream_for_their_cover() {
    let folder = Folder::new();
    let book = |name, options| {
        folder.make(name, options, |path, options| testing::audio(path, 3, options))
    };
    let with_chapters = agreed(&book("book.m4b", "-i DIR/chapters.txt -map_chapters 1"));
    assert_eq!(with_chapters.chapters[1].start_ms, 1250);
    let options = "-i DIR/cover.png -c:v copy -disposition:v attached_pic -c:a alac";
    let with_cover = agreed(&book("song.m4a", options));
    assert_eq!(with_cover.mime_type().unwrap(), "audio/mp4; codecs=\"alac\"");
}

#[test]
fn other_files_go_to_ffprobe_whatever_their_name() {
    let (folder, ffmpeg) = (Folder::new(), testing::ffmpeg());
    for (options, container) in [
        ("-f avi -c:v mpeg4 -an", "avi"),
        ("-f mpegts", "mpegts"),
        ("-f mp4 -movflags frag_keyframe+empty_moov -bf 0 -an", "mov"),
        ("-f matroska -live 1", "matroska"),
    ] {
        let path = folder.video("-concat:a|b 100%d.mkv", options);
        let info = probe(&ffmpeg, &path).unwrap();
        assert_eq!((&*info.container, info.video().unwrap().width), (container, 160));
        let times = keyframes(&ffmpeg, &path, &info).unwrap();
        let since_first: Vec<i64> = times.iter().map(|time| time - times[0]).collect();
        assert_eq!(since_first, [0, 1_000_000, 2_000_000], "{container}");
    }
}

#[test]
fn broken_files_are_explained() {
    let folder = Folder::new();
    assert_eq!(reason(&folder.write("empty.mkv", "")), "The file is empty.");
    let text = folder.write("text.mkv", "Not a film at all.");
    assert_eq!(reason(&text), "The file is not a video or audio file, or is damaged.");
    let whole = fs::read(folder.video("whole.mp4", "")).unwrap();
    assert!(reason(&folder.write("half.mp4", &whole[..whole.len() / 2])).contains("cut short"));
    let silent = folder.make("subtitles.mkv", "-i DIR/subtitles.srt", testing::generate);
    assert_eq!(reason(&silent), "The file has no video or audio that can be played.");

    for path in [folder.0.path().into(), folder.0.path().join("missing.mkv")] {
        assert!(matches!(probe(&testing::ffmpeg(), &path), Err(ProbeError::Unreadable(_))));
    }
}

#[test]
fn a_playlist_does_not_open_the_files_it_names() {
    let folder = Folder::new();
    folder.video("other.ts", "");
    let concat = "ffconcat version 1.0\nfile other.ts\n";
    let hls = "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nother.ts\n#EXT-X-ENDLIST\n";
    for (name, playlist) in [("film.mkv", concat), ("film.m3u8", hls)] {
        assert!(reason(&folder.write(name, playlist)).contains("not a video"));
    }
}
