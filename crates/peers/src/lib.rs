//! A node's calls to the other nodes: reading their files, and handing them what it made of those.

mod download;
mod resolver;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use bytes::Bytes;
use playhouse_model::{FileId, Node, NodeId};
use playhouse_store::{File, NodeToken, Permit};
use reqwest::{Client, Method, RequestBuilder, Response};

pub use crate::resolver::Resolver;

/// Never holds an address, which could carry a viewer's token into the log.
#[derive(Debug, thiserror::Error)]
pub enum PeerError {
    #[error("The node cannot be reached: {0}")]
    Unreachable(String),
    #[error("The node answered {0}: {1}")]
    Refused(reqwest::StatusCode, String),
}

impl From<reqwest::Error> for PeerError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(format!("{:?}", error.without_url()))
    }
}

#[derive(Clone)]
pub struct Peers(Arc<Shared>);

struct Shared {
    node: NodeId,
    token: NodeToken,
    /// Made at first use, since it reads the system's certificates.
    client: LazyLock<reqwest::Result<Client>>,
}

impl Peers {
    pub fn new(node: NodeId, token: NodeToken) -> Self {
        Self(Arc::new(Shared { node, token, client: LazyLock::new(new_client) }))
    }

    /// A request for media, on behalf of a viewer whom this node has checked.
    pub fn for_viewer(
        &self,
        owner: &Node,
        method: Method,
        address: &str,
    ) -> Result<RequestBuilder, PeerError> {
        let request = self.client()?.request(method, format!("{}{address}", owner.url));
        Ok(request.bearer_auth(&self.0.token.0))
    }

    /// Hands `owner` something that was made from this version of its file. `name` may end in a query.
    pub async fn upload(
        &self,
        owner: &Node,
        file: &File,
        name: &str,
        body: impl Into<Bytes>,
    ) -> Result<(), PeerError> {
        let separator = if name.contains('?') { '&' } else { '?' };
        let rest = format!("{name}{separator}version={}", file.stamp().version());
        self.post(owner, "upload", file.id, &rest, body.into()).await.map(drop)
    }

    /// Posts to `/api/transcode/{route}/{file}/{rest}`, with a token for that file's results alone.
    pub async fn post(
        &self,
        owner: &Node,
        route: &str,
        file: FileId,
        rest: &str,
        body: Bytes,
    ) -> Result<Bytes, PeerError> {
        let url = format!("{}/api/transcode/{route}/{file}/{rest}", owner.url);
        let request = self.client()?.post(url).header("content-type", "application/octet-stream");
        let token = self.0.token.narrowed_to(Permit::Upload(file));
        Ok(accepted(request.bearer_auth(token).body(body)).await?.bytes().await?)
    }

    fn client(&self) -> Result<&Client, PeerError> {
        self.0.client.as_ref().map_err(|error| PeerError::Unreachable(error.to_string()))
    }
}

async fn accepted(request: RequestBuilder) -> Result<Response, PeerError> {
    let answer = request.send().await?;
    match answer.status() {
        status if status.is_success() => Ok(answer),
        status => Err(PeerError::Refused(status, answer.text().await?)),
    }
}

fn new_client() -> reqwest::Result<Client> {
    playhouse_fetch::install_cryptography();
    Client::builder()
        // The token is for the owner alone.
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(Duration::from_secs(5))
        // Longer than the owner may take to make a playlist.
        .read_timeout(Duration::from_secs(150))
        .build()
}
