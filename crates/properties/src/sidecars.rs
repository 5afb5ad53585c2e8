//! Subtitle files, lyrics and NFO.

use itertools::Itertools;
use playhouse_sidecars::{Cue, Script, Subtitles, read_lyrics, read_nfo};

use crate::Parser;
use crate::support::{assert_is_day, assert_storable, file_of, texts};

pub const SUBTITLES: Parser = Parser {
    name: "subtitles",
    seeds: subtitles,
    check: check_subtitles,
    words: " --> |00:00:01,000|<i>|</i>|<b>|</u>|<|>|{\\i1}|{\\p1}|{\\r}|{|}|\\N|\\h|&lt;|&#10;|\
        \r|\n\n|,|:|NOTE|WEBVTT|[Events]|Format:|Dialogue:|\u{feff}",
    rounds: 500,
};

pub const LYRICS: Parser = Parser {
    name: "lyrics",
    seeds: lyrics,
    check: check_lyrics,
    words: "\r|\r\n|\u{feff}|\x1a|\x1b$B",
    rounds: 1000,
};

pub const NFO: Parser = Parser {
    name: "nfo",
    seeds: nfos,
    check: check_nfo,
    words: "<|>|</|/>|&|&#0;|&#32;|&amp;|<![CDATA[|]]>|<!--|-->|<movie>|<actor>|<title>|<br>|<id>",
    rounds: 500,
};

fn subtitles() -> Vec<Vec<u8>> {
    texts(&[
        "1\r\n00:00:03,000 --> 00:00:04,5\r\n<i>Café <b>au</i> lait</b>\r\n\r\n\
        2\r\n0:01.000 --> 0:02.000\r\n{\\an8}a < b\\Nc\r\n",
        "WEBVTT\n\nNOTE a\n\nid\n00:01.000 --> 00:02.000 line:0\n<v Ann>&lt;i&gt; <u>x</u>\n",
        "[V4+ Styles]\nFormat: Name, Bold, Italic\nStyle: Main,-1,0\n\n\
        [Events]\nFormat: Layer, Start, End, Style, Text\n\
        Dialogue: 0,0:00:01.00,0:00:02.50,Main,{\\i1}One,\\Ntwo{\\p1}m 0 0{\\p0\\r}\n",
    ])
}

fn check_subtitles(input: &[u8]) -> bool {
    let script = Script::decode(input);
    let cues = &script.subtitles.cues;
    assert!(cues.is_sorted_by_key(|cue| cue.start_ms));
    for cue in cues {
        assert!(cue.start_ms < cue.end_ms);
        // A blank line would end the cue.
        assert!(cue.text.split('\n').all(|line| !line.trim().is_empty()), "{cue:?}");
        assert!(!cue.text.contains(['\0', '\r']), "{cue:?}");
    }

    let webvtt = script.subtitles.to_webvtt(0);
    assert_eq!(webvtt.matches("-->").count(), cues.len(), "no text passes for a timing");
    let times = |subtitles: &Subtitles| {
        subtitles.cues.iter().map(|cue| (cue.start_ms, cue.end_ms)).unique().collect_vec()
    };
    // The reader takes hours of 32 bits, which minutes and seconds can carry beyond.
    let is_readable = |cue: &Cue| cue.end_ms / 3_600_000 <= u32::MAX.into();
    if cues.iter().all(is_readable) {
        assert_eq!(times(&Script::decode(webvtt.as_bytes()).subtitles), times(&script.subtitles));
    }
    script.subtitles.to_srt(u64::MAX);
    for delay_ms in [i64::MIN, 1500, i64::MAX] {
        script.to_ass(delay_ms);
    }
    !cues.is_empty()
}

fn lyrics() -> Vec<Vec<u8>> {
    let text = "\u{feff}[ar:Ann]\r\n[00:01.00]Café  \r\n\r\n[00:02.50]Deux\r\n";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![text.into(), utf16, b"D\xe9j\xe0 vu\r\r\n".into()]
}

fn check_lyrics(input: &[u8]) -> bool {
    let Ok(text) = read_lyrics(file_of(input).path()) else { return false };
    assert_eq!(text.trim(), text);
    assert!(!text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')));
    true
}

fn nfos() -> Vec<Vec<u8>> {
    texts(&[
        "<?xml version=\"1.0\"?><movie><title>Tea &amp; Café</title><year>2001</year>\
        <plot><![CDATA[One<br>two]]></plot><premiered>2001-02-03</premiered><genre>A / B</genre>\
        <uniqueid type=\"imdb\">tt0000001</uniqueid>\
        <actor><name>Ann</name><role>Bo</role><order>1</order></actor></movie>\n\
        https://www.themoviedb.org/movie/1",
        "<episodedetails><season>1</season><episode>2</episode><aired>3 Feb 2001</aired>\
        </episodedetails><episodedetails><episode>3</episode></episodedetails>",
        "<artist><name>Ann</name><born>03.02.1971</born><biography>B</biography></artist>",
        "https://www.imdb.com/title/tt0000001/",
    ])
}

fn check_nfo(input: &[u8]) -> bool {
    let items = read_nfo(file_of(input).path()).unwrap_or_default();
    for item in &items {
        assert_storable(item.title.iter().chain(&item.description).chain(&item.genres));
        assert_storable(item.cast.iter().flat_map(|actor| actor.role.iter().chain([&actor.name])));
        assert_is_day(item.released.as_deref());
    }
    !items.is_empty()
}
