//! Looks up the times and places of a range of samples, which are numbered from zero.

use std::ops::Range;

use playhouse_media::mp4::atoms::Atoms;
use playhouse_media::source::Source;

use super::runs::{Coding, Runs, Table, word};
use crate::error::{Result, broken, unsupported};
use crate::fragment::{Fragment, Sample, check_sample_count};

pub struct Tables {
    durations: Runs,
    showing_offsets: Option<Runs>,
    samples_per_chunk: Runs,
    chunk_offsets: ChunkOffsets,
    sizes: Sizes,
}

enum ChunkOffsets {
    Short(Table<1>),
    Long(Table<2>),
}

enum Sizes {
    Same(u32),
    Listed(Table<1>),
}

/// In the track's ticks, before edits.
pub struct Times {
    pub decoded_at: i64,
    pub shown_at: i64,
}

impl Tables {
    pub fn index(source: &mut Source, atoms: &Atoms) -> Result<Self> {
        let mut counted = |atom| {
            let table = Table::read(source, atom)?;
            Runs::index(source, Coding::Counts(table))
        };
        let durations = counted(atoms.require(b"stts")?)?;
        let showing_offsets = atoms.find(b"ctts").map(counted).transpose()?;
        if durations.least_value < 0 {
            return Err(unsupported("time that runs backwards"));
        }

        let chunk_offsets = match atoms.find(b"co64") {
            Some(atom) => ChunkOffsets::Long(Table::read(source, atom)?),
            None => ChunkOffsets::Short(Table::read(source, atoms.require(b"stco")?)?),
        };
        let (ChunkOffsets::Short(Table { count, .. }) | ChunkOffsets::Long(Table { count, .. })) =
            chunk_offsets;
        let table = Table::read(source, atoms.require(b"stsc")?)?;
        let samples_per_chunk = Runs::index(source, Coding::Starts { table, items: count })?;
        if samples_per_chunk.least_value < 0
            || samples_per_chunk.total.sum < durations.total.items.into()
        {
            return Err(broken("samples that are in no chunk"));
        }

        let sizes =
            atoms.find(b"stsz").ok_or_else(|| unsupported("compact sample sizes"))?.after(4);
        let sizes = match word(source, sizes)? {
            0 => Sizes::Listed(Table::read(source, sizes)?),
            size => Sizes::Same(size),
        };
        Ok(Self { durations, showing_offsets, samples_per_chunk, chunk_offsets, sizes })
    }

    pub fn count(&self) -> u32 {
        self.durations.total.items
    }

    /// The most that any sample is shown ahead of its decoding time.
    pub fn greatest_advance(&self) -> i64 {
        self.showing_offsets.as_ref().map_or(0, |offsets| -i64::from(offsets.least_value.min(0)))
    }

    /// The first sample that is decoded at `time` or later, or else the count of samples.
    pub fn first_from(&self, source: &mut Source, time: i64) -> Result<u32> {
        if time <= 0 {
            return Ok(0);
        }
        Ok((self.durations.items_within(source, time - 1)? + 1).min(self.count()))
    }

    /// Also tells when the last of them ends.
    pub fn times(&self, source: &mut Source, samples: Range<u32>) -> Result<(Vec<Times>, i64)> {
        let (mut clock, durations) = self.durations.values(source, samples.clone())?;
        let offsets = match &self.showing_offsets {
            Some(offsets) => offsets.values(source, samples)?.1,
            None => Vec::new(),
        };
        let mut offsets = offsets.into_iter();
        let times = durations.into_iter().map(|duration| {
            let decoded_at = clock;
            clock += i64::from(duration);
            Times { decoded_at, shown_at: decoded_at + i64::from(offsets.next().unwrap_or(0)) }
        });
        Ok((times.collect(), clock))
    }

    /// With times before edits, and every sample marked as a keyframe.
    pub fn fragment(&self, source: &mut Source, samples: Range<u32>) -> Result<Fragment<'static>> {
        check_sample_count(samples.len())?;
        let (times, end) = self.times(source, samples.clone())?;
        let places = if samples.is_empty() { Vec::new() } else { self.places(source, samples)? };
        let samples = times.into_iter().zip(places).map(|(times, (offset, size))| {
            let Times { decoded_at, shown_at } = times;
            Sample { offset, size, decoded_at, shown_at, is_keyframe: true }
        });
        Ok(Fragment { samples: samples.collect(), end, stripped_header: &[] })
    }

    /// Each sample's offset and size.
    fn places(&self, source: &mut Source, samples: Range<u32>) -> Result<Vec<(u64, u32)>> {
        let first_chunk = self.samples_per_chunk.items_within(source, samples.start.into())?;
        let last_chunk = self.samples_per_chunk.items_within(source, (samples.end - 1).into())?;
        let chunks = first_chunk..last_chunk + 1;
        check_sample_count(chunks.len())?;
        let (first_sample, counts) = self.samples_per_chunk.values(source, chunks.clone())?;
        let offsets: Vec<u64> = match &self.chunk_offsets {
            ChunkOffsets::Short(table) => {
                table.get(source, chunks)?.into_iter().map(|[offset]| offset.into()).collect()
            }
            ChunkOffsets::Long(table) => {
                let join = |[high, low]: [u32; 2]| (u64::from(high) << 32) | u64::from(low);
                table.get(source, chunks)?.into_iter().map(join).collect()
            }
        };

        // A sample lies after those before it in its chunk, so their sizes count too.
        let sized = first_sample as u32..samples.end;
        let sizes = match &self.sizes {
            Sizes::Same(size) => vec![[*size]; sized.len()],
            Sizes::Listed(table) => table.get(source, sized.clone())?,
        };
        let mut sizes = sized.zip(sizes);
        let mut places = Vec::with_capacity(samples.len());
        for (mut offset, count) in offsets.into_iter().zip(counts) {
            for (number, [size]) in sizes.by_ref().take(count as usize) {
                if number >= samples.start {
                    places.push((offset, size));
                }
                offset = offset.saturating_add(size.into());
            }
        }
        Ok(places)
    }
}
