//! What the providers' terms ask to be shown.

use playhouse_model::DescriptionSource;

use crate::Attribution;

pub const TMDB: Attribution = Attribution {
    source: DescriptionSource::Tmdb,
    name: "TMDB",
    url: "https://www.themoviedb.org",
    notice: Some(
        "This product uses TMDB and the TMDB APIs but is not endorsed, certified, or otherwise \
         approved by TMDB.",
    ),
    license: None,
};

pub const TVMAZE: Attribution = Attribution {
    source: DescriptionSource::Tvmaze,
    name: "TVmaze",
    url: "https://www.tvmaze.com",
    notice: Some("Information about shows comes from TVmaze."),
    license: Some("CC BY-SA 4.0"),
};

pub const ALWAYS_USED: [Attribution; 6] = [
    Attribution {
        source: DescriptionSource::Musicbrainz,
        name: "MusicBrainz",
        url: "https://musicbrainz.org",
        notice: Some("Information about music comes from MusicBrainz."),
        license: Some("CC0 1.0; genres CC BY-NC-SA 3.0"),
    },
    Attribution {
        source: DescriptionSource::CoverArtArchive,
        name: "Cover Art Archive",
        url: "https://coverartarchive.org",
        notice: Some("Covers remain the copyright of their owners."),
        license: None,
    },
    Attribution {
        source: DescriptionSource::OpenLibrary,
        name: "Open Library",
        url: "https://openlibrary.org",
        notice: None,
        license: None,
    },
    Attribution {
        source: DescriptionSource::Wikipedia,
        name: "Wikipedia",
        url: "https://www.wikipedia.org",
        notice: Some("Texts from Wikipedia are by the authors of the linked articles."),
        license: Some("CC BY-SA 4.0"),
    },
    Attribution {
        source: DescriptionSource::Wikidata,
        name: "Wikidata",
        url: "https://www.wikidata.org",
        notice: None,
        license: Some("CC0 1.0"),
    },
    Attribution {
        source: DescriptionSource::WikimediaCommons,
        name: "Wikimedia Commons",
        url: "https://commons.wikimedia.org",
        notice: Some("Each image has its own licence, which its page on Wikimedia Commons names."),
        license: None,
    },
];
