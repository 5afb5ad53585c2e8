//! Converts between units of time.

pub const MICROSECONDS: u64 = 1_000_000;
pub const NANOSECONDS: u64 = 1_000_000_000;
/// Converted times are held within this, so that sums of a few cannot overflow.
pub const LIMIT: i64 = 1 << 58;

/// `value * numerator / denominator`, to the nearest.
pub fn rescale(value: i64, numerator: u64, denominator: u64) -> i64 {
    let denominator = i128::from(denominator.max(1));
    let product = i128::from(value).saturating_mul(numerator.into());
    let quotient = product.saturating_add(denominator / 2).div_euclid(denominator);
    quotient.clamp((-LIMIT).into(), LIMIT.into()) as i64
}

/// The nearest tick to a time in microseconds.
pub fn ticks(microseconds: i64, timescale: u32) -> i64 {
    rescale(microseconds, timescale.into(), MICROSECONDS)
}

/// The first tick whose time, rounded to microseconds, is not before the given one.
pub fn first_tick_from(microseconds: i64, timescale: u32) -> i64 {
    let half_microseconds = i128::from(microseconds) * 2 - 1;
    let tick = -(-half_microseconds * i128::from(timescale)).div_euclid(2 * MICROSECONDS as i128);
    tick.clamp((-LIMIT).into(), LIMIT.into()) as i64
}
