//! Searches Apple's directory of podcasts.

use playhouse_fetch::{FetchError, Site};
use serde::Deserialize;

use crate::{PodcastError, Podcasts};

const MAX_TERM_CHARS: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DirectoryEntry {
    #[serde(rename = "collectionName")]
    pub name: Option<String>,
    #[serde(rename = "artistName")]
    pub author: Option<String>,
    /// Absent for a podcast that only Apple's app may play.
    pub feed_url: Option<String>,
    #[serde(rename = "artworkUrl600")]
    pub artwork_url: Option<String>,
}

#[derive(Deserialize)]
struct Answer {
    results: Vec<DirectoryEntry>,
}

impl Podcasts {
    pub async fn search_directory(&self, term: &str) -> Result<Vec<DirectoryEntry>, PodcastError> {
        let term = term.trim();
        if term.is_empty() {
            return Ok(Vec::new());
        }
        if term.chars().count() > MAX_TERM_CHARS {
            let sentence = format!("A search can have at most {MAX_TERM_CHARS} characters.");
            return Err(PodcastError::Refused(sentence));
        }
        if self.outside.is_offline() {
            return Err(PodcastError::Refused(FetchError::Offline.to_string()));
        }
        let parameters = [("media", "podcast"), ("term", term), ("country", "US"), ("limit", "50")];
        let url = self.outside.url(Site::Itunes, &["search"], &parameters);
        let answer = self.outside.json::<Answer>(Site::Itunes, url, Default::default()).await;
        let answer = answer.map_err(|pause| PodcastError::Unavailable(pause.reason))?;
        Ok(answer.map(|answer| answer.results).unwrap_or_default())
    }
}
