use playhouse_model::MediaInfo;

use super::*;
use crate::fixtures::{EVERYTHING, audio, film, film_with, single};

fn master_playlist(
    parts: &Parts,
    file_bytes: u64,
    offer: Offer,
    query: &str,
) -> Result<String, Refusal> {
    Master { parts, file_bytes, offer, subtitles: &[], query }.playlist()
}

fn variants(info: &MediaInfo, offer: Offer) -> Vec<String> {
    let text = master_playlist(&single(info.clone()), 1_000, offer, "").unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}

#[test]
fn a_direct_master_keeps_every_language() {
    let offer = Offer { transcode: false, ..EVERYTHING };
    assert_eq!(
        master_playlist(&single(film()), 75_000_000, offer, "token=a").unwrap(),
        r#"#EXTM3U
#EXT-X-VERSION:6
#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="audio-copy",LANGUAGE="eng",NAME="eng",DEFAULT=NO,AUTOSELECT=YES,CHANNELS="6",URI="stream_audio_1_copy.m3u8?token=a"
#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="audio-copy",LANGUAGE="nld",NAME="nld",DEFAULT=YES,AUTOSELECT=YES,CHANNELS="2",URI="stream_audio_2_192k.m3u8?token=a"
#EXT-X-STREAM-INF:BANDWIDTH=20960000,RESOLUTION=1920x1080,CODECS="hvc1.1.6.L120.90,ac-3,mp4a.40.2",AUDIO="audio-copy"
stream_video_copy.m3u8?token=a
"#
    );
}

#[test]
fn the_copy_outranks_every_encode_even_when_the_file_is_small() {
    let text = master_playlist(&single(film()), 1_000, EVERYTHING, "").unwrap();
    let bandwidths: Vec<u64> = (text.split("BANDWIDTH=").skip(1))
        .map(|rest| rest.split(',').next().unwrap().parse().unwrap())
        .collect();
    assert_eq!(bandwidths.len(), 5);
    assert!(bandwidths.is_sorted_by(|better, worse| better > worse), "{bandwidths:?}");
    assert!(
        text.contains("\"hvc1.1.6.L120.90,mp4a.40.2\",AUDIO=\"audio-192k\"\nstream_video_copy")
    );
}

#[test]
fn video_that_cannot_be_copied_is_encoded_even_if_nobody_asked() {
    let offer = Offer { transcode: false, copy_video: false, ..EVERYTHING };
    assert_eq!(variants(&film(), offer), ["stream_video_1080p.m3u8"]);
}

#[test]
fn audio_files_get_variants_of_their_first_stream() {
    let song = |codec| MediaInfo { streams: vec![audio(0, codec)], ..film() };
    assert_eq!(
        variants(&song("mp3"), EVERYTHING),
        ["stream_audio_0_copy.m3u8", "stream_audio_0_192k.m3u8"]
    );
    assert_eq!(variants(&song("flac"), EVERYTHING), ["stream_audio_0_192k.m3u8"]);
}

#[test]
fn titles_are_made_safe_and_distinct() {
    let mut info = film();
    for stream in &mut info.streams {
        stream.title = Some("The \"cut\"\nof 1999".into());
    }
    let text = master_playlist(&single(info), 1_000, EVERYTHING, "").unwrap();
    assert!(text.contains("NAME=\"The 'cut' of 1999\","));
    assert!(text.contains("NAME=\"The 'cut' of 1999 (2)\","));
}

#[test]
fn only_the_copy_of_hdr_video_is_marked_as_hdr() {
    let info = film_with(|picture| {
        picture.range = DynamicRange::Hlg;
        picture.frames_per_second = Some(24_000.0 / 1_001.0);
    });
    let text = master_playlist(&single(info), 1_000, EVERYTHING, "").unwrap();
    let count = |range| text.matches(&format!(",FRAME-RATE=23.976,VIDEO-RANGE={range},")).count();
    assert_eq!(["HLG", "SDR"].map(count), [2, 3]);
}

#[test]
fn subtitles_form_a_group_with_distinct_names_and_one_default() {
    let subtitle = |playlist: &str| SubtitleRendition {
        playlist: playlist.into(),
        name: "Signs\",URI=\"x\n#".into(),
        language: None,
        is_default: true,
        is_forced: playlist == "b.m3u8",
    };
    let (parts, subtitles) = (&single(film()), &["a.m3u8", "b.m3u8"].map(subtitle));
    let master = Master { parts, file_bytes: 1, offer: EVERYTHING, subtitles, query: "token=a" };
    let text = master.playlist().unwrap();
    let expected = r#"
#EXT-X-MEDIA:TYPE=SUBTITLES,GROUP-ID="subs",LANGUAGE="und",NAME="Signs',URI='x #",DEFAULT=YES,AUTOSELECT=YES,FORCED=NO,URI="a.m3u8?token=a"
#EXT-X-MEDIA:TYPE=SUBTITLES,GROUP-ID="subs",LANGUAGE="und",NAME="Signs',URI='x # (2)",DEFAULT=NO,AUTOSELECT=YES,FORCED=YES,URI="b.m3u8?token=a"
"#;
    assert!(text.contains(expected), "{text}");
    assert_eq!(text.matches(",SUBTITLES=\"subs\"\n").count(), 5);
}
