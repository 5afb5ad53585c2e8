use playhouse_ocr::testing::{PICTURE_WORDS, subtitled_film};

use super::*;
use crate::renditions;

#[tokio::test]
async fn a_viewer_is_served_while_the_background_is_stuck_on_another_film() {
    let library = Library::with(testing::ffmpeg());
    let path = library.folder.path().join("film.mkv");
    subtitled_film(&path, 3);
    let mut film =
        Video { info: probe(&testing::ffmpeg(), &path).unwrap(), path, ..absent_video(0) };
    let (file, streams) = (FileId::generate(), film.info.streams[2..3].into());
    let other = Order { file, version: 1, input: (&film.path).into(), streams };
    drop(library.extractor.start(other, None, |_, _| std::future::pending()));
    drop(library.extract(&film, None));

    let webvtt = library.stream(&film, 3, "vtt").await;
    assert!(webvtt.contains(PICTURE_WORDS), "{webvtt}");

    assert_eq!(renditions(std::slice::from_ref(&film)).len(), 1);
    film.extracted.push(3);
    let playlist = Name::WebVttPlaylist(StreamId::of_recognised(film.id, 3));
    assert_eq!(renditions(&[film])[1].playlist, playlist.to_string());
}
