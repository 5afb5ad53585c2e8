//! The handlers of global events. They need no files, so any node runs them.

mod analyze_data;

use playhouse_runtime::Handlers;
use playhouse_store::Store;

pub fn register(handlers: &mut Handlers, store: &Store) {
    handlers.add(analyze_data::PassAnalysisOn(store.clone()));
}
