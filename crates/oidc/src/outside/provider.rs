//! Every call to the outside issuer.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use reqwest::{Client, RequestBuilder, StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;
use url::{Url, form_urlencoded};

use super::OutsideSettings;
use super::claims::Claims;
use super::keys::Keys;
use crate::discovery_url;
use crate::error::{OidcError, Result};

const PATIENCE: Duration = Duration::from_secs(5);
const MAX_REPLY_BYTES: usize = 1024 * 1024;
/// After this long, a key that the issuer has withdrawn is no longer believed.
const KEYS_FRESH: Duration = Duration::from_mins(10);
/// Anyone can send a token with an unknown key, and must not be able to flood the issuer by it.
const COOLDOWN: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
pub(super) struct Endpoints {
    issuer: String,
    pub authorization_endpoint: Url,
    token_endpoint: Url,
    userinfo_endpoint: Option<Url>,
    jwks_uri: Url,
}

pub(super) struct Discovered {
    pub endpoints: Endpoints,
    pub keys: Keys,
    at: Instant,
}

#[derive(Deserialize)]
pub(super) struct Tokens {
    pub id_token: String,
    pub access_token: String,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0:?}")]
    Network(#[from] reqwest::Error),
    #[error("no HTTP client could be made ({0})")]
    NoClient(String),
    #[error("it answered {0}: {1:.200}")]
    Status(StatusCode, String),
    #[error("its answer is too long")]
    TooLong,
    #[error("its answer is not as OpenID Connect has it ({0})")]
    Malformed(#[from] serde_json::Error),
    #[error("it calls itself \"{0}\"; set --oidc-issuer to exactly that")]
    OtherIssuer(String),
}

#[derive(Default)]
struct Cache {
    discovered: Option<Arc<Discovered>>,
    last_try: Option<Instant>,
}

pub(super) struct Provider {
    issuer: String,
    name: String,
    /// Made at first use, since it reads the system's certificates.
    client: LazyLock<reqwest::Result<Client>>,
    cache: Mutex<Cache>,
}

impl Provider {
    pub fn new(settings: &OutsideSettings) -> Self {
        Self {
            issuer: settings.issuer.clone(),
            name: settings.name.clone(),
            client: LazyLock::new(new_client),
            cache: Mutex::default(),
        }
    }

    /// Asks again when the keys are old or lack `key_id`. While the issuer is down, old ones serve.
    pub async fn discovered(&self, key_id: Option<&str>) -> Result<Arc<Discovered>> {
        let mut cache = self.cache.lock().await;
        let will_do = cache.discovered.as_ref().is_some_and(|known| {
            known.at.elapsed() < KEYS_FRESH && key_id.is_none_or(|id| known.keys.has(id))
        });
        if !will_do && cache.last_try.is_none_or(|tried| tried.elapsed() >= COOLDOWN) {
            let outcome = self.discover().await;
            cache.last_try = Some(Instant::now());
            match outcome {
                Ok(discovered) => cache.discovered = Some(Arc::new(discovered)),
                Err(failure) => self.log(&failure),
            }
        }
        cache.discovered.clone().ok_or_else(|| self.unreachable())
    }

    async fn discover(&self) -> Result<Discovered, Failure> {
        let client = self.client()?;
        let endpoints: Endpoints = json_from(client.get(discovery_url(&self.issuer))).await?;
        if endpoints.issuer != self.issuer {
            return Err(Failure::OtherIssuer(endpoints.issuer));
        }
        let keys = json_from(client.get(endpoints.jwks_uri.clone())).await?;
        Ok(Discovered { endpoints, keys, at: Instant::now() })
    }

    /// Nothing if the issuer refuses.
    pub async fn exchange(&self, form: &[(&str, &str)]) -> Result<Option<Tokens>> {
        let url = self.discovered(None).await?.endpoints.token_endpoint.clone();
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        let request = self.client().map_err(OidcError::internal)?.post(url).body(body);
        let request = request.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded");
        match json_from(request).await.inspect_err(|failure| self.log(failure)) {
            Ok(tokens) => Ok(Some(tokens)),
            Err(Failure::Status(status, _)) if status.is_client_error() => Ok(None),
            Err(_) => Err(self.unreachable()),
        }
    }

    /// Failure is ordinary: a token that is meant for this server may not open that endpoint.
    pub async fn user_info(&self, access_token: &str) -> Option<Claims> {
        let url = self.discovered(None).await.ok()?.endpoints.userinfo_endpoint.clone()?;
        json_from(self.client().ok()?.get(url).bearer_auth(access_token)).await.ok()
    }

    fn client(&self) -> Result<&Client, Failure> {
        self.client.as_ref().map_err(|error| Failure::NoClient(error.to_string()))
    }

    fn log(&self, failure: &Failure) {
        tracing::warn!(issuer = self.issuer, "a call to the outside issuer failed: {failure}");
    }

    fn unreachable(&self) -> OidcError {
        OidcError::Unavailable(format!("{} cannot be reached; try again shortly.", self.name))
    }
}

fn new_client() -> reqwest::Result<Client> {
    playhouse_fetch::install_cryptography();
    let no_redirects = reqwest::redirect::Policy::none();
    Client::builder().no_proxy().redirect(no_redirects).timeout(PATIENCE).build()
}

async fn json_from<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, Failure> {
    let mut response = request.header(header::ACCEPT, "application/json").send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend_from_slice(&chunk);
        if body.len() > MAX_REPLY_BYTES {
            return Err(Failure::TooLong);
        }
    }
    if !response.status().is_success() {
        return Err(Failure::Status(response.status(), String::from_utf8_lossy(&body).into()));
    }
    Ok(serde_json::from_slice(&body)?)
}
