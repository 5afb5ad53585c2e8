//! Which of Tesseract's models reads a stream.

use playhouse_model::Stream;
use playhouse_naming::language_code;

/// The name of a trained model, such as `deu` or `chi_sim`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Model(pub(crate) &'static str);

impl Model {
    /// A stream that names no known language is taken as English.
    pub fn of(stream: &Stream) -> Self {
        let title = stream.title.as_deref().unwrap_or_default().to_lowercase();
        let is_titled = |words: &[&str]| words.iter().any(|word| title.contains(word));
        Self(match stream.language.as_deref().and_then(language_code).unwrap_or("eng") {
            "zho" if is_titled(&["trad", "hant", "canton", "繁"]) => "chi_tra",
            "zho" => "chi_sim",
            "yue" => "chi_tra",
            "srp" if !is_titled(&["cyril", "ћир"]) => "srp_latn",
            "nob" | "nno" => "nor",
            "kur" => "kmr",
            "tgl" => "fil",
            code => code,
        })
    }

    /// Debian's and Ubuntu's.
    pub(crate) fn package(self) -> String {
        format!("tesseract-ocr-{}", self.0.replace('_', "-"))
    }
}
