//! Matroska and MP4: their headers, their indexes, and the segments that are built from them.

use std::sync::LazyLock;

use playhouse_hls::Transmuxer;
use playhouse_media::embedded::{fonts, indexed_subtitles};
use playhouse_media::{keyframes, matroska, probe, testing};
use playhouse_model::{MediaInfo, StreamKind};
use playhouse_remux::{RemuxError, Remuxer};

use crate::Parser;
use crate::support::{assert_is_transport_stream, box_kinds, file_of, generated, no_ffmpeg};

pub const INDEXES: Parser =
    Parser { name: "indexes", seeds, check: check_indexes, words: ATOMS, rounds: 2000 };

pub const REMUX: Parser =
    Parser { name: "remux", seeds: carried_seeds, check: check_remux, words: ATOMS, rounds: 500 };

const ATOMS: &str = "co64|ctts|elst|stz2|chpl|hvcC|av1C|vpcC|dvcC|colr|pasp|styl|wave";

const SUBTITLES: &str =
    "1\n00:00:00,100 --> 00:00:00,300\n<i>One</i>\n\n2\n00:00:00,400 --> 00:00:00,500\nTwo\n";
const CHAPTERS: &str = ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/10\nSTART=0\nEND=3\ntitle=Café\n";
const FONT: &str = "OTTO";
/// Frames of a few bytes, so that most mutations land in a header or an index.
const TINY: &str = "-t 0.6 -s 16x16 -g 3 -b:a 8k -strict -2 -bitexact -threads 1";
const H264: &str = "-crf 51 -bsf:v filter_units=remove_types=6 \
    -map 0 -map 1 -map 1 -map 1 -map 2 -c:a:1 libopus -c:a:2 eac3 -b:a:2 32k";
const HEVC: &str = "-c:v libx265 -x265-params log-level=none:info=0:pools=none -crf 51 \
    -map 0 -map 1 -map 1 -map 2 -c:a:0 ac3 -b:a:0 32k -c:a:1 flac -af:a:1 volume=0";
const VP9: &str = "-c:v libvpx-vp9 -map 0 -map 2";

struct Film {
    bytes: Vec<u8>,
    info: MediaInfo,
}

static FILMS: LazyLock<Vec<Film>> = LazyLock::new(|| {
    let font = file_of(FONT.as_bytes());
    let attachment = "-metadata:s:t mimetype=font/otf -metadata:s:t filename=a.otf";
    vec![
        film("a.mkv", &format!("{H264} -c:s ass -attach {} {attachment}", font.path().display())),
        film("a.mp4", &format!("{H264} -c:s mov_text")),
        film("a.mkv", &format!("{HEVC} -c:s srt")),
        film("a.mp4", &format!("{HEVC} -c:s mov_text -movflags faststart")),
        film("a.webm", VP9),
    ]
});

fn film(name: &str, options: &str) -> Film {
    let files = [SUBTITLES, CHAPTERS].map(|text| file_of(text.as_bytes()));
    let [subtitles, chapters] = files.each_ref().map(|file| file.path().display());
    let options = format!("-f srt -i {subtitles} -i {chapters} -map_chapters 3 {TINY} {options}");
    let options: Vec<_> = options.split_whitespace().collect();
    let bytes = generated(name, |path| testing::video(path, 1, &options));
    let info = probe(&no_ffmpeg(), file_of(&bytes).path()).expect("the film is read in process");
    Film { bytes, info }
}

fn seeds() -> Vec<Vec<u8>> {
    FILMS.iter().map(|film| film.bytes.clone()).collect()
}

/// The remuxer leaves VP9 to ffmpeg.
fn carried_seeds() -> Vec<Vec<u8>> {
    let is_carried = |film: &&Film| film.info.streams[0].codec != "vp9";
    FILMS.iter().filter(is_carried).map(|film| film.bytes.clone()).collect()
}

fn check_indexes(input: &[u8]) -> bool {
    let file = file_of(input);
    let path = file.path();
    for font in fonts(path).expect("the file is readable") {
        assert!(font.read(path).expect("a font lies within the file").len() <= input.len());
    }
    let Ok(info) = probe(&no_ffmpeg(), path) else { return false };
    assert!(info.streams.is_sorted_by(|first, next| first.index < next.index));
    let stored = serde_json::to_vec(&info).expect("the probe can be stored");
    serde_json::from_slice::<MediaInfo>(&stored).expect("the stored probe can be read");
    info.mime_type();
    if let Ok(times) = keyframes(&no_ffmpeg(), path, &info) {
        assert!(!times.is_empty() && times.is_sorted_by(|first, next| first < next));
    }
    for stream in info.streams_of(StreamKind::Subtitle) {
        indexed_subtitles(path, stream.index);
    }
    true
}

fn check_remux(input: &[u8]) -> bool {
    let file = file_of(input);
    // ffprobe describes many files that the probe in process gives up on. A seed stands in for it.
    let info = probe(&no_ffmpeg(), file.path()).unwrap_or_else(|_| {
        let is_alike =
            |film: &&Film| matroska::is_signature(&film.bytes) == matroska::is_signature(input);
        FILMS.iter().find(is_alike).expect("both containers have a seed").info.clone()
    });
    let Some(remuxer) = unless_refused(Remuxer::open(file.path(), &info)) else { return false };
    let mut has_built = false;
    for stream in &info.streams {
        let Some(init) = unless_refused(remuxer.init_segment(stream.index)) else { continue };
        assert_eq!(box_kinds(&init), [b"ftyp", b"moov"]);
        let transmuxer = Transmuxer::new(&init);
        for span in [i64::MIN..300_000, 300_000..i64::MAX] {
            let segment = remuxer.segment(stream.index, span, 1_000_000, 1);
            let Some(segment) = unless_refused(segment) else { continue };
            assert_eq!(box_kinds(&segment), [b"moof", b"mdat"]);
            if let Some(transmuxer) = &transmuxer {
                let packets = transmuxer.segment(&segment).expect("the segment reads back");
                assert_is_transport_stream(&packets);
            }
            has_built = true;
        }
    }
    has_built
}

fn unless_refused<T>(result: Result<T, RemuxError>) -> Option<T> {
    if let Err(RemuxError::Unreadable(error)) = &result {
        panic!("damage is blamed on the disk: {error}");
    }
    result.ok()
}
