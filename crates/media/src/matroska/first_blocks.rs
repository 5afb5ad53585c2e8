//! Finds the first block of each video and audio track. No header says when a track starts, or
//! which profile of VP9 it uses.

use mkv_element::io::blocking_impl::ReadFrom;
use mkv_element::prelude::{
    Block, BlockGroup, Cluster, Element, SimpleBlock, Timestamp, TrackEntry, VInt64,
};

use super::elements::{self, Elements};
use super::track;
use crate::source::{Oddity, Source, Span};

/// Blocks are stored in about the order of their times, so a track that has not shown up after
/// this many is not the one that starts the file.
const MAX_BLOCKS: usize = 64;
/// Enough for a block's header and the beginning of its frame.
const PEEK_BYTES: u64 = 24;

#[derive(Clone)]
pub struct FirstBlock {
    /// In the file's ticks.
    pub timestamp: i64,
    pub frame_head: Vec<u8>,
}

/// One entry for each of `tracks`.
pub fn find(
    source: &mut Source,
    mut clusters: Span,
    tracks: &[TrackEntry],
) -> Result<Vec<Option<FirstBlock>>, Oddity> {
    let mut found = vec![None; tracks.len()];
    let mut missing = tracks.iter().filter(|track| track::is_video_or_audio(track)).count();
    let mut blocks_seen = 0;
    while let Some((id, mut cluster)) = elements::next(source, &mut clusters)? {
        if id != Cluster::ID {
            continue;
        }
        let mut cluster_time = 0;
        while let Some((id, body)) = elements::next(source, &mut cluster)? {
            let block = match id {
                Timestamp::ID => {
                    cluster_time = elements::decode::<Timestamp>(source, body)?.cast_signed();
                    None
                }
                SimpleBlock::ID => Some(body),
                BlockGroup::ID => Elements::list(source, body)?.find::<Block>(),
                _ => None,
            };
            let Some(block) = block else { continue };
            let (number, block) = peek(source, block, cluster_time)?;
            let position = tracks
                .iter()
                .position(|track| *track.track_number == number && track::is_video_or_audio(track));
            if let Some(position) = position
                && found[position].is_none()
            {
                found[position] = Some(block);
                missing -= 1;
            }
            blocks_seen += 1;
            if missing == 0 || blocks_seen == MAX_BLOCKS {
                return Ok(found);
            }
        }
    }
    Ok(found)
}

/// The block's track number, and its beginning.
fn peek(source: &mut Source, block: Span, cluster_time: i64) -> Result<(u64, FirstBlock), Oddity> {
    let mut bytes = source.read(block.first(PEEK_BYTES))?;
    let track_number = VInt64::read_from(&mut bytes)?;
    let [high, low, _flags, frame_head @ ..] = bytes else {
        return Err(Oddity::Unsupported("a block without a header"));
    };
    let timestamp = cluster_time.saturating_add(i16::from_be_bytes([*high, *low]).into());
    Ok((*track_number, FirstBlock { timestamp, frame_head: frame_head.into() }))
}
