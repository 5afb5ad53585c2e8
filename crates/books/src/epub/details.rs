//! Reads the metadata in a package document.

use std::collections::HashMap;

use crate::limits::MAX_LIST_ITEMS;
use crate::xml::{Document, Element};
use crate::{Details, text};

pub fn read(opf: &Document) -> Details {
    let refinements = Refinements::of(opf);
    let (series, series_index) =
        calibre_series(opf).or_else(|| collection(opf, &refinements)).unzip();
    let (year, released) = publication_date(opf).unzip();
    let authors = opf.all("creator").filter(|&creator| is_author(creator, &refinements));
    Details {
        title: title(opf, &refinements),
        authors: text::list(authors.map(Element::text)),
        series,
        series_index: series_index.flatten(),
        volume: None,
        year,
        released: released.flatten(),
        description: text::description(opf.text_of("description")),
        language: opf.all("language").find_map(|language| text::language(language.text())),
        genres: text::list(opf.all("subject").map(Element::text)),
        is_right_to_left: opf.all("spine").any(|it| it.has("page-progression-direction", "rtl")),
    }
}

/// What EPUB 3's `<meta refines="#id" property="...">` elements add to others.
struct Refinements<'a>(HashMap<(&'a str, &'a str), Vec<&'a str>>);

impl<'a> Refinements<'a> {
    fn of(opf: &'a Document) -> Self {
        let mut values = HashMap::<_, Vec<_>>::new();
        for meta in opf.all("meta") {
            let id = meta.attribute("refines").trim_start_matches('#');
            if !id.is_empty() {
                values.entry((id, meta.attribute("property"))).or_default().push(meta.text());
            }
        }
        Self(values)
    }

    fn get(&self, element: Element<'a>, property: &'a str) -> &[&'a str] {
        let values = self.0.get(&(element.attribute("id"), property));
        // The bound keeps many elements that share one id from taking quadratic time.
        values.map_or(&[], |values| &values[..values.len().min(MAX_LIST_ITEMS)])
    }
}

fn title<'a>(opf: &'a Document, refinements: &Refinements<'a>) -> Option<String> {
    let main = opf.all("title").filter(|&it| refinements.get(it, "title-type").contains(&"main"));
    main.chain(opf.all("title")).find_map(|title| text::line(title.text()))
}

/// A creator without a role is an author.
fn is_author<'a>(creator: Element<'a>, refinements: &Refinements<'a>) -> bool {
    let is_writing = |role: &str| ["aut", "author", "cre"].contains(&&*role.to_lowercase());
    match (creator.attribute("role"), refinements.get(creator, "role")) {
        ("", []) => true,
        (role, roles) => is_writing(role) || roles.iter().any(|role| is_writing(role)),
    }
}

fn calibre_series(opf: &Document) -> Option<(String, Option<f64>)> {
    let value = |name| Some(opf.all("meta").find(|it| it.has("name", name))?.attribute("content"));
    let series = text::line(value("calibre:series")?)?;
    Some((series, value("calibre:series_index").and_then(text::number)))
}

/// A collection of type "set" is a publisher's list, not a series.
fn collection<'a>(
    opf: &'a Document,
    refinements: &Refinements<'a>,
) -> Option<(String, Option<f64>)> {
    let of_type = |types: &[&str]| {
        opf.all("meta").find(|&meta| {
            meta.has("property", "belongs-to-collection")
                && meta.attribute("refines").is_empty()
                && refinements.get(meta, "collection-type") == types
        })
    };
    let series = of_type(&["series"]).or_else(|| of_type(&[]))?;
    let position = refinements.get(series, "group-position").first();
    Some((text::line(series.text())?, position.and_then(|position| text::number(position))))
}

/// EPUB 2 also dates other events, such as the making of the file.
fn publication_date(opf: &Document) -> Option<(u16, Option<String>)> {
    ["original-publication", "publication", "ops-publication", ""].into_iter().find_map(|event| {
        opf.all("date").filter(|date| date.attribute("event") == event).find_map(|date| {
            let mut parts = date.text().split(['-', '/', 'T', ' ']);
            let year = text::year(parts.next()?)?;
            let released = parts.next().zip(parts.next());
            Some((year, released.and_then(|(month, day)| text::date(year, month, day))))
        })
    })
}
