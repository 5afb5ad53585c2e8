use super::support::{Media, Remuxed, packets_of};

const EVERY_CODEC: &str = "-map 1 -map 1 -map 1 -map 1 -map 1 -map 1 -map 1 -strict -2 \
    -c:a:0 aac -ar:a:0 44100 -c:a:1 ac3 -ac:a:1 6 -ar:a:1 44100 -c:a:2 eac3 -ac:a:2 6 \
    -c:a:3 libopus -c:a:4 libopus -ac:a:4 6 -frame_duration:a:4 60 \
    -c:a:5 flac -ar:a:5 44100 -c:a:6 flac -ar:a:6 96000 -frame_size:a:6 5000";
const FRAME_LENGTHS: [i64; 7] = [1024, 1536, 1536, 960, 2880, 4608, 5000];

/// All but the last, which may be short.
fn lengths(audio: &Remuxed) -> Vec<i64> {
    audio.packets[..audio.packets.len() - 1].iter().map(|packet| packet.duration).collect()
}

#[test]
fn every_codec_in_matroska_gets_exact_frame_lengths() {
    let streams = Media::generate("a.mkv", 3, EVERY_CODEC).assert_faithful();
    assert_eq!(streams.len(), FRAME_LENGTHS.len());
    for (audio, expected) in streams.iter().zip(FRAME_LENGTHS) {
        assert!(lengths(audio).iter().all(|&length| length == expected), "{:?}", lengths(audio));
    }
}

#[test]
fn every_codec_in_mp4() {
    Media::generate("a.mp4", 3, EVERY_CODEC).assert_faithful();
}

#[test]
fn quicktime_entries_become_plain_ones() {
    let options = "-map 0 -map 1 -map 1 -ar:a:0 96000 -c:a:1 ac3";
    let streams = Media::generate("a.mov", 2, options).assert_faithful();
    assert!(streams.iter().all(|stream| stream.find_box(b"wave").is_none()));
}

#[test]
fn configurations_are_those_that_ffmpeg_writes() {
    let options = "-map 1 -map 1 -map 1 -ac 6 -c:a:0 ac3 -c:a:1 eac3 -c:a:2 libopus -strict -2";
    let [matroska, mp4] = ["a.mkv", "a.mp4"].map(|name| Media::generate(name, 1, options));
    for (stream, kind) in (0..).zip([b"dac3", b"dec3", b"dOps"]) {
        let (made, copied) = (matroska.remux(stream), mp4.remux(stream));
        assert_eq!(made.find_box(kind).unwrap(), copied.find_box(kind).unwrap());
    }
}

#[test]
fn a_gap_in_the_source_stays_and_does_not_unsettle_later_frames() {
    let whole = Media::generate("a.mkv", 4, "-vn -c:a ac3 -ar 44100");
    let media = whole.copy("b.mkv", "", "-bsf:a setts=ts='TS+313*gte(N,30)'");
    let lengths = lengths(&media.assert_faithful()[0]);
    assert!((lengths[29] - 1536 - 313 * 441 / 10).abs() < 45);
    let uneven: Vec<_> = lengths[30..].iter().filter(|&&length| length != 1536).collect();
    assert!(uneven.len() <= 5 && uneven.iter().all(|&&length| (length - 1536).abs() < 45));
}

#[test]
fn a_segment_holds_the_frames_that_start_in_its_span() {
    for name in ["a.mp4", "a.mkv"] {
        let media = Media::generate(name, 2, "-c:a flac -frame_size 4800 -strict -2");
        let starts = |span| -> Vec<i64> {
            let segment = media.remuxer().segment(1, span, 0, 1).unwrap();
            packets_of(&segment).iter().map(|packet| packet.shown_at / 48).collect()
        };
        assert_eq!(starts(1_000_000..1_200_000), [1000, 1100]);
        assert_eq!(starts(1_000_001..1_200_001), [1100, 1200]);
        assert_eq!(starts(5_000_000..i64::MAX), [0; 0]);
    }
}

#[test]
fn tables_of_many_pages() {
    let options = "-s 32x18 -r 200 -g 500 -preset ultrafast -bf 2 -ar 96000";
    Media::generate("a.mp4", 14, options).assert_faithful();
}

#[test]
fn other_codecs_are_not_carried() {
    for name in ["a.mp4", "a.mkv"] {
        let remuxer = Media::generate(name, 1, "-c:a libmp3lame").remuxer();
        assert_eq!([0, 1, 2].map(|stream| remuxer.carries(stream)), [true, false, false]);
    }
}
