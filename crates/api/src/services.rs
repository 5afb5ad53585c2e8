use std::path::PathBuf;

use playhouse_books::Books;
use playhouse_disk::Extractions;
use playhouse_fetch::Outside;
use playhouse_media::picture::{Pictures, Previews};
use playhouse_model::Node;
use playhouse_oidc::{OutsideIssuer, OwnIssuer};
use playhouse_peers::Peers;
use playhouse_podcasts::Podcasts;
use playhouse_providers::Providers;
use playhouse_runtime::Runtime;
use playhouse_search::Search;
use playhouse_status::Status;
use playhouse_store::Store;
use playhouse_transcoder::Streaming;

use crate::{Gate, Proxies, Quotas};

/// The parts of a node that requests are answered from.
pub struct Services {
    pub store: Store,
    pub runtime: Runtime,
    pub streaming: Streaming,
    pub extractions: Extractions,
    pub pictures: Pictures,
    pub previews: Previews,
    pub books: Books,
    /// As the settings have them. See [`Self::current_providers`].
    pub providers: Providers,
    pub outside: Outside,
    pub search: Search,
    pub podcasts: Podcasts,
    pub status: Status,
    pub peers: Peers,
    pub gate: Gate,
    pub quotas: Quotas,
    pub proxies: Proxies,
    pub own_issuer: OwnIssuer,
    pub outside_issuer: Option<OutsideIssuer>,
    pub node: Node,
    /// Whether a setting gave the node's URL. If not, each client is told the one that it used.
    pub url_was_set: bool,
    /// What apps call this server.
    pub server_name: String,
    pub data_folder: PathBuf,
}

impl Services {
    pub(crate) async fn current_providers(&self) -> Result<Providers, playhouse_store::StoreError> {
        self.providers.with_stored_key(&self.store).await
    }
}
