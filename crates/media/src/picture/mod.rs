//! Posters, backdrops, logos, stills and covers: as they are, scaled down, or as a blur hash.

mod audio_cover;
mod pixels;
mod previews;
mod still;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::ImageFormat;
use playhouse_model::{ImageId, ImageOrigin};

use self::pixels::Encoded;
pub use self::previews::{Previews, Thumbnail, thumbnails};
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

/// A page as a JPEG of exactly `width`, or `None` if it is no wider than that.
pub fn scaled_jpeg(bytes: &[u8], width: u32) -> Result<Option<Vec<u8>>, PictureError> {
    let width = width.max(1);
    let header = Encoded::in_memory(bytes)?.read_header()?;
    if header.upright_width() <= width {
        return Ok(None);
    }
    let (_, jpeg) = header.decode()?.scale_to_width(width)?.into_opaque().encode()?;
    Ok(Some(jpeg))
}

type ReadCover = dyn Fn(&Path) -> Result<Vec<u8>, PictureError> + Send + Sync;

/// Makes pictures on demand. It writes only to its cache folder, which can be emptied at any time.
#[derive(Clone)]
pub struct Pictures {
    ffmpeg: Ffmpeg,
    cache_folder: PathBuf,
    read_book_cover: Arc<ReadCover>,
}

impl fmt::Debug for Pictures {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Pictures");
        fields.field("cache_folder", &self.cache_folder).finish_non_exhaustive()
    }
}

impl Pictures {
    pub fn new(ffmpeg: Ffmpeg, cache_folder: PathBuf) -> Self {
        let no_reader = |_: &Path| Err(io::Error::other("there is no reader for books").into());
        Self { ffmpeg, cache_folder, read_book_cover: Arc::new(no_reader) }
    }

    /// Sets the function that takes the cover out of a book, for [`ImageOrigin::BookCover`].
    pub fn with_book_covers(
        self,
        read: impl Fn(&Path) -> Result<Vec<u8>, PictureError> + Send + Sync + 'static,
    ) -> Self {
        Self { read_book_cover: Arc::new(read), ..self }
    }

    /// The file to serve for a picture that is shown `width` pixels wide.
    ///
    /// The width is rounded up to one of [`WIDTHS`], or down to the last. Without a width, if the
    /// picture is no wider than that, or if the cache takes nothing, this is the original.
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
        let width = step_for(wanted);
        let mut candidates = self.scaled_files(source.id, width).into_iter();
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
        let file = self.scaled_file(source.id, width, format);
        Ok(store(&file.path, &bytes).map_or(PictureFile::new(path, original_format), |()| file))
    }

    /// Where [`Self::file`] keeps what it has scaled for this width. At most one of them exists.
    pub fn scaled_files(&self, id: ImageId, width: u32) -> [PictureFile; 2] {
        [ImageFormat::Jpeg, ImageFormat::Png].map(|format| self.scaled_file(id, width, format))
    }

    fn scaled_file(&self, id: ImageId, width: u32, format: ImageFormat) -> PictureFile {
        let variant = format!("{}.{}", step_for(width), format.extensions_str()[0]);
        PictureFile::new(self.cache_path(id, &variant), format)
    }

    /// A few characters from which a client draws a placeholder while the picture loads.
    pub fn blur_hash(&self, source: &PictureSource) -> Result<String, PictureError> {
        Encoded::open(&self.original(source)?)?.read_header()?.decode()?.blur_hash()
    }

    fn original(&self, source: &PictureSource) -> Result<PathBuf, PictureError> {
        let PictureSource { id, path, origin } = *source;
        match origin {
            ImageOrigin::File | ImageOrigin::Fetched(_) => Ok(path.into()),
            ImageOrigin::Still { at_ms } => {
                self.extracted(id, "still.jpg", || still::take(&self.ffmpeg, path, at_ms))
            }
            ImageOrigin::AudioCover => {
                self.extracted(id, "cover", || audio_cover::take(&self.ffmpeg, path))
            }
            ImageOrigin::BookCover => self.extracted(id, "cover", || (self.read_book_cover)(path)),
        }
    }

    /// The cached copy of a picture that is inside another file.
    fn extracted(
        &self,
        id: ImageId,
        variant: &str,
        extract: impl FnOnce() -> Result<Vec<u8>, PictureError>,
    ) -> Result<PathBuf, PictureError> {
        let path = self.cache_path(id, variant);
        if !path.exists() {
            let bytes = extract()?;
            // Keeps what would be refused out of the cache.
            Encoded::in_memory(&bytes)?.read_header()?;
            store(&path, &bytes)?;
        }
        Ok(path)
    }

    fn cache_path(&self, id: ImageId, variant: &str) -> PathBuf {
        // An id begins with a time, so it is the last byte that spreads evenly over folders.
        let [.., shard] = id.0.as_bytes();
        self.cache_folder.join(format!("{shard:02x}/{id}-{variant}"))
    }
}

fn step_for(width: u32) -> u32 {
    let [.., widest] = WIDTHS;
    WIDTHS.into_iter().find(|&step| step >= width).unwrap_or(widest)
}

/// The error is for viewers, so only the log names the path.
fn store(path: &Path, bytes: &[u8]) -> io::Result<()> {
    playhouse_cache::write_whole(path, bytes).map_err(|error| {
        tracing::warn!(path = %path.display(), %error, "cannot keep a picture");
        io::Error::other(format!("the cache folder cannot be written to ({})", error.kind()))
    })
}
