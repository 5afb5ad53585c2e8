//! Walks through one track's blocks, reading headers and stepping over frames.

use mkv_element::Lacer;
use mkv_element::io::blocking_impl::ReadFrom;
use mkv_element::prelude::{self as mkv, Element, VInt64};
use playhouse_media::matroska::elements::{self, Elements};
use playhouse_media::source::{Source, Span};

use crate::error::{Result, broken};
use crate::time;

/// A track number, a time and flags.
const LONGEST_BLOCK_HEADER: u64 = 11;
const KEYFRAME: u8 = 0x80;
const LACING: u8 = 0x06;

pub struct Cluster {
    pub offset: u64,
    /// In the file's ticks.
    pub time: i64,
    unread: Span,
}

/// Removes everything up to the end of the next cluster from `rest`.
pub fn next_cluster(source: &mut Source, rest: &mut Span) -> Result<Option<Cluster>> {
    loop {
        let offset = rest.start;
        let Some((id, mut unread)) = elements::next(source, rest)? else { return Ok(None) };
        if id != mkv::Cluster::ID {
            continue;
        }
        while let Some((id, body)) = elements::next(source, &mut unread)? {
            if id == mkv::Timestamp::ID {
                let time = checked_time(*elements::decode::<mkv::Timestamp>(source, body)?)?;
                return Ok(Some(Cluster { offset, time, unread }));
            }
            if id == mkv::SimpleBlock::ID || id == mkv::BlockGroup::ID {
                return Err(broken("a cluster without a time"));
            }
        }
    }
}

pub fn checked_time(ticks: u64) -> Result<i64> {
    let time = i64::try_from(ticks).ok().filter(|&time| time < time::LIMIT);
    time.ok_or_else(|| broken("an impossible time"))
}

#[derive(Clone, Copy)]
pub struct Block {
    /// The offset of its cluster.
    pub cluster: u64,
    /// In the file's ticks.
    pub time: i64,
    pub is_keyframe: bool,
    lacing: u8,
    data: Span,
}

impl Block {
    /// `None` if the block is laced.
    pub fn only_frame(&self) -> Option<Span> {
        (self.lacing == 0).then_some(self.data)
    }

    pub fn frames(&self, source: &mut Source) -> Result<Vec<Span>> {
        let lacer = match self.lacing {
            0 => return Ok(vec![self.data]),
            0x02 => Lacer::Xiph,
            0x04 => Lacer::FixedSize,
            _ => Lacer::Ebml,
        };
        let bytes = source.read(self.data)?;
        // The library panics on a count of frames with nothing after it.
        if bytes.len() < 2 {
            return Err(broken("an empty lace"));
        }
        let frames = lacer.delace(bytes)?;
        let sizes_bytes = bytes.len() - frames.iter().map(|frame| frame.len()).sum::<usize>();
        let mut rest = self.data.after(sizes_bytes as u64);
        frames.iter().map(|frame| Ok(rest.take(frame.len() as u64)?)).collect()
    }
}

pub fn frame_size(frame: Span) -> Result<u32> {
    (frame.end - frame.start).try_into().map_err(|_| broken("a frame of over 4 GiB"))
}

pub struct Blocks {
    track: u64,
    later_clusters: Span,
    cluster: Option<Cluster>,
    /// The walk ends at the first cluster after this time.
    horizon: i64,
}

impl Blocks {
    pub fn new(clusters: Span, track: u64) -> Self {
        Self { track, later_clusters: clusters, cluster: None, horizon: i64::MAX }
    }

    /// Keeps the search for a track that has ended from reading the rest of the file.
    pub fn until(self, horizon: i64) -> Self {
        Self { horizon, ..self }
    }

    pub fn next(&mut self, source: &mut Source) -> Result<Option<Block>> {
        loop {
            if let Some(block) = self.next_in_cluster(source)? {
                return Ok(Some(block));
            }
            self.cluster = next_cluster(source, &mut self.later_clusters)?
                .filter(|cluster| cluster.time <= self.horizon);
            if self.cluster.is_none() {
                self.later_clusters.start = self.later_clusters.end;
                return Ok(None);
            }
        }
    }

    fn next_in_cluster(&mut self, source: &mut Source) -> Result<Option<Block>> {
        let Some(cluster) = &mut self.cluster else { return Ok(None) };
        while let Some((id, body)) = elements::next(source, &mut cluster.unread)? {
            let (block, group) = match id {
                mkv::SimpleBlock::ID => (Some(body), None),
                mkv::BlockGroup::ID => {
                    let group = Elements::list(source, body)?;
                    (group.find::<mkv::Block>(), Some(group))
                }
                _ => (None, None),
            };
            let Some(block) = block else { continue };
            let mut bytes = source.read(block.first(LONGEST_BLOCK_HEADER))?;
            let available = bytes.len();
            if *VInt64::read_from(&mut bytes)? != self.track {
                continue;
            }
            let [high, low, flags, data @ ..] = bytes else {
                return Err(broken("a block without a header"));
            };
            return Ok(Some(Block {
                cluster: cluster.offset,
                time: cluster.time + i64::from(i16::from_be_bytes([*high, *low])),
                is_keyframe: match group {
                    Some(group) => group.find::<mkv::ReferenceBlock>().is_none(),
                    None => flags & KEYFRAME != 0,
                },
                lacing: flags & LACING,
                data: block.after((available - data.len()) as u64),
            }));
        }
        Ok(None)
    }
}
