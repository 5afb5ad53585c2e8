//! The pages that apps send their users to. They need no script, and load nothing.

use std::sync::LazyLock;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ring::digest::{SHA256, digest};

use crate::error::{ApiError, Result};

const STYLE: &str = include_str!("../../../templates/sign_in.css");

/// Has no `form-action`, which browsers would also hold against the redirect to the app.
static POLICY: LazyLock<String> = LazyLock::new(|| {
    let style = BASE64_STANDARD.encode(digest(&SHA256, STYLE.as_bytes()));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
});

#[derive(Template)]
#[template(path = "sign_in.html")]
pub(super) struct Page<'a> {
    server_name: &'a str,
    title: &'a str,
    text: &'a str,
    form: Option<SignInForm<'a>>,
    error: Option<String>,
}

pub(super) struct SignInForm<'a> {
    /// Relative, so that it holds behind any proxy.
    pub action: &'a str,
    pub hidden: Vec<(&'a str, &'a str)>,
    pub name: &'a str,
    /// Present when a device is to be confirmed.
    pub user_code: Option<&'a str>,
}

impl<'a> Page<'a> {
    pub fn notice(server_name: &'a str, title: &'a str, text: &'a str) -> Self {
        Self { server_name, title, text, form: None, error: None }
    }

    pub fn with_form(
        server_name: &'a str,
        title: &'a str,
        text: &'a str,
        form: SignInForm<'a>,
    ) -> Self {
        Self { form: Some(form), ..Self::notice(server_name, title, text) }
    }

    pub fn send_again(self, error: &ApiError) -> Result<HttpResponse> {
        Self { error: Some(error.to_string()), ..self }.send(error.status_code())
    }

    pub fn send(self, status: StatusCode) -> Result<HttpResponse> {
        Ok(HttpResponse::build(status)
            .content_type(header::ContentType::html())
            .insert_header((header::CONTENT_SECURITY_POLICY, POLICY.as_str()))
            .insert_header((header::X_FRAME_OPTIONS, "DENY"))
            .insert_header((header::CACHE_CONTROL, "no-store"))
            .body(self.render().map_err(ApiError::internal)?))
    }
}
