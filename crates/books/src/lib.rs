//! Reads EPUB, CBZ, CBR and PDF files. Everything here blocks, and nothing is extracted to disk.

mod archive;
mod books;
mod comic;
mod epub;
mod error;
pub mod limits;
mod pdf;
mod publication;
mod sniff;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
mod worker;
mod xml;

pub use books::Books;
pub use error::BookError;
pub use publication::{Details, Format, Page, Publication};
pub use worker::worker_main;
