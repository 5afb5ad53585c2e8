//! Reduces sound to 32 bits for each tenth of a second.
//!
//! A frame describes the peaks of the spectrum, less their average over the second around it. Peaks
//! survive codecs and a voice over the music. Without the average, two tunes in one key differ.
//! Each bit is the sign of a random projection, so the more alike two sounds are, the fewer differ.

use std::f32::consts::PI;
use std::ops::Range;

use realfft::RealFftPlanner;
use realfft::num_complex::Complex32;

pub(crate) type Frame = u32;

/// Matches nothing, not even itself.
pub(crate) const SILENT: Frame = 0;
pub(crate) const SAMPLE_RATE: usize = 5120;
pub(crate) const FRAME_MS: i64 = 100;
const HOP: usize = SAMPLE_RATE * FRAME_MS as usize / 1000;
/// Four hops, so that sound which is half a hop late still gives nearly the same bits.
const WINDOW: usize = 4 * HOP;
/// How far into the sound lies the tenth of a second that the first frame stands for.
pub(crate) const LEAD_MS: i64 = (WINDOW / HOP - 1) as i64 * FRAME_MS / 2;

const BITS: usize = Frame::BITS as usize;
/// From 60 to 2,300 Hz.
const BINS: Range<usize> = 24..24 + BIN_COUNT;
const BIN_COUNT: usize = 28 * BITS;
/// A peak is what rises above the average of its bin and this many on each side.
const PEAK_REACH: usize = 3;
/// How many frames on each side make the average that is taken off.
const AVERAGE_REACH: usize = 7;
/// The energy of a spectrum at about 75 dB below full scale.
const INAUDIBLE: f32 = 3e7;
/// Sound that is 40 dB below the average counts as silence too.
const QUIET_SHARE: f32 = 1e-4;

/// What is kept of one spectrum.
struct Sketch {
    energy: f32,
    /// Of its peaks, whatever their loudness.
    projections: [f32; BITS],
}

pub(crate) fn frames_of(samples: &[i16]) -> Vec<Frame> {
    let sketches = sketches_of(samples);
    let average = sketches.iter().map(|it| it.energy).sum::<f32>() / sketches.len() as f32;
    let floor = INAUDIBLE.max(average * QUIET_SHARE);
    let frame_of = |(at, sketch): (usize, &Sketch)| {
        if sketch.energy < floor {
            return SILENT;
        }
        let around = at.saturating_sub(AVERAGE_REACH)..sketches.len().min(at + AVERAGE_REACH + 1);
        let mut excess = sketch.projections.map(|own| own * around.len() as f32);
        for near in &sketches[around] {
            excess.iter_mut().zip(&near.projections).for_each(|(excess, near)| *excess -= near);
        }
        excess.iter().fold(0, |bits, excess| bits << 1 | Frame::from(*excess > 0.0))
    };
    sketches.iter().enumerate().map(frame_of).collect()
}

fn sketches_of(samples: &[i16]) -> Vec<Sketch> {
    let fft = RealFftPlanner::<f32>::new().plan_fft_forward(WINDOW);
    let (mut input, mut bins, mut scratch) =
        (fft.make_input_vec(), fft.make_output_vec(), fft.make_scratch_vec());
    let hann: Vec<f32> =
        (0..WINDOW).map(|at| (PI * at as f32 / WINDOW as f32).sin().powi(2)).collect();
    let signs = std::array::from_fn(arbitrary_sign);
    let sketch_of = |window: &[i16]| {
        for ((slot, sample), weight) in input.iter_mut().zip(window).zip(&hann) {
            *slot = f32::from(*sample) * weight;
        }
        fft.process_with_scratch(&mut input, &mut bins, &mut scratch)
            .expect("the plan made the buffers");
        sketch(&bins[BINS.start - PEAK_REACH..BINS.end + PEAK_REACH], &signs)
    };
    samples.windows(WINDOW).step_by(HOP).map(sketch_of).collect()
}

/// Works on rows of [`BITS`] bins, which the compiler turns into vector instructions.
fn sketch(bins: &[Complex32], signs: &[f32; BIN_COUNT]) -> Sketch {
    const WIDTH: usize = 2 * PEAK_REACH + 1;
    let mut levels = [0.0; BIN_COUNT + WIDTH - 1];
    levels.iter_mut().zip(bins).for_each(|(level, bin)| *level = bin.norm_sqr().sqrt());
    let [mut folded, mut energies, mut peak_energies] = [[0.0_f32; BITS]; 3];
    for (row, signs) in signs.as_chunks::<BITS>().0.iter().enumerate() {
        let levels = &levels[row * BITS..][..BITS + WIDTH - 1];
        for column in 0..BITS {
            let level = levels[column + PEAK_REACH];
            let around: f32 = levels[column..column + WIDTH].iter().sum();
            let peak = (level - around / WIDTH as f32).max(0.0);
            folded[column] += peak * signs[column];
            energies[column] += level * level;
            peak_energies[column] += peak * peak;
        }
    }
    let scale = peak_energies.iter().sum::<f32>().max(1.0).sqrt().recip();
    Sketch { energy: energies.iter().sum(), projections: spread(folded).map(|sum| sum * scale) }
}

/// The Walsh-Hadamard transform, by which every peak has a say in every bit.
fn spread(mut sums: [f32; BITS]) -> [f32; BITS] {
    for half in (0..BITS.ilog2()).map(|stage| 1 << stage) {
        for low in (0..BITS).filter(|at| at & half == 0) {
            let (a, b) = (sums[low], sums[low + half]);
            (sums[low], sums[low + half]) = (a + b, a - b);
        }
    }
    sums
}

/// Stored prints depend on these, so they come from no library that might change them.
fn arbitrary_sign(bin: usize) -> f32 {
    let scrambled = (bin as u64 + 1).pow(3).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    if scrambled.cast_signed() < 0 { -1.0 } else { 1.0 }
}
