//! Music and audiobooks play in every format that a library holds.

use std::path::Path;

use playhouse_media::testing;

use super::measure::{assert_gapless_aac, sound_packets};
use super::player::{Player, software};

/// The shortest length that has two segments, so that a seek is tested too.
const SECONDS: u32 = 21;

/// Ogg keeps a cover in a comment: a FLAC picture block, here with a PNG of one pixel, in Base64.
const OGG_COVER: &str = "METADATA_BLOCK_PICTURE=\
    AAAAAwAAAAlpbWFnZS9wbmcAAAAAAAAAAQAAAAEAAAAIAAAAAAAAAEOJUE5HDQoaCgAAAA1JSERS\
    AAAAAQAAAAEIAAAAADp+m1UAAAAKSURBVHicY2AAAAACAAFIr6RxAAAAAElFTkSuQmCC";

async fn assert_plays(name: &str, generate: impl FnOnce(&Path), qualities: &[&str]) {
    let player = Player::new(software(), name, generate);
    let playlists = player.names_in("master.m3u8").await;
    let expected: Vec<_> =
        qualities.iter().map(|quality| format!("stream_audio_0_{quality}.m3u8")).collect();
    assert_eq!(playlists, expected, "{name}");
    for playlist in playlists {
        player.fetch_backwards(&playlist).await;
        if playlist.contains("copy") {
            let played = sound_packets(&player.folder.path().join(playlist));
            assert_eq!(played.len(), sound_packets(&player.source.path).len(), "{name}");
        } else {
            assert_gapless_aac(&player, &playlist);
        }
    }
}

fn with_cover(path: &Path) {
    let cover = path.with_file_name("cover.jpg");
    testing::picture(&cover, 32, 32);
    let options = "-map 0 -map 1 -c:v copy -disposition:v attached_pic -ar 44100".split(' ');
    let extra: Vec<&str> = ["-i", cover.to_str().unwrap()].into_iter().chain(options).collect();
    testing::audio(path, SECONDS, &extra);
}

#[actix::test]
async fn mp3_and_m4b_with_a_cover_are_copied_and_encoded() {
    for name in ["song.mp3", "book.m4b"] {
        assert_plays(name, with_cover, &["192k", "copy"]).await;
    }
}

#[actix::test]
async fn flac_ogg_and_opus_with_a_cover_are_encoded() {
    assert_plays("song.flac", with_cover, &["192k"]).await;
    for name in ["song.ogg", "song.opus"] {
        let generate = |path: &Path| testing::audio(path, SECONDS, &["-metadata", OGG_COVER]);
        assert_plays(name, generate, &["192k"]).await;
    }
}

#[actix::test]
async fn wav_and_wma_are_encoded() {
    for name in ["song.wav", "song.wma"] {
        assert_plays(name, |path| testing::audio(path, SECONDS, &[]), &["192k"]).await;
    }
}
