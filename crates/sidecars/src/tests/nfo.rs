use playhouse_model::{ItemKind, ProviderIds};

use super::{read, reason, resaved};
use crate::{Actor, MAX_NFO_DEPTH, MAX_NFO_ELEMENTS, Nfo, read_nfo};

const FILM: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!-- <movie><title>Not this one</title></movie> -->
<movie>
  <title>Sel &amp; Café</title>
  <outline>Short.</outline>
  <plot>Un été à Névache.
    Zoé déménage.</plot>
  <premiered>2014-03-18</premiered>
  <genre>Drama / Comedy</genre>
  <genre>drama</genre>
  <set><name>Cafés</name></set>
  <uniqueid type="imdb">tt0123456</uniqueid>
  <uniqueid type="tmdb" default="true">77</uniqueid>
  <actor><name>Bo Ek</name><role/><order>1</order></actor>
  <actor><name>Cy Orr</name><type>Director</type></actor>
  <actor><name>Ann Lee</name><role>Zoé</role><order>0</order></actor>
</movie>
"#;
const MUSICBRAINZ: &str = "0a1b2c3d-1111-2222-3333-444455556666";

fn one(content: impl AsRef<[u8]>) -> Nfo {
    let [nfo] = read(read_nfo, content).unwrap().try_into().unwrap();
    nfo
}

fn film_with(elements: &str) -> Nfo {
    one(format!("<movie>{elements}</movie>"))
}

fn ids(nfo: &Nfo) -> Vec<(&str, &str)> {
    nfo.ids.known().collect()
}

#[test]
fn a_film_is_read() {
    let actor =
        |name: &str, role: Option<&str>| Actor { name: name.into(), role: role.map(Into::into) };
    let expected = Nfo {
        kind: Some(ItemKind::Movie),
        title: Some("Sel & Café".into()),
        description: Some("Un été à Névache.\nZoé déménage.".into()),
        released: Some("2014-03-18".into()),
        year: Some(2014),
        genres: vec!["Drama".into(), "Comedy".into()],
        ids: ProviderIds {
            tmdb: Some("77".into()),
            imdb: Some("tt0123456".into()),
            ..Default::default()
        },
        cast: vec![actor("Ann Lee", Some("Zoé")), actor("Bo Ek", None)],
        ..Nfo::default()
    };
    assert_eq!(one(FILM), expected);
}

#[test]
fn a_film_reads_the_same_however_it_was_saved_or_edited() {
    let edited = [
        FILM.replace("&amp;", "&"),
        FILM.replace("movie>", "MOVIE>").replace("<title", "<Title").replace("type=", "TYPE="),
        FILM.replace("UTF-8", "UTF-16"),
        FILM.replace("UTF-8", "ISO-8859-1"),
        FILM.replace("Café<", "Caf&eacute;<"),
        FILM.replace("Sel &amp; Café", "<![CDATA[Sel & Café]]>"),
        FILM.replace("</outline>", ""),
        FILM.replace("\n    Zoé", "<br><i>Zoé</i>"),
        FILM.lines().skip(1).collect::<Vec<_>>().join("\n"),
        format!("{FILM}Ripped by <me> & friends"),
        format!("{FILM}https://www.themoviedb.org/movie/99"),
    ];
    for bytes in resaved(FILM).into_iter().chain(edited.map(Vec::from)) {
        assert_eq!(one(&bytes), one(FILM), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn bare_brackets_and_ampersands_are_text() {
    for title in ["I <3 R&B", "a < b << c > d", "Tom & Jo; R&notes;", "Ends in &"] {
        assert_eq!(film_with(&format!("<title>{title}</title>")).title.as_deref(), Some(title));
    }
    assert_eq!(film_with("<title><![CDATA[I <3 U]]></title>").title.as_deref(), Some("I <3 U"));
}

#[test]
fn dates_give_what_is_certain() {
    let read_date = |text| {
        let nfo = film_with(&format!("<premiered>{text}</premiered>"));
        (nfo.released, nfo.year)
    };
    for text in [
        "2014/3/18",
        "18.03.2014",
        "3/18/2014",
        "20140318",
        "18 March 2014",
        "Mar 18th, 2014",
        "2014-03-18T23:00:00-05:00",
        "Tue, 18 Mar 2014 10:00:00 +0100",
        "2014年3月18日",
    ] {
        assert_eq!(read_date(text), (Some("2014-03-18".into()), Some(2014)), "{text}");
    }
    for text in ["03/04/2014", "2014", "2014-03", "March 2014", "2014-02-31", "2014-00-00"] {
        assert_eq!(read_date(text), (None, Some(2014)), "{text}");
    }
    for text in ["0000-00-00", "1601-01-01", "1969-12-31", "soon"] {
        assert_eq!(read_date(text), (None, None), "{text}");
    }
}

#[test]
fn every_kind_is_read() {
    for (root, kind, title, description) in [
        ("tvshow", ItemKind::Show, "title", "plot"),
        ("season", ItemKind::Season, "title", "outline"),
        ("album", ItemKind::Album, "title", "review"),
        ("artist", ItemKind::Person, "name", "biography"),
        ("musicvideo", ItemKind::Movie, "title", "plot"),
        ("book", ItemKind::Book, "title", "description"),
    ] {
        let nfo =
            one(format!("<{root}><{title}>T</{title}><{description}>D</{description}></{root}>"));
        assert_eq!(nfo.kind, Some(kind));
        assert_eq!((nfo.title.as_deref(), nfo.description.as_deref()), (Some("T"), Some("D")));
    }
}

#[test]
fn an_artist_has_a_birth_year_and_an_album_its_own_id() {
    let artist_id = format!("<musicBrainzArtistID>{MUSICBRAINZ}</musicBrainzArtistID>");
    let artist = one(format!("<artist><born>4 May 1961 in Leeds</born>{artist_id}</artist>"));
    assert_eq!((artist.year, ids(&artist)), (Some(1961), vec![("musicbrainz", MUSICBRAINZ)]));
    let album = one(format!("<album><artist><name>Ann</name></artist>{artist_id}</album>"));
    assert_eq!(album, Nfo { kind: Some(ItemKind::Album), ..Nfo::default() });
}

#[test]
fn only_seasons_and_episodes_are_numbered() {
    let show = one("<tvshow><season>3</season><episode>30</episode></tvshow>");
    assert_eq!((show.season, show.episode), (None, None));
    assert_eq!(one("<season><seasonnumber>0</seasonnumber></season>").season, Some(0));
}

#[test]
fn a_file_holds_several_episodes() {
    let episodes = [1, 2].map(|number| {
        format!(
            "<episodedetails><season>4</season><episode>0{number}</episode><year>2001</year>\
             <premiered>2001-01-01</premiered><aired>2005-06-0{number}</aired></episodedetails>"
        )
    });
    let wrapped = format!("<xbmcmultiepisode>{}</xbmcmultiepisode>", episodes.concat());
    for text in [episodes.join("\n<?xml version=\"1.0\"?>\n"), wrapped] {
        let found = read(read_nfo, text).unwrap();
        let found: Vec<_> = found.iter().map(|nfo| (nfo.season, nfo.episode, nfo.year)).collect();
        assert_eq!(found, [(Some(4), Some(1), Some(2005)), (Some(4), Some(2), Some(2005))]);
    }
}

#[test]
fn older_id_elements_are_read_and_placeholders_are_not() {
    assert_eq!(ids(&film_with("<id>tt0123456</id><tmdbid>0</tmdbid>")), [("imdb", "tt0123456")]);
    assert_eq!(ids(&film_with("<id>77</id><imdbid>N/A</imdbid>")), [("tmdb", "77")]);
    assert_eq!(ids(&one("<tvshow><id>88</id></tvshow>")), [("tvdb", "88")]);
    assert_eq!(ids(&film_with(r#"<id>5</id><uniqueid type="anidb">5</uniqueid>"#)), []);
}

#[test]
fn a_link_gives_ids_alone_or_after_the_xml() {
    let release = format!("https://musicbrainz.org/release/{MUSICBRAINZ}");
    for (link, id) in [
        ("https://www.themoviedb.org/movie/77-moss?language=de", ("tmdb", "77")),
        ("www.imdb.com/de/title/tt0123456/", ("imdb", "tt0123456")),
        ("http://thetvdb.com/?tab=series&id=88&lid=7", ("tvdb", "88")),
        ("https://thetvdb.com/dereferrer/series/88", ("tvdb", "88")),
        (&release, ("musicbrainz", MUSICBRAINZ)),
    ] {
        let alone = one(format!("\u{feff}{link}\r\n"));
        assert_eq!((alone.kind, ids(&alone)), (None, vec![id]));
        assert_eq!(ids(&one(format!("<movie><title>Moss</title></movie>\n{link}"))), [id]);
    }
}

#[test]
fn text_without_an_item_is_passed_over() {
    for text in [
        &b"\xdb\xdb\xb2 OWL presents \xb2\xdb\xdb\nIMDb: https://www.imdb.com/title/tt0123456/"[..],
        b"<<<--- OWL --->>>\nEnjoy the <movie> & seed",
        b"https://thetvdb.com/series/12-lanterns",
        b"https://www.themoviedb.org/tv/77/season/1/episode/2",
    ] {
        assert_eq!(read(read_nfo, text).unwrap(), []);
    }
}

#[test]
fn broken_and_hostile_xml_is_refused_with_the_reason() {
    let deep = format!("<movie>{}", "<x>".repeat(MAX_NFO_DEPTH));
    let wide = format!("<movie>{}</movie>", "<x/>".repeat(MAX_NFO_ELEMENTS));
    let entities = r#"<!DOCTYPE m [<!ENTITY a "a"><!ENTITY b "&a;&a;">]><movie><x>&b;</x></movie>"#;
    for (text, cause) in [
        (deep.as_str(), "more than 100 levels"),
        (&wide, "more than 200000 elements"),
        (entities, "declares entities"),
        ("<movie><title>Moss</title><plot>Half a", "cut off"),
        ("<movie><title>Moss</title><pl", "malformed"),
        ("<?xml version=\"1.0\"?><MediaInfo/>", "does not describe an item"),
    ] {
        let reason = reason(read(read_nfo, text));
        assert!(reason.contains(cause), "{reason}");
    }
}
