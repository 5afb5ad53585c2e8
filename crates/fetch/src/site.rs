use std::time::Duration;

use url::Url;

use crate::Outside;

/// A service whose address is a setting.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Site {
    Tmdb,
    TmdbImages,
    Tvmaze,
    Musicbrainz,
    CoverArtArchive,
    OpenLibrary,
    OpenLibraryCovers,
    Wikidata,
    Wikipedia,
    Itunes,
}

impl Site {
    fn usual_base(self) -> &'static str {
        match self {
            Self::Tmdb => "https://api.themoviedb.org/3",
            Self::TmdbImages => "https://image.tmdb.org/t/p",
            Self::Tvmaze => "https://api.tvmaze.com",
            Self::Musicbrainz => "https://musicbrainz.org/ws/2",
            Self::CoverArtArchive => "https://coverartarchive.org",
            Self::OpenLibrary => "https://openlibrary.org",
            Self::OpenLibraryCovers => "https://covers.openlibrary.org",
            Self::Wikidata => "https://www.wikidata.org",
            Self::Wikipedia => "https://{lang}.wikipedia.org",
            Self::Itunes => "https://itunes.apple.com",
        }
    }

    /// The counter that its calls count against, and the time between two of them.
    pub(crate) fn pace(self, has_contact: bool) -> (Self, Duration) {
        let (counter, milliseconds) = match self {
            Self::Wikidata | Self::Wikipedia => {
                (Self::Wikipedia, if has_contact { 320 } else { 6100 })
            }
            Self::Musicbrainz => (self, 1100),
            Self::OpenLibrary => (self, if has_contact { 350 } else { 1050 }),
            Self::Tvmaze => (self, 520),
            Self::Itunes => (self, 3100),
            _ => (self, 30),
        };
        (counter, Duration::from_millis(milliseconds))
    }

    /// A base as a URL, in `language` if it has a place for one.
    pub fn parse_base(base: &str, language: &str) -> Option<Url> {
        let url = Url::parse(&base.replace("{lang}", language)).ok();
        url.filter(|url| ["http", "https"].contains(&url.scheme()))
    }
}

impl Outside {
    /// Segments and parameters are escaped here.
    pub fn url(&self, site: Site, segments: &[&str], parameters: &[(&str, &str)]) -> Url {
        self.url_in("en", site, segments, parameters)
    }

    /// For a site that has a host for each `language`, which is in two letters.
    pub fn url_in(
        &self,
        language: &str,
        site: Site,
        segments: &[&str],
        parameters: &[(&str, &str)],
    ) -> Url {
        let base = self.0.settings.base_urls.get(&site).map_or(site.usual_base(), String::as_str);
        let mut url = Site::parse_base(base, language).expect("settings have been checked");
        url.path_segments_mut().expect("an HTTP URL").pop_if_empty().extend(segments);
        if !parameters.is_empty() {
            url.query_pairs_mut().extend_pairs(parameters);
        }
        url
    }
}
