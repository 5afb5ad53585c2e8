//! One request, with its redirects, to a URL that may have come from a stranger.

use std::error::Error;
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderMap, LOCATION};
use reqwest::{Client, Response, StatusCode};
use url::{Host, Url};

use crate::addresses::{PrivateAddress, PublicResolver, is_public};
use crate::{Outside, OutsideSettings, Site};

const MAX_REDIRECTS: usize = 12;
const CONNECT_TIME: Duration = Duration::from_secs(10);
const SILENCE_TIME: Duration = Duration::from_secs(20);
const BODY_TIME: Duration = Duration::from_mins(2);

/// No message holds more of a URL than its host, since the rest may hold a key.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FetchError {
    #[error("The server runs with --offline.")]
    Offline,
    /// Trying again cannot help.
    #[error("{0}")]
    Refused(String),
    #[error("{0} cannot be reached ({1}).")]
    Unreachable(String, String),
}

pub struct Reply {
    pub response: Response,
    /// Where the unbroken run of permanent redirects from the first URL has led.
    pub moved_to: Option<Url>,
}

pub(crate) struct Clients {
    guarded: Client,
    trusting: Client,
}

/// reqwest panics without a provider, even for plain HTTP.
#[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds in seconds")]
pub fn install_cryptography() {
    rustls::crypto::ring::default_provider().install_default().ok();
}

impl Clients {
    fn new(settings: &OutsideSettings) -> reqwest::Result<Self> {
        install_cryptography();
        let contact = settings.contact.as_ref().map(|contact| format!(" ({contact})"));
        let agent =
            format!("Playhouse/{}{}", env!("CARGO_PKG_VERSION"), contact.unwrap_or_default());
        // A proxy would resolve names itself, out of the guard's sight.
        let builder = || {
            Client::builder()
                .user_agent(&agent)
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .connect_timeout(CONNECT_TIME)
                .read_timeout(SILENCE_TIME)
        };
        Ok(Self {
            guarded: builder().dns_resolver(PublicResolver).build()?,
            trusting: builder().build()?,
        })
    }
}

impl OutsideSettings {
    fn trusts(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        let with_port = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
        let mut bases = self.base_urls.values().filter_map(|base| Site::parse_base(base, "en"));
        bases.any(|base| base.origin() == url.origin())
            || self
                .allowed_hosts
                .iter()
                .any(|it| it.eq_ignore_ascii_case(host) || it.eq_ignore_ascii_case(&with_port))
    }
}

impl FetchError {
    /// For an error in sending to `url`, or in reading its answer.
    pub fn of(url: &Url, error: &reqwest::Error) -> Self {
        let causes = std::iter::successors(error.source(), |cause| (*cause).source());
        match causes.last() {
            Some(cause) if cause.is::<PrivateAddress>() => Self::private(url),
            cause => Self::Unreachable(
                host_of(url),
                cause.map_or("no answer".into(), ToString::to_string),
            ),
        }
    }

    fn private(url: &Url) -> Self {
        let host = host_of(url);
        Self::Refused(format!("{host} is a private address; to allow it, add --allow-host {host}."))
    }
}

fn host_of(url: &Url) -> String {
    url.host_str().unwrap_or_default().to_owned()
}

impl Outside {
    /// Any status is a reply. Credentials are sent to the first URL's origin only.
    pub async fn get(&self, mut url: Url, mut headers: HeaderMap) -> Result<Reply, FetchError> {
        let (mut moved_to, mut is_permanent) = (None, true);
        for _ in 0..=MAX_REDIRECTS {
            let request = self.client_for(&url)?.get(url.clone()).headers(headers.clone());
            let response = request.send().await.map_err(|error| FetchError::of(&url, &error))?;
            let location =
                response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
            let next =
                location.and_then(|to| url.join(&String::from_utf8_lossy(to.as_bytes())).ok());
            let Some(next) = next else { return Ok(Reply { response, moved_to }) };
            is_permanent &= matches!(
                response.status(),
                StatusCode::MOVED_PERMANENTLY | StatusCode::PERMANENT_REDIRECT
            );
            if is_permanent {
                moved_to = Some(next.clone());
            }
            if next.origin() != url.origin() {
                headers.remove(AUTHORIZATION);
            }
            url = next;
        }
        Err(FetchError::Refused(format!("{} redirects without end.", host_of(&url))))
    }

    fn client_for(&self, url: &Url) -> Result<&Client, FetchError> {
        let settings = &self.0.settings;
        if settings.offline {
            return Err(FetchError::Offline);
        }
        if !["http", "https"].contains(&url.scheme()) {
            return Err(FetchError::Refused(
                "An address must start with http:// or https://.".into(),
            ));
        }
        let clients =
            self.0.clients.get_or_init(|| Clients::new(settings).map_err(|it| it.to_string()));
        let clients = clients
            .as_ref()
            .map_err(|cause| FetchError::Unreachable(host_of(url), cause.clone()))?;
        match url.host() {
            _ if settings.trusts(url) => Ok(&clients.trusting),
            Some(Host::Ipv4(address)) if !is_public(address.into()) => {
                Err(FetchError::private(url))
            }
            Some(Host::Ipv6(address)) if !is_public(address.into()) => {
                Err(FetchError::private(url))
            }
            _ => Ok(&clients.guarded),
        }
    }
}

impl Reply {
    /// The whole body, unless it is longer than `limit`.
    pub async fn bytes(mut self, limit: usize) -> Result<Vec<u8>, FetchError> {
        let (url, mut body) = (self.response.url().clone(), Vec::new());
        let reading = async {
            while let Some(chunk) =
                self.response.chunk().await.map_err(|it| FetchError::of(&url, &it))?
            {
                if body.len() + chunk.len() > limit {
                    let sentence =
                        format!("{} sends more than {} MiB.", host_of(&url), limit >> 20);
                    return Err(FetchError::Refused(sentence));
                }
                body.extend_from_slice(&chunk);
            }
            Ok(())
        };
        let too_slow = |_| FetchError::Unreachable(host_of(&url), "it is too slow".into());
        tokio::time::timeout(BODY_TIME, reading).await.map_err(too_slow)??;
        Ok(body)
    }
}
