//! The handlers of work that is done ahead of a viewer. A viewer's own requests go straight to the
//! actor, so they never wait in a queue and need no broker.

mod transcode_pass_requested;
mod transcode_requested;

use anyhow::Result;
use playhouse_model::{Directory, FileId};
use playhouse_runtime::Handlers;
use playhouse_store::Store;

use crate::{Source, StreamError, Streaming};

#[derive(Clone)]
struct Ahead {
    store: Store,
    streaming: Streaming,
}

pub fn register(handlers: &mut Handlers, store: &Store, streaming: &Streaming) {
    let ahead = Ahead { store: store.clone(), streaming: streaming.clone() };
    handlers.add(transcode_requested::PlanPasses(ahead.clone()));
    handlers.add(transcode_pass_requested::RunPass(ahead));
}

impl Ahead {
    async fn parts_from(&self, directory: &Directory, first: FileId) -> Result<Vec<Source>> {
        let mut conn = self.store.read().await?;
        let Some(file) = conn.files(&[first]).await?.pop() else { return Ok(Vec::new()) };
        let path = file.path.below(&directory.path);
        let later = conn.later_parts(first, directory.node).await?;
        Ok([(file, path)]
            .into_iter()
            .chain(later)
            .map_while(|(file, path)| Source::of(file, path))
            .collect())
    }
}

/// A file that cannot be prepared is no dead letter: its viewer will be told why it does not play.
fn or_nothing<T: Default>(outcome: Result<T, StreamError>) -> T {
    outcome
        .inspect_err(|error| tracing::info!(%error, "a stream was not prepared"))
        .unwrap_or_default()
}
