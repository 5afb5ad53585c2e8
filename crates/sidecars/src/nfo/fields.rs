//! Which elements of an NFO fill which fields.

use std::collections::HashSet;

use playhouse_model::ItemKind;

use super::date::{self, Dated};
use super::xml::{Element, Record};
use super::{Actor, Nfo, ids};

pub(super) fn read(record: &Record) -> Nfo {
    let (kind, root) = (record.kind, &record.root);
    let dated = dated(kind, root);
    // In a show's NFO, `season` and `episode` are counts.
    let is_numbered = matches!(kind, ItemKind::Season | ItemKind::Episode);
    let description = ["plot", "biography", "review", "description", "overview", "outline"];
    Nfo {
        kind: Some(kind),
        title: line(root, &["title", "name", "localtitle", "seasonname", "originaltitle"]),
        description: root.texts(&description).next().map(paragraphs),
        released: dated.and_then(Dated::day).map(|day| day.to_string()),
        year: year(kind, root, dated),
        genres: genres(root),
        season: number(root, &["season", "seasonnumber"]).filter(|_| is_numbered),
        episode: number(root, &["episode", "episodenumber"]).filter(|_| kind == ItemKind::Episode),
        ids: ids::of_record(record),
        cast: cast(root),
    }
}

fn dated(kind: ItemKind, root: &Element) -> Option<Dated> {
    let names: &[&str] = match kind {
        ItemKind::Person => &["born", "formed"],
        // Kodi copies the show's first day into an episode's `premiered`.
        ItemKind::Episode => &["aired", "firstaired", "premiered", "releasedate"],
        _ => &["premiered", "releasedate", "released", "originalreleasedate", "aired", "published"],
    };
    let mut dates = root.texts(names).filter_map(date::parse).peekable();
    let first = *dates.peek()?;
    dates.find(|date| date.day().is_some() && date.year() == first.year()).or(Some(first))
}

fn year(kind: ItemKind, root: &Element, dated: Option<Dated>) -> Option<u16> {
    let stated = root.texts(&["year"]).find_map(date::parse);
    let best = match kind {
        // An episode's `year` is often its show's.
        ItemKind::Episode | ItemKind::Person => dated.or(stated),
        _ => stated.or(dated),
    };
    best.map(Dated::year)
}

fn genres(root: &Element) -> Vec<String> {
    let wrapped = root.children("genres").flat_map(|list| list.texts(&["genre"]));
    let mut seen = HashSet::new();
    root.texts(&["genre"])
        .chain(wrapped)
        .map(one_line)
        // Kodi's separator has spaces; `Pop/Rock` is one genre.
        .flat_map(|list| {
            list.replace(" / ", "|").split(['|', ';']).map(one_line).collect::<Vec<_>>()
        })
        .filter(|genre| !genre.is_empty() && seen.insert(genre.to_lowercase()))
        .collect()
}

fn cast(root: &Element) -> Vec<Actor> {
    let mut actors: Vec<&Element> = root.children("actor").filter(|actor| acts(actor)).collect();
    actors.sort_by_cached_key(|actor| number(actor, &["order", "sortorder"]).unwrap_or(u32::MAX));
    actors
        .into_iter()
        .filter_map(|actor| {
            let name = line(actor, &["name"]).or_else(|| actor.text().map(one_line))?;
            Some(Actor { name, role: line(actor, &["role"]) })
        })
        .collect()
}

/// Jellyfin and Emby list the crew as actors too, and tell them apart by `type`.
fn acts(actor: &Element) -> bool {
    const CREW: [&str; 5] = ["director", "writer", "producer", "composer", "creator"];
    !actor.texts(&["type"]).any(|job| CREW.contains(&job.to_lowercase().as_str()))
}

/// Kodi's `-1` for "none" is not a number here.
fn number(parent: &Element, names: &[&str]) -> Option<u32> {
    parent.texts(names).find_map(|text| text.parse().ok())
}

fn line(parent: &Element, names: &[&str]) -> Option<String> {
    parent.texts(names).next().map(one_line)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `text` without the indentation of the XML around it.
fn paragraphs(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}
