//! Kodi NFO files, as Kodi, Jellyfin, Sonarr, tinyMediaManager and people write them.

mod date;
mod fields;
mod ids;
mod xml;

use std::path::Path;

use playhouse_model::{ItemKind, ProviderIds};

use crate::limits::{MAX_NFO_BYTES, read_limited};
use crate::text::tidy;
use crate::{SidecarError, decode_text};

/// What an NFO file says about one item.
#[derive(Default, Debug, Clone, PartialEq)]
pub struct Nfo {
    /// `None` for a file that is only a URL. An artist is a `Person`, a music video a `Movie`.
    pub kind: Option<ItemKind>,
    pub title: Option<String>,
    /// The plot, outline, biography or review.
    pub description: Option<String>,
    /// `YYYY-MM-DD`; for an artist, the day of birth or founding.
    pub released: Option<String>,
    /// For an artist, the year of birth or founding.
    pub year: Option<u16>,
    pub genres: Vec<String>,
    pub season: Option<u32>,
    pub episode: Option<u32>,
    pub ids: ProviderIds,
    /// In billing order.
    pub cast: Vec<Actor>,
}

/// One member of a cast.
#[derive(Default, Debug, Clone, PartialEq)]
pub struct Actor {
    pub name: String,
    pub role: Option<String>,
}

/// The items that the file describes: one, or several for a multi-episode video.
///
/// There are none in a release group's text `.nfo`, which is to be passed over.
pub fn read_nfo(path: &Path) -> Result<Vec<Nfo>, SidecarError> {
    let text = tidy(&decode_text(&read_limited(path, MAX_NFO_BYTES)?));
    let document = xml::parse(&text)?;
    if document.records.is_empty() {
        let link = ids::of_link_file(&text).map(|ids| Nfo { ids, ..Nfo::default() });
        return Ok(link.into_iter().collect());
    }
    let mut items: Vec<Nfo> = document.records.iter().map(fields::read).collect();
    // One link cannot identify several episodes.
    if let [item] = items.as_mut_slice() {
        item.ids = item.ids.clone().or(ids::in_links(&document.trailing_text));
    }
    Ok(items)
}
