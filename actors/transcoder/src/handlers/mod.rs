//! The handlers of work that is done ahead of a viewer, or for the viewer of another node. The
//! requests of a node's own viewers go straight to the actor, so they need no broker.

mod transcode_pass_requested;
mod transcode_requested;
mod viewer_pass_requested;

use std::path::Path;

use anyhow::Result;
use playhouse_hls::Name;
use playhouse_media::Input;
use playhouse_model::{FileId, Node, Timestamp};
use playhouse_peers::Peers;
use playhouse_runtime::Handlers;
use playhouse_store::{File, Store};

use crate::{Site, Source, StreamError, Streaming};

#[derive(Clone)]
struct Transcoding {
    store: Store,
    streaming: Streaming,
    peers: Peers,
}

pub fn register(handlers: &mut Handlers, store: &Store, streaming: &Streaming, peers: &Peers) {
    let shared =
        Transcoding { store: store.clone(), streaming: streaming.clone(), peers: peers.clone() };
    handlers.add(transcode_requested::PlanPasses(shared.clone()));
    handlers.add(transcode_pass_requested::RunPass(shared.clone()));
    handlers.add(viewer_pass_requested::HelpViewer(shared));
}

/// The files of one stream.
#[derive(Default)]
struct Work {
    parts: Vec<Source>,
    /// Present on a helper.
    owner: Option<Owner>,
}

/// Where a helper sends its segments.
struct Owner {
    peers: Peers,
    node: Node,
    first_file: File,
}

impl Transcoding {
    async fn work_from(&self, first: FileId) -> Result<Work> {
        let mut conn = self.store.read().await?;
        let resolver = self.peers.resolver(&mut conn).await?;
        let file = conn.files(&[first]).await?.pop();
        let Some((directory, file)) =
            file.and_then(|file| Some((resolver.directory(&file)?, file)))
        else {
            return Ok(Work::default());
        };
        let owner = resolver.owner(&file).map(|node| Owner {
            peers: self.peers.clone(),
            node: node.clone(),
            first_file: file.clone(),
        });
        let path = file.path.below(&directory.path);
        let later = conn.later_parts(first, directory.node).await?;
        let parts = [(file, path)].into_iter().chain(later).map_while(|(file, path)| {
            let site = match resolver.input(&file)? {
                Input::Local(_) => Site::Here,
                remote => Site::Elsewhere(remote),
            };
            Source::of(file, path, site)
        });
        Ok(Work { parts: parts.collect(), owner })
    }
}

impl Owner {
    /// `parts` is how many files the stream has that `name` belongs to.
    async fn send(
        &self,
        name: Name,
        parts: usize,
        segment: &Path,
        keep_until: Option<Timestamp>,
    ) -> Result<(), StreamError> {
        let failure = |error: &dyn std::fmt::Display| {
            tracing::warn!(node = self.node.name, %name, %error, "cannot hand over a segment");
            StreamError::Unavailable("The helper node cannot hand over its segments.".into())
        };
        let bytes = tokio::fs::read(segment).await.map_err(|error| failure(&error))?;
        let keep = keep_until.map(|until| format!("&keepUntil={}", until.0)).unwrap_or_default();
        let address = format!("{name}?parts={parts}{keep}");
        let sending = self.peers.upload(&self.node, &self.first_file, &address, bytes);
        sending.await.map_err(|error| failure(&error))
    }
}

/// A file that cannot be prepared is no dead letter: its viewer will be told why it does not play.
fn or_nothing<T: Default>(outcome: Result<T, StreamError>) -> T {
    outcome
        .inspect_err(|error| tracing::info!(%error, "a stream was not prepared"))
        .unwrap_or_default()
}
