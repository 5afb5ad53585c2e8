//! RSS and OPML. Their sources are borrowed, since their crate would bring the database with it.

#[path = "../../../actors/podcasts/src/formats/opml.rs"]
mod opml;
#[path = "../../../actors/podcasts/src/formats/rss.rs"]
#[allow(dead_code, reason = "the podcast handlers use the rest")]
mod rss;
#[path = "../../../actors/podcasts/src/formats/values.rs"]
mod values;
#[path = "../../../actors/podcasts/src/formats/xml.rs"]
mod xml;

use url::Url;

use crate::Parser;
use crate::support::{assert_storable, texts};

pub const RSS: Parser =
    Parser { name: "rss", seeds: feeds, check: check_feed, words: WORDS, rounds: 500 };

pub const OPML: Parser =
    Parser { name: "opml", seeds: lists, check: check_list, words: WORDS, rounds: 1000 };

const WORDS: &str =
    "<|>|</|/>|\"|&|&#0;|&#1;|&#32;|&amp;|<![CDATA[|]]>|<item>|<p>|:|//|file:|feed:|#|NaN|1e99";

fn feeds() -> Vec<Vec<u8>> {
    texts(&[r#"<?xml version="1.0" encoding="ISO-8859-1"?>
        <rss xmlns:i="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel><title>Café</title>
        <image><url>/cover.png</url></image><i:new-feed-url>//new.example/</i:new-feed-url>
        <item><title><![CDATA[One <3]]></title><guid>g</guid><i:duration>1:01:08</i:duration>
        <description><p>Caf&eacute;<br>time</p></description><i:episode>1</i:episode>
        <pubDate>Sat, 3 Feb 2001 4:05:06 +01:00</pubDate>
        <enclosure url="1.mp3" type="audio/mpeg"/></item></channel></rss>"#])
}

fn check_feed(input: &[u8]) -> bool {
    let base = "https://feeds.example/show/rss".parse().expect("a valid address");
    let Ok(channel) = rss::read(input, &base) else { return false };
    assert_storable([&channel.title, &channel.author, &channel.description].into_iter().flatten());
    channel.cover.iter().chain(&channel.new_address).for_each(assert_is_web);
    for entry in &channel.entries {
        assert_storable(entry.guid.iter().chain(&entry.description).chain([&entry.title]));
        assert_is_web(&entry.url.parse().expect("the address reads back"));
        assert!(entry.duration_ms.is_none_or(|ms| (0..=i32::MAX.into()).contains(&ms)));
    }
    !channel.entries.is_empty()
}

fn lists() -> Vec<Vec<u8>> {
    texts(&[r#"<opml><body><outline text="Folder">
        <outline title="Tea &amp; Talk" xmlUrl="feed://feeds.example/a?b&amp;c"/></outline>
        <outline text="Local" xmlUrl="file:///a"/></body></opml>"#])
}

fn check_list(input: &[u8]) -> bool {
    let Ok(list) = opml::read(&String::from_utf8_lossy(input)) else { return false };
    let mut exported = Vec::new();
    for (url, title) in &list.feeds {
        assert_is_web(url);
        assert_storable(title);
        exported.push((title.clone().unwrap_or_default(), url.to_string()));
    }
    let imported = opml::read(&opml::write(&exported)).expect("an export can be imported");
    assert_eq!(imported.feeds, list.feeds);
    !list.feeds.is_empty()
}

fn assert_is_web(url: &Url) {
    assert!(["http", "https"].contains(&url.scheme()), "{url}");
}
