//! What a look through a video's keyframes finds: thumbnails for seeking, and black bars.

use serde::{Deserialize, Serialize};

json_type! {
    #[derive(Default, Copy)]
    pub struct Survey {
        /// The time from one thumbnail to the next.
        pub interval_ms: u64,
        pub thumbnail_width: u32,
        pub thumbnail_height: u32,
        /// How many have been made, from the start of the file.
        pub thumbnails: u32,
        /// The smallest rectangle that holds the picture of every thumbnail.
        pub picture: Option<Crop>,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crop {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Crop {
    pub fn joined_with(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Self { x, y, width: right - x, height: bottom - y }
    }
}
