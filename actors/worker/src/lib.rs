//! The handlers of global events. They need no files, so any node runs them.

mod analyze_data;
mod continue_watching_rebuild_requested;

use playhouse_runtime::Handlers;
use playhouse_store::Store;

pub fn register(handlers: &mut Handlers, store: &Store) {
    handlers.add(analyze_data::PassAnalysisOn(store.clone()));
    handlers.add(continue_watching_rebuild_requested::RebuildContinueWatching);
}
