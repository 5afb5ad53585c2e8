//! The three clocks of a stream, and the conversions between them.
//!
//! A *position* is what a player shows: microseconds since the file's first timestamp.
//! *File time* is what ffmpeg sees under `-copyts`: a position plus that first timestamp.
//! *Ticks* are what segments carry: a position plus [`STREAM_START`], at 90 kHz. In a later part
//! of a split film, positions still count from its own start and ticks add the earlier parts.

use playhouse_model::MediaInfo;

pub type Micros = i64;

pub const MILLISECOND: Micros = 1_000;
pub const SECOND: Micros = 1_000_000;

/// The timestamp of position zero. Ister's apps shift subtitles by exactly this much.
pub const STREAM_START: Micros = 1_480 * MILLISECOND;

pub const TICKS_PER_SECOND: i64 = 90_000;

/// A damaged header can claim any length, and a playlist has a line for each segment.
const LONGEST_DURATION_MS: u64 = 14 * 24 * 3_600_000;

pub fn duration(info: &MediaInfo) -> Micros {
    info.duration_ms.min(LONGEST_DURATION_MS) as i64 * MILLISECOND
}

/// The file time of position zero.
pub fn file_start(info: &MediaInfo) -> Micros {
    info.start_ms.saturating_mul(MILLISECOND)
}

pub fn ticks(position: Micros) -> i64 {
    (position + STREAM_START) * TICKS_PER_SECOND / SECOND
}

/// Decimal seconds, as playlists and ffmpeg write them.
pub fn seconds(time: Micros) -> String {
    let sign = if time < 0 { "-" } else { "" };
    format!("{sign}{}.{:06}", time.abs() / SECOND, time.abs() % SECOND)
}
