//! Encoded video looks as the source is meant to, and encoded sound likewise.

use std::path::{Path, PathBuf};

use playhouse_media::testing;

use super::measure::{brightness, described, pictures, printed};
use super::player::{CONTAINERS, Player, software};
use crate::Container;
use crate::StreamError::BadRequest;

async fn encoded(player: &Player, track: &str) -> PathBuf {
    player.play(&player.playlist_of(track), 0.0..1.0).await
}

#[actix::test]
async fn hdr_is_tone_mapped_and_labelled_as_sdr() {
    // Grey at about 200 nits, the white of a sheet of paper in HDR10, which is dull if left alone.
    let options = "-an -pix_fmt yuv420p10le -vf lutyuv=y=143:u=128:v=128,\
                   setparams=color_primaries=bt2020:color_trc=smpte2084:colorspace=bt2020nc";
    let player = Player::of_video("film.mkv", 1, options);
    assert!(player.text_of("master.m3u8").await.contains("VIDEO-RANGE=PQ"));
    let played = encoded(&player, "video_90p").await;
    assert_eq!(described(&played, "pix_fmt,color_transfer,color_primaries"), "yuv420p,bt709,bt709");
    let grey = brightness(&played, "null")[0];
    assert!((155.0..230.0).contains(&grey), "{grey}");
}

#[actix::test]
async fn interlaced_video_loses_its_combs() {
    let options = "-an -s 160x96 -vf geq=lum='if(mod(Y+N,2),235,16)':cb=128:cr=128,scale=160:96:flags=neighbor,setfield=tff \
                   -flags +ildct+ilme";
    let player = Player::of_video("film.ts", 1, options);
    let combing = |path: &Path| {
        let line_differences = "split[a][b];[a]field=top[top];[b]field=bottom[bottom];\
                                [top][bottom]blend=all_mode=difference";
        brightness(path, line_differences)[5]
    };
    let played = encoded(&player, "video_96p").await;
    assert!(combing(&played) < combing(&player.source.path) / 4.0);
    assert_eq!(pictures(&played).len(), 10);
}

#[actix::test]
async fn anamorphic_video_gets_square_pixels() {
    let player = Player::of_video("film.mkv", 1, "-an -s 120x90 -aspect 16:9");
    assert_eq!(player.text_of("master.m3u8").await.matches("RESOLUTION=160x90").count(), 2);
    let played = encoded(&player, "video_90p").await;
    assert_eq!(described(&played, "width,height,sample_aspect_ratio"), "160,90,1:1");
}

/// Turns the track of an MP4 a quarter clockwise. ffmpeg's option for that differs by version.
fn rotate(path: &Path) {
    const MATRIX_AFTER_NAME: usize = 44;
    const ONE: i32 = 1 << 16;

    let mut bytes = std::fs::read(path).unwrap();
    let matrix = bytes.windows(4).rposition(|name| name == b"tkhd").unwrap() + MATRIX_AFTER_NAME;
    bytes.splice(matrix..matrix + 20, [0, ONE, 0, -ONE, 0].into_iter().flat_map(i32::to_be_bytes));
    std::fs::write(path, bytes).unwrap();
}

#[actix::test]
async fn rotated_video_is_upright_in_every_variant() {
    let mut player = Player::new(software(), "clip.mp4", |path| {
        testing::video(
            path,
            1,
            &["-an", "-vf", "drawbox=c=black:t=fill,drawbox=w=80:c=white:t=fill"],
        );
        rotate(path);
    });
    assert_eq!(player.names_in("master.m3u8").await, ["stream_video_160p.m3u8"]);
    player.options.container = Container::Fmp4;
    assert_eq!(player.text_of("master.m3u8").await.matches("RESOLUTION=90x160").count(), 2);
    for track in ["video_copy", "video_160p"] {
        let top = brightness(&encoded(&player, track).await, "crop=90:70:0:0")[0];
        assert!(top > 220.0, "{track}: {top}");
    }
}

#[actix::test]
async fn a_slide_show_has_frames_in_every_segment() {
    let player = Player::of_video("slides.mp4", 9, "-an -vf fps=1/3 -bf 0");
    let played = player.play("stream_video_90p.m3u8", 4.0..5.0).await;
    assert_eq!(pictures(&played).len(), 10);
}

#[actix::test]
async fn loud_surround_sound_is_mixed_down_without_clipping() {
    let options = "-af volume=7,pan=5.1|c0=c0|c1=c0|c2=c0|c4=c0|c5=c0 -c:a ac3";
    let player = Player::of_video("film.mkv", 2, options);
    let played = encoded(&player, "audio_1_192k").await;
    assert_eq!(described(&played, "channels"), "2");
    let peak = "-af astats=metadata=1,ametadata=print:lavfi.astats.Overall.Peak_level:file=-";
    let decibels = printed(&played, peak).pop().unwrap();
    assert!((-3.0..0.0).contains(&decibels), "{decibels}");
}

/// A PGS subtitle that covers the top left 64x16 of a 320x180 canvas in white from 2 s to 5 s.
fn picture_subtitle() -> Vec<u8> {
    const PALETTE: u8 = 0x14;
    const OBJECT: u8 = 0x15;
    const COMPOSITION: u8 = 0x16;
    const END: u8 = 0x80;

    let segment = |second: u32, kind: u8, body: &[u8]| {
        let (time, length) = ((second * 90_000).to_be_bytes(), (body.len() as u16).to_be_bytes());
        [b"PG".as_slice(), &time, &[0, 0, 0, 0, kind], &length, body].concat()
    };
    let canvas = [1, 64, 0, 180, 0x10, 0, 0, 0x80, 0, 0];
    let lines = [0, 0xc0, 64, 1, 0, 0].repeat(16);
    let object = [0, 0, 0, 0xc0, 0, 0, lines.len() as u8 + 4, 0, 64, 0, 16];
    let clear = |second| {
        [segment(second, COMPOSITION, &[&canvas[..], &[0]].concat()), segment(second, END, &[])]
            .concat()
    };
    [
        clear(0),
        segment(2, COMPOSITION, &[&canvas[..], &[1], &[0; 8]].concat()),
        segment(2, PALETTE, &[0, 0, 1, 235, 128, 128, 255]),
        segment(2, OBJECT, &[&object[..], &lines].concat()),
        segment(2, END, &[]),
        clear(5),
    ]
    .concat()
}

#[actix::test]
async fn a_picture_subtitle_is_burned_in_though_it_came_on_before_the_seek() {
    let mut player = Player::new(software(), "film.mkv", |path| {
        let subtitle = path.with_extension("sup");
        std::fs::write(&subtitle, picture_subtitle()).unwrap();
        let options = "-map 0 -map 2 -c:s copy -bf 0 -vf drawbox=c=black:t=fill".split(' ');
        let extra: Vec<_> = ["-i", subtitle.to_str().unwrap()].into_iter().chain(options).collect();
        testing::video(path, 7, &extra);
    });
    player.options.burn_subtitle = Some(1);
    for container in CONTAINERS {
        player.options.container = container;
        let playlist = player.playlist_of("video_90p_burn1");
        assert_eq!(player.names_in("master.m3u8").await, [playlist.as_str()]);
        let corner = brightness(&player.play(&playlist, 4.0..7.0).await, "crop=24:6:0:0");
        let shown = corner.iter().take_while(|&&level| level > 200.0).count();
        assert!(corner.len() == 30 && (10..=11).contains(&shown), "{corner:?}");
        assert!(corner[shown..].iter().all(|&level| level < 30.0), "{corner:?}");
    }
    player.options.burn_subtitle = Some(0);
    assert!(matches!(player.fetch("master.m3u8").await, Err(BadRequest(_))));
}
