//! Reads samples straight into the segment's buffer.
//!
//! Samples that lie close together come in one read, with the bytes between them, and are then
//! moved together.

use std::fs::File;
use std::os::unix::fs::FileExt;

use crate::error::{Result, broken, failed_read};
use crate::fragment::Sample;

/// Reading this much in vain costs about as much as another system call.
const MAX_GAP_BYTES: u64 = 4 << 10;
/// The most that one read takes in vain, and so the most that the buffer has to spare.
const MAX_SPARE_BYTES: u64 = 64 << 10;

/// Samples for one read.
struct Batch<'a> {
    samples: &'a [Sample],
    gap_bytes: usize,
}

/// `head`, followed by each sample with `prefix` in front of it.
pub fn read_after(head: &[u8], file: &File, samples: &[Sample], prefix: &[u8]) -> Result<Vec<u8>> {
    if samples.iter().any(|sample| sample.offset > i64::MAX as u64 / 2) {
        return Err(broken("a sample beyond the end"));
    }
    let batches = batches(samples);
    let length = head.len() + stored_bytes(samples) + samples.len() * prefix.len();
    let spare = batches.iter().map(|batch| batch.gap_bytes).max().unwrap_or(0);
    let mut output = vec![0; length + spare];
    output[..head.len()].copy_from_slice(head);

    let mut filled = head.len();
    for Batch { samples, gap_bytes } in batches {
        // With room left for the prefixes, samples only ever move towards the front.
        let landing = filled + samples.len() * prefix.len();
        let first = samples[0].offset;
        let target = &mut output[landing..][..stored_bytes(samples) + gap_bytes];
        file.read_exact_at(target, first).map_err(failed_read)?;
        for sample in samples {
            output[filled..][..prefix.len()].copy_from_slice(prefix);
            filled += prefix.len();
            let (from, size) = (landing + (sample.offset - first) as usize, sample.size as usize);
            if from != filled {
                output.copy_within(from..from + size, filled);
            }
            filled += size;
        }
    }
    output.truncate(length);
    Ok(output)
}

fn stored_bytes(samples: &[Sample]) -> usize {
    samples.iter().map(|sample| sample.size as usize).sum()
}

fn batches(mut rest: &[Sample]) -> Vec<Batch<'_>> {
    let mut batches = Vec::new();
    while !rest.is_empty() {
        let (mut count, mut gap_bytes) = (1, 0);
        for pair in rest.windows(2) {
            match pair[1].offset.checked_sub(pair[0].offset + u64::from(pair[0].size)) {
                Some(gap) if gap <= MAX_GAP_BYTES && gap_bytes + gap <= MAX_SPARE_BYTES => {
                    count += 1;
                    gap_bytes += gap;
                }
                _ => break,
            }
        }
        batches.push(Batch { samples: &rest[..count], gap_bytes: gap_bytes as usize });
        rest = &rest[count..];
    }
    batches
}
