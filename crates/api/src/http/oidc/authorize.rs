//! The page on which a user signs an app in.

use actix_web::http::{StatusCode, header};
use actix_web::web::{Data, Form, Query};
use actix_web::{HttpRequest, HttpResponse};
use playhouse_oidc::own::authorization::Parameters;
use serde::Deserialize;
use url::Url;

use super::page::{Page, SignInForm};
use crate::Services;
use crate::error::Result;
use crate::http::credentials::address_of;
use crate::http::server::addresses;

#[derive(Deserialize)]
pub(in crate::http) struct Submission {
    #[serde(flatten)]
    parameters: Parameters,
    #[serde(default)]
    name: String,
    /// Absent when the app itself posts its request, as it may.
    password: Option<String>,
}

pub(in crate::http) async fn ask(
    services: Data<Services>,
    request: HttpRequest,
    Query(parameters): Query<Parameters>,
) -> Result<HttpResponse> {
    answer(services, request, Form(Submission { parameters, name: String::new(), password: None }))
        .await
}

pub(in crate::http) async fn answer(
    services: Data<Services>,
    request: HttpRequest,
    Form(Submission { parameters, name, password }): Form<Submission>,
) -> Result<HttpResponse> {
    let Services { store, gate, own_issuer, server_name, .. } = &**services;
    let issuer = addresses(&services, &request).api;
    let authorization = match parameters.addressed(&issuer, &own_issuer.settings.extra_redirects) {
        Ok(authorization) => authorization,
        Err(sentence) => {
            return Page::notice(server_name, "Cannot sign in", sentence)
                .send(StatusCode::BAD_REQUEST);
        }
    };
    if let Some(refusal) = authorization.refusal() {
        return Ok(redirect_to(refusal));
    }
    let form = SignInForm {
        action: "authorize",
        hidden: authorization.fields(),
        name: &name,
        user_code: None,
    };
    let page = Page::with_form(
        server_name,
        "Sign in",
        "The app that sent you here will have the use of your account.",
        form,
    );
    let Some(password) = password else { return page.send(StatusCode::OK) };

    let sign_in = async || -> Result<String> {
        let proof = gate.check_password(store, address_of(&request), &name, &password).await?;
        let (binding, nonce) = (authorization.binding(), authorization.nonce());
        let (user, mut tx) = proof.act(store).await?;
        let code = tx.issue_authorization_code(user.id, &issuer, &binding, nonce).await?;
        tx.commit().await?;
        Ok(code)
    };
    match sign_in().await {
        Ok(code) => Ok(redirect_to(authorization.answer(&[("code", &code)]))),
        Err(error) => page.send_again(&error),
    }
}

fn redirect_to(url: Url) -> HttpResponse {
    HttpResponse::SeeOther()
        .insert_header((header::LOCATION, url.as_str()))
        .insert_header((header::CACHE_CONTROL, "no-store"))
        .finish()
}
