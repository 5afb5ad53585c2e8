//! The MPEG-TS and fragmented MP4 that ffmpeg writes, and its cutting into segments.

use playhouse_hls::{
    AudioQuality, Container, CutError, Encoder, Grid, Media, Parts, Plan, RunUp, Track, Transmuxer,
    VideoQuality, init_section,
};
use playhouse_media::testing;
use playhouse_model::{MediaInfo, Stream, StreamKind};

use crate::Parser;
use crate::support::{assert_is_transport_stream, box_kinds, file_of, generated};

pub const CUTTERS: Parser =
    Parser { name: "cutters", seeds, check, words: "moov|moof|mdat|trun", rounds: 1000 };

const SEGMENTS: usize = 3;
const VIDEO: Media = Media::Video(VideoQuality::Copy);
const AUDIO: Media = Media::Audio { stream_index: 1, quality: AudioQuality::Copy };
const TRACKS: [Track; 4] = [
    Track { media: VIDEO, container: Container::Ts },
    Track { media: VIDEO, container: Container::Fmp4 },
    Track { media: AUDIO, container: Container::Ts },
    Track { media: AUDIO, container: Container::Fmp4 },
];

/// A pass over the whole of a film of six seconds.
fn with_plan<T>(track: Track, work: impl FnOnce(&Plan) -> T) -> T {
    let stream = |index, kind| Stream { index, kind, ..Stream::default() };
    let streams = vec![stream(0, StreamKind::Video), stream(1, StreamKind::Audio)];
    let info = MediaInfo { duration_ms: 6000, streams, ..MediaInfo::default() };
    work(&Plan {
        grid: &Grid::for_encoded_audio(&info),
        parts: &Parts::new(vec![info]).expect("there is a part"),
        part: 0,
        track,
        segments: 0..SEGMENTS,
        run_up: RunUp::Short,
        encoder: Encoder::Software,
        tone_mapping: None,
    })
}

fn seeds() -> Vec<Vec<u8>> {
    let options = "-s 16x16 -r 1 -g 2 -crf 51 -bsf:v filter_units=remove_types=6 \
        -af atrim=end=0.2 -b:a 8k -bitexact -threads 1";
    let options: Vec<_> = options.split_whitespace().collect();
    let film = file_of(&generated("a.mp4", |path| testing::video(path, 6, &options)));
    let output = |plan: &Plan| {
        let arguments = plan.arguments(vec!["-i".into(), film.path().into()]);
        let arguments = arguments.iter().filter_map(|argument| argument.to_str());
        let arguments: Vec<_> = arguments.filter(|&argument| argument != "pipe:1").collect();
        generated("output", |path| testing::generate(path, &arguments))
    };
    TRACKS.map(|track| with_plan(track, output)).into()
}

fn check(input: &[u8]) -> bool {
    let transmuxer = init_section(input).and_then(Transmuxer::new);
    let mut has_cut = false;
    for track in TRACKS {
        let whole = cut(track, input, usize::MAX);
        assert_eq!(whole, cut(track, input, 100), "the size of a read makes no difference");
        let Ok(segments) = whole else { continue };
        assert_eq!(segments.len(), SEGMENTS);
        for segment in segments {
            if track.container == Container::Ts {
                assert_is_transport_stream(&segment);
                continue;
            }
            assert!(box_kinds(&segment).chunks(2).all(|pair| pair == [b"moof", b"mdat"]));
            if let Some(transmuxer) = &transmuxer {
                let packets = transmuxer.segment(&segment).expect("the segment reads back");
                assert_is_transport_stream(&packets);
            }
        }
        has_cut = true;
    }
    has_cut
}

fn cut(track: Track, input: &[u8], read_bytes: usize) -> Result<Vec<Vec<u8>>, CutError> {
    let mut cutter = with_plan(track, |plan| plan.cutter());
    let mut pieces = Vec::new();
    for chunk in input.chunks(read_bytes) {
        pieces.extend(cutter.push(chunk)?);
    }
    pieces.extend(cutter.finish()?);
    assert!(cutter.is_done());
    let segments = pieces.split_inclusive(|piece| piece.ends_segment);
    Ok(segments
        .map(|it| it.iter().map(|piece| &piece.bytes[..]).collect::<Vec<_>>().concat())
        .collect())
}
