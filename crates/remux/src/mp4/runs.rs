//! Tables that stay on disk, as those of a long film take many megabytes.

use std::ops::Range;

use playhouse_media::source::{Source, Span};

use crate::error::{Result, broken, unsupported};

/// Nearly two days at 60 frames a second. A few bytes of table can claim billions.
pub const MAX_ITEMS: u32 = 10_000_000;
const PAGE_ENTRIES: u32 = 1024;

/// Entries of `WORDS` 32-bit numbers each.
#[derive(Clone, Copy)]
pub struct Table<const WORDS: usize> {
    entries: Span,
    pub count: u32,
}

impl<const WORDS: usize> Table<WORDS> {
    const ENTRY_BYTES: u64 = 4 * WORDS as u64;

    /// `atom` is four bytes that do not matter here, a count and the entries.
    pub fn read(source: &mut Source, atom: Span) -> Result<Self> {
        let mut rest = atom.after(4);
        let count = word(source, rest.take(4)?)?;
        let entries = rest.take(u64::from(count) * Self::ENTRY_BYTES);
        Ok(Self { entries: entries.map_err(|_| broken("a table that is cut short"))?, count })
    }

    pub fn get(&self, source: &mut Source, range: Range<u32>) -> Result<Vec<[u32; WORDS]>> {
        if range.end > self.count {
            return Err(broken("tables that disagree"));
        }
        let span = self.entries.after(u64::from(range.start) * Self::ENTRY_BYTES);
        let bytes = source.read(span.first(range.len() as u64 * Self::ENTRY_BYTES))?;
        let (entries, _) = bytes.as_chunks::<4>().0.as_chunks::<WORDS>();
        Ok(entries.iter().map(|entry| entry.map(u32::from_be_bytes)).collect())
    }
}

pub fn word(source: &mut Source, mut span: Span) -> Result<u32> {
    Ok(source.read(span.take(4)?)?.try_into().map_or(0, u32::from_be_bytes))
}

/// How a table says that so many items in a row have one value.
pub enum Coding {
    /// By their count, as `stts` and `ctts` do for samples.
    Counts(Table<2>),
    /// By the number of the first, as `stsc` does for chunks.
    Starts { table: Table<3>, items: u32 },
}

impl Coding {
    fn pages(&self) -> u32 {
        match self {
            Self::Counts(Table { count, .. }) | Self::Starts { table: Table { count, .. }, .. } => {
                count.div_ceil(PAGE_ENTRIES)
            }
        }
    }

    /// Each run's count and value.
    fn page(&self, source: &mut Source, number: usize) -> Result<Vec<[u32; 2]>> {
        let first = number as u32 * PAGE_ENTRIES;
        let up_to = |length: u32, count: u32| first..first.saturating_add(length).min(count);
        match self {
            Self::Counts(table) => table.get(source, up_to(PAGE_ENTRIES, table.count)),
            Self::Starts { table, items } => {
                let entries = table.get(source, up_to(PAGE_ENTRIES + 1, table.count))?;
                let ends = entries.iter().skip(1).map(|entry| entry[0]);
                let runs = entries.iter().zip(ends.chain([items.saturating_add(1)]));
                runs.take(PAGE_ENTRIES as usize)
                    .map(|(&[start, value, _], end)| Some([end.checked_sub(start)?, value]))
                    .collect::<Option<_>>()
                    .ok_or_else(|| broken("chunks that are out of order"))
            }
        }
    }
}

/// A number of items and the sum of their values.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub items: u32,
    pub sum: i64,
}

impl Tally {
    fn after(self, count: u32, value: u32) -> Self {
        let added = i64::from(count) * i64::from(value.cast_signed());
        Self { items: self.items.saturating_add(count), sum: self.sum.saturating_add(added) }
    }
}

/// A run-length table, of which only the tally before each page is in memory.
pub struct Runs {
    coding: Coding,
    pages: Vec<Tally>,
    pub total: Tally,
    /// Values are signed: writers put negative offsets even into tables that are not.
    pub least_value: i32,
}

impl Runs {
    pub fn index(source: &mut Source, coding: Coding) -> Result<Self> {
        let (mut pages, mut total, mut least_value) = (Vec::new(), Tally::default(), i32::MAX);
        for number in 0..coding.pages() {
            pages.push(total);
            for [count, value] in coding.page(source, number as usize)? {
                total = total.after(count, value);
                least_value = least_value.min(value.cast_signed());
            }
        }
        if total.items > MAX_ITEMS {
            return Err(unsupported("too many samples"));
        }
        Ok(Self { coding, pages, total, least_value })
    }

    /// The sum of the values before these items, and the value of each.
    pub fn values(&self, source: &mut Source, items: Range<u32>) -> Result<(i64, Vec<i32>)> {
        if items.end > self.total.items {
            return Err(broken("tables that disagree"));
        }
        let first = self.pages.partition_point(|page| page.items <= items.start).saturating_sub(1);
        let mut passed = self.pages.get(first).copied().unwrap_or_default();
        let mut values = Vec::with_capacity(items.len());
        for number in first..self.pages.len() {
            for [count, value] in self.coding.page(source, number)? {
                let skipped = count.min(items.start - passed.items);
                passed = passed.after(skipped, value);
                let taken = ((count - skipped) as usize).min(items.len() - values.len());
                values.resize(values.len() + taken, value.cast_signed());
                if passed.items == items.start && values.len() == items.len() {
                    return Ok((passed.sum, values));
                }
            }
        }
        Ok((passed.sum, values))
    }

    /// The most items whose values add up to no more than `sum`. No value may be negative.
    pub fn items_within(&self, source: &mut Source, sum: i64) -> Result<u32> {
        let Some(number) = self.pages.partition_point(|page| page.sum <= sum).checked_sub(1) else {
            return Ok(0);
        };
        let mut passed = self.pages[number];
        for [count, value] in self.coding.page(source, number)? {
            let next = passed.after(count, value);
            if next.sum > sum {
                return Ok(passed.items + ((sum - passed.sum) / i64::from(value)) as u32);
            }
            passed = next;
        }
        Ok(passed.items)
    }
}
