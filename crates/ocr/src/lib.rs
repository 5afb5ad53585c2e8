//! Turns picture subtitles (PGS and VobSub) into text, with the `tesseract` program.
//!
//! Every function blocks, so call it on a worker thread.

mod bitmap;
mod language;
mod page;
mod pgs;
mod recognition;
mod tesseract;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod vobsub;

pub use language::Model;
pub use recognition::{OcrError, PICTURES_PER_PROCESS, is_recognisable, recognise};
pub use tesseract::Installed;
