//! Decodes, scales and encodes pictures, in steps that a caller can stop after.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::{U8x3, U8x4};
use fast_image_resize::{FilterType, PixelTrait, ResizeAlg, ResizeOptions, Resizer};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage, RgbaImage,
};

use super::{MAX_BYTES, MAX_PIXELS, PictureError};
use crate::source::open_regular;

const JPEG_QUALITY: u8 = 82;
/// A blur hash holds so little that a larger sample gives the same one.
const BLUR_SAMPLE_SIDE: u32 = 32;

/// Bytes that begin like a picture.
pub struct Encoded<R: BufRead + Seek> {
    reader: ImageReader<R>,
    format: ImageFormat,
}

impl Encoded<BufReader<File>> {
    pub fn open(path: &Path) -> Result<Self, PictureError> {
        let (file, length) = open_regular(path)?;
        Self::new(BufReader::new(file), length)
    }
}

impl<'a> Encoded<Cursor<&'a [u8]>> {
    pub fn in_memory(bytes: &'a [u8]) -> Result<Self, PictureError> {
        Self::new(Cursor::new(bytes), bytes.len() as u64)
    }
}

impl<R: BufRead + Seek> Encoded<R> {
    fn new(bytes: R, length: u64) -> Result<Self, PictureError> {
        if length > MAX_BYTES {
            let sentence = format!("The picture is larger than {} MiB.", MAX_BYTES >> 20);
            return Err(PictureError::Broken(sentence));
        }
        let reader = ImageReader::new(bytes).with_guessed_format()?;
        let format = reader.format().filter(ImageFormat::reading_enabled).ok_or_else(|| {
            PictureError::Broken("The file is not a JPEG, PNG, WebP, GIF or BMP picture.".into())
        })?;
        Ok(Self { reader, format })
    }

    pub fn format(&self) -> ImageFormat {
        self.format
    }

    pub fn read_header<'a>(self) -> Result<Header<'a>, PictureError>
    where
        R: 'a,
    {
        let mut decoder = self.reader.into_decoder().map_err(explain)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            let sentence = format!("The picture has over {} megapixels.", MAX_PIXELS / 1_000_000);
            return Err(PictureError::Broken(sentence));
        }
        // Damaged EXIF data is no reason to refuse the pixels.
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok(Header { decoder: Box::new(decoder), orientation })
    }
}

/// A picture of acceptable size, not yet decoded.
pub struct Header<'a> {
    decoder: Box<dyn ImageDecoder + 'a>,
    orientation: Orientation,
}

impl Header<'_> {
    pub fn upright_width(&self) -> u32 {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let (width, height) = self.decoder.dimensions();
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => height,
            _ => width,
        }
    }

    pub fn decode(self) -> Result<Pixels, PictureError> {
        let mut image = DynamicImage::from_decoder(self.decoder).map_err(explain)?;
        image.apply_orientation(self.orientation);
        if !image.color().has_alpha() {
            return Ok(Pixels::Opaque(image.into_rgb8()));
        }
        // Many posters have an alpha channel that they do not use, and are far smaller as JPEG.
        let image = image.into_rgba8();
        Ok(if image.pixels().all(|pixel| pixel[3] == u8::MAX) {
            Pixels::Opaque(DynamicImage::from(image).into_rgb8())
        } else {
            Pixels::Transparent(image)
        })
    }
}

/// An upright picture in memory.
pub enum Pixels {
    Opaque(RgbImage),
    Transparent(RgbaImage),
}

impl Pixels {
    pub fn scale_to_width(&self, width: u32) -> Result<Self, PictureError> {
        let (old_width, old_height) = self.dimensions();
        let height = (f64::from(old_height) * f64::from(width) / f64::from(old_width)).round();
        self.scale((width, (height as u32).max(1)), FilterType::CatmullRom)
    }

    /// As it looks on white paper.
    pub fn into_opaque(self) -> Self {
        let Self::Transparent(image) = self else { return self };
        Self::Opaque(RgbImage::from_fn(image.width(), image.height(), |x, y| {
            let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u16::from);
            Rgb([red, green, blue].map(|colour| (255 - (255 - colour) * alpha / 255) as u8))
        }))
    }

    pub fn encode(&self) -> Result<(ImageFormat, Vec<u8>), PictureError> {
        let mut bytes = Vec::new();
        let format = match self {
            Self::Opaque(image) => image
                .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
                .map(|()| ImageFormat::Jpeg),
            Self::Transparent(image) => {
                image.write_with_encoder(PngEncoder::new(&mut bytes)).map(|()| ImageFormat::Png)
            }
        };
        Ok((format.map_err(explain)?, bytes))
    }

    pub fn blur_hash(&self) -> Result<String, PictureError> {
        let (width, height) = self.dimensions();
        let (across, down) = if width >= height { (4, 3) } else { (3, 4) };
        let sample = match self.scale((BLUR_SAMPLE_SIDE, BLUR_SAMPLE_SIDE), FilterType::Box)? {
            Self::Opaque(image) => DynamicImage::from(image).into_rgba8(),
            Self::Transparent(image) => image,
        };
        blurhash::encode(across, down, sample.width(), sample.height(), &sample).map_err(damaged)
    }

    fn dimensions(&self) -> (u32, u32) {
        match self {
            Self::Opaque(image) => image.dimensions(),
            Self::Transparent(image) => image.dimensions(),
        }
    }

    fn scale(&self, to: (u32, u32), filter: FilterType) -> Result<Self, PictureError> {
        let from = self.dimensions();
        Ok(match self {
            Self::Opaque(image) => {
                let mut scaled = RgbImage::new(to.0, to.1);
                resample::<U8x3>(image, from, &mut scaled, to, filter)?;
                Self::Opaque(scaled)
            }
            Self::Transparent(image) => {
                let mut scaled = RgbaImage::new(to.0, to.1);
                resample::<U8x4>(image, from, &mut scaled, to, filter)?;
                Self::Transparent(scaled)
            }
        })
    }
}

/// Naming the pixel type keeps the code for a dozen others out of the binary.
fn resample<Pixel: PixelTrait>(
    source: &[u8],
    from: (u32, u32),
    target: &mut [u8],
    to: (u32, u32),
    filter: FilterType,
) -> Result<(), PictureError> {
    let source = TypedImageRef::<Pixel>::from_buffer(from.0, from.1, source).map_err(damaged)?;
    let mut target = TypedImage::<Pixel>::from_buffer(to.0, to.1, target).map_err(damaged)?;
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter));
    Resizer::new().resize_typed(&source, &mut target, &options).map_err(damaged)
}

fn explain(error: ImageError) -> PictureError {
    match error {
        // Decoders also report bad content as I/O errors, but not with a system error code.
        ImageError::IoError(error) if error.raw_os_error().is_some() => error.into(),
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            PictureError::Broken("The picture is cut short.".into())
        }
        error => damaged(error),
    }
}

fn damaged(cause: impl std::fmt::Display) -> PictureError {
    let cause = cause.to_string();
    PictureError::Broken(format!(
        "The picture is damaged ({}).",
        cause.trim_end_matches(['.', '\n'])
    ))
}
