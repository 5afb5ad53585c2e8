//! Catalogue ids, from elements and from links.

use std::sync::LazyLock;

use playhouse_model::{ItemKind, ProviderIds};
use regex::Regex;

use super::xml::Record;

static LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?ix)
        \b(?:themoviedb|tmdb)\.org/(?:movie|tv|person)/(?<tmdb>[0-9]+)
        | \bimdb\.[a-z.]+/(?:[a-z-]+/)?(?:title|name)/(?<imdb>(?:tt|nm)[0-9]+)
        | \bthetvdb\.com/(?:\S*[?&;]id=|(?:dereferrer/[a-z]+|series)/)(?<tvdb>[0-9]+)(?:$|[^\w-])
        | \bmusicbrainz\.org/(?:artist|release|release-group)/(?<musicbrainz>[0-9a-f-]{36})",
    )
    .expect("a valid pattern")
});

pub(super) fn of_record(record: &Record) -> ProviderIds {
    let root = &record.root;
    let find = |provider: &[&str], elements: &[&str], valid: fn(&str) -> Option<String>| {
        let unique = root.children("uniqueid").filter(|id| {
            let named = id.attribute("type").unwrap_or_default();
            provider.iter().any(|name| name.eq_ignore_ascii_case(named))
        });
        let attributes = root.children("id").filter_map(|id| id.attribute(provider[0]));
        unique
            .filter_map(|id| id.text())
            .chain(root.texts(elements))
            .chain(attributes)
            .find_map(valid)
    };
    // An album's NFO also carries the id of its artist.
    let musicbrainz: &[&str] = match record.kind {
        ItemKind::Person => &["musicbrainzartistid"],
        ItemKind::Album => &["musicbrainzalbumid", "musicbrainzreleasegroupid"],
        _ => &[],
    };
    let mut ids = ProviderIds {
        tmdb: find(&["tmdb", "themoviedb"], &["tmdbid", "tmdb_id"], numeric),
        imdb: find(&["imdb"], &["imdbid", "imdb_id", "imdb", "id", "uniqueid"], imdb),
        tvdb: find(&["tvdb", "thetvdb"], &["tvdbid", "tvdb_id"], numeric),
        musicbrainz: find(&["musicbrainz"], musicbrainz, uuid),
    };
    // A bare number is from the scraper that Kodi had by default before `uniqueid`. Beside a
    // `uniqueid` it is only a copy of that, whoever the provider is.
    if root.texts(&["uniqueid"]).next().is_none() && ids.tmdb.is_none() && ids.tvdb.is_none() {
        let bare = root.texts(&["id"]).find_map(numeric);
        match record.kind {
            ItemKind::Movie => ids.tmdb = bare,
            ItemKind::Show => ids.tvdb = bare,
            _ => {}
        }
    }
    ids
}

/// The ids in a file that holds nothing but links. A link among prose does not count: release
/// groups often link the wrong title, or the show from each episode.
pub(super) fn of_link_file(text: &str) -> Option<ProviderIds> {
    let is_link = |word: &str| word.contains("://") || LINK.is_match(word);
    let ids = text.split_whitespace().all(is_link).then(|| in_links(text))?;
    (ids != ProviderIds::default()).then_some(ids)
}

pub(super) fn in_links(text: &str) -> ProviderIds {
    text.split_whitespace()
        // The number in a link to a season or its episodes is the show's.
        .filter(|word| {
            !["/season/", "/seasons/", "/episodes/"].iter().any(|part| word.contains(part))
        })
        .filter_map(|word| LINK.captures(word))
        .map(|link| {
            let id = |provider| link.name(provider).map(|id| id.as_str());
            ProviderIds {
                tmdb: id("tmdb").and_then(numeric),
                imdb: id("imdb").and_then(imdb),
                tvdb: id("tvdb").and_then(numeric),
                musicbrainz: id("musicbrainz").and_then(uuid),
            }
        })
        .fold(ProviderIds::default(), ProviderIds::or)
}

/// Tools write 0 or -1 for "unknown", which must not make two works the same.
fn numeric(text: &str) -> Option<String> {
    text.parse::<u64>().ok().filter(|&id| id > 0).map(|id| id.to_string())
}

fn imdb(text: &str) -> Option<String> {
    let id = text.to_ascii_lowercase();
    numeric(id.strip_prefix("tt").or_else(|| id.strip_prefix("nm"))?)?;
    Some(id)
}

fn uuid(text: &str) -> Option<String> {
    let valid = text.len() == 36 && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    valid.then(|| text.to_ascii_lowercase())
}
