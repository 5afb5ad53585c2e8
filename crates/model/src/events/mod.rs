//! Every event of Playhouse. Queue names and routing derive from these declarations.

mod analysis;
mod podcasts;
mod unconsumed;

pub use self::analysis::*;
pub use self::podcasts::*;
pub use self::unconsumed::*;
use serde::{Deserialize, Serialize};

use crate::{
    FileId, ImageId, ImageOrigin, ImageRole, ItemId, LibraryId, PassTicket, RelativePath, Stamp,
    Timestamp, UserId,
};

pub fn declarations() -> impl Iterator<Item = &'static crate::Declaration> {
    [DECLARED, analysis::DECLARED, podcasts::DECLARED, unconsumed::DECLARED].into_iter().flatten()
}

crate::events! {
    /// Compare a directory with what is known of it.
    #[derive(Default)]
    NewDirectoriesScanRequested = "NEW_DIRECTORIES_SCAN_REQUEST" in Directory
        => FileScanRequested, UpdateImagesRequested, SubtitleExtractRequested, PreviewsRequested
    {
        /// The files and folders that may have changed. Empty for the whole directory.
        #[serde(default)]
        pub within: Vec<RelativePath>,
    }

    /// A file is new or has changed.
    FileScanRequested = "FILE_SCAN_REQUESTED" in Directory
        => MediaFileFound, AudioFileFound, EpubFileFound, ComicFileFound, SubtitleFileFound,
           NfoFileFound, ImageFound
    {
        pub path: RelativePath,
        #[serde(flatten)]
        pub stamp: Stamp,
    }

    /// A video is to be probed and placed in the catalogue.
    MediaFileFound = "MEDIA_FILE_FOUND" in Directory
        => SubtitleFileFound, NfoFileFound, ImageFound, DetectSegments, SubtitleExtractRequested,
           PreviewsRequested, MovieFound, ShowFound, EpisodeFound, SearchIndexRequested
    {
        pub file_id: FileId,
        pub path: RelativePath,
    }

    /// A track, or part or all of an audiobook, is to be read and placed.
    AudioFileFound = "AUDIO_FILE_FOUND" in Directory
        => SubtitleFileFound, NfoFileFound, ImageFound, AlbumFound, TrackFound, PersonFound,
           BookFound, ChapterFound, TranscodeRequested, SearchIndexRequested
    {
        pub file_id: FileId,
        pub path: RelativePath,
    }

    /// An EPUB in a library of books is to be read and placed.
    EpubFileFound = "EPUB_FILE_FOUND" in Directory
        => NfoFileFound, ImageFound, BookFound, PersonFound, SearchIndexRequested
    {
        pub file_id: FileId,
        pub path: RelativePath,
    }

    /// A comic in any format, or a PDF book, is to be read and placed.
    ComicFileFound = "COMIC_FILE_FOUND" in Directory
        => NfoFileFound, ImageFound, ComicSeriesFound, BookFound, PersonFound, SearchIndexRequested
    {
        pub file_id: FileId,
        pub path: RelativePath,
    }

    /// Subtitles are to be attached to their video, or lyrics to their track.
    SubtitleFileFound = "SUBTITLE_FILE_FOUND" in Directory => SearchIndexRequested {
        pub file_id: FileId,
        pub path: RelativePath,
    }

    /// An NFO file is to be read for the items that it describes.
    NfoFileFound = "NFO_FILE_FOUND" in Directory => SearchIndexRequested {
        pub file_id: FileId,
        pub path: RelativePath,
    }

    /// An image is to be attached to the items that it shows.
    ImageFound = "IMAGE_FOUND" in Directory => UpdateImagesRequested {
        pub file_id: FileId,
        pub path: RelativePath,
        /// Absent when the file itself is the image and its name says what it shows.
        pub inside: Option<ImageInside>,
    }

    /// The next chunk of images is to get its BlurHashes.
    UpdateImagesRequested = "UPDATE_IMAGES_REQUESTED" in Directory => UpdateImagesRequested {
        pub after: Option<ImageId>,
    }

    /// Files are to be read again. The global handler passes this on to the directories concerned.
    AnalyzeData = "ANALYZE_DATA" in Global | Directory
        => AnalyzeData, MetadataBackfillRequested, PersonFound, AlbumFound, MediaFileFound,
           AudioFileFound, EpubFileFound, ComicFileFound, SubtitleFileFound, NfoFileFound,
           ImageFound, NewDirectoriesScanRequested
    {
        pub subject: Subject,
    }

    /// One user's continue-watching rows are to be worked out again from their watch statuses.
    ContinueWatchingRebuildRequested = "CONTINUE_WATCHING_REBUILD_REQUESTED" in Global {
        pub user_id: UserId,
    }

    /// What users will continue with from a directory is to be made ready.
    PreTranscodeRecentlyWatched = "PRE_TRANSCODE_RECENTLY_WATCHED" in Directory
        => TranscodeRequested, MediaFileFound, AudioFileFound
    {}

    /// A stretch of a file will probably be played soon, with these settings.
    TranscodeRequested = "TRANSCODE_REQUESTED" in Directory => TranscodePassRequested {
        pub file_id: FileId,
        pub direct: bool,
        pub transcode: bool,
        /// The stream index of the audio, unless it is the file's default.
        pub audio_stream: Option<u32>,
        pub max_height: Option<u32>,
        pub from_ms: u64,
        pub length_ms: u64,
        /// After this, neither the request nor its segments are of any use.
        pub keep_until: Timestamp,
    }

    /// Some segments of one track are to be made in the background.
    TranscodePassRequested = "TRANSCODE_PASS_REQUESTED" in Directory {
        pub file_id: FileId,
        pub track: String,
        pub first_segment: u32,
        pub segments: u32,
        pub keep_until: Timestamp,
    }

    /// A viewer is waiting for segments, which the owner leaves to helpers. Having a queue of its
    /// own, this passes all background work. It expires with its ticket.
    ViewerPassRequested = "VIEWER_PASS_REQUESTED" in Directory {
        pub file_id: FileId,
        /// How many files of a split work the stream has.
        pub parts: usize,
        pub track: String,
        /// Which of those files the pass is in.
        pub part: usize,
        pub ticket: PassTicket,
    }

    /// A person is to be looked up, or a node's NFO files and artwork for them are to be read again.
    PersonFound = "PERSON_FOUND" in Global | Node
        => NfoFileFound, ImageFound, SearchIndexRequested
    {
        pub item_id: ItemId,
        /// Their picture, where a cast list has given one.
        pub portrait: Option<RemoteImage>,
    }

    /// An album is to be looked up, or a node's NFO files and artwork for it are to be read again.
    AlbumFound = "ALBUM_FOUND" in Global | Node
        => NfoFileFound, SubtitleFileFound, ImageFound, SearchIndexRequested
    {
        pub item_id: ItemId,
    }

    /// A film is to be looked up.
    MovieFound = "MOVIE_FOUND" in Global => ImageFound, PersonFound, SearchIndexRequested {
        pub item_id: ItemId,
    }

    /// A show is to be looked up.
    ShowFound = "SHOW_FOUND" in Global
        => ImageFound, PersonFound, EpisodeFound, SearchIndexRequested
    {
        pub item_id: ItemId,
    }

    /// An episode, with the rest of its season, is to be looked up.
    EpisodeFound = "EPISODE_FOUND" in Global => ImageFound, PersonFound, SearchIndexRequested {
        pub item_id: ItemId,
    }

    /// A book is to be looked up.
    BookFound = "BOOK_FOUND" in Global => ImageFound, SearchIndexRequested {
        pub item_id: ItemId,
    }

    /// A series of comics is to be looked up.
    ComicSeriesFound = "COMIC_SERIES_FOUND" in Global => ImageFound, SearchIndexRequested {
        pub item_id: ItemId,
    }

    /// The next chunk of the items that no provider was asked about, or too long ago, is to be
    /// looked up.
    MetadataBackfillRequested = "METADATA_BACKFILL_REQUESTED" in Global
        => MetadataBackfillRequested, MovieFound, ShowFound, EpisodeFound, AlbumFound, PersonFound,
           BookFound, ComicSeriesFound
    {
        pub after: Option<ItemId>,
    }

    /// These items have come, gone or changed in what they are found by.
    SearchIndexRequested = "SEARCH_INDEX_REQUESTED" in Global {
        pub item_ids: Vec<ItemId>,
    }

    /// Every search index is to be built anew.
    SearchReindexRequested = "SEARCH_REINDEX_REQUESTED" in Global {}
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Library(LibraryId),
    /// With all that is below it.
    Item(ItemId),
}

/// An image that can be drawn from a media file, and the item that it shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImageInside {
    pub item_id: ItemId,
    pub role: ImageRole,
    pub origin: ImageOrigin,
}

/// An image that a provider or a feed has named.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RemoteImage {
    pub role: ImageRole,
    pub source: crate::DescriptionSource,
    pub url: String,
}
