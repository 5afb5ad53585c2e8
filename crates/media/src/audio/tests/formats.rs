use lofty::config::WriteOptions;
use lofty::mp4::{Atom, AtomData, AtomIdent, Ilst};
use lofty::ogg::tag::VorbisComments;
use lofty::tag::TagExt;
use playhouse_model::ReplayGain;

use super::*;

const TAGS: &[(&str, &str)] = &[
    ("title", " Café 東京 "),
    ("artist", "AC/DC"),
    ("album", "Album"),
    ("album_artist", "Various"),
    ("track", "3/12"),
    ("disc", "2/2"),
    ("date", "1997-05-21"),
    ("genre", "Rock"),
    ("comment", "About it"),
    ("compilation", "1"),
    ("lyrics", "One\nTwo"),
];
const CHAPTERS: &[(u64, &str)] = &[(0, "Opening"), (1250, "Café")];

fn expected_tags() -> Tags {
    Tags {
        title: Some("Café 東京".into()),
        album: Some("Album".into()),
        artists: vec!["AC/DC".into()],
        album_artists: vec!["Various".into()],
        is_compilation: true,
        track: Some(3),
        disc: Some(2),
        year: Some(1997),
        date: Some("1997-05-21".into()),
        genres: vec!["Rock".into()],
        description: Some("About it".into()),
        lyrics: Some("One\nTwo".into()),
        ..Tags::default()
    }
}

fn assert_agrees_with_ffprobe(path: &Path, info: &MediaInfo) {
    let (expected, name) = (ffprobe::probe(&testing::ffmpeg(), path).unwrap(), path.display());
    assert_eq!(info.container, expected.container, "{name}");
    let duration_ms = info.streams[0].duration_ms;
    assert!(duration_ms.is_none_or(|ms| ms.abs_diff(expected.duration_ms) <= 100), "{name}");
    let audio = Stream { title: None, duration_ms, ..expected.default_audio().unwrap().clone() };
    assert_eq!(info.streams, [audio], "{name}");
    assert!(info.duration_ms.abs_diff(expected.duration_ms) <= 100, "{name}: {info:?}");
    assert!(info.start_ms.abs_diff(expected.start_ms) <= 30, "{name}: {expected:?}");
}

fn chapters(file: &AudioFile) -> Vec<(u64, &str)> {
    let marks = file.info.chapters.iter();
    marks.map(|mark| (mark.start_ms, mark.title.as_deref().unwrap())).collect()
}

#[test]
fn common_formats_are_read_in_process_by_their_content() {
    let folder = Folder::new();
    let cases: [(&str, &[&str], Option<&str>); 10] = [
        ("v4.mp3", &[], Some("audio/mpeg")),
        ("v3.mp3", &["-id3v2_version", "3", "-q:a", "4", "-ac", "2"], Some("audio/mpeg")),
        ("a.flac", &["-ac", "6"], Some("audio/flac")),
        ("aac.m4a", &[], Some("audio/mp4; codecs=\"mp4a.40.2\"")),
        ("alac.m4a", &["-c:a", "alac"], Some("audio/mp4; codecs=\"alac\"")),
        ("a.aac", &["-write_id3v2", "1"], Some("audio/aac")),
        ("a.ogg", &["-c:a", "libvorbis"], Some("audio/ogg; codecs=\"vorbis\"")),
        ("a.opus", &[], Some("audio/ogg; codecs=\"opus\"")),
        ("a.aiff", &["-write_id3v2", "1"], None),
        ("a.wv", &[], None),
    ];
    for (name, options, mime_type) in cases {
        let path = folder.song(name, Tagging { tags: TAGS, options, ..Tagging::default() });
        let file = in_process(&folder.write("misnamed.wma", fs::read(&path).unwrap()));
        assert_agrees_with_ffprobe(&path, &file.info);
        assert_eq!(file.tags, expected_tags(), "{name}");
        assert_eq!(file.info.mime_type().as_deref(), mime_type, "{name}");
    }
}

#[test]
fn wav_has_its_sample_format_and_its_few_tags() {
    let folder = Folder::new();
    for codec in ["pcm_u8", "pcm_s16le", "pcm_s24le", "pcm_f32le", "adpcm_ms"] {
        let tagging = Tagging { tags: TAGS, options: &["-c:a", codec], ..Tagging::default() };
        let path = folder.song("a.wav", tagging);
        let is_pcm = codec.starts_with("pcm");
        let AudioFile { info, tags } = if is_pcm { in_process(&path) } else { with_ffprobe(&path) };
        assert_agrees_with_ffprobe(&path, &info);
        assert_eq!(info.mime_type().as_deref(), is_pcm.then_some("audio/wav"));
        assert_eq!((tags.title, tags.artists), (expected_tags().title, expected_tags().artists));
        assert_eq!((tags.track, tags.year), (Some(3), Some(1997)));
    }
}

#[test]
fn other_formats_are_read_by_ffprobe_with_their_tags() {
    let folder = Folder::new();
    let cases: [(&str, &[&str]); 3] =
        [("a.wma", &[]), ("a.mka", &["-metadata:s:a", "title=Mono"]), ("flac.oga", &[])];
    for (name, options) in cases {
        let path = folder.song(name, Tagging { tags: TAGS, options, ..Tagging::default() });
        let file = with_ffprobe(&path);
        assert_agrees_with_ffprobe(&path, &file.info);
        assert_eq!(file.tags, expected_tags(), "{name}");
    }
}

#[test]
fn raw_aac_is_measured_whatever_its_bit_rate_does() {
    let folder = Folder::new();
    let options = &["-af", "adelay=8000"];
    let path = folder.song("late.aac", Tagging { options, ..Tagging::default() });
    assert!(in_process(&path).info.duration_ms.abs_diff(10_000) <= 50);
}

#[test]
fn a_recorded_broadcast_starts_where_its_clock_does() {
    let folder = Folder::new();
    let options = &["-output_ts_offset", "3600"];
    let path = folder.song("radio.opus", Tagging { options, ..Tagging::default() });
    assert_agrees_with_ffprobe(&path, &with_ffprobe(&path).info);
}

#[test]
fn the_sound_of_a_video_keeps_its_index() {
    let folder = Folder::new();
    let path = folder.path("clip.mp4");
    testing::video(&path, 1, &[]);
    let info = in_process(&path).info;
    assert_eq!(info.streams[0].index, 1);
    assert_agrees_with_ffprobe(&path, &info);
}

#[test]
fn chapters_are_read_from_every_kind_of_list() {
    let folder = Folder::new();
    let book = |name, options| {
        folder.song(name, Tagging { chapters: CHAPTERS, options, ..Tagging::default() })
    };
    let quicktime = book("quicktime.m4b", &["-movflags", "disable_chpl"]);
    let mut nero = fs::read(book("nero.m4b", &[])).unwrap();
    let reference = nero.windows(4).rposition(|kind| kind == b"tref").unwrap();
    nero[reference..][..4].copy_from_slice(b"free");
    let nero = folder.write("nero.m4b", nero);
    for path in [quicktime, nero, book("a.mp3", &[]), book("a.opus", &[])] {
        let file = in_process(&path);
        assert_eq!(chapters(&file), CHAPTERS, "{}", path.display());
        assert_agrees_with_ffprobe(&path, &file.info);
    }
    assert_eq!(chapters(&with_ffprobe(&book("a.mka", &["-c:a", "flac"]))), CHAPTERS);
}

#[test]
fn vorbis_comments_keep_their_values_apart() {
    let folder = Folder::new();
    let path = folder.song("a.flac", Tagging::default());
    let mut tag = VorbisComments::new();
    for (name, value) in [
        ("artist", "Simon & Garfunkel"),
        ("ARTIST", "AC/DC"),
        ("TRACKNUMBER", "B2"),
        ("MUSICBRAINZ_ALBUMID", "release"),
        ("REPLAYGAIN_TRACK_GAIN", "-6.50 dB"),
        ("REPLAYGAIN_TRACK_PEAK", "0.5"),
    ] {
        tag.push(name.into(), value.into());
    }
    tag.save_to_path(&path, WriteOptions::default()).unwrap();

    let AudioFile { mut info, tags } = in_process(&path);
    assert_eq!(tags.artists, ["Simon & Garfunkel", "AC/DC"]);
    assert_eq!((tags.disc, tags.track), (Some(2), Some(2)));
    assert_eq!(tags.release_id.as_deref(), Some("release"));
    let gain = info.replay_gain;
    assert_eq!((gain.track_gain_db, gain.track_peak), (Some(-6.5), Some(0.5)));

    let json = serde_json::to_string(&info).unwrap();
    assert_eq!(serde_json::from_str::<MediaInfo>(&json).unwrap(), info);
    info.replay_gain = ReplayGain::default();
    assert!(!serde_json::to_string(&info).unwrap().contains("replay_gain"));
}

#[test]
fn an_mp4_audiobook_names_its_authors_and_series() {
    let folder = Folder::new();
    let path = folder.song("a.m4b", Tagging::default());
    let text = |text: &str| AtomData::UTF8(text.into());
    let series = AtomIdent::Freeform { mean: "com.apple.iTunes".into(), name: "SERIES".into() };
    let mut tag = Ilst::new();
    tag.insert(Atom::new(AtomIdent::Fourcc(*b"\xa9ART"), text("Pratchett")));
    tag.insert(Atom::new(AtomIdent::Fourcc(*b"\xa9ART"), text("Baxter")));
    tag.insert(Atom::new(series, text("The Long Earth")));
    tag.insert(Atom::new(AtomIdent::Fourcc(*b"\xa9mvi"), AtomData::SignedInteger(2)));
    tag.save_to_path(&path, WriteOptions::default()).unwrap();

    let tags = in_process(&path).tags;
    assert_eq!(tags.artists, ["Pratchett", "Baxter"]);
    assert_eq!(tags.series.as_deref(), Some("The Long Earth"));
    assert_eq!(tags.series_part.as_deref(), Some("2"));
}

#[test]
fn what_is_not_audio_is_broken_and_what_is_missing_is_unreadable() {
    let (folder, ffmpeg) = (Folder::new(), testing::ffmpeg());
    let noise: Vec<u8> = (0..4000_u32)
        .flat_map(|seed| xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()).to_le_bytes())
        .collect();
    let mp4 = fs::read(folder.song("whole.m4a", Tagging::default())).unwrap();
    testing::video(&folder.path("silent.mp4"), 1, &["-an"]);
    for path in [
        folder.write("empty.mp3", ""),
        folder.write("text.mp3", "Not found"),
        folder.write("noise.mp3", &noise),
        folder.write("only a tag.mp3", [b"ID3\x04\0\0\0\0\0\x10".as_slice(), &[0; 16]].concat()),
        folder.write("noise.flac", [b"fLaC".as_slice(), &noise].concat()),
        folder.write("noise.ogg", [b"OggS".as_slice(), &noise].concat()),
        folder.write("half.m4a", &mp4[..mp4.len() / 2]),
        folder.path("silent.mp4"),
    ] {
        let outcome = read_audio(&ffmpeg, &path);
        assert!(matches!(outcome, Err(ProbeError::Broken(_))), "{}: {outcome:?}", path.display());
    }
    let missing = read_audio(&ffmpeg, &folder.path("missing.mp3"));
    assert!(matches!(missing, Err(ProbeError::Unreadable(_))));
}
