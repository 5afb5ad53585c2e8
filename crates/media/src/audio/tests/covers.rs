use lofty::config::WriteOptions;
use lofty::picture::{MimeType, Picture, PictureType};
use lofty::tag::{Tag, TagExt, TagType};
use playhouse_model::{ImageId, ImageOrigin};

use super::*;
use crate::{PictureError, PictureSource, Pictures};

fn cover(folder: &Folder, ffmpeg: Ffmpeg, path: &Path) -> Result<Vec<u8>, PictureError> {
    let source = PictureSource { id: ImageId::generate(), path, origin: ImageOrigin::AudioCover };
    let file = Pictures::new(ffmpeg, folder.path("cache")).file(&source, None)?;
    Ok(fs::read(file.path).unwrap())
}

#[test]
fn a_cover_is_noticed_and_served_as_it_is_stored() {
    let folder = Folder::new();
    let picture = folder.picture("cover.png", 16);
    for name in ["a.mp3", "a.flac", "a.m4a"] {
        let path = folder.song(name, Tagging { cover: Some(&picture), ..Tagging::default() });
        let file = in_process(&path);
        assert!(file.tags.has_cover, "{name}");
        let expected = ffprobe::probe(&testing::ffmpeg(), &path).unwrap();
        assert_eq!(file.info.streams, expected.streams, "{name}");
        assert_eq!(cover(&folder, no_ffmpeg(), &path).unwrap(), fs::read(&picture).unwrap());
    }
}

#[test]
fn the_front_cover_wins_over_an_earlier_picture() {
    let folder = Folder::new();
    let bytes = |width| fs::read(folder.picture("cover.png", width)).unwrap();
    for (name, tag_type) in [
        ("a.mp3", TagType::Id3v2),
        ("a.flac", TagType::VorbisComments),
        ("a.opus", TagType::VorbisComments),
    ] {
        let path = folder.song(name, Tagging::default());
        assert!(matches!(cover(&folder, no_ffmpeg(), &path), Err(PictureError::Broken(_))));
        let mut tag = Tag::new(tag_type);
        for (kind, width) in [(PictureType::CoverBack, 8), (PictureType::CoverFront, 24)] {
            let picture = Picture::unchecked(bytes(width)).mime_type(MimeType::Png);
            tag.push_picture(picture.pic_type(kind).build());
            tag.save_to_path(&path, WriteOptions::default()).unwrap();
            assert!(in_process(&path).tags.has_cover, "{name}");
            assert_eq!(cover(&folder, no_ffmpeg(), &path).unwrap(), bytes(width), "{name}");
        }
    }
}

/// ffmpeg cannot write a `WM/Picture`, so this adds an object that holds one to the file's header.
fn add_wma_picture(wma: &[u8], png: &[u8]) -> Vec<u8> {
    const EXTENDED_CONTENT: &[u8] =
        b"\x40\xa4\xd0\xd2\x07\xe3\xd2\x11\x97\xf0\0\xa0\xc9\x5e\xa8\x50";
    const ONE_FIELD: &[u8] = &[1, 0];
    const BINARY: &[u8] = &[1, 0];
    const FRONT_COVER: &[u8] = &[3];
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sized = |bytes: &[u8]| [&(bytes.len() as u16).to_le_bytes(), bytes].concat();
    let png_size = (png.len() as u32).to_le_bytes();
    let value = [FRONT_COVER, &png_size, &utf16("image/png\0\0"), png].concat();
    let body = [ONE_FIELD, &sized(&utf16("WM/Picture\0")), BINARY, &sized(&value)].concat();
    let object = [EXTENDED_CONTENT, &(body.len() as u64 + 24).to_le_bytes(), &body].concat();

    let mut header = wma[..30].to_vec();
    let size = u64::from_le_bytes(header[16..24].try_into().unwrap()) + object.len() as u64;
    header[16..24].copy_from_slice(&size.to_le_bytes());
    let object_count = &mut header[24];
    *object_count += 1;
    [&header, &object, &wma[30..]].concat()
}

#[test]
fn a_wma_cover_comes_through_ffmpeg_and_shifts_the_sound() {
    let folder = Folder::new();
    let png = fs::read(folder.picture("cover.png", 16)).unwrap();
    let wma = fs::read(folder.song("a.wma", Tagging::default())).unwrap();
    let path = folder.write("a.wma", add_wma_picture(&wma, &png));
    let AudioFile { info, tags } = with_ffprobe(&path);
    assert!(tags.has_cover);
    assert_eq!((info.streams[0].index, &*info.streams[0].codec), (1, "wmav2"));
    assert_eq!(cover(&folder, testing::ffmpeg(), &path).unwrap(), png);
}
