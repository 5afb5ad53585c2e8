//! Whether an app's request for a code is acceptable. Pure.

use playhouse_store::CodeBinding;
use serde::Deserialize;
use url::{Host, Url};

use crate::CLIENT_ID;

const APP_REDIRECT: &str = "app.ister.player:/oauth2redirect";
/// A SHA-256 hash in Base64.
const CHALLENGE_LENGTH: usize = 43;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Parameters {
    client_id: String,
    redirect_uri: String,
    response_type: String,
    scope: String,
    code_challenge: String,
    code_challenge_method: String,
    prompt: String,
    state: Option<String>,
    nonce: Option<String>,
}

/// A request whose answer may be sent to its redirect.
pub struct Authorization<'a> {
    parameters: &'a Parameters,
    redirect: Url,
}

impl Parameters {
    /// The error is a sentence for the user, since nothing may be sent to a stranger's address.
    pub fn addressed(
        &self,
        server: &str,
        extra: &[Url],
    ) -> Result<Authorization<'_>, &'static str> {
        if self.client_id != CLIENT_ID {
            return Err("This server does not know the app that sent you here.");
        }
        let redirect = Url::parse(&self.redirect_uri).ok();
        let redirect = redirect.filter(|redirect| is_allowed(redirect, server, extra)).ok_or(
            "The app wants to return to an address that is not allowed; an admin can add it with --redirect-uri.",
        )?;
        Ok(Authorization { parameters: self, redirect })
    }
}

fn is_allowed(redirect: &Url, server: &str, extra: &[Url]) -> bool {
    let on_loopback = match redirect.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    let is_plain = redirect.username().is_empty()
        && redirect.password().is_none()
        && redirect.fragment().is_none();
    let own_page = Url::parse(server).and_then(|server| server.join("/redirect.html"));
    redirect.as_str() == APP_REDIRECT
        || (redirect.scheme() == "http" && on_loopback && is_plain)
        || own_page.as_ref() == Ok(redirect)
        || extra.contains(redirect)
}

impl Authorization<'_> {
    /// Where to send the browser if the request cannot be granted.
    pub fn refusal(&self) -> Option<Url> {
        let asked = self.parameters;
        let lists = |list: &str, word| list.split(' ').any(|listed| listed == word);
        let (error, description) = if asked.response_type != "code" {
            ("unsupported_response_type", "The response type must be code.")
        } else if !lists(&asked.scope, "openid") {
            ("invalid_scope", "The scope must include openid.")
        } else if asked.code_challenge_method != "S256"
            || asked.code_challenge.len() != CHALLENGE_LENGTH
        {
            ("invalid_request", "A PKCE challenge of the method S256 is required.")
        } else if self.fields().iter().any(|(_, value)| value.contains(char::is_control)) {
            ("invalid_request", "A parameter holds a control character.")
        } else if lists(&asked.prompt, "none") {
            ("login_required", "The user has to enter a password.")
        } else {
            return None;
        };
        Some(self.answer(&[("error", error), ("error_description", description)]))
    }

    pub fn answer(&self, pairs: &[(&str, &str)]) -> Url {
        let mut url = self.redirect.clone();
        let state = self.parameters.state.as_deref().map(|state| ("state", state));
        url.query_pairs_mut().extend_pairs(pairs).extend_pairs(state);
        url
    }

    /// What the sign-in form must send again.
    pub fn fields(&self) -> Vec<(&'static str, &str)> {
        let asked = self.parameters;
        let fields = [
            ("client_id", Some(&asked.client_id)),
            ("redirect_uri", Some(&asked.redirect_uri)),
            ("response_type", Some(&asked.response_type)),
            ("scope", Some(&asked.scope)),
            ("code_challenge", Some(&asked.code_challenge)),
            ("code_challenge_method", Some(&asked.code_challenge_method)),
            ("state", asked.state.as_ref()),
            ("nonce", asked.nonce.as_ref()),
        ];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?.as_str()))).collect()
    }

    pub fn binding(&self) -> CodeBinding {
        CodeBinding {
            redirect_uri: self.redirect.to_string(),
            challenge: self.parameters.code_challenge.clone(),
        }
    }

    pub fn nonce(&self) -> Option<&str> {
        self.parameters.nonce.as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_redirects_of_the_protocol_and_the_settings_are_allowed() {
        let extra = ["https://player.example/redirect.html".parse().unwrap()];
        let allowed =
            |text: &str| is_allowed(&text.parse().unwrap(), "https://media.example/api", &extra);
        for text in [
            "app.ister.player:/oauth2redirect",
            "http://localhost:49152",
            "http://127.0.0.1:1/back",
            "http://[::1]:1",
            "https://media.example/redirect.html",
            "https://player.example/redirect.html",
        ] {
            assert!(allowed(text), "{text}");
        }
        for text in [
            "app.ister.player:/elsewhere",
            "app.other:/oauth2redirect",
            "http://localhost.other.example",
            "http://localhost:1@other.example",
            "http://localhost:1/#fragment",
            "javascript://localhost/%0aalert(1)",
            "http://media.example/redirect.html",
            "https://media.example:444/redirect.html",
            "https://media.example/redirect.html?next=x",
            "https://other.example/redirect.html",
            "https://player.example/",
        ] {
            assert!(!allowed(text), "{text}");
        }
    }
}
