//! Every event of Playhouse. Queue names and routing derive from these declarations.

use serde::{Deserialize, Serialize};

use crate::{FileId, ImageId, ImageOrigin, ImageRole, ItemId, RelativePath, Stamp};

crate::events! {
    /// Compare a directory with what is known of it.
    #[derive(Default)]
    NewDirectoriesScanRequested = "NEW_DIRECTORIES_SCAN_REQUEST" in Directory {}

    /// A file is new or has changed.
    FileScanRequested = "FILE_SCAN_REQUESTED" in Directory {
        pub path: RelativePath,
        #[serde(flatten)]
        pub stamp: Stamp,
    }

    /// A video is to be probed and placed in the catalogue.
    MediaFileFound = "MEDIA_FILE_FOUND" in Directory {
        pub file_id: FileId,
        pub path: RelativePath,
    }

    /// An image is to be attached to the items that it shows.
    ImageFound = "IMAGE_FOUND" in Directory {
        pub file_id: FileId,
        pub path: RelativePath,
        /// Absent when the file itself is the image and its name says what it shows.
        pub inside: Option<ImageInside>,
    }

    /// The next chunk of images is to get its BlurHashes.
    UpdateImagesRequested = "UPDATE_IMAGES_REQUESTED" in Directory {
        pub after: Option<ImageId>,
    }
}

/// An image that can be drawn from a media file, and the item that it shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImageInside {
    pub item_id: ItemId,
    pub role: ImageRole,
    pub origin: ImageOrigin,
}
