//! Reads a text track through the cues, in which the usual muxers list each of its blocks.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::read::ZlibDecoder;
use mkv_element::io::blocking_impl::ReadFrom;
use mkv_element::prelude::{
    Block, BlockDuration, BlockGroup, Cluster, CuePoint, Cues, Element, Timestamp, TrackEntry,
    VInt64,
};

use super::Matroska;
use super::elements::{self, Elements};
use crate::embedded::script::{self, Packet};
use crate::probe::milliseconds;
use crate::source::{Oddity, Source, Span};

/// For all of a track's text, once inflated.
const MAX_TEXT_BYTES: u64 = 64 << 20;
const LONGEST_BLOCK_HEADER: u64 = 11;
const ASTRAY: Oddity = Oddity::Unsupported("a cue that points astray");

pub fn read(source: &mut Source, stream_index: u32) -> Result<Vec<u8>, Oddity> {
    let file = Matroska::read(source, &[Cues::ID])?;
    let track = file.tracks.get(stream_index as usize);
    let track = track.ok_or(Oddity::Unsupported("a stream that is not a track"))?;
    let mut packets = packets(source, &file, track)?;
    if is_deflated(track)? {
        inflate(&mut packets)?;
    }
    Ok(match &*track.codec_id {
        "S_TEXT/UTF8" | "S_TEXT/ASCII" => script::srt(&packets),
        "S_TEXT/ASS" | "S_TEXT/SSA" => {
            script::ass(track.codec_private.as_deref().unwrap_or_default(), &packets)
        }
        "D_WEBVTT/SUBTITLES" => {
            // The first two lines are the cue's identifier and settings.
            for Packet { payload, .. } in &mut packets {
                *payload = payload.splitn(3, |&byte| byte == b'\n').nth(2).unwrap_or(&[]).into();
            }
            script::webvtt(&packets)
        }
        _ => return Err(Oddity::Unsupported("an unfamiliar codec")),
    })
}

fn packets(
    source: &mut Source,
    file: &Matroska,
    track: &TrackEntry,
) -> Result<Vec<Packet>, Oddity> {
    // By their place in the file, as several cues can lead to one block.
    let mut packets = BTreeMap::new();
    for (cluster_position, block_position) in cued_positions(source, file, track)? {
        let cluster = elements::next(source, &mut file.segment.after(cluster_position))?;
        let (_, cluster) = cluster.filter(|(id, _)| *id == Cluster::ID).ok_or(ASTRAY)?;
        let mut rest = cluster.after(block_position);
        let cued = rest.start;
        let cluster_time = cluster_time(source, cluster)?;
        // Of lines that start together, some muxers list only the first. The others follow it.
        while !packets.contains_key(&rest.start) {
            let position = rest.start;
            let Some((BlockGroup::ID, group)) = elements::next(source, &mut rest)? else { break };
            let Some(packet) = packet(source, file, track, cluster_time, group)? else { break };
            packets.insert(position, packet);
        }
        if !packets.contains_key(&cued) {
            return Err(ASTRAY);
        }
    }
    Ok(packets.into_values().collect())
}

/// Where each block's cluster is in the segment, and the block in its cluster.
fn cued_positions(
    source: &mut Source,
    file: &Matroska,
    track: &TrackEntry,
) -> Result<Vec<(u64, u64)>, Oddity> {
    let mut positions = Vec::new();
    for cue in file.sections.inside::<Cues>(source)?.all::<CuePoint>() {
        let entries = elements::decode::<CuePoint>(source, cue)?.cue_track_positions;
        for at in entries.iter().filter(|at| *at.cue_track == *track.track_number) {
            let in_cluster = at.cue_relative_position.as_deref();
            let in_cluster = in_cluster.ok_or(Oddity::Unsupported("cues for whole clusters"))?;
            positions.push((*at.cue_cluster_position, *in_cluster));
        }
    }
    if positions.is_empty() {
        return Err(Oddity::Unsupported("a track without cues"));
    }
    Ok(positions)
}

fn cluster_time(source: &mut Source, mut cluster: Span) -> Result<i64, Oddity> {
    while let Some((id, body)) = elements::next(source, &mut cluster)? {
        if id == Timestamp::ID {
            return Ok(elements::decode::<Timestamp>(source, body)?.cast_signed());
        }
    }
    Err(Oddity::Unsupported("a cluster without a time"))
}

/// `None` if the group belongs to another track.
fn packet(
    source: &mut Source,
    file: &Matroska,
    track: &TrackEntry,
    cluster_time: i64,
    group: Span,
) -> Result<Option<Packet>, Oddity> {
    const LACING: u8 = 0b110;
    let group = Elements::list(source, group)?;
    let block = group.find::<Block>().ok_or(ASTRAY)?;
    let mut header = source.read(block.first(LONGEST_BLOCK_HEADER))?;
    let available = header.len();
    if *VInt64::read_from(&mut header)? != *track.track_number {
        return Ok(None);
    }
    let [high, low, flags, ref text @ ..] = *header else { return Err(ASTRAY) };
    if flags & LACING != 0 {
        return Err(Oddity::Unsupported("laced subtitles"));
    }
    let payload = block.after((available - text.len()) as u64);
    let start = cluster_time.saturating_add(i16::from_be_bytes([high, low]).into());
    let end = start.saturating_add_unsigned(*group.decode::<BlockDuration>(source)?);
    Ok(Some(Packet {
        start: milliseconds(file.microseconds(track, start)?),
        end: milliseconds(file.microseconds(track, end)?),
        payload: source.read(payload)?.into(),
    }))
}

fn is_deflated(track: &TrackEntry) -> Result<bool, Oddity> {
    const FRAMES_ONLY: u64 = 1;
    const ZLIB: u64 = 0;
    let Some(encodings) = &track.content_encodings else { return Ok(false) };
    match &encodings.content_encoding[..] {
        [only]
            if *only.content_encoding_scope == FRAMES_ONLY
                && only
                    .content_compression
                    .as_ref()
                    .is_some_and(|it| *it.content_comp_algo == ZLIB) =>
        {
            Ok(true)
        }
        _ => Err(Oddity::Unsupported("an unfamiliar content encoding")),
    }
}

fn inflate(packets: &mut [Packet]) -> Result<(), Oddity> {
    let mut allowance = MAX_TEXT_BYTES;
    for packet in packets {
        let mut text = Vec::new();
        allowance -=
            ZlibDecoder::new(&*packet.payload).take(allowance).read_to_end(&mut text)? as u64;
        if allowance == 0 {
            return Err(Oddity::Unsupported("more text than any real track has"));
        }
        packet.payload = text;
    }
    Ok(())
}
