//! Any node serves any file. One that lies elsewhere is streamed from its owner.

use std::path::PathBuf;

use actix_web::body::SizedStream;
use actix_web::http::StatusCode;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use playhouse_model::{DirectoryId, Node, RelativePath};
use playhouse_store::Conn;

use super::credentials::FromNode;
use crate::Services;
use crate::error::{ApiError, Result};

const PASSED_ON: [&str; 4] = ["range", "if-range", "if-none-match", "if-modified-since"];
const PASSED_BACK: [&str; 7] = [
    "content-security-policy",
    "content-type",
    "content-range",
    "accept-ranges",
    "cache-control",
    "etag",
    "last-modified",
];

pub(super) enum Place {
    Here(PathBuf),
    Elsewhere(Node),
}

pub(super) async fn place_of(
    services: &Services,
    conn: &mut Conn,
    directory: DirectoryId,
    path: &RelativePath,
) -> Result<Place> {
    let (node, root) = conn.place_of_directory(directory).await?;
    if node == services.node.id {
        return Ok(Place::Here(path.below(&root)));
    }
    let owner = conn.nodes().await?.into_iter().find(|known| known.id == node);
    owner.map(Place::Elsewhere).ok_or_else(|| ApiError::no_such("node"))
}

/// Has `owner` answer a request that this node has already found to be allowed.
pub(super) async fn forward(
    services: &Services,
    owner: &Node,
    request: &HttpRequest,
) -> Result<HttpResponse> {
    let unreachable = |cause: &dyn std::fmt::Debug| {
        tracing::warn!(
            node = owner.name,
            url = owner.url,
            ?cause,
            "cannot fetch a file from its owner"
        );
        ApiError::Unavailable(format!(
            "The node {}, which has this file, cannot be reached.",
            owner.name
        ))
    };
    if request.extensions().contains::<FromNode>() {
        return Err(unreachable(&"its URL leads to this node"));
    }
    let method = request.method().as_str().parse().map_err(ApiError::internal)?;
    let address = request.uri().path_and_query().map_or("", |address| address.as_str());
    let mut asking =
        services.peers.for_viewer(owner, method, address).map_err(|error| unreachable(&error))?;
    for (name, value) in
        PASSED_ON.iter().filter_map(|name| Some((*name, request.headers().get(*name)?)))
    {
        asking = asking.header(name, value.as_bytes());
    }
    // The URL in an error would carry the viewer's token into the log.
    let answer = asking.send().await.map_err(|error| unreachable(&error.without_url()))?;

    let mut response = HttpResponse::build(
        StatusCode::from_u16(answer.status().as_u16()).map_err(ApiError::internal)?,
    );
    for (name, value) in
        PASSED_BACK.iter().filter_map(|name| Some((*name, answer.headers().get(*name)?)))
    {
        response.insert_header((name, value.as_bytes()));
    }
    let length = answer
        .headers()
        .get("content-length")
        .and_then(|length| length.to_str().ok()?.parse().ok());
    let body =
        futures_util::TryStreamExt::map_err(answer.bytes_stream(), reqwest::Error::without_url);
    Ok(match length {
        Some(length) => response.body(SizedStream::new(length, body)),
        None => response.streaming(body),
    })
}
