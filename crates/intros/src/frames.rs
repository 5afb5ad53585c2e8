//! Reduces sound to 32 bits for each tenth of a second.
//!
//! Each bit says which of two adjacent bands has gained more energy (Haitsma and Kalker, 2002).
//! That does not depend on loudness, and a voice over music turns only the bits of its own bands.

use std::f32::consts::PI;

use realfft::RealFftPlanner;

pub(crate) type Frame = u32;

/// Matches nothing, not even itself.
pub(crate) const SILENT: Frame = 0;
pub(crate) const SAMPLE_RATE: usize = 5120;
pub(crate) const FRAME_MS: i64 = 100;
const HOP: usize = SAMPLE_RATE * FRAME_MS as usize / 1000;
/// Four hops, so that sound which is half a hop late still gives nearly the same bits.
const WINDOW: usize = 4 * HOP;
/// How many spectra apart the two are that a frame compares.
const LAG: usize = 2;
/// How far into the sound lies the tenth of a second that the first frame stands for.
pub(crate) const LEAD_MS: i64 = (WINDOW / HOP + LAG - 1) as i64 * FRAME_MS / 2;

const BANDS: usize = Frame::BITS as usize + 1;
const LOWEST_HZ: f32 = 70.0;
const HIGHEST_HZ: f32 = 2300.0;
/// The energy of a spectrum at about 75 dB below full scale.
const INAUDIBLE: f32 = 3e7;
/// Sound that is 40 dB below the average counts as silence too.
const QUIET_SHARE: f32 = 1e-4;

type Spectrum = [f32; BANDS];

pub(crate) fn frames_of(samples: &[i16]) -> Vec<Frame> {
    let spectra = spectra_of(samples);
    let energies: Vec<f32> = spectra.iter().map(|bands| bands.iter().sum()).collect();
    let average = energies.iter().sum::<f32>() / energies.len() as f32;
    let floor = INAUDIBLE.max(average * QUIET_SHARE);
    let frame_at = |at: usize| {
        if energies[at].max(energies[at + LAG]) < floor {
            return SILENT;
        }
        let gain = |band: usize| spectra[at + LAG][band] - spectra[at][band];
        (1..BANDS).fold(0, |bits, band| bits << 1 | Frame::from(gain(band) > gain(band - 1)))
    };
    (0..spectra.len().saturating_sub(LAG)).map(frame_at).collect()
}

fn spectra_of(samples: &[i16]) -> Vec<Spectrum> {
    let fft = RealFftPlanner::<f32>::new().plan_fft_forward(WINDOW);
    let (mut input, mut bins, mut scratch) =
        (fft.make_input_vec(), fft.make_output_vec(), fft.make_scratch_vec());
    let hann: Vec<f32> =
        (0..WINDOW).map(|at| (PI * at as f32 / WINDOW as f32).sin().powi(2)).collect();
    let edges: [usize; BANDS + 1] = std::array::from_fn(|band| {
        let hertz = LOWEST_HZ * (HIGHEST_HZ / LOWEST_HZ).powf(band as f32 / BANDS as f32);
        (hertz * WINDOW as f32 / SAMPLE_RATE as f32).round() as usize
    });
    let spectrum_of = |window: &[i16]| {
        for ((slot, sample), weight) in input.iter_mut().zip(window).zip(&hann) {
            *slot = f32::from(*sample) * weight;
        }
        fft.process_with_scratch(&mut input, &mut bins, &mut scratch)
            .expect("the plan made the buffers");
        std::array::from_fn(|band| {
            bins[edges[band]..edges[band + 1]].iter().map(|bin| bin.norm_sqr()).sum()
        })
    };
    samples.windows(WINDOW).step_by(HOP).map(spectrum_of).collect()
}
