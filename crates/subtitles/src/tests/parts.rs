use super::*;

#[tokio::test]
async fn a_sidecar_is_as_late_as_each_format_needs() {
    let library = Library::without_ffmpeg();
    let sidecar = library.sidecar("film.srt", SRT, "eng");
    let id = sidecar.id;
    let mut video = Video { sidecars: vec![sidecar], ..absent_video(3000) };
    // A sidecar counts from the start of the picture, whatever its timestamp.
    video.info.start_ms = 5000;
    let parts = [video];
    for (name, beginning) in [
        (format!("sub_{id}.vtt"), "WEBVTT\n\n00:00:00.500 --> 00:00:01.250\n"),
        (format!("sub_{id}.srt"), "1\n00:00:01,980 --> 00:00:02,730\n"),
        (
            format!("seg_sub_{id}_00000.vtt"),
            "WEBVTT\nX-TIMESTAMP-MAP=LOCAL:00:00:00.000,MPEGTS:0\n\n00:00:01.980 --> ",
        ),
    ] {
        let text = library.text(&parts, &name).await;
        assert!(text.starts_with(beginning), "{text}");
    }
}

#[tokio::test]
async fn an_ass_sidecar_only_becomes_utf8() {
    let library = Library::without_ffmpeg();
    let utf16 =
        format!("\u{feff}{ASS}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sidecar = library.sidecar("film.ass", utf16, "eng");
    let name = format!("sub_{}.ass", sidecar.id);
    let parts = [Video { sidecars: vec![sidecar], ..absent_video(3000) }];
    assert_eq!(library.text(&parts, &name).await, ASS);
}

#[tokio::test]
async fn later_parts_add_their_subtitle_of_the_same_language_and_flags() {
    let library = Library::without_ffmpeg();
    let first = library.sidecar("cd1.srt", SRT, "nld");
    let id = first.id;
    let forced = Sidecar { is_forced: true, ..library.sidecar("cd2.ass", ASS, "nld") };
    let parts = [
        Video { sidecars: vec![first], ..absent_video(2500) },
        Video { sidecars: vec![forced], ..absent_video(57_500) },
        library.video("cd3.mkv", "-c:s copy -metadata:s:s:0 language=dut -output_ts_offset 5"),
    ];
    let whole = library.text(&parts, &format!("sub_{id}.vtt")).await;
    let timings: Vec<_> = whole.lines().filter(|line| line.contains("-->")).collect();
    let expected = [
        "00:00:00.500 --> 00:00:01.250",
        "00:00:02.000 --> 00:00:02.500",
        "00:01:00.500 --> 00:01:01.250",
        "00:01:02.000 --> 00:01:02.800",
    ];
    assert_eq!(timings, expected);
    for (part, cues) in [2, 0, 2].into_iter().enumerate() {
        let segment = library.text(&parts, &format!("seg_sub_{id}_{part:05}.vtt")).await;
        assert_eq!(segment.matches("-->").count(), cues);
    }
    assert!(library.get(&parts, &format!("seg_sub_{id}_00003.vtt")).await.is_err());
}

#[tokio::test]
async fn the_ass_of_later_parts_is_appended() {
    let library = Library::without_ffmpeg();
    let part =
        |name| Video { sidecars: vec![library.sidecar(name, ASS, "eng")], ..absent_video(60_000) };
    let parts = [part("cd1.ass"), part("cd2.ass")];
    let script = library.text(&parts, &format!("sub_{}.ass", parts[0].sidecars[0].id)).await;
    assert!(script.starts_with(ASS));
    assert!(script.ends_with("Dialogue: 0,0:01:00.50,0:01:01.50,Sign,,0,0,0,,Together\n"));
    assert_eq!(script.matches("[Script Info]").count(), 1);
}
