//! Music and talk out of a seed.

use std::f32::consts::TAU;

use fastrand::Rng;

pub(super) const RATE: usize = 16_000;
const TABLE: usize = 1024;
const SCALE: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn samples_in(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

/// Adds `sound` to `mix` at this root mean square.
pub(super) fn add(mix: &mut [f32], sound: &[f32], level: f32) {
    let power = sound.iter().map(|sample| sample * sample).sum::<f32>() / sound.len() as f32;
    let gain = level / power.sqrt().max(1e-9);
    mix.iter_mut().zip(sound).for_each(|(mixed, sample)| *mixed += sample * gain);
}

pub(super) fn hiss(rng: &mut Rng, length: usize) -> Vec<f32> {
    (0..length).map(|_| between(rng, -1.0, 1.0)).collect()
}

/// Tunes of one `band` have the same key, tempo and instruments. Some bands are a single voice.
pub(super) fn music(band: u64, tune: u64, length: usize) -> Vec<f32> {
    let mut style = Rng::with_seed(band);
    let (beat, key) = (samples_in(between(&mut style, 0.2, 0.4)), between(&mut style, 55.0, 82.0));
    let voices = [(8.0, 1), (1.0, 2), (4.0, 4), (2.0, 4)];
    let mut mix = vec![0.0; length];
    for (voice, (octave, beats)) in (0..).zip(&voices[..style.usize(1..=voices.len())]) {
        let (wave, fade) = (timbre(&mut style), between(&mut style, 0.5, 6.0) / RATE as f32);
        let mut rng = Rng::with_seed(tune.wrapping_mul(31).wrapping_add(voice));
        let mut at = 0;
        while at < length {
            let end = length.min(at + beat * beats * rng.usize(1..=2));
            let semitones = SCALE[rng.usize(..SCALE.len())] + 12 * rng.i32(0..=1);
            let step = key * octave * (semitones as f32 / 12.0).exp2() * TABLE as f32 / RATE as f32;
            let mut level = between(&mut rng, 0.5, 1.0);
            for (time, mixed) in mix[at..end].iter_mut().enumerate() {
                let ramp = (time.min(end - at - time) as f32 / 160.0).min(1.0);
                *mixed += wave[(time as f32 * step) as usize % TABLE] * level * ramp;
                level *= 1.0 - fade;
            }
            at = end;
        }
    }
    if style.bool() {
        let drum = hiss(&mut style, beat / 3);
        for bar in mix.chunks_mut(2 * beat) {
            for (time, (mixed, hit)) in bar.iter_mut().zip(&drum).enumerate() {
                *mixed += hit * (1.0 - time as f32 / drum.len() as f32);
            }
        }
    }
    mix
}

fn timbre(rng: &mut Rng) -> Vec<f32> {
    let overtones = (1..=rng.u8(1..=6)).map(f32::from);
    let overtones: Vec<_> = overtones.map(|n| (n, between(rng, 0.5, 1.0) / n)).collect();
    let sample = |phase: f32| overtones.iter().map(|(n, level)| level * (n * phase).sin()).sum();
    (0..TABLE).map(|at| sample(TAU * at as f32 / TABLE as f32)).collect()
}

/// Syllables: a gliding buzz or a hiss through three resonances, with pauses between phrases.
pub(super) fn talk(rng: &mut Rng, length: usize) -> Vec<f32> {
    let mut sound = Vec::with_capacity(length + RATE);
    while sound.len() < length {
        let pitch = between(rng, 90.0, 230.0);
        for _ in 0..rng.usize(3..14) {
            syllable(rng, pitch, &mut sound);
        }
        sound.resize(sound.len() + samples_in(between(rng, 0.1, 0.7)), 0.0);
    }
    sound.truncate(length);
    sound
}

fn syllable(rng: &mut Rng, pitch: f32, sound: &mut Vec<f32>) {
    const RING: f32 = 0.975;
    let length = samples_in(between(rng, 0.1, 0.3));
    let [from, to] = [(); 2].map(|()| pitch * between(rng, 0.85, 1.2) / RATE as f32);
    let mut formants = [(300.0, 850.0), (900.0, 2200.0), (2300.0, 3100.0)].map(|(low, high)| {
        let angle = TAU * between(rng, low, high) / RATE as f32;
        (2.0 * RING * angle.cos(), angle.sin(), [0.0; 2])
    });
    let (is_voiced, level, mut phase) = (rng.u8(..5) > 0, between(rng, 0.4, 1.0), 0.0);
    for time in 0..length {
        let progress = time as f32 / length as f32;
        phase += from + (to - from) * progress;
        phase -= f32::from(phase >= 1.0);
        let source = if is_voiced { phase - 0.5 } else { between(rng, -0.2, 0.2) };
        let rung = formants.iter_mut().map(|(feedback, gain, past)| {
            *past = [source * *gain + *feedback * past[0] - RING * RING * past[1], past[0]];
            past[0]
        });
        sound.push(rung.sum::<f32>() * level * 4.0 * progress * (1.0 - progress));
    }
}
