//! The handlers of global events. They need no files, so any node runs them.

mod analyze_data;
mod continue_watching_rebuild_requested;
mod metadata;
mod unconsumed;

use std::marker::PhantomData;

use playhouse_model::events::*;
use playhouse_runtime::Handlers;

use crate::metadata::{Backfill, LookUp, LookUpEpisodes};
pub use crate::metadata::{Worker, wanted_for};
use crate::unconsumed::Discard;

pub fn register(handlers: &mut Handlers, worker: &Worker) {
    handlers.add(analyze_data::PassAnalysisOn(worker.clone()));
    handlers.add(continue_watching_rebuild_requested::RebuildContinueWatching);
    handlers.add(LookUp::<MovieFound>::new(worker));
    handlers.add(LookUp::<ShowFound>::new(worker));
    handlers.add(LookUp::<AlbumFound>::new(worker));
    handlers.add(LookUp::<PersonFound>::new(worker));
    handlers.add(LookUp::<BookFound>::new(worker));
    handlers.add(LookUp::<ComicSeriesFound>::new(worker));
    handlers.add(LookUpEpisodes(worker.clone()));
    handlers.add(Backfill(worker.clone()));
    handlers.add(Discard::<TrackFound>(PhantomData));
    handlers.add(Discard::<ChapterFound>(PhantomData));
    handlers.add(Discard::<PodcastFound>(PhantomData));
    handlers.add(Discard::<PodcastEpisodeFound>(PhantomData));
}
