//! The few fields of an MPEG-TS packet that cutting needs.

pub const PACKET_BYTES: usize = 188;

pub const PROGRAM_LIST_ID: u16 = 0;
pub const PROGRAM_MAP_ID: u16 = 0x1000;
pub const MEDIA_ID: u16 = 0x100;

pub const SYNC_BYTE: u8 = 0x47;
pub const STARTS_PAYLOAD: u8 = 0x40;
pub const HAS_ADAPTATION_FIELD: u8 = 0x20;
pub const DISCONTINUITY: u8 = 0x80;
pub const RANDOM_ACCESS: u8 = 0x40;
pub const HAS_TIMESTAMP: u8 = 0x80;

/// Timestamps have 33 bits, so they start again every 26.5 hours.
const TIMESTAMP_RANGE: i64 = 1 << 33;

#[derive(Debug, Clone, Copy)]
pub struct Packet(pub [u8; PACKET_BYTES]);

impl Packet {
    /// A packet that every reader skips.
    pub fn null() -> Self {
        let mut bytes = [0xff; PACKET_BYTES];
        bytes[..4].copy_from_slice(&[SYNC_BYTE, 0x1f, 0xff, 0x10]);
        Self(bytes)
    }

    pub fn is_valid(&self) -> bool {
        self.0[0] == SYNC_BYTE
    }

    pub fn id(&self) -> u16 {
        u16::from_be_bytes([self.0[1] & 0x1f, self.0[2]])
    }

    pub fn starts_keyframe(&self) -> bool {
        self.has_flags() && self.0[5] & RANDOM_ACCESS != 0
    }

    /// Tells readers not to compare this packet's counter with the one before it.
    pub fn mark_discontinuity(&mut self) {
        if self.has_flags() {
            self.0[5] |= DISCONTINUITY;
        }
    }

    /// The presentation time in ticks of the frame that starts in this packet, if one does.
    /// Of the times that the 33 bits can stand for, it is the one closest to `near`.
    pub fn frame_time(&self, near: i64) -> Option<i64> {
        if self.0[1] & STARTS_PAYLOAD == 0 {
            return None;
        }
        let payload = if self.has_adaptation_field() { 5 + usize::from(self.0[4]) } else { 4 };
        let header = self.0.get(payload..payload + 14)?;
        if header[..3] != [0, 0, 1] || header[7] & HAS_TIMESTAMP == 0 {
            return None;
        }
        let byte = |at: usize| i64::from(header[9 + at]);
        let wrapped = (byte(0) >> 1 & 7) << 30
            | byte(1) << 22
            | (byte(2) >> 1) << 15
            | byte(3) << 7
            | byte(4) >> 1;
        let earliest = near - TIMESTAMP_RANGE / 2;
        Some(earliest + (wrapped - earliest).rem_euclid(TIMESTAMP_RANGE))
    }

    fn has_adaptation_field(&self) -> bool {
        self.0[3] & HAS_ADAPTATION_FIELD != 0
    }

    fn has_flags(&self) -> bool {
        self.has_adaptation_field() && self.0[4] > 0
    }
}
