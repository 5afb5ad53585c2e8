//! How much of the machine streaming may take.

use std::time::Duration;

use playhouse_media::process::Priority;

#[derive(Debug, Clone)]
pub struct Limits {
    /// The most passes that encode video at once.
    pub video_encoders: usize,
    /// Whether hardware encoders are tried.
    pub hardware_encoding: bool,
    /// The most passes that copy, or encode audio, at once.
    pub light_passes: usize,
    /// How far a pass may run ahead of the segment last asked for.
    pub seconds_ahead: u32,
    /// A pass is stopped when nobody has asked for its segments for this long.
    pub pass_idle_time: Duration,
    /// An ffmpeg that gives a viewer nothing for this long is ended.
    pub stall_time: Duration,
    /// The cap on segments on disk. Only those that are playing can exceed it.
    pub cache_bytes: u64,
    /// A segment counts as playing for this long after a viewer asked for it, or for one up to
    /// `seconds_ahead` before it.
    pub segment_grace_time: Duration,
    /// A segment is removed when nobody has asked for it for this long, unless it is to be kept.
    pub segment_idle_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            // A pass that is far enough ahead takes no processor time, so there can be more
            // encoders than small machines have cores.
            video_encoders: (cores / 2).max(4),
            hardware_encoding: true,
            light_passes: 32,
            seconds_ahead: 30,
            pass_idle_time: Duration::from_secs(30),
            stall_time: Duration::from_secs(50),
            cache_bytes: 2 << 30,
            segment_grace_time: Duration::from_secs(30),
            segment_idle_time: Duration::from_secs(30 * 60),
        }
    }
}

impl Limits {
    /// Work in the background gets the processor only when nothing else wants it.
    pub(crate) fn stall_time_at(&self, priority: Priority) -> Duration {
        self.stall_time * if priority == Priority::Background { 6 } else { 1 }
    }

    /// How often idle passes and segments are looked for.
    pub(crate) fn sweep_interval(&self) -> Duration {
        (self.pass_idle_time / 6).max(Duration::from_millis(10))
    }
}
