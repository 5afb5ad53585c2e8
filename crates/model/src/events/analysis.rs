//! The events of heavy work on the content of videos.

use crate::{FileId, ItemId};

crate::events! {
    /// The next chunk of a season's episodes is to get its intros and credits.
    DetectSegments = "DETECT_SEGMENTS" in Directory => DetectSegments {
        pub season_id: ItemId,
    }

    /// An embedded subtitle stream is to become text in its owner's cache directory.
    SubtitleExtractRequested = "SUBTITLE_EXTRACT_REQUESTED" in Directory
        => SubtitleExtractRequested
    {
        pub file_id: FileId,
        pub stream_index: u32,
    }

    /// A viewer is waiting for embedded subtitles, which the owner leaves to helpers. It has a queue
    /// that holds no backlog.
    ViewerSubtitleRequested = "VIEWER_SUBTITLE_REQUESTED" in Directory {
        pub file_id: FileId,
        pub stream_index: u32,
    }

    /// The next sheet of seek previews is to be made.
    PreviewsRequested = "PREVIEWS_REQUESTED" in Directory => PreviewsRequested {
        pub after: Option<FileId>,
    }
}
