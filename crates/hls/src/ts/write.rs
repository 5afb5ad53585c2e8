//! Writes one segment of a single stream.

use super::framing::Codec;
use super::packet::{
    DISCONTINUITY, HAS_ADAPTATION_FIELD, HAS_TIMESTAMP, MEDIA_ID, PACKET_BYTES, PROGRAM_LIST_ID,
    PROGRAM_MAP_ID, RANDOM_ACCESS, STARTS_PAYLOAD, SYNC_BYTE,
};

const BODY_BYTES: usize = PACKET_BYTES - 4;
const HAS_PAYLOAD: u8 = 0x10;
const HAS_CLOCK: u8 = 0x10;
const HAS_DECODING_TIME: u8 = 0x40;
const STUFFING: u8 = 0xff;

const PROGRAM_LIST_TABLE: u8 = 0;
const PROGRAM_MAP_TABLE: u8 = 2;
const PROGRAM_NUMBER: [u8; 2] = [0, 1];
const REGISTRATION_DESCRIPTOR: u8 = 5;

pub struct Writer {
    bytes: Vec<u8>,
    codec: Codec,
    media_packets: usize,
}

impl Writer {
    /// A segment opens with the tables, so that it plays on its own.
    pub fn new(codec: Codec, expected_bytes: usize) -> Self {
        let bytes = Vec::with_capacity(expected_bytes + expected_bytes / 8);
        let mut writer = Self { bytes, codec, media_packets: 0 };
        let id = |id: u16| (0xe000 | id).to_be_bytes();
        let list = [PROGRAM_NUMBER, id(PROGRAM_MAP_ID)].concat();
        writer.write_table(PROGRAM_LIST_ID, PROGRAM_LIST_TABLE, &list);

        let (stream_type, registered_as) = match codec {
            Codec::H264 => (0x1b, None),
            Codec::Hevc => (0x24, Some(b"HEVC")),
            Codec::Aac => (0x0f, None),
            Codec::Ac3 => (0x81, Some(b"AC-3")),
            Codec::Eac3 => (0x87, Some(b"EAC3")),
        };
        let descriptors = registered_as
            .map_or(Vec::new(), |name| [&[REGISTRATION_DESCRIPTOR, 4], name.as_slice()].concat());
        // The stream that carries the clock and no descriptors of the program, then the stream.
        let mut map = [id(MEDIA_ID), [0xf0, 0]].concat();
        map.push(stream_type);
        map.extend([id(MEDIA_ID), [0xf0, descriptors.len() as u8]].concat());
        map.extend(descriptors);
        writer.write_table(PROGRAM_MAP_ID, PROGRAM_MAP_TABLE, &map);
        writer
    }

    /// Times are in ticks.
    pub fn write_frame(&mut self, mut frame: &[u8], shown: i64, decoded: i64, is_keyframe: bool) {
        let mut flags = HAS_CLOCK | if is_keyframe { RANDOM_ACCESS } else { 0 };
        if self.media_packets == 0 {
            // Each segment counts its packets from zero.
            flags |= DISCONTINUITY;
        }
        let clock = (decoded << 15 | 0x7e00).to_be_bytes();
        let adaptation = [&[flags], &clock[2..]].concat();
        let mut first = self.frame_header(frame.len(), shown, decoded);
        let room = BODY_BYTES - 1 - adaptation.len() - first.len();
        first.extend(frame.split_off(..room.min(frame.len())).unwrap_or_default());
        self.write_media(&adaptation, &first);
        for payload in frame.chunks(BODY_BYTES) {
            self.write_media(&[], payload);
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    /// The header of a PES packet.
    fn frame_header(&self, frame_bytes: usize, shown: i64, decoded: i64) -> Vec<u8> {
        let (flags, times) = match shown == decoded {
            true => (HAS_TIMESTAMP, timestamp(0x20, shown).to_vec()),
            false => (
                HAS_TIMESTAMP | HAS_DECODING_TIME,
                [timestamp(0x30, shown), timestamp(0x10, decoded)].concat(),
            ),
        };
        let stream_id = match self.codec {
            Codec::H264 | Codec::Hevc => 0xe0,
            Codec::Aac => 0xc0,
            Codec::Ac3 | Codec::Eac3 => 0xbd,
        };
        // Zero means any length, which only video is long enough to need.
        let [high, low] = u16::try_from(3 + times.len() + frame_bytes).unwrap_or(0).to_be_bytes();
        [&[0, 0, 1, stream_id, high, low, 0x84, flags, times.len() as u8], times.as_slice()]
            .concat()
    }

    /// Only the first packet of a frame has an `adaptation` of its own. Others get one as padding.
    fn write_media(&mut self, adaptation: &[u8], payload: &[u8]) {
        let padding = BODY_BYTES - payload.len();
        let counter = (self.media_packets % 16) as u8;
        self.media_packets += 1;
        let field = if padding > 0 { HAS_ADAPTATION_FIELD } else { 0 };
        self.write_header(MEDIA_ID, !adaptation.is_empty(), field | counter);
        if padding > 0 {
            let end = self.bytes.len() + padding;
            self.bytes.push(padding as u8 - 1);
            self.bytes.extend_from_slice(if adaptation.is_empty() { &[0] } else { adaptation });
            self.bytes.resize(end, STUFFING);
        }
        self.bytes.extend_from_slice(payload);
    }

    fn write_table(&mut self, id: u16, table: u8, body: &[u8]) {
        // Number 1, version 0 and in force, section 0 of 0.
        const FIELDS: [u8; 5] = [0, 1, 0xc1, 0, 0];

        let length = FIELDS.len() + body.len() + size_of::<u32>();
        let section = [&[table, 0xb0, length as u8], FIELDS.as_slice(), body].concat();
        let end = self.bytes.len() + PACKET_BYTES;
        self.write_header(id, true, 0);
        // The section starts at once.
        self.bytes.push(0);
        self.bytes.extend_from_slice(&section);
        self.bytes.extend(checksum(&section).to_be_bytes());
        self.bytes.resize(end, STUFFING);
    }

    fn write_header(&mut self, id: u16, starts_payload: bool, control: u8) {
        let [high, low] = id.to_be_bytes();
        let start = if starts_payload { STARTS_PAYLOAD } else { 0 };
        self.bytes.extend([SYNC_BYTE, start | high, low, HAS_PAYLOAD | control]);
    }
}

/// 33 bits in three groups, each followed by a one.
fn timestamp(prefix: u8, time: i64) -> [u8; 5] {
    let first = i64::from(prefix) | time >> 29 & 0x0e | 1;
    [first, time >> 22, time >> 14 | 1, time >> 7, time << 1 | 1].map(|byte| byte as u8)
}

/// CRC-32/MPEG-2.
fn checksum(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0x04c1_1db7;

    bytes.iter().fold(u32::MAX, |sum, &byte| {
        (0..8).fold(sum ^ u32::from(byte) << 24, |sum, _| (sum << 1) ^ ((sum >> 31) * POLYNOMIAL))
    })
}

#[cfg(test)]
mod tests {
    use super::super::packet::Packet;
    use super::*;

    #[test]
    fn the_checksum_has_its_standard_check_value() {
        assert_eq!(checksum(b"123456789"), 0x0376_e6e7);
    }

    #[test]
    fn frames_of_every_length_fill_whole_packets_and_keep_their_time() {
        const MARK: u8 = 0xaa;

        let time = (1 << 33) + 3_003;
        for length in 0..3 * PACKET_BYTES {
            let mut writer = Writer::new(Codec::H264, 0);
            writer.write_frame(&vec![MARK; length], time, time - 6_006, true);
            let bytes = writer.finish().split_off(2 * PACKET_BYTES);
            let (packets, []) = bytes.as_chunks() else { panic!("a partial packet at {length}") };
            assert!(packets.iter().all(|&packet| Packet(packet).id() == MEDIA_ID));
            assert_eq!(Packet(packets[0]).frame_time(time), Some(time));
            let marks =
                |packet: &[u8; _]| packet.iter().rev().take_while(|&&it| it == MARK).count();
            assert_eq!(packets.iter().map(marks).sum::<usize>(), length);
        }
    }
}
