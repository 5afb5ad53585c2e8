//! Matroska as other writers than ffmpeg make it, written here element by element.

use mkv_element::Lacer;
use mkv_element::prelude::{self as mkv, Element};
use playhouse_media::matroska::Matroska;
use playhouse_media::source::Source;

use super::support::{Media, Packet};
use crate::{RemuxError, Remuxer};

fn element<T: Element>(parts: &[&[u8]]) -> Vec<u8> {
    let id = T::ID.as_encoded().to_be_bytes().into_iter().skip_while(|&byte| byte == 0);
    let body = parts.concat();
    id.chain((body.len() as u64 | 1 << 56).to_be_bytes()).chain(body).collect()
}

fn number<T: Element>(value: i64) -> Vec<u8> {
    element::<T>(&[&value.to_be_bytes()])
}

fn float<T: Element>(value: f64) -> Vec<u8> {
    element::<T>(&[&value.to_be_bytes()])
}

fn stripping(header: &[u8]) -> Vec<u8> {
    let settings = element::<mkv::ContentCompSettings>(&[header]);
    let how = element::<mkv::ContentCompression>(&[&number::<mkv::ContentCompAlgo>(3), &settings]);
    element::<mkv::ContentEncodings>(&[&element::<mkv::ContentEncoding>(&[&how])])
}

/// The body of the only track's entry.
fn track_entry(media: &Media) -> Vec<u8> {
    let source = &mut Source::open(&media.path).unwrap();
    let tracks = Matroska::read(source, &[]).unwrap().sections.inside::<mkv::Tracks>(source);
    source.read(tracks.unwrap().find::<mkv::TrackEntry>().unwrap()).unwrap().into()
}

/// A file of one track, with a cued cluster for each time and run of blocks.
fn file(entry: &[&[u8]], clusters: &[(i64, Vec<u8>)]) -> Media {
    let info = element::<mkv::Info>(&[&float::<mkv::Duration>(3000.0)]);
    let head = [info, element::<mkv::Tracks>(&[&element::<mkv::TrackEntry>(entry)])].concat();
    let cue = |time: i64, offset: usize| {
        let place = [number::<mkv::CueTrack>(1), number::<mkv::CueClusterPosition>(offset as i64)];
        let place = element::<mkv::CueTrackPositions>(&[&place.concat()]);
        element::<mkv::CuePoint>(&[&number::<mkv::CueTime>(time), &place])
    };
    let first = head.len() + element::<mkv::Cues>(&[]).len() + clusters.len() * cue(0, 0).len();
    let (mut cues, mut body) = (Vec::new(), Vec::new());
    for (time, blocks) in clusters {
        cues.extend(cue(*time, first + body.len()));
        body.extend(element::<mkv::Cluster>(&[&number::<mkv::Timestamp>(*time), blocks]));
    }
    let segment = element::<mkv::Segment>(&[&head, &element::<mkv::Cues>(&[&cues]), &body]);
    let signature = element::<mkv::Ebml>(&[&element::<mkv::DocType>(&[b"matroska"])]);
    Media::new("b.mkv", |path| std::fs::write(path, [signature, segment].concat()).unwrap())
}

#[test]
fn each_kind_of_lacing_with_stripped_headers() {
    for (options, header, lacer, flags) in [
        ("-c:a ac3 -ar 48000", &[0x0b, 0x77][..], Lacer::FixedSize, 0x84),
        ("-c:a flac -frame_size 1000", &[0xff, 0xf8], Lacer::Ebml, 0x86),
        ("-c:a aac", &[], Lacer::Xiph, 0x82),
    ] {
        let plain = Media::generate("a.mkv", 3, &format!("-vn -ar 44100 {options}"));
        let remuxed = plain.remux(0);
        let per_millisecond = f64::from(remuxed.moov().mvhd.timescale) / 1000.0;
        let packets = remuxed.packets;
        let cluster = |lace: &[Packet]| {
            let frames = lace.iter().map(|packet| packet.bytes.strip_prefix(header).unwrap());
            let laced = lacer.lace(&frames.collect::<Vec<_>>());
            let time =
                ((lace[0].shown_at - packets[0].shown_at) as f64 / per_millisecond).round() as i64;
            (time, element::<mkv::SimpleBlock>(&[&[0x81, 0, 0, flags], &laced]))
        };
        let clusters: Vec<_> = packets.chunks(8).map(cluster).collect();
        let laced = file(&[&track_entry(&plain), &stripping(header)], &clusters);
        assert!(laced.remux(0).packets == packets, "{options}");
    }
}

#[test]
fn video_in_block_groups_with_stripped_headers() {
    let plain = Media::generate("a.mkv", 3, "-an");
    let packets = plain.remux(0).packets;
    let time = |packet: &Packet| (packet.shown_at - packets[0].shown_at) / 90;
    let cluster = |group: &[Packet]| {
        let blocks = group.iter().flat_map(|packet| {
            let offset = ((time(packet) - time(&group[0])) as i16).to_be_bytes();
            let block = element::<mkv::Block>(&[&[0x81], &offset, &[0], &packet.bytes[2..]]);
            let reference = (!packet.is_keyframe).then(|| number::<mkv::ReferenceBlock>(-100));
            element::<mkv::BlockGroup>(&[&block, &reference.unwrap_or_default()])
        });
        (time(&group[0]), blocks.collect())
    };
    let clusters: Vec<_> = packets.chunks(10).map(cluster).collect();
    let grouped = file(&[&track_entry(&plain), &stripping(&[0, 0])], &clusters);
    assert!(grouped.assert_faithful()[0].packets == packets);
}

/// One keyframe of H.264, with `picture` added to its header of video and `extra` to its entry.
fn still(picture: &[u8], extra: &[u8]) -> Media {
    let plain = Media::generate("a.mkv", 1, "-an").remux(0);
    let size = [number::<mkv::PixelWidth>(160), number::<mkv::PixelHeight>(90)].concat();
    let entry = [
        &number::<mkv::TrackNumber>(1)[..],
        &number::<mkv::TrackUid>(1),
        &number::<mkv::TrackType>(1),
        &element::<mkv::CodecId>(&[b"V_MPEG4/ISO/AVC"]),
        &element::<mkv::CodecPrivate>(&[plain.find_box(b"avcC").unwrap()]),
        &element::<mkv::Video>(&[&size, picture]),
        extra,
    ];
    let block = element::<mkv::SimpleBlock>(&[&[0x81, 0, 0, 0x80], &plain.packets[0].bytes]);
    file(&entry, &[(0, block)])
}

#[test]
fn rotation_and_hdr_metadata_become_boxes() {
    let mastering = element::<mkv::MasteringMetadata>(&[
        &float::<mkv::PrimaryRChromaticityX>(0.68),
        &float::<mkv::PrimaryRChromaticityY>(0.32),
        &float::<mkv::PrimaryGChromaticityX>(0.265),
        &float::<mkv::PrimaryGChromaticityY>(0.69),
        &float::<mkv::PrimaryBChromaticityX>(0.15),
        &float::<mkv::PrimaryBChromaticityY>(0.06),
        &float::<mkv::WhitePointChromaticityX>(0.3127),
        &float::<mkv::WhitePointChromaticityY>(0.329),
        &float::<mkv::LuminanceMax>(1000.0),
        &float::<mkv::LuminanceMin>(0.005),
    ]);
    let levels = [number::<mkv::MaxCll>(1000), number::<mkv::MaxFall>(400)].concat();
    let colour = element::<mkv::Colour>(&[&mastering, &levels]);
    let pose = element::<mkv::Projection>(&[&float::<mkv::ProjectionPoseRoll>(-90.0)]);
    let video = still(&[colour, pose].concat(), &[]).remux(0);

    let points = [13250, 34500, 7500, 3000, 34000, 16000, 15635, 16450].map(u16::to_be_bytes);
    let nits = [10_000_000, 50].map(u32::to_be_bytes);
    assert_eq!(video.find_box(b"mdcv").unwrap(), [points.concat(), nits.concat()].concat());
    assert_eq!(video.find_box(b"clli").unwrap(), [1000, 400].map(u16::to_be_bytes).concat());
    assert_eq!(video.find_box(b"colr"), None);
    let matrix = [0, 1 << 16, 0, -1 << 16, 0].map(i32::to_be_bytes).concat();
    assert!(video.find_box(b"tkhd").unwrap().windows(20).any(|window| window == matrix));
}

#[test]
fn encryption_is_left_to_ffmpeg() {
    let encryption = element::<mkv::ContentEncoding>(&[&number::<mkv::ContentEncodingType>(1)]);
    let media = still(&[], &element::<mkv::ContentEncodings>(&[&encryption]));
    assert!(matches!(Remuxer::open(&media.path, &media.info), Err(RemuxError::Unsupported(_))));
}
