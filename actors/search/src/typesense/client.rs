//! Requests to a Typesense server.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use reqwest::{Method, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::TypesenseSettings;

const READ_TIME: Duration = Duration::from_secs(5);
/// Shorter than the lease on the index.
const WRITE_TIME: Duration = Duration::from_secs(30);

pub(super) struct Client {
    settings: TypesenseSettings,
    http: OnceLock<reqwest::Result<reqwest::Client>>,
}

impl Client {
    pub fn new(settings: TypesenseSettings) -> Self {
        Self { settings, http: OnceLock::new() }
    }

    /// `None` if there is no such thing.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>> {
        let reply = self.send(Method::GET, path, String::new(), READ_TIME).await?;
        reply.as_deref().map(parse).transpose()
    }

    pub async fn search<T: DeserializeOwned>(&self, search: Value) -> Result<T> {
        // Unlike a single search, this takes a filter of any length.
        let body = serde_json::json!({ "searches": [search] }).to_string();
        let reply = self.send(Method::POST, "multi_search", body, READ_TIME).await?;
        parse(&reply.context("the address is not that of Typesense")?)
    }

    pub async fn write(&self, method: Method, path: &str, body: String) -> Result<String> {
        self.send(method, path, body, WRITE_TIME)
            .await?
            .context("Typesense has lost the collection")
    }

    async fn send(
        &self,
        method: Method,
        path: &str,
        body: String,
        patience: Duration,
    ) -> Result<Option<String>> {
        let url = format!("{}/{path}", self.settings.url.as_str().trim_end_matches('/'));
        let request = self.http()?.request(method, url).timeout(patience).body(body);
        let unreachable = |error: reqwest::Error| {
            anyhow!(error.without_url()).context("Typesense cannot be reached")
        };
        let request = request.header("X-TYPESENSE-API-KEY", &self.settings.key);
        let response = request.send().await.map_err(unreachable)?;
        match response.status() {
            StatusCode::NOT_FOUND => Ok(None),
            StatusCode::UNAUTHORIZED => bail!("Typesense refuses the key"),
            status if status.is_success() => Ok(Some(response.text().await.map_err(unreachable)?)),
            status => bail!("Typesense answered {status}"),
        }
    }

    /// It follows no redirect, which would take the key along.
    fn http(&self) -> Result<&reqwest::Client> {
        let built = self.http.get_or_init(|| {
            playhouse_fetch::install_cryptography();
            let builder = reqwest::Client::builder().no_proxy().connect_timeout(READ_TIME);
            builder.redirect(reqwest::redirect::Policy::none()).build()
        });
        built.as_ref().map_err(|error| anyhow!("no connection to Typesense can be made: {error}"))
    }
}

pub(super) fn parse<T: DeserializeOwned>(reply: &str) -> Result<T> {
    serde_json::from_str(reply).context("the answer of Typesense cannot be read")
}
