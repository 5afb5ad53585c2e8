//! Audio in MP4.

use std::ops::Range;

use playhouse_media::mp4::timeline::Edit;
use playhouse_media::mp4::track::Track as MovieTrack;
use playhouse_media::source::Source;
use playhouse_model::Stream;

use super::entry;
use super::tables::Tables;
use crate::error::{Result, unsupported};
use crate::fragment::Fragment;
use crate::init::Description;
use crate::{Samples, Track, time};

/// Of the sound that an edit hides, this much is kept: it is what primes the decoder.
const PRIMING_US: i64 = 200_000;

struct Audio {
    tables: Tables,
    timescale: u32,
    /// The samples that the edit leaves.
    kept: Range<u32>,
    /// What the edit adds to every time.
    shift: i64,
}

pub fn open(
    source: &mut Source,
    track: &MovieTrack,
    edit: Option<Edit>,
    stream: &Stream,
) -> Result<Track> {
    let timescale = track.timescale();
    let sample_entry = entry::audio(source, track, stream)?;
    let tables = Tables::index(source, &track.sample_tables)?;
    let (kept, shift) = match edit {
        Some(Edit { delay, shown }) => {
            let from = shown.start - time::ticks(PRIMING_US, timescale);
            let kept = tables.first_from(source, from)?..tables.first_from(source, shown.end)?;
            (kept, delay - shown.start)
        }
        None => (0..tables.count(), 0),
    };
    if kept.is_empty() {
        return Err(unsupported("a track that plays nothing"));
    }
    Ok(Track {
        description: Description { timescale, sample_entry, display: None },
        samples: Box::new(Audio { tables, timescale, kept, shift }),
    })
}

impl Samples for Audio {
    fn within(&self, source: &mut Source, span: Range<i64>) -> Result<Fragment<'_>> {
        let mut sample_from = |microseconds| -> Result<u32> {
            let time = time::first_tick_from(microseconds, self.timescale) - self.shift;
            Ok(self.tables.first_from(source, time)?.clamp(self.kept.start, self.kept.end))
        };
        let samples = sample_from(span.start)?..sample_from(span.end)?;
        let mut fragment = self.tables.fragment(source, samples)?;
        for sample in &mut fragment.samples {
            sample.decoded_at += self.shift;
            sample.shown_at += self.shift;
        }
        fragment.end += self.shift;
        Ok(fragment)
    }
}
