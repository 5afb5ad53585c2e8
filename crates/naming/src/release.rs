//! The technical vocabulary of release names, which is never part of a title.

use std::ops::Range;

use crate::name::Name;

/// Whether an unmistakable tag, such as `1080p`, `BluRay` or `x264`, starts at `index`.
pub(crate) fn is_tag(name: &Name, index: usize) -> bool {
    if name.is_glued(index) {
        return false;
    }
    let next = name.word(index + 1);
    match name.word(index) {
        "bluray" | "bdrip" | "brrip" | "bdremux" | "remux" | "dvdrip" | "dvdscr" | "webrip"
        | "webdl" | "hdtv" | "pdtv" | "sdtv" | "hdrip" | "tvrip" | "vhsrip" | "hdcam"
        | "satrip" | "xvid" | "divx" | "hevc" | "avc" | "aac" | "flac" | "dts" | "truehd"
        | "ddp" | "uhd" | "hdr" | "amzn" | "dsnp" | "hmax" | "vostfr" | "hsbs" => true,
        "blu" => next == "ray",
        "web" => matches!(next, "dl" | "rip" | "h" | "x"),
        "x" | "h" => matches!(next, "264" | "265" | "266"),
        "ac" | "eac" | "mp" => next == "3" && name.is_glued(index + 1),
        "360" | "480" | "540" | "576" | "720" | "1080" | "1440" | "2160" | "4320" => {
            matches!(next, "p" | "i") && name.is_glued(index + 1)
        }
        "4" => next == "k" && name.is_glued(index + 1),
        "8" | "10" => next == "bit" && name.is_glued(index + 1),
        width => next == "x" && is_resolution(width, name.word(index + 2)),
    }
}

fn is_resolution(width: &str, height: &str) -> bool {
    let is_pixels = |text: &str| text.parse().is_ok_and(|pixels: u32| pixels >= 240);
    is_pixels(width) && is_pixels(height)
}

pub(crate) fn has_tag(name: &Name) -> bool {
    (0..name.len()).any(|index| is_tag(name, index))
}

/// Words that are tags beside other tags, but might as well end a title.
fn may_be_tag(name: &Name, index: usize) -> bool {
    match name.word(index) {
        "repack" | "remastered" | "unrated" | "extended" | "imax" | "dl" | "multi" | "dubbed"
        | "subbed" | "bd" | "dvd" | "ws" | "ntsc" | "truefrench" | "nf" => true,
        "proper" | "real" | "internal" | "limited" | "uncut" | "web" | "german" | "french"
        | "italian" | "spanish" | "dual" | "complete" | "pal" => {
            !name.written(index).chars().skip(1).all(char::is_lowercase)
                || name.word(index + 1) == "dl"
        }
        _ => false,
    }
}

/// Where the text in `range` gives way to tags or to square or curly brackets.
pub(crate) fn text_end(name: &Name, range: Range<usize>) -> usize {
    let is_annotation = |i| name.opens_bracket(i) && name.bracket(i) != Some('(');
    let Some(mut end) = range.clone().find(|&i| is_tag(name, i) || is_annotation(i)) else {
        return range.end;
    };
    let is_at_tag = !is_annotation(end);
    while end > range.start
        && is_at_tag
        && ((name.bracket(end).is_some() && !name.opens_bracket(end)) || may_be_tag(name, end - 1))
    {
        end -= 1;
    }
    end
}

/// The first token after a leading `[Group]` or `www.site.org -`.
pub(crate) fn text_start(name: &Name) -> usize {
    let start = match name.bracket(0) {
        Some('[') => name.after_bracket(0),
        _ if name.word(0) == "www" => (1..name.len()).find(|&i| name.gap(i) != ".").unwrap_or(0),
        _ => 0,
    };
    // In `[CUT] (2007)` the bracket is the title.
    let is_all_there_is = start == name.len() || name.bracketed_year(start).is_some();
    if is_all_there_is { 0 } else { start }
}

/// Whether the name is a hash or a random string, as downloads are often given.
pub(crate) fn is_obfuscated(name: &Name) -> bool {
    name.text().len() >= 16
        && name.len() >= 6
        && name.text().bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The number in `cd1`, `pt2` or `Disc 3` from `start` on, and where that mark starts.
///
/// A spelled-out `Part 2` is usually part of a title, so it counts only if `after_title`.
pub(crate) fn part(name: &Name, start: usize, after_title: bool) -> Option<(u16, usize)> {
    (start..name.len()).find_map(|index| {
        if let Some(number) = lettered_part(name, index).or_else(|| counted_part(name, index)) {
            return Some((number, index));
        }
        let is_part = match name.word(index) {
            "cd" | "disc" | "disk" => true,
            // `DVD5` and `DVD9` are sizes of disc.
            "dvd" => !matches!(name.word(index + 1), "5" | "9"),
            "part" | "pt" => after_title || name.is_glued(index + 1),
            _ => false,
        };
        let is_whole =
            !name.is_glued(index) && (!name.is_glued(index + 2) || name.word(index + 2) == "of");
        let number = name.number(index + 1).filter(|&n| is_part && is_whole && n < 100)?;
        Some((number as u16, index))
    })
}

/// Kodi's `cda` to `cdd`, which end a name. In capitals they are more likely initials.
fn lettered_part(name: &Name, index: usize) -> Option<u16> {
    if index != name.last() || name.is_glued(index) {
        return None;
    }
    let marks = ["cd", "dvd", "disc", "disk", "part", "pt"];
    let letter = marks.iter().find_map(|mark| name.written(index).strip_prefix(mark))?;
    (1..).zip(["a", "b", "c", "d"]).find_map(|(number, known)| (known == letter).then_some(number))
}

/// `2of3`
fn counted_part(name: &Name, index: usize) -> Option<u16> {
    let is_mark = index > 0
        && !name.is_glued(index)
        && name.word(index + 1) == "of"
        && name.is_glued(index + 1);
    let total = name.number(index + 2).filter(|&total| is_mark && total < 100)?;
    name.number(index).filter(|&number| number <= total).map(|number| number as u16)
}
