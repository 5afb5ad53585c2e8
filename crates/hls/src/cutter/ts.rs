//! Cuts MPEG-TS, between packets.

use super::cuts::{Cuts, Sorter};
use super::{CutError, Cutter, Piece};
use crate::ts::packet::{MEDIA_ID, PACKET_BYTES, PROGRAM_LIST_ID, PROGRAM_MAP_ID, Packet};

pub struct TsCutter {
    sorter: Sorter,
    /// The bytes of a packet that has not fully arrived.
    unread: Vec<u8>,
    program_list: Packet,
    program_map: Packet,
    keeps_frame: bool,
    segment_has_begun: bool,
    pieces: Vec<Piece>,
}

impl TsCutter {
    pub fn new(cuts: Cuts) -> Self {
        Self {
            sorter: Sorter::new(cuts),
            unread: Vec::new(),
            program_list: Packet::null(),
            program_map: Packet::null(),
            keeps_frame: false,
            segment_has_begun: false,
            pieces: Vec::new(),
        }
    }

    fn take_media(&mut self, mut packet: Packet) -> Result<(), CutError> {
        if let Some(time) = packet.frame_time(self.sorter.expected_time()) {
            let verdict = self.sorter.sort(time, packet.starts_keyframe())?;
            self.end_segments(verdict.ended_segments);
            self.keeps_frame = verdict.is_kept;
        }
        if self.keeps_frame {
            if !self.segment_has_begun {
                // The segment before may be from another pass, with other packet counters.
                // Without the mark, players built on ffmpeg report a corrupt packet there.
                packet.mark_discontinuity();
            }
            self.open_piece().bytes.extend_from_slice(&packet.0);
        }
        Ok(())
    }

    /// The piece being filled. A segment opens with the tables, so that it plays on its own.
    fn open_piece(&mut self) -> &mut Piece {
        if self.pieces.last().is_none_or(|piece| piece.ends_segment) {
            self.pieces.push(Piece::default());
        }
        let piece = self.pieces.last_mut().expect("a piece is open");
        if !std::mem::replace(&mut self.segment_has_begun, true) {
            piece.bytes.extend_from_slice(&self.program_list.0);
            piece.bytes.extend_from_slice(&self.program_map.0);
        }
        piece
    }

    fn end_segments(&mut self, count: usize) {
        for _ in 0..count {
            self.open_piece().ends_segment = true;
            self.segment_has_begun = false;
        }
    }
}

impl Cutter for TsCutter {
    fn push(&mut self, bytes: &[u8]) -> Result<Vec<Piece>, CutError> {
        let mut unread = std::mem::take(&mut self.unread);
        unread.extend_from_slice(bytes);
        let (packets, rest) = unread.as_chunks::<PACKET_BYTES>();
        for packet in packets.iter().copied().map(Packet) {
            match packet.id() {
                _ if !packet.is_valid() => return Err(CutError::WrongContainer),
                PROGRAM_LIST_ID => self.program_list = packet,
                PROGRAM_MAP_ID => self.program_map = packet,
                MEDIA_ID => self.take_media(packet)?,
                _ => {}
            }
        }
        self.unread = rest.to_vec();
        Ok(std::mem::take(&mut self.pieces))
    }

    fn finish(&mut self) -> Result<Vec<Piece>, CutError> {
        let remaining = self.sorter.finish()?;
        self.end_segments(remaining);
        Ok(std::mem::take(&mut self.pieces))
    }

    fn is_done(&self) -> bool {
        self.sorter.is_done()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: bool = true;

    fn frame(time: i64, is_keyframe: bool) -> [u8; PACKET_BYTES] {
        let mut bytes = [0; PACKET_BYTES];
        bytes[..6].copy_from_slice(&[0x47, 0x41, 0, 0x30, 1, u8::from(is_keyframe) << 6]);
        bytes[6..15].copy_from_slice(&[0, 0, 1, 0xe0, 0, 0, 0x80, 0x80, 5]);
        let parts = [time >> 29 & 0x0e, time >> 22, time >> 14, time >> 7, time << 1];
        bytes[15..20].copy_from_slice(&parts.map(|part| part as u8));
        bytes
    }

    /// The frame times in each segment.
    fn cut(cuts: Cuts, frames: &[(i64, bool)]) -> Result<Vec<Vec<i64>>, CutError> {
        let near = cuts.start.unwrap_or(0);
        let mut cutter = TsCutter::new(cuts);
        let stream: Vec<u8> = frames.iter().flat_map(|&(time, key)| frame(time, key)).collect();
        let mut pieces = Vec::new();
        for chunk in stream.chunks(100) {
            pieces.extend(cutter.push(chunk)?);
        }
        pieces.extend(cutter.finish()?);
        let times = |segment: &[Piece]| {
            let packets = segment.iter().flat_map(|piece| piece.bytes.as_chunks().0);
            packets.filter_map(|bytes| Packet(*bytes).frame_time(near)).collect()
        };
        Ok(pieces.split_inclusive(|piece| piece.ends_segment).map(times).collect())
    }

    fn between(start: i64, ends: &[i64]) -> Cuts {
        let ends = ends.iter().copied().collect();
        Cuts { start: Some(start), ends, first_frame_by: Some(start), is_audio: false }
    }

    #[test]
    fn run_up_is_dropped_and_reordered_frames_stay_with_their_keyframe() {
        let frames =
            [(0, KEY), (12, !KEY), (14, KEY), (13, !KEY), (20, KEY), (19, !KEY), (30, KEY)];
        assert_eq!(cut(between(10, &[20, 30]), &frames).unwrap(), [[14, 13], [20, 19]]);
    }

    #[test]
    fn gaps_and_an_early_end_leave_empty_segments_and_shift_nothing() {
        let segments = cut(between(10, &[20, 30, 40, i64::MAX]), &[(10, KEY), (35, KEY)]);
        assert_eq!(segments.unwrap(), [vec![10], vec![], vec![35], vec![]]);
    }

    #[test]
    fn a_seek_that_lands_late_is_noticed() {
        assert_eq!(cut(between(10, &[20]), &[(11, KEY)]), Err(CutError::Overshot));
        assert_eq!(cut(between(10, &[20]), &[]), Err(CutError::Overshot));
    }

    #[test]
    fn cuts_hold_where_timestamps_wrap() {
        let wrap = 1 << 33;
        let segments = cut(between(wrap - 5, &[wrap, i64::MAX]), &[(wrap - 5, KEY), (5, KEY)]);
        assert_eq!(segments.unwrap(), [[wrap - 5], [wrap + 5]]);
    }

    #[test]
    fn squeezed_audio_is_dropped() {
        let cuts = Cuts { is_audio: true, ..between(10, &[i64::MAX]) };
        let frames = [10, 200, 201, 203, 300].map(|time| (time, KEY));
        assert_eq!(cut(cuts, &frames).unwrap(), [[10, 200, 300]]);
    }
}
