//! Where the samples of a text track are in the file.

use mp4_atom::{Co64, Stco, Stsc, Stsz, StszSamples};

use super::track::Track;
use crate::source::{Oddity, Source, Span};

/// Samples lie back to back in chunks, and only the chunks' positions are stored.
pub fn spans(source: &mut Source, track: &Track, max_samples: usize) -> Result<Vec<Span>, Oddity> {
    let tables = &track.sample_tables;
    let chunk_positions = match tables.optional::<Stco>(source)? {
        Some(table) => table.entries.into_iter().map(u64::from).collect(),
        None => tables.decode::<Co64>(source)?.entries,
    };
    let sizes = match tables.decode::<Stsz>(source)?.samples {
        StszSamples::Identical { count, size } if count as usize <= max_samples => {
            vec![size; count as usize]
        }
        StszSamples::Different { sizes } if sizes.len() <= max_samples => sizes,
        _ => return Err(Oddity::Unsupported("too many samples")),
    };
    let mut sizes = sizes.into_iter();
    let mut runs = tables.decode::<Stsc>(source)?.entries.into_iter().peekable();

    let mut spans = Vec::new();
    let mut samples_per_chunk = 0;
    for (chunk, mut position) in (1..).zip(chunk_positions) {
        if let Some(run) = runs.next_if(|run| run.first_chunk == chunk) {
            samples_per_chunk = run.samples_per_chunk as usize;
        }
        for size in sizes.by_ref().take(samples_per_chunk) {
            spans.push(source.whole().after(position).first(size.into()));
            position = position.saturating_add(size.into());
        }
    }
    Ok(spans)
}
