//! The lists of subscriptions that podcast apps exchange.

use quick_xml::escape::escape;
use quick_xml::events::Event;
use url::Url;

use super::{values, xml};

const MAX_FEEDS: usize = 2000;

#[derive(Default)]
pub(crate) struct Outlines {
    /// With their titles.
    pub feeds: Vec<(Url, Option<String>)>,
    /// A sentence for each feed that is left out.
    pub problems: Vec<String>,
}

/// Folders are flattened.
pub(crate) fn read(text: &str) -> Result<Outlines, String> {
    let mut reader = xml::reader(text);
    let (mut outlines, mut is_opml) = (Outlines::default(), false);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) if tag.name().0.eq_ignore_ascii_case("opml") => is_opml = true,
            Ok(Event::Start(tag)) if tag.name().0.eq_ignore_ascii_case("outline") => {
                let Some(address) = xml::attribute(&tag, "xmlurl") else { continue };
                let place = outlines.feeds.len() + outlines.problems.len() + 1;
                if place > MAX_FEEDS {
                    return Err(format!("The file lists more than {MAX_FEEDS} feeds."));
                }
                let title = xml::attribute(&tag, "title").or_else(|| xml::attribute(&tag, "text"));
                // Some apps repeat the address, which not every user may see.
                let title = title.and_then(|it| values::line(&it)).filter(|it| !it.contains("://"));
                match values::feed_address(&address) {
                    Ok(url) => outlines.feeds.push((url, title)),
                    Err(why) => {
                        let name = title.unwrap_or_else(|| format!("Feed {place}"));
                        outlines.problems.push(format!("{name}: {why}"));
                    }
                }
            }
            Ok(Event::Eof) | Err(_) if !is_opml => return Err("This is not an OPML file.".into()),
            Ok(Event::End(tag)) if tag.name().0.eq_ignore_ascii_case("opml") => {
                return Ok(outlines);
            }
            Ok(Event::Eof) | Err(_) => return Err("The OPML file is cut off or malformed.".into()),
            Ok(_) => {}
        }
    }
}

/// From the title and the address of each feed.
pub fn write(feeds: &[(String, String)]) -> String {
    let outlines = feeds.iter().map(|(title, url)| {
        let (title, url) = (escape(title.as_str()), escape(url.as_str()));
        format!("    <outline type=\"rss\" text=\"{title}\" title=\"{title}\" xmlUrl=\"{url}\"/>\n")
    });
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opml version=\"2.0\">\n  \
        <head><title>Playhouse podcasts</title></head>\n  <body>\n{}  </body>\n</opml>\n",
        outlines.collect::<String>()
    )
}
