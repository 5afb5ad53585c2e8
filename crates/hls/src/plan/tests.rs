use super::*;
use crate::fixtures::{film, single, track};

/// Looks at the plan for segments 20 and 21 of a film whose timestamps start at 100 s.
fn with_plan<T>(name: &str, look: impl FnOnce(Plan) -> T) -> T {
    let info = MediaInfo { start_ms: 100_000, ..film() };
    look(Plan {
        grid: &Grid::for_encoded_video(&info, &[]),
        parts: &single(info),
        part: 0,
        track: track(name),
        segments: 20..22,
        run_up: RunUp::Short,
        encoder: Encoder::Software,
        tone_mapping: None,
    })
}

fn command(plan: Plan) -> String {
    plan.arguments(vec!["-i".into(), "film".into()]).join(" ".as_ref()).into_string().unwrap()
}

#[test]
fn a_pass_starts_at_its_first_segment_in_file_time() {
    let with_run_up = |run_up| with_plan("video_720p", |plan| command(Plan { run_up, ..plan }));
    let text = with_run_up(RunUp::Short);
    assert!(text.contains("-ss 120.000000 -noaccurate_seek -i film"), "{text}");
    assert!(text.contains("-force_key_frames 120.000000,121.000000,122.000000 "), "{text}");
    assert!(text.contains("-output_ts_offset -98.520000 "), "{text}");
    assert!(with_run_up(RunUp::Long).contains("-ss 105.000000 "));
    assert!(!with_run_up(RunUp::Longest).contains("-ss "));
}

#[test]
fn a_span_is_in_file_time_and_open_at_the_ends_of_the_file() {
    let span = |segments| with_plan("audio_1_copy_fmp4", |plan| Plan { segments, ..plan }.span());
    assert_eq!(span(0..1), i64::MIN..101 * SECOND);
    assert_eq!(span(59..60), 159 * SECOND..i64::MAX);
}

#[test]
fn vaapi_opens_its_device_first_and_uploads_last() {
    let text = with_plan("video_720p", |plan| command(Plan { encoder: Encoder::Vaapi, ..plan }));
    let (before, after) = text.split_once(" -i film ").unwrap();
    assert!(before.contains("-init_hw_device vaapi=gpu"), "{text}");
    assert!(after.contains(",format=nv12,hwupload -c:v h264_vaapi "), "{text}");
}
