//! Podcasts, their feeds and their episodes.

use crate::prelude::*;

impl Tx {
    pub async fn request_podcast_refreshes(&mut self) -> Result<()> {
        Ok(())
    }
}
