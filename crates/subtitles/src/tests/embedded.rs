use std::os::unix::fs::{FileExt, PermissionsExt};

use super::*;

const SRT_AS_WEBVTT: &str = "WEBVTT\n\n00:00:00.500 --> 00:00:01.250\nCafé <i>noir</i>\n\n\
    00:00:02.000 --> 00:00:02.800\nTwo\nlines\n\n";
const LATE: &str = "-output_ts_offset 5";

fn dialogue(script: &str) -> Vec<&str> {
    script.lines().filter(|line| line.starts_with("Dialogue")).collect()
}

#[tokio::test]
async fn indexed_files_are_read_in_process_in_player_time() {
    let library = Library::without_ffmpeg();
    for (name, codec) in [("a.mkv", "copy"), ("b.mkv", "webvtt"), ("c.mp4", "mov_text")] {
        for (offset, start_ms) in [("", 0), (LATE, 5000)] {
            let video = library.video(name, &format!("-c:s {codec} {offset}"));
            assert_eq!(video.info.start_ms, start_ms);
            assert_eq!(library.stream(&video, 1, "vtt").await, SRT_AS_WEBVTT, "{name} {offset}");
        }
    }
}

#[tokio::test]
async fn files_without_an_index_give_the_same_through_ffmpeg() {
    let library = Library::with(testing::ffmpeg());
    let video = library.video("live.mkv", &format!("-c:s copy -live 1 {LATE}"));
    assert_eq!(library.stream(&video, 1, "vtt").await, SRT_AS_WEBVTT);
    assert_eq!(dialogue(&library.stream(&video, 2, "ass").await), dialogue(ASS));

    let video = library.video("fragments.mp4", "-c:s mov_text -bf 0 -movflags frag_keyframe");
    let webvtt = library.stream(&video, 1, "vtt").await;
    assert!(webvtt.contains("Café <i>noir</i>\n\n00:00:02.000 --> 00:00:02.800\nTwo"), "{webvtt}");
}

#[tokio::test]
async fn ass_is_served_as_it_is_and_its_markup_stays_text_in_webvtt() {
    let library = Library::without_ffmpeg();
    let video = library.video("film.mkv", &format!("-c:s copy {LATE}"));
    let script = library.stream(&video, 2, "ass").await;
    assert!(script.contains("Style: Sign,Fancy,20"), "{script}");
    assert_eq!(dialogue(&script), dialogue(ASS));
    let webvtt = library.stream(&video, 2, "vtt").await;
    assert!(webvtt.contains("\nOne, two\n"), "{webvtt}");
    assert!(webvtt.contains("&lt;script&gt;a &amp; b&lt;/script&gt;"), "{webvtt}");

    let srt_as_ass = format!("sub_{}.ass", StreamId::of(video.id, 1));
    assert!(matches!(library.get(&[video], &srt_as_ass).await, Err(SubtitleError::NotFound(_))));
}

#[tokio::test]
async fn one_ffmpeg_serves_all_streams_and_requests() {
    let tools = TempDir::new().unwrap();
    let (counting, real) = (tools.path().join("ffmpeg"), testing::ffmpeg());
    let script =
        format!("#!/bin/sh\necho >> \"$0.runs\"\nexec '{}' \"$@\"\n", real.ffmpeg.display());
    fs::write(&counting, script).unwrap();
    fs::set_permissions(&counting, fs::Permissions::from_mode(0o755)).unwrap();
    let library = Library::with(Ffmpeg { ffmpeg: counting, ..real });
    let video = library.video("live.mkv", "-c:s copy -live 1");
    let get = |index| library.stream(&video, index, "srt");
    let (first, again, other) = tokio::join!(get(1), get(1), get(2));
    assert_eq!(first, again);
    assert!(other.contains("Together"));
    assert_eq!(fs::read_to_string(tools.path().join("ffmpeg.runs")).unwrap(), "\n");
}

#[tokio::test]
async fn the_cache_holds_until_the_version_changes() {
    let library = Library::without_ffmpeg();
    let mut video = library.video("film.mkv", "-c:s copy");
    library.stream(&video, 1, "vtt").await;
    library.write("in.srt", SRT.replace("Two", "New"));
    library.video("film.mkv", "-c:s copy");
    assert_eq!(library.stream(&video, 1, "vtt").await, SRT_AS_WEBVTT);
    video.version = 2;
    assert!(library.stream(&video, 1, "vtt").await.contains("New"));
    let versions = library.folder.path().join("cache").join(video.id.to_string());
    assert_eq!(fs::read_dir(versions).unwrap().count(), 1);
}

#[tokio::test]
async fn a_failed_extraction_is_unavailable_and_a_lost_video_not_found() {
    let library = Library::without_ffmpeg();
    let parts = [library.video("live.mkv", "-c:s copy -live 1")];
    let name = format!("sub_{}.vtt", StreamId::of(parts[0].id, 1));
    assert!(matches!(library.get(&parts, &name).await, Err(SubtitleError::Unavailable(_))));
    fs::remove_file(&parts[0].path).unwrap();
    assert!(matches!(library.get(&parts, &name).await, Err(SubtitleError::NotFound(_))));
}

#[tokio::test]
async fn attachments_are_fonts_by_their_content_alone() {
    let library = Library::without_ffmpeg();
    library.write("Fancy.otf", "OTTO and glyphs");
    library.write("page.ttf", "<html>");
    let attach = "-attach DIR/page.ttf -metadata:s:t:0 mimetype=font/ttf \
        -attach DIR/Fancy.otf -metadata:s:t:1 mimetype=text/html";
    let parts = [library.video("film.mkv", attach)];
    assert_eq!(
        library.text(&parts, "fonts.json").await,
        r#"[{"name":"Fancy.otf","url":"font_4"}]"#
    );
    let font = Asset { content_type: "font/otf", bytes: "OTTO and glyphs".into() };
    assert_eq!(library.get(&parts, "font_4").await, Ok(font));
    assert!(matches!(library.get(&parts, "font_3").await, Err(SubtitleError::NotFound(_))));
    let mp4 = library.video("film.mp4", "-c:s mov_text");
    assert_eq!(library.text(&[mp4], "fonts.json").await, "[]");
}

#[test]
fn no_damaged_byte_makes_a_reader_panic() {
    let library = Library::without_ffmpeg();
    for (name, codec) in [("film.mkv", "copy"), ("film.mp4", "mov_text")] {
        let path = library.video(name, &format!("-c:s {codec} -s 16x16 -r 1")).path;
        let original = fs::read(&path).unwrap();
        let file = fs::File::options().write(true).open(&path).unwrap();
        for position in 0..original.len() {
            file.write_all_at(&[[0x00, 0xff, 0x7f][position % 3]], position as u64).unwrap();
            playhouse_media::embedded::indexed_subtitles(&path, 1 + position as u32 % 2);
            file.write_all_at(&original[position..=position], position as u64).unwrap();
        }
    }
}
