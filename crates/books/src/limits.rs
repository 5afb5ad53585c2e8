//! What one file may cost. Each limit is far above what real books and comics need.

use std::time::Duration;

/// Files and folders in one archive.
pub const MAX_ENTRIES: usize = 50_000;
/// An archive's table of contents.
pub const MAX_DIRECTORY_BYTES: u64 = 16 << 20;
/// One page or EPUB entry, unpacked. The narration of a chapter is the largest real one.
pub const MAX_ENTRY_BYTES: u64 = 256 << 20;

/// One XML document, unpacked.
pub const MAX_XML_BYTES: u64 = 8 << 20;
/// Elements in one XML document.
pub const MAX_XML_ELEMENTS: usize = 200_000;
/// Nesting of XML elements.
pub const MAX_XML_DEPTH: usize = 128;
/// A title, name or genre is cut to this length.
pub const MAX_LINE_CHARS: usize = 500;
/// A description is cut to this length.
pub const MAX_DESCRIPTION_CHARS: usize = 20_000;
/// Further authors or genres are left out.
pub const MAX_LIST_ITEMS: usize = 100;

/// The RAR decoder's dictionary and buffers.
pub const MAX_RAR_MEMORY_BYTES: u64 = 1 << 30;
/// Listing a RAR archive, or unpacking one entry with all that precede it in a solid archive.
pub const MAX_RAR_TIME: Duration = Duration::from_secs(60);

/// A PDF file, which is read into memory whole.
pub const MAX_PDF_BYTES: u64 = 2 << 30;
/// Memory of the PDF process, beyond the size of the file. This counts address space, of which
/// mimalloc reserves a gibibyte at a time.
pub const MAX_PDF_MEMORY_BYTES: u64 = 2 << 30;
/// Processor time of the PDF process.
pub const MAX_PDF_PROCESSOR_TIME: Duration = Duration::from_secs(30);
/// Time on the clock for the PDF process, which allows for slow disks and busy machines.
pub const MAX_PDF_TIME: Duration = Duration::from_secs(120);
/// The longer side of a PDF's rendered cover.
pub const PDF_COVER_PIXELS: u16 = 1200;
