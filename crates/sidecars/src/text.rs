//! Turns the bytes of a text file into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The text in `bytes`, whichever encoding it was saved in.
///
/// NULs are left out, because PostgreSQL cannot store them.
pub fn decode_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(bytes, true);
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text.replace('\0', "")
}

/// `text` with `\n` line ends and without the invisible leftovers of editors: spaces that end a
/// line, the byte-order marks of joined files, DOS end-of-file marks.
pub(crate) fn tidy(text: &str) -> String {
    // A CRLF file that is converted to CRLF once more has two CRs on each line.
    let mut text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    text.retain(|c| c != '\u{feff}' && !is_unprintable(c));
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Whether `text` was decoded from something that is not text.
pub(crate) fn looks_binary(text: &str) -> bool {
    // A tenth of all byte values are unprintable; text has a stray one at most.
    let unprintable = text.chars().filter(|&c| is_unprintable(c)).count();
    unprintable > 1 + text.chars().count() / 50
}

pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\r' | '\t')
}
