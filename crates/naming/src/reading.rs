//! What a path can turn out to be.

use playhouse_model::{ImageRole, ProviderIds};

#[derive(Debug, Clone, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Reading {
    Movie(Movie),
    Episode(Episode),
    Extra(Extra),
    Track(Track),
    Book(Book),
    Chapter(Chapter),
    Comic(Comic),
    Subtitle(Subtitle),
    Artwork(Artwork),
    Nfo,
    Lyrics,
    /// Known junk, which nobody needs to hear about.
    Ignored,
    /// Not usable, for a reason that the user should see.
    Skipped(SkipReason),
}

/// What identifies a film or a show.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Title {
    pub name: String,
    pub year: Option<u16>,
    pub ids: ProviderIds,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Movie {
    pub title: Title,
    pub part: Option<u16>,
    pub edition: Option<String>,
}

/// Always has an `episode` or an `air_date`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Episode {
    pub show: Title,
    pub season: Option<u32>,
    pub episode: Option<u32>,
    /// The end of the range, in a file that holds several episodes.
    pub last_episode: Option<u32>,
    pub air_date: Option<jiff::civil::Date>,
    pub part: Option<u16>,
    pub title: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Extra {
    /// The film or show, as its own files read it.
    pub owner: Title,
    pub title: String,
    pub category: ExtraCategory,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum ExtraCategory {
    Trailer,
    Featurette,
    BehindTheScenes,
    DeletedScene,
    Interview,
    Scene,
    Short,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Track {
    pub artist: Option<String>,
    pub album: Option<String>,
    pub year: Option<u16>,
    pub disc: Option<u32>,
    pub track: Option<u32>,
    pub title: String,
    /// Who performs this track, where the name gives someone other than the album's artist.
    pub track_artist: Option<String>,
    /// The album's path, above any disc folder. Empty at the library's root.
    pub album_folder: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Book {
    pub author: Option<String>,
    pub series: Option<String>,
    pub volume: Option<f64>,
    pub year: Option<u16>,
    pub title: String,
}

/// One of the files of an audiobook.
#[derive(Debug, Clone, PartialEq)]
pub struct Chapter {
    pub book: Book,
    pub disc: Option<u32>,
    pub chapter: Option<u32>,
    pub title: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Comic {
    pub series: String,
    pub series_year: Option<u16>,
    pub volume: Option<f64>,
    /// The number of the chapter or issue.
    pub chapter: Option<f64>,
    pub year: Option<u16>,
    pub title: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Subtitle {
    /// An ISO 639-3 code.
    pub language: Option<&'static str>,
    pub forced: bool,
    /// For the deaf and hard of hearing.
    pub sdh: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Artwork {
    pub role: ImageRole,
    pub season: Option<u32>,
}

/// Displays as one sentence: why the file is left out, and what to do about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum SkipReason {
    #[strum(to_string = "Disc images and disc folders cannot be played; remux the disc to MKV.")]
    DiscStructure,
    #[strum(to_string = "This is a video; move it to a movies or shows library.")]
    MisplacedVideo,
    #[strum(to_string = "This is an audio file; move it to a music or books library.")]
    MisplacedAudio,
    #[strum(to_string = "This is a book or comic; move it to a books or comics library.")]
    MisplacedBook,
    #[strum(
        to_string = "Subtitles are only read beside a video; move this file next to its video."
    )]
    MisplacedSubtitle,
    #[strum(to_string = "Loose pages are not read; pack each volume or issue into a CBZ file.")]
    LoosePage,
    #[strum(to_string = "Archives are not opened; unpack this one.")]
    Archive,
    #[strum(to_string = "This type of file is not supported; convert it or move it away.")]
    UnsupportedType,
    #[strum(to_string = "The name gives no episode number or date; add one, such as S01E02.")]
    NoEpisodeNumber,
    #[strum(
        to_string = "The path names no show; move the file into a folder named after its show."
    )]
    NoShow,
    #[strum(to_string = "This extra belongs to no film or show; move it into the folder of one.")]
    ExtraWithoutOwner,
}
