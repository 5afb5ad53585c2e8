//! Finds samples in MP4 and QuickTime files, through their sample tables.

mod audio;
mod entry;
mod runs;
mod tables;
mod video;

use playhouse_media::mp4::Movie;
use playhouse_media::mp4::timeline::Edit;
use playhouse_media::source::Source;
use playhouse_model::{Stream, StreamKind};

use crate::Track;
use crate::error::{Result, broken, unsupported};
use crate::time::LIMIT;

/// One result for each of `streams`.
pub fn tracks(source: &mut Source, streams: &[&Stream]) -> Result<Vec<Result<Track>>> {
    let movie = Movie::read(source)?;
    let open = |stream: &&Stream| {
        let track = movie.tracks.get(stream.index as usize);
        let track = track.ok_or_else(|| unsupported("a stream that is not a track"))?;
        let edit = Edit::of(source, track, movie.header.timescale)?;
        let is_possible = |edit: &Edit| {
            let times = [edit.delay, edit.shown.start, edit.shown.end];
            times.iter().all(|time| (0..LIMIT).contains(time))
        };
        if track.timescale() == 0 || !edit.as_ref().is_none_or(is_possible) {
            return Err(broken("an impossible time"));
        }
        match stream.kind {
            StreamKind::Video => video::open(source, track, edit, stream),
            _ => audio::open(source, track, edit, stream),
        }
    };
    Ok(streams.iter().map(open).collect())
}
