//! What a resolver knows of its request. The catalogue is reached only through a [`Session`].

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_graphql::Context;
use playhouse_model::status::StatusMessage;
use playhouse_model::{Directory, Node};
use playhouse_store::{Conn, Tx, Viewer};
use tokio::sync::OnceCell;

use super::libraries::{Library, libraries};
use super::limits::MAX_ANSWER_FIELDS;
use super::loader::Loader;
use super::lookups::Lookup;
use crate::Services;
use crate::error::{ApiError, Result};

/// Where clients find a node.
#[derive(Clone)]
pub(crate) struct Addresses {
    pub api: String,
}

impl Addresses {
    pub fn of(node_url: &str) -> Self {
        Self { api: format!("{node_url}/api") }
    }

    /// The discovery document of the issuer that apps sign in with.
    pub fn open_id(&self, services: &Services) -> String {
        let outside = services.outside_issuer.as_ref();
        playhouse_oidc::discovery_url(outside.map_or(&self.api, |outside| outside.issuer()))
    }
}

/// Anyone who sends a request.
#[derive(Clone)]
pub(crate) struct Caller {
    pub services: Arc<Services>,
    pub address: IpAddr,
    /// This node, as the caller reaches it.
    pub server: Addresses,
}

/// A caller who is signed in.
pub(super) struct Session {
    pub caller: Caller,
    pub viewer: Arc<Viewer>,
    pub loader: Arc<Loader>,
    layout: OnceCell<Arc<Layout>>,
    answer_fields: AtomicUsize,
}

/// Small enough to be read whole, once for each request that needs it.
pub(super) struct Layout {
    pub nodes: Vec<Node>,
    pub directories: Vec<Directory>,
    pub libraries: Vec<Library>,
}

/// Read in a wave, so that the lookups which wait for it stay together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct WholeLayout;

impl Lookup for WholeLayout {
    type Row = Arc<Layout>;

    async fn fetch(conn: &mut Conn, viewer: &Viewer, _: &[Self]) -> Result<Vec<(Self, Self::Row)>> {
        let libraries = libraries(conn, viewer).await?;
        let (nodes, directories) = (conn.nodes().await?, conn.directories().await?);
        Ok(vec![(Self, Arc::new(Layout { nodes, directories, libraries }))])
    }
}

impl Session {
    pub fn new(caller: Caller, viewer: Viewer) -> Self {
        let viewer = Arc::new(viewer);
        let loader = Loader::new(caller.services.store.clone(), viewer.clone());
        Self { caller, viewer, loader, layout: OnceCell::new(), answer_fields: AtomicUsize::new(0) }
    }

    pub fn services(&self) -> &Services {
        &self.caller.services
    }

    pub async fn read(&self) -> Result<Conn> {
        Ok(self.services().store.read().await?)
    }

    pub async fn write(&self) -> Result<Tx> {
        Ok(self.services().store.write().await?)
    }

    /// Runs `work` in a transaction, which is committed unless it fails.
    pub async fn transact<T>(
        &self,
        work: impl AsyncFnOnce(&mut Tx) -> playhouse_store::Result<T>,
    ) -> Result<T> {
        let mut tx = self.write().await?;
        let outcome = work(&mut tx).await?;
        tx.commit().await?;
        Ok(outcome)
    }

    /// Has every open WebSocket of the cluster check its token and its libraries again.
    pub fn announce_change_of_access(&self) {
        self.services().runtime.status().publish(StatusMessage::AccessChanged);
    }

    pub async fn layout(&self) -> Result<&Layout> {
        let read = async || Ok(self.loader.load(WholeLayout).await?.swap_remove(0));
        self.layout.get_or_try_init(read).await.map(Arc::as_ref)
    }

    /// Counts the fields that are selected of `objects` against the limit on an answer's size.
    pub fn count_into_answer(&self, ctx: &Context<'_>, objects: usize) -> Result<()> {
        let fields = objects * ctx.field().selection_set().count();
        if self.answer_fields.fetch_add(fields, Ordering::Relaxed) + fields > MAX_ANSWER_FIELDS {
            return Err(ApiError::BadRequest(format!(
                "The answer would hold over {MAX_ANSWER_FIELDS} fields; ask for less at once."
            )));
        }
        Ok(())
    }
}

pub(super) fn session<'a>(ctx: &Context<'a>) -> Result<&'a Session> {
    ctx.data_opt().ok_or(ApiError::NOT_SIGNED_IN)
}

pub(super) fn admin<'a>(ctx: &Context<'a>) -> Result<&'a Session> {
    let session = session(ctx)?;
    if session.viewer.user.is_admin { Ok(session) } else { Err(ApiError::Forbidden) }
}
