//! One of Ister's apps, together with the browser that it opens.

use std::collections::BTreeMap;

use reqwest::blocking::Response;
use url::{Url, form_urlencoded};

use crate::harness::*;

pub const REDIRECT: &str = "app.ister.player:/oauth2redirect";
/// The example of RFC 7636.
pub const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

pub struct App {
    http: reqwest::blocking::Client,
    url: String,
}

impl App {
    pub fn of(server: &Server) -> Self {
        playhouse_api::install_cryptography();
        let http = reqwest::blocking::Client::builder().no_proxy();
        let http = http.redirect(reqwest::redirect::Policy::none()).build().unwrap();
        Self { http, url: server.url.clone() }
    }

    /// Of two fields with one name, the later counts.
    pub fn post(&self, path: &str, form: &[(&str, &str)]) -> Response {
        let form: BTreeMap<_, _> = form.iter().copied().collect();
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        let request = self.http.post(format!("{}{path}", self.url)).body(body);
        request.header("content-type", "application/x-www-form-urlencoded").send().unwrap()
    }

    /// Submits the sign-in form.
    pub fn authorize(&self, name: &str, changes: &[(&str, &str)]) -> Response {
        let form = [
            ("client_id", "ister"),
            ("response_type", "code"),
            ("scope", "openid"),
            ("redirect_uri", REDIRECT),
            ("code_challenge", CHALLENGE),
            ("code_challenge_method", "S256"),
            ("state", "s"),
            ("name", name),
            ("password", PASSWORD),
        ];
        self.post("/api/oidc/authorize", &[&form, changes].concat())
    }

    pub fn code_for(&self, name: &str) -> String {
        answer_in(&self.authorize(name, &[]))["code"].text().to_owned()
    }

    pub fn token(&self, form: &[(&str, &str)]) -> Value {
        self.post("/api/oidc/token", &[&[("client_id", "ister")], form].concat()).json().unwrap()
    }

    pub fn redeem(&self, code: &str, verifier: &str, redirect: &str) -> Value {
        self.token(&[
            ("grant_type", "authorization_code"),
            ("code", code),
            ("code_verifier", verifier),
            ("redirect_uri", redirect),
        ])
    }

    pub fn sign_in(&self, name: &str) -> Value {
        self.redeem(&self.code_for(name), VERIFIER, REDIRECT)
    }

    pub fn refresh(&self, tokens: &Value) -> Value {
        self.token(&[
            ("grant_type", "refresh_token"),
            ("refresh_token", tokens["refresh_token"].text()),
        ])
    }

    pub fn device_codes(&self) -> Value {
        self.post("/api/oidc/device-code", &[("client_id", "ister")]).json().unwrap()
    }

    pub fn confirm_device(&self, user_code: &str, password: &str) -> u16 {
        let form = [("user_code", user_code), ("name", "admin"), ("password", password)];
        self.post("/api/device", &form).status().as_u16()
    }

    pub fn poll(&self, codes: &Value) -> Value {
        self.token(&[
            ("grant_type", "urn:ietf:params:oauth:grant-type:device_code"),
            ("device_code", codes["device_code"].text()),
        ])
    }
}

/// The parameters that a redirect carries to the app.
pub fn answer_in(redirect: &Response) -> Value {
    let location: Url = redirect.headers()["location"].to_str().unwrap().parse().unwrap();
    location.query_pairs().collect()
}

#[track_caller]
pub fn holder(server: &Server, token: &Value) -> Client {
    server.client(Some(token.text().to_owned()))
}

/// Null if the token is refused.
#[track_caller]
pub fn name_by(server: &Server, token: &Value) -> Value {
    holder(server, token).send("{ me { name } }")["data"]["me"]["name"].clone()
}

pub fn opens_media(server: &Server, stream_token: &str) -> bool {
    let unknown_image = "/api/images/00000000-0000-7000-8000-000000000000/download";
    server.client(None).get(&format!("{unknown_image}?token={stream_token}")).status() != 401
}
