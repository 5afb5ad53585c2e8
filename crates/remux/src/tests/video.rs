use mp4_atom::{Atom, Colr, Pasp};

use super::support::{Media, Remuxed, packets_of};
use crate::{RemuxError, Remuxer};

const X265: &str = "-an -c:v libx265 -preset ultrafast -pix_fmt yuv420p10le";

/// The video as remuxed from MP4 and from Matroska.
fn from_both_containers(seconds: u32, options: &str) -> [Remuxed; 2] {
    let mp4 = Media::generate("a.mp4", seconds, options);
    let matroska = mp4.copy("a.mkv", "-copyts", "");
    [mp4, matroska].map(|media| media.assert_faithful().remove(0))
}

fn has_leading_frames(video: &Remuxed) -> bool {
    video.packets.windows(2).any(|pair| pair[0].is_keyframe && pair[1].shown_at < pair[0].shown_at)
}

#[test]
fn b_frames_are_decoded_at_an_even_pace() {
    let options = "-r 24000/1001 -g 24 -bf 3 -b_strategy 0";
    for video in from_both_containers(3, options) {
        assert!(video.packets.iter().any(|packet| packet.shown_at == packet.decoded_at));
        let moov = video.moov();
        assert_eq!(moov.trak[0].edts, None);
        let timescale = i64::from(moov.trak[0].mdia.mdhd.timescale);
        assert!(
            video.packets.iter().all(|it| (41..=42).contains(&(it.duration * 1000 / timescale)))
        );
    }
}

#[test]
fn open_gops_keep_their_leading_frames() {
    for video in from_both_containers(4, "-an -bf 3 -b_strategy 0 -x264-params open-gop=1") {
        assert!(has_leading_frames(&video));
        assert!(video.packets.iter().all(|packet| packet.duration == video.packets[0].duration));
    }
}

#[test]
fn long_gops_span_many_clusters() {
    let options = "-s 64x36 -g 100 -cluster_time_limit 500";
    let streams = Media::generate("a.mkv", 21, options).assert_faithful();
    assert_eq!(streams[0].packets.iter().filter(|packet| packet.is_keyframe).count(), 3);
}

#[test]
fn a_frame_rate_may_drop_after_the_opening() {
    let pauses = "setpts='PTS+(2*gt(N,43)+gt(N,48)+0.3*max(N-52,0))/TB'";
    from_both_containers(7, &format!("-an -bf 3 -b_strategy 0 -vf {pauses} -fps_mode vfr"));
}

#[test]
fn a_late_start_is_moved_to_position_zero() {
    for name in ["a.mp4", "a.mkv"] {
        let media = Media::generate(name, 3, "-output_ts_offset 7.5");
        assert!(media.info.start_ms > 7000);
        media.assert_faithful();
    }
}

#[test]
fn quicktime_with_coarse_ticks_and_negative_offsets() {
    let options = "-an -video_track_timescale 10 -movflags negative_cts_offsets -b_strategy 0";
    let video = Media::generate("a.mov", 3, options).remux(0);
    let mut times: Vec<i64> = video.packets.iter().map(|packet| packet.shown_at).collect();
    times.sort_unstable();
    assert_eq!(times, (0..30).map(|frame| 14_800 + frame * 1000).collect::<Vec<_>>());
}

#[test]
fn decoding_never_starts_before_zero() {
    let media = Media::generate("a.mp4", 8, "-an -r 1 -g 4 -b_strategy 0");
    assert_eq!(media.assert_faithful()[0].packets[0].decoded_at, 0);
}

#[test]
fn ten_bit_hevc_is_labelled_hvc1() {
    let options = format!("{X265} -x265-params log-level=none:keyint=10:pools=1");
    for video in from_both_containers(3, &options) {
        assert!(has_leading_frames(&video));
        assert!(video.find_box(b"hvc1").is_some() && video.find_box(b"hev1").is_none());
    }
}

#[test]
fn av1() {
    from_both_containers(2, "-an -s 64x36 -c:v libaom-av1 -cpu-used 8 -usage realtime");
}

#[test]
fn shape_and_colours_are_kept() {
    let colours = "-color_primaries bt2020 -color_trc smpte2084 -colorspace bt2020nc";
    for video in from_both_containers(1, &format!("-an -vf setsar=4/3 {colours}")) {
        let aspect = Pasp::decode_body(&mut video.find_box(b"pasp").unwrap()).unwrap();
        assert_eq!((aspect.h_spacing, aspect.v_spacing), (4, 3));
        assert_eq!(video.moov().trak[0].tkhd.width.integer(), 213);
        let colours = Colr::decode_body(&mut video.find_box(b"colr").unwrap()).unwrap();
        assert!(matches!(
            colours,
            Colr::Nclx { colour_primaries: 9, transfer_characteristics: 16, .. }
        ));
    }
}

#[test]
fn rotation_is_kept() {
    let media = Media::generate("a.mp4", 1, "-an");
    let mut bytes = std::fs::read(&media.path).unwrap();
    let matrix = bytes.windows(4).rposition(|window| window == b"tkhd").unwrap() + 44;
    let quarter_turn = [0, 1 << 16, 0, -1 << 16, 0].map(i32::to_be_bytes);
    bytes[matrix..][..20].copy_from_slice(quarter_turn.as_flattened());
    std::fs::write(&media.path, bytes).unwrap();

    let matrix = media.remux(0).moov().trak.remove(0).tkhd.matrix;
    assert_eq!([matrix.a, matrix.b, matrix.c, matrix.d], [0, 1 << 16, -1 << 16, 0]);
}

#[test]
fn a_span_may_start_at_the_first_keyframe() {
    for name in ["a.mp4", "a.mkv"] {
        let media = Media::generate(name, 2, "-an");
        let segment = |span| media.remuxer().segment(0, span, media.shift_us(), 1).unwrap();
        assert_eq!(segment(0..1_000_000), segment(i64::MIN..1_000_000));
        assert_eq!(packets_of(&segment(0..1_000_000)).len(), 10);
    }
}

#[test]
fn a_trim_that_hides_much_video_is_left_to_ffmpeg() {
    let trimmed = Media::generate("a.mp4", 3, "-g 100").copy("b.mp4", "-ss 2", "");
    let remuxer = Remuxer::open(&trimmed.path, &trimmed.info).unwrap();
    assert!(matches!(remuxer.init_segment(0), Err(RemuxError::Unsupported(_))));
    // Its audio starts no earlier than a decoder needs.
    let first = trimmed.remux(1).packets.remove(0);
    assert!((1280..=1480).contains(&(first.shown_at / 48)));
}
