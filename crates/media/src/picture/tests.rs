use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};
use std::fs;
use tempfile::TempDir;

use super::*;
use crate::testing;

struct Fixture {
    folder: TempDir,
    pictures: Pictures,
}

impl Fixture {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let pictures = Pictures::new(testing::ffmpeg(), folder.path().join("cache"));
        Self { folder, pictures }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn picture(path: &Path) -> PictureSource<'_> {
    PictureSource { id: ImageId::generate(), path, origin: ImageOrigin::File }
}

fn still(path: &Path, at_ms: u64) -> PictureSource<'_> {
    PictureSource { origin: ImageOrigin::Still { at_ms }, ..picture(path) }
}

fn size(file: &PictureFile) -> (u32, u32) {
    image::image_dimensions(&file.path).unwrap()
}

#[test]
fn the_original_is_typed_by_content_and_never_scaled_up() {
    let fixture = Fixture::new();
    let path = fixture.path("poster.jpg");
    for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp] {
        RgbImage::new(170, 20).save_with_format(&path, format).unwrap();
        let file = |width| fixture.pictures.file(&picture(&path), width).unwrap();
        for width in [None, Some(161), Some(u32::MAX)] {
            assert_eq!(file(width), PictureFile::new(path.clone(), format));
        }
        assert_eq!(size(&file(Some(0))), (160, 19));
    }
}

#[test]
fn widths_round_up_and_are_served_from_the_cache() {
    let fixture = Fixture::new();
    let path = fixture.path("poster.jpg");
    testing::picture(&path, 400, 100);
    let source = picture(&path);
    let scaled = fixture.pictures.file(&source, Some(200)).unwrap();
    assert_eq!((size(&scaled), scaled.content_type), ((320, 80), "image/jpeg"));
    assert!(scaled.path.starts_with(fixture.path("cache")));

    fs::remove_file(&path).unwrap();
    assert_eq!(fixture.pictures.file(&source, Some(320)).unwrap(), scaled);
    assert!(matches!(fixture.pictures.file(&source, Some(100)), Err(PictureError::Unreadable(_))));
}

#[test]
fn transparency_is_kept_where_it_is_used() {
    let fixture = Fixture::new();
    let path = fixture.path("logo.png");
    let scale = |left_alpha| {
        let pixel = |x, _| Rgba([255, 0, 0, if x < 100 { left_alpha } else { 255 }]);
        RgbaImage::from_fn(200, 20, pixel).save(&path).unwrap();
        fixture.pictures.file(&picture(&path), Some(160)).unwrap()
    };
    let logo = scale(0);
    assert_eq!(logo.content_type, "image/png");
    let pixels = image::open(logo.path).unwrap().into_rgba8();
    assert_eq!((pixels[(0, 0)][3], pixels[(159, 0)]), (0, Rgba([255, 0, 0, 255])));
    assert_eq!(scale(255).content_type, "image/jpeg");
}

#[test]
fn a_photo_is_turned_upright() {
    const EXIF_TURN_CLOCKWISE: &[u8] =
        b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let fixture = Fixture::new();
    let path = fixture.path("photo.jpg");
    let mut encoder = JpegEncoder::new(fs::File::create(&path).unwrap());
    encoder.set_exif_metadata(EXIF_TURN_CLOCKWISE.into()).unwrap();
    let white_on_the_left = |x, _| Rgb([if x < 20 { 255 } else { 0 }; 3]);
    RgbImage::from_fn(40, 320, white_on_the_left).write_with_encoder(encoder).unwrap();

    let file = fixture.pictures.file(&picture(&path), Some(160)).unwrap();
    let pixels = image::open(file.path).unwrap().into_luma8();
    assert_eq!(pixels.dimensions(), (160, 20));
    assert!(pixels[(80, 2)][0] > 200 && pixels[(80, 17)][0] < 50);
}

#[test]
fn a_blur_hash_keeps_the_colours() {
    let fixture = Fixture::new();
    let path = fixture.path("poster.png");
    let red_above_blue = |_, y| Rgb(if y < 45 { [255, 0, 0] } else { [0, 0, 255] });
    RgbImage::from_fn(60, 90, red_above_blue).save(&path).unwrap();
    let hash = fixture.pictures.blur_hash(&picture(&path)).unwrap();
    let blur = RgbaImage::from_raw(8, 8, blurhash::decode(&hash, 8, 8, 1.0).unwrap()).unwrap();
    let (top, bottom) = (blur[(4, 1)], blur[(4, 7)]);
    assert!(top[0] > top[2] && bottom[2] > bottom[0], "{hash}");
}

#[test]
fn stills_have_square_pixels_and_fall_back_to_the_first_frame() {
    let fixture = Fixture::new();
    let path = fixture.path("anamorphic.mkv");
    testing::video(&path, 2, &["-vf", "setsar=2"]);
    let take = |at_ms| fixture.pictures.file(&still(&path, at_ms), None).unwrap();
    let (first, later, beyond_the_end) = (take(0), take(1500), take(60_000));
    assert_eq!((size(&later), later.content_type), ((320, 90), "image/jpeg"));
    let bytes = |file: &PictureFile| fs::read(&file.path).unwrap();
    assert_ne!(bytes(&later), bytes(&first));
    assert_eq!(bytes(&beyond_the_end), bytes(&first));

    testing::video(&path, 1, &["-vf", "scale=2560:64,setsar=1"]);
    assert_eq!(size(&take(0)), (1280, 32));
}

#[test]
fn bad_pictures_are_refused_with_a_reason() {
    let fixture = Fixture::new();
    let path = fixture.path("poster.png");
    let reason = |source| match fixture.pictures.blur_hash(&source) {
        Err(PictureError::Broken(sentence)) => sentence,
        other => panic!("expected a broken picture, got {other:?}"),
    };

    fs::write(&path, "<html>Not found</html>").unwrap();
    assert_eq!(reason(picture(&path)), "The file is not a JPEG, PNG, WebP, GIF or BMP picture.");
    assert_eq!(reason(still(&path, 0)), "No frame of the video can be decoded.");

    RgbImage::new(64, 64).save(&path).unwrap();
    let resize_file = |length| fs::File::options().write(true).open(&path)?.set_len(length);
    resize_file(60).unwrap();
    assert_eq!(reason(picture(&path)), "The picture is cut short.");
    resize_file(MAX_BYTES + 1).unwrap();
    assert_eq!(reason(picture(&path)), "The picture is larger than 64 MiB.");

    RgbImage::new(1, 1).save_with_format(&path, ImageFormat::Bmp).unwrap();
    let mut bitmap = fs::read(&path).unwrap();
    bitmap[18..26].copy_from_slice(&[9000_u32.to_le_bytes(); 2].concat());
    fs::write(&path, bitmap).unwrap();
    assert_eq!(reason(picture(&path)), "The picture has over 64 megapixels.");
}

#[test]
fn a_book_cover_is_read_once_and_only_if_it_is_a_picture() {
    let fixture = Fixture::new();
    let pictures = fixture.pictures.clone().with_book_covers(|path| Ok(fs::read(path)?));
    let path = fixture.path("book.epub");
    let source = PictureSource { origin: ImageOrigin::BookCover, ..picture(&path) };
    assert!(matches!(pictures.file(&source, None), Err(PictureError::Unreadable(_))));
    fs::write(&path, "<svg/>").unwrap();
    assert!(matches!(pictures.file(&source, None), Err(PictureError::Broken(_))));

    RgbImage::new(320, 20).save_with_format(&path, ImageFormat::Png).unwrap();
    assert_eq!(pictures.file(&source, None).unwrap().content_type, "image/png");
    fs::remove_file(&path).unwrap();
    assert_eq!(size(&pictures.file(&source, Some(160)).unwrap()), (160, 10));
    assert!(pictures.blur_hash(&source).is_ok());
}

#[test]
fn a_page_is_scaled_to_the_exact_width_on_white() {
    let mut png = io::Cursor::new(Vec::new());
    RgbaImage::new(200, 40).write_to(&mut png, ImageFormat::Png).unwrap();
    let jpeg = scaled_jpeg(png.get_ref(), 125).unwrap().unwrap();
    let page = image::load_from_memory_with_format(&jpeg, ImageFormat::Jpeg).unwrap().into_rgb8();
    assert_eq!((page.dimensions(), page[(0, 0)]), ((125, 25), Rgb([255; 3])));
    assert_eq!(scaled_jpeg(png.get_ref(), 200).unwrap(), None);

    let mut oversized = png.into_inner();
    oversized.resize(MAX_BYTES as usize + 1, 0);
    for refused in [b"not a page".as_slice(), &oversized] {
        assert!(matches!(scaled_jpeg(refused, 100), Err(PictureError::Broken(_))));
    }
}
