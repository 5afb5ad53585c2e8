//! How much of the machine streaming may take.

use std::time::Duration;

#[derive(Debug, Clone)]
pub struct Limits {
    /// The most passes that encode video at once.
    pub video_encoders: usize,
    /// The most passes that copy, or encode audio, at once.
    pub light_passes: usize,
    /// How far a pass may run ahead of the segment last asked for.
    pub seconds_ahead: u32,
    /// A pass is stopped when nobody has asked for its segments for this long.
    pub pass_idle_time: Duration,
    pub cache_bytes: u64,
    /// A segment used this recently is kept even in a full cache, as it may be about to be read.
    pub segment_grace_time: Duration,
    /// A segment is removed when nobody has asked for it for this long.
    pub segment_idle_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            // A pass that is far enough ahead takes no processor time, so there can be more
            // encoders than small machines have cores.
            video_encoders: (cores / 2).max(4),
            light_passes: 32,
            seconds_ahead: 30,
            pass_idle_time: Duration::from_secs(30),
            cache_bytes: 2 << 30,
            segment_grace_time: Duration::from_secs(10),
            segment_idle_time: Duration::from_secs(30 * 60),
        }
    }
}

impl Limits {
    /// How often idle passes and segments are looked for.
    pub(crate) fn sweep_interval(&self) -> Duration {
        (self.pass_idle_time / 6).max(Duration::from_millis(10))
    }
}
