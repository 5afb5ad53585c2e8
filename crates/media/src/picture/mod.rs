//! Posters, backdrops, logos and stills: as they are, scaled down, or as a blur hash.

mod pixels;
mod still;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use image::ImageFormat;
use playhouse_model::{ImageId, ImageOrigin};
use tempfile::NamedTempFile;

use self::pixels::Encoded;
use crate::Ffmpeg;

/// Larger files are refused unread.
pub const MAX_BYTES: u64 = 64 << 20;
/// Larger pictures are refused undecoded. An 8K backdrop has half as many.
pub const MAX_PIXELS: u64 = 64_000_000;
/// The only widths that are made, which bounds the cache whatever clients ask for.
pub const WIDTHS: [u32; 7] = [160, 320, 480, 640, 960, 1280, 1920];

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// Nothing is known about the content; another attempt may succeed.
    #[error("The picture cannot be read: {0}.")]
    Unreadable(#[from] io::Error),
    /// The content is at fault. Holds a sentence for the administrator.
    #[error("{0}")]
    Broken(String),
}

#[derive(Debug, Clone)]
pub struct PictureSource<'a> {
    /// Changes whenever the pixels do, so it is the key of the cache.
    pub id: ImageId,
    pub path: &'a Path,
    pub origin: ImageOrigin,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PictureFile {
    pub path: PathBuf,
    pub content_type: &'static str,
}

impl PictureFile {
    fn new(path: PathBuf, format: ImageFormat) -> Self {
        Self { path, content_type: format.to_mime_type() }
    }
}

/// Makes pictures on demand. It writes only to its cache folder, which can be emptied at any time.
#[derive(Debug, Clone)]
pub struct Pictures {
    ffmpeg: Ffmpeg,
    cache_folder: PathBuf,
}

impl Pictures {
    pub fn new(ffmpeg: Ffmpeg, cache_folder: PathBuf) -> Self {
        Self { ffmpeg, cache_folder }
    }

    /// The file to serve for a picture that is shown `width` pixels wide.
    ///
    /// The width is rounded up to one of [`WIDTHS`], or down to the last. Without a width, or if
    /// the picture is no wider than that, this is the original.
    pub fn file(
        &self,
        source: &PictureSource,
        width: Option<u32>,
    ) -> Result<PictureFile, PictureError> {
        let Some(wanted) = width else {
            let path = self.original(source)?;
            let format = Encoded::open(&path)?.format();
            return Ok(PictureFile::new(path, format));
        };
        let [.., widest] = WIDTHS;
        let width = WIDTHS.into_iter().find(|&step| step >= wanted).unwrap_or(widest);
        let scaled_file = |format| {
            PictureFile::new(self.cache_path(source.id, &width.to_string(), format), format)
        };
        let mut candidates = [ImageFormat::Jpeg, ImageFormat::Png].into_iter().map(scaled_file);
        if let Some(cached) = candidates.find(|file| file.path.exists()) {
            return Ok(cached);
        }

        let path = self.original(source)?;
        let encoded = Encoded::open(&path)?;
        let original_format = encoded.format();
        let header = encoded.read_header()?;
        if header.upright_width() <= width {
            return Ok(PictureFile::new(path, original_format));
        }
        let (format, bytes) = header.decode()?.scale_to_width(width)?.encode()?;
        let file = scaled_file(format);
        store(&file.path, &bytes)?;
        Ok(file)
    }

    /// A few characters from which a client draws a placeholder while the picture loads.
    pub fn blur_hash(&self, source: &PictureSource) -> Result<String, PictureError> {
        Encoded::open(&self.original(source)?)?.read_header()?.decode()?.blur_hash()
    }

    fn original(&self, source: &PictureSource) -> Result<PathBuf, PictureError> {
        let ImageOrigin::Still { at_ms } = source.origin else {
            return Ok(source.path.into());
        };
        let path = self.cache_path(source.id, "still", ImageFormat::Jpeg);
        if !path.exists() {
            store(&path, &still::take(&self.ffmpeg, source.path, at_ms)?)?;
        }
        Ok(path)
    }

    fn cache_path(&self, id: ImageId, variant: &str, format: ImageFormat) -> PathBuf {
        // An id begins with a time, so it is the last byte that spreads evenly over folders.
        let [.., shard] = id.0.as_bytes();
        let extension = format.extensions_str()[0];
        self.cache_folder.join(format!("{shard:02x}/{id}-{variant}.{extension}"))
    }
}

/// Writes a cache file so that it is there whole or not at all, even after a power cut.
fn store(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().expect("cache files are in a folder");
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| {
        let message = format!("the cache folder {} is not writable: {error}", folder.display());
        io::Error::other(message)
    })
}
