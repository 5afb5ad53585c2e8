//! Which of Tesseract's models reads a stream.

use playhouse_model::Stream;
use playhouse_naming::language_code;

/// The languages whose models Debian and Ubuntu package.
const PACKAGED: &str = "afr amh ara asm aze bel ben bod bos bre bul cat ceb ces chi_sim chi_tra \
    chr cos cym dan deu div dzo ell eng enm epo est eus fao fas fil fin fra frk frm fry gla gle \
    glg grc guj hat heb hin hrv hun hye iku ind isl ita jav jpn kan kat kaz khm kir kmr kor lao \
    lat lav lit ltz mal mar mkd mlt mon mri msa mya nep nld nor oci ori pan pol por pus que ron \
    rus san sin slk slv snd spa sqi srp srp_latn sun swa swe syr tam tat tel tgk tha tir ton tur \
    uig ukr urd uzb vie yid yor";

/// The name of a trained model, such as `deu` or `chi_sim`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Model(pub(crate) &'static str);

impl Model {
    pub const ENGLISH: Self = Self("eng");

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

    /// Debian's and Ubuntu's, if they have one.
    pub(crate) fn package(self) -> Option<String> {
        let is_packaged = PACKAGED.split(' ').any(|name| name == self.0);
        is_packaged.then(|| format!("tesseract-ocr-{}", self.0.replace('_', "-")))
    }
}
