//! Generates episodes whose intros and credits are known. Everything here panics on failure.

mod seasons;
mod sound;

use std::path::Path;

use fastrand::Rng;
use playhouse_media::testing::generate;
use playhouse_model::SegmentKind;

pub use self::seasons::{season, short_episode, write_small_season};
use self::sound::{RATE, add, hiss, music, talk};
use crate::Span;

/// The level of talk, and of a theme.
const LEVEL: f32 = 0.08;

/// The numbers are seeds: parts with the same one hold the same music.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    /// Talk that no other episode has, at times over music by the show's band.
    Scene,
    Silence,
    Intro(u64),
    Credits(u64),
    /// Music that recurs, but is neither intro nor credits.
    Cue(u64),
}

#[derive(Debug, Clone, Default)]
pub struct Episode {
    /// Decides the key, tempo and instruments of all its music.
    pub show: u64,
    /// Decides what is its own.
    pub seed: u64,
    /// Each with its length in milliseconds.
    pub parts: Vec<(Part, i64)>,
    pub gain_db: f32,
    /// Talk over all of its intro, at this level beside the music.
    pub voice_over_db: Option<f32>,
    /// ffmpeg's options for the audio. Without any, it is FLAC.
    pub encoding: &'static str,
}

impl Episode {
    pub fn duration_ms(&self) -> i64 {
        self.parts.iter().map(|(_, length)| length).sum()
    }

    /// Where its first segment of this kind truly is.
    pub fn answer(&self, kind: SegmentKind) -> Option<Span> {
        let mut end = 0;
        self.parts.iter().find_map(|(part, length)| {
            end += length;
            let is_it = match kind {
                SegmentKind::Intro => matches!(part, Part::Intro(_)),
                SegmentKind::Outro => matches!(part, Part::Credits(_)),
            };
            is_it.then_some(end - length..end)
        })
    }

    /// Writes it with a tiny picture, in the container that the extension names.
    pub fn write(&self, path: &Path) {
        let raw = tempfile::NamedTempFile::new().expect("a temporary file can be created");
        let bytes: Vec<u8> = self.samples().into_iter().flat_map(f32::to_le_bytes).collect();
        std::fs::write(&raw, bytes).expect("the sound can be written");
        let (sound, seconds) = (raw.path().to_string_lossy(), self.duration_ms() / 1000);
        let rest = format!(
            "-f lavfi -i testsrc2=size=64x36:rate=1:duration={seconds} -map 1 -map 0 \
             -c:v libx264 -preset ultrafast -g 4 -c:a flac {}",
            self.encoding
        );
        let rate = RATE.to_string();
        let arguments = ["-f", "f32le", "-ar", &rate, "-i", &sound].into_iter();
        generate(path, &arguments.chain(rest.split_whitespace()).collect::<Vec<_>>());
    }

    fn samples(&self) -> Vec<f32> {
        let mut rng = Rng::with_seed(self.seed);
        let parts = self.parts.iter().map(|(part, length_ms)| {
            self.sound_of(*part, *length_ms as usize * RATE / 1000, &mut rng)
        });
        let gain = amplitude(self.gain_db);
        parts.flatten().map(|sample| sample * gain).collect()
    }

    fn sound_of(&self, part: Part, length: usize, rng: &mut Rng) -> Vec<f32> {
        let mut mix = vec![0.0; length];
        match part {
            Part::Silence => {}
            Part::Scene => {
                for shot in mix.chunks_mut(25 * RATE) {
                    let length = shot.len();
                    add(shot, &hiss(rng, length), LEVEL / 40.0);
                    // Of five shots, one is music alone and one is talk over music.
                    let sort = rng.u8(..5);
                    if sort < 2 {
                        add(shot, &music(self.show, rng.u64(..), length), LEVEL / 2.0);
                    }
                    if sort > 0 {
                        add(shot, &talk(rng, length), LEVEL);
                    }
                }
            }
            Part::Intro(tune) | Part::Credits(tune) | Part::Cue(tune) => {
                add(&mut mix, &music(self.show, tune, length), LEVEL);
            }
        }
        if let (Part::Intro(_), Some(decibels)) = (part, self.voice_over_db) {
            add(&mut mix, &talk(rng, length), LEVEL * amplitude(decibels));
        }
        mix
    }
}

fn amplitude(decibels: f32) -> f32 {
    10_f32.powf(decibels / 20.0)
}
