use super::{opml, rss, values};

fn read(bytes: impl AsRef<[u8]>) -> Result<rss::Channel, String> {
    rss::read(bytes.as_ref(), &"https://feeds.example/show/rss".parse().unwrap())
}

#[test]
fn a_feed_is_read_whatever_its_prefixes_and_slips() {
    let channel = read(
        r#"<rss xmlns:i="http://www.itunes.com/DTDs/Podcast-1.0.dtd"><channel>
        <image><title>Logo</title><url>/cover.png</url></image>
        <title>Tea &amp;amp; Talk & More</title><itunes:author>Ann</itunes:author>
        <podcast:liveItem><title>Live</title><enclosure url="live.mp3"/></podcast:liveItem>
        <item><title><![CDATA[One <3]]></title><guid> g1 </guid><i:duration>61:08</i:duration>
          <description><p>Caf&eacute;<br>time</p><p>Second&#0;</p></description>
          <enclosure url="1.mp4" type="video/mp4"/><i:episode>7</i:episode>
          <enclosure url="1.mp3?a=1&copy=2&amp;b" type="audio/mpeg" length="big"/></item>
        <item><title>A post</title><enclosure url="1.jpg" type="image/jpeg"/></item>
        <item><title>Local</title><enclosure url="file:///1.mp3"/></item>
        <item><enclosure url="2.mp3"/></item><item><enclosure url="2.mp3"/></item>
        </channel></rss>"#,
    )
    .unwrap();
    assert_eq!(channel.title.unwrap(), "Tea & Talk & More");
    assert_eq!(channel.author.unwrap(), "Ann");
    assert_eq!(channel.cover.unwrap().as_str(), "https://feeds.example/cover.png");
    let [first, second] = &channel.entries[..] else { panic!("{}", channel.entries.len()) };
    assert_eq!((&*first.title, first.guid.as_deref()), ("One <3", Some("g1")));
    assert_eq!(first.url, "https://feeds.example/show/1.mp3?a=1&copy=2&b");
    assert_eq!(first.description.as_deref(), Some("Café\ntime\n\nSecond\u{fffd}"));
    assert_eq!((first.duration_ms, first.episode_number), (Some(3_668_000), Some(7)));
    assert_eq!(second.title, "Untitled");
}

#[test]
fn other_encodings_are_decoded() {
    let latin =
        b"<?xml version='1.0' encoding='ISO-8859-1'?><channel><title>\xe9</title></channel>";
    let wide = "\u{feff}<channel><title>é</title></channel>".encode_utf16();
    for bytes in [latin.to_vec(), wide.flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(read(bytes).unwrap().title.unwrap(), "é");
    }
}

#[test]
fn what_is_no_whole_feed_is_refused() {
    let endless = "<item><enclosure url='1'/></item>".repeat(rss::MAX_EPISODES + 1);
    for (text, word) in [
        ("", "other than"),
        ("<html><body>Hello", "other than"),
        ("<rss><channel><item><tit", "cut off"),
        (&format!("<channel>{endless}</channel>"), "more than"),
    ] {
        assert!(read(text).err().unwrap().contains(word), "{word}");
    }
}

#[test]
fn times_are_read_in_the_forms_that_feeds_use() {
    for text in [
        "Tue, 05 Mar 2024 09:30:00 GMT",
        "Fri, 5 March 2024 9:30 +0000",
        "Tues, 05 Mar 2024 04:30:00 EST",
        "05 Mar 24 10:30:00 +01:00",
        "Tue, 05 Mar 2024 09:30:00",
        " 2024-03-05T10:30:00+01:00 ",
        "2024-03-05 09:30:00",
    ] {
        assert_eq!(values::time(text), "2024-03-05T09:30:00Z".parse().ok(), "{text}");
    }
    assert_eq!(["soon", "", "31 Feb 2024"].map(values::time), [None; 3]);
}

#[test]
fn durations_are_read_in_the_forms_that_feeds_use() {
    let read = ["128", "61.08", " 61:08 ", "25:3:30", "01:02:03.500"].map(values::duration_ms);
    assert_eq!(read, [128_000, 61_080, 3_668_000, 90_210_000, 3_723_500].map(Some));
    assert_eq!(["", "0", "-5", "NaN", "1e30", "long"].map(values::duration_ms), [None; 6]);
}

#[test]
fn an_export_is_read_back() {
    let feeds = [("Tea & \"Talk\" <3".to_owned(), "https://a.example/?a=1&copy=2".to_owned())];
    let read = opml::read(&opml::write(&feeds)).unwrap().feeds;
    assert_eq!(read, [(feeds[0].1.parse().unwrap(), Some(feeds[0].0.clone()))]);
}

#[test]
fn an_import_names_what_it_leaves_out() {
    let outlines = opml::read(
        "\u{feff}<OPML><body><outline text='News'>\r\n\
        <outline text='A & B' XMLURL=' feed://a.example/rss '></outline>\
        <outline text='https://b.example/secret' xmlUrl='https://b.example/secret'/>\
        <outline text='C' xmlUrl='ftp://c.example'/></outline></body></OPML>",
    )
    .unwrap();
    let feeds: Vec<_> =
        outlines.feeds.iter().map(|(url, it)| (url.as_str(), it.as_deref())).collect();
    assert_eq!(
        feeds,
        [("https://a.example/rss", Some("A & B")), ("https://b.example/secret", None)]
    );
    assert!(outlines.problems[0].starts_with("C: "));
    assert!(["<html/>", "<opml><body>"].iter().all(|text| opml::read(text).is_err()));
}

#[test]
fn control_characters_and_cuts_leave_no_stray_spaces() {
    assert_eq!(values::line("a \u{1} b\tc").unwrap(), "a b c");
    assert_eq!(values::line("\u{1} \u{1}"), None);
    assert!(values::line(&"a ".repeat(1000)).unwrap().ends_with('a'));
}
