//! Counts and draws PDF pages. Nothing here bounds time or memory: the worker process does.

use std::fs;
use std::path::Path;

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use crate::BookError;
use crate::error::catch_panic;
use crate::limits::{MAX_PDF_BYTES, PDF_COVER_PIXELS};

pub fn page_count(path: &Path) -> Result<u32, BookError> {
    catch_panic(|| open(path)?.pages().len().try_into().map_err(|_| damaged()))
}

/// The first page as a PNG.
pub fn cover(path: &Path) -> Result<Vec<u8>, BookError> {
    catch_panic(|| {
        let pdf = open(path)?;
        let page = pdf.pages().first().ok_or_else(damaged)?;
        let (width, height) = page.render_dimensions();
        let scale = f32::from(PDF_COVER_PIXELS) / width.max(height);
        let pixmap = hayro::render(
            page,
            &RenderCache::new(),
            &InterpreterSettings::default(),
            &RenderSettings::default(),
            &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
        );
        pixmap.into_png().map_err(|_| BookError::broken("The PDF's first page cannot be drawn."))
    })
}

fn open(path: &Path) -> Result<Pdf, BookError> {
    if fs::metadata(path).map_err(BookError::Unreadable)?.len() > MAX_PDF_BYTES {
        return Err(BookError::too_large("The PDF", MAX_PDF_BYTES));
    }
    match Pdf::new(fs::read(path).map_err(BookError::Unreadable)?) {
        Ok(pdf) if pdf.pages().is_empty() => Err(BookError::broken("The PDF has no pages.")),
        Ok(pdf) => Ok(pdf),
        Err(LoadPdfError::Decryption(DecryptionError::PasswordProtected)) => {
            Err(BookError::password_protected())
        }
        Err(LoadPdfError::Decryption(_)) => {
            Err(BookError::broken("The PDF is encrypted with DRM or an unknown method."))
        }
        Err(LoadPdfError::Invalid) => Err(damaged()),
    }
}

fn damaged() -> BookError {
    BookError::broken("The PDF is damaged or incomplete.")
}
