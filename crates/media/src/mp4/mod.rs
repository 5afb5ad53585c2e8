//! Reads MP4 and QuickTime files from their `moov` atom, to the same result as ffprobe.

pub mod atoms;
mod chapters;
mod picture;
mod sample_entry;
mod samples;
pub(crate) mod subtitles;
pub mod timeline;
pub mod track;

use mp4_atom::{FourCC, Mvhd};
use playhouse_model::{MediaInfo, StreamKind};

use self::atoms::Atoms;
use self::track::Track;
use crate::probe::milliseconds;
use crate::source::{Oddity, Source};

/// The version and flags that begin many atoms.
const VERSION_AND_FLAGS: u64 = 4;

pub fn is_signature(head: &[u8]) -> bool {
    matches!(head.get(4..8), Some(b"ftyp" | b"moov" | b"mdat" | b"wide" | b"free"))
}

pub fn probe(source: &mut Source) -> Result<MediaInfo, Oddity> {
    let movie = Movie::read(source)?;
    let chapter_track = movie.chapter_track(source)?;
    let mut streams = Vec::new();
    let mut starts = Vec::new();
    for (index, track) in (0..).zip(&movie.tracks) {
        let holds_chapters = chapter_track.is_some_and(|chapters| chapters.id() == track.id());
        let mut stream = track.describe(source, index, holds_chapters)?;
        if matches!(stream.kind, StreamKind::Video | StreamKind::Audio) {
            starts.push(timeline::start(source, track, movie.header.timescale)?);
            stream.duration_ms = timeline::duration_ms(source, track, movie.header.timescale)?;
        }
        streams.push(stream);
    }
    let duration = microseconds(movie.header.duration.into(), movie.header.timescale)?;
    if duration == 0 {
        return Err(Oddity::Unsupported("a movie without a duration"));
    }
    Ok(MediaInfo {
        container: "mov".into(),
        duration_ms: milliseconds(duration).unsigned_abs(),
        start_ms: starts.into_iter().min().map_or(0, milliseconds),
        streams,
        chapters: match chapter_track {
            Some(track) => chapters::from_track(source, track)?,
            None => chapters::from_list(source, &movie.user_data)?,
        },
        ..MediaInfo::default()
    })
}

pub fn keyframes(source: &mut Source, stream_index: u32) -> Result<Vec<i64>, Oddity> {
    let movie = Movie::read(source)?;
    let track = movie.tracks.get(stream_index as usize);
    let track = track.ok_or(Oddity::Unsupported("a stream that is not a track"))?;
    timeline::keyframes(source, track, movie.header.timescale)
}

pub struct Movie {
    pub header: Mvhd,
    pub tracks: Vec<Track>,
    user_data: Atoms,
}

impl Movie {
    pub fn read(source: &mut Source) -> Result<Self, Oddity> {
        let mut rest = source.whole();
        let moov = loop {
            match atoms::next(source, &mut rest)? {
                Some((kind, body)) if kind == FourCC::new(b"moov") => {
                    break Atoms::list(source, body)?;
                }
                Some(_) => {}
                None => return Err(Oddity::Unsupported("no moov atom")),
            }
        };
        if moov.find(b"mvex").is_some() {
            return Err(Oddity::Unsupported("a fragmented movie"));
        }
        let user_data = moov.inside(source, b"udta")?;
        // ffmpeg numbers cover art as a stream, at the place where it finds it.
        if let (Some(meta), Some(last_track)) = (user_data.find(b"meta"), moov.all(b"trak").last())
            && meta.start < last_track.start
        {
            let tags =
                Atoms::list(source, meta.after(VERSION_AND_FLAGS))?.inside(source, b"ilst")?;
            if tags.find(b"covr").is_some() {
                return Err(Oddity::Unsupported("cover art ahead of a track"));
            }
        }
        let tracks =
            moov.all(b"trak").map(|trak| Track::read(source, trak)).collect::<Result<_, _>>()?;
        Ok(Self { header: moov.decode(source)?, tracks, user_data })
    }

    fn chapter_track(&self, source: &mut Source) -> Result<Option<&Track>, Oddity> {
        let mut ids = Vec::new();
        for track in &self.tracks {
            ids.extend(track.chapter_track_ids(source)?);
        }
        ids.dedup();
        match ids[..] {
            [] => Ok(None),
            [id] => Ok(self.tracks.iter().find(|track| track.id() == id)),
            _ => Err(Oddity::Unsupported("several chapter tracks")),
        }
    }
}

/// Converts from `timescale` ticks a second, to the nearest.
fn rescale(ticks: i128, timescale: u32, new_timescale: u32) -> Result<i64, Oddity> {
    let timescale = i128::from(timescale);
    (ticks * i128::from(new_timescale) + timescale / 2)
        .checked_div_euclid(timescale)
        .and_then(|ticks| ticks.try_into().ok())
        .ok_or(Oddity::Unsupported("an impossible time"))
}

/// Goes through the decimal text that ffprobe prints, so that half a microsecond rounds alike.
fn microseconds(ticks: i128, timescale: u32) -> Result<i64, Oddity> {
    let seconds = ticks as f64 * f64::from(timescale).recip();
    let digits = format!("{seconds:.6}").replace('.', "");
    digits.parse().map_err(|_| Oddity::Unsupported("an impossible time"))
}
