use playhouse_model::{Stream, StreamKind};

use super::*;
use crate::renditions;

fn film() -> Video {
    let subtitle = |index, codec: &str| Stream {
        index,
        kind: StreamKind::Subtitle,
        codec: codec.into(),
        language: Some("eng".into()),
        is_default: true,
        ..Stream::default()
    };
    let mut video = absent_video(5_400_250);
    video.info.streams = vec![
        subtitle(1, "dvb_subtitle"),
        subtitle(2, "subrip"),
        subtitle(3, "ass"),
        Stream { is_forced: true, ..subtitle(4, "mov_text") },
        Stream { title: Some("The \"best\"\none".into()), ..subtitle(5, "webvtt") },
    ];
    video
}

#[test]
fn renditions_are_the_text_subtitles_under_distinct_names() {
    let parts = [film(), film()];
    let found = renditions(&parts);
    let names: Vec<_> = found.iter().map(|it| (&*it.name, it.is_default)).collect();
    let expected =
        [("eng", true), ("eng 2", false), ("eng (Forced)", false), ("The 'best' one", false)];
    assert_eq!(names, expected);
    let id = StreamId::of(parts[0].id, 2);
    assert_eq!(found[0].playlist, format!("stream_sub_{id}_webvtt.m3u8"));
}

#[tokio::test]
async fn playlists_are_complete_without_reading_the_video() {
    let (library, parts) = (Library::without_ffmpeg(), [film(), absent_video(1000)]);
    let id = StreamId::of(parts[0].id, 2);
    let playlist = serve(
        async |_, _| unreachable!("a playlist reads no stream"),
        &parts,
        &Name::WebVttPlaylist(id),
        "token=a%2B",
    )
    .await;
    let expected = format!(
        "#EXTM3U\n#EXT-X-VERSION:6\n#EXT-X-TARGETDURATION:5401\n#EXT-X-MEDIA-SEQUENCE:0\n\
         #EXT-X-PLAYLIST-TYPE:VOD\n#EXTINF:5400.250,\nseg_sub_{id}_00000.vtt?token=a%2B\n\
         #EXTINF:1.000,\nseg_sub_{id}_00001.vtt?token=a%2B\n#EXT-X-ENDLIST\n"
    );
    assert_eq!(String::from_utf8(playlist.unwrap().bytes).unwrap(), expected);
    let srt = library.text(&parts, &format!("stream_sub_{id}_srt.m3u8")).await;
    assert!(srt.ends_with(&format!("#EXTINF:5401.250,\nsub_{id}.srt\n#EXT-X-ENDLIST\n")), "{srt}");

    let pictures = format!("stream_sub_{}_webvtt.m3u8", StreamId::of(parts[0].id, 1));
    assert!(matches!(library.get(&parts, &pictures).await, Err(SubtitleError::NotFound(_))));
}

#[test]
fn other_names_are_not_ours() {
    for name in ["master.m3u8", "seg_video_copy_00000.ts", "sub_1.srt", "font_../x", "font_1.html"]
    {
        assert_eq!(Name::parse(name), None, "{name}");
    }
}
