//! Reads a timed text (`tx3g`) track through its sample tables.

use super::{Movie, samples, timeline};
use crate::embedded::script::{self, Packet};
use crate::probe::milliseconds;
use crate::source::{Oddity, Source};

const MAX_SAMPLES: usize = 100_000;
/// The tags for the bits of a style record's face flags.
const FACES: [(u8, char); 3] = [(1, 'b'), (2, 'i'), (4, 'u')];

/// The track as an SRT file.
pub fn read(source: &mut Source, stream_index: u32) -> Result<Vec<u8>, Oddity> {
    let movie = Movie::read(source)?;
    let track = movie.tracks.get(stream_index as usize);
    let track = track.ok_or(Oddity::Unsupported("a stream that is not a track"))?;
    if track.describe(source, stream_index, false)?.codec != "mov_text" {
        return Err(Oddity::Unsupported("an unfamiliar codec"));
    }
    let spans = samples::spans(source, track, MAX_SAMPLES)?;
    let times = timeline::shown_times(source, track, movie.header.timescale, spans.len())?;
    let mut packets = Vec::new();
    for (span, time) in spans.into_iter().zip(times) {
        // Samples of just a length fill the pauses.
        if span.len() > 2 && !time.is_empty() {
            let text = marked_up(source.read(span)?);
            packets.push(Packet {
                start: milliseconds(time.start),
                end: milliseconds(time.end),
                payload: text.ok_or(Oddity::Unsupported("text that is not UTF-8"))?.into(),
            });
        }
    }
    Ok(script::srt(&packets))
}

/// A sample is a length, that much text, and atoms that modify it.
fn marked_up(sample: &[u8]) -> Option<String> {
    let (length, rest) = sample.split_first_chunk()?;
    let (text, atoms) = rest.split_at_checked(u16::from_be_bytes(*length).into())?;
    let mut characters = str::from_utf8(text).ok()?.chars();
    let (mut marked, mut done) = (String::new(), 0);
    for record in style_records(atoms).unwrap_or_default() {
        let offset = |at: usize| usize::from(u16::from_be_bytes([record[at], record[at + 1]]));
        let (start, end) = (offset(0).max(done), offset(2).max(done));
        let tags = FACES.iter().filter(|(bit, _)| record[6] & bit != 0);
        marked.extend(characters.by_ref().take(start - done));
        marked.extend(tags.clone().map(|(_, tag)| format!("<{tag}>")));
        marked.extend(characters.by_ref().take(end.saturating_sub(start)));
        marked.extend(tags.rev().map(|(_, tag)| format!("</{tag}>")));
        done = end.max(start);
    }
    marked.extend(characters);
    Some(marked)
}

/// Each holds its first and last character, a font, face flags, a size and a colour.
fn style_records(mut atoms: &[u8]) -> Option<&[[u8; 12]]> {
    const HEADER_AND_COUNT: usize = 10;
    loop {
        let size = u32::from_be_bytes(*atoms.first_chunk()?);
        let (atom, rest) = atoms.split_at_checked(size as usize)?;
        if atom.get(4..8)? == b"styl" {
            return Some(atom.get(HEADER_AND_COUNT..)?.as_chunks().0);
        }
        atoms = rest;
    }
}
