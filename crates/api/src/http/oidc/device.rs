//! Signing in a TV: its request for a code, and the page on which its user confirms that.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Form, Query};
use actix_web::{HttpRequest, HttpResponse};
use playhouse_store::{DEVICE_CODE_LIFETIME, DEVICE_POLL_INTERVAL};
use serde::Deserialize;
use serde_json::json;

use super::page::{Page, SignInForm};
use super::reply::{OAuthError, check_client, uncached};
use crate::Services;
use crate::error::Result;
use crate::http::credentials::address_of;
use crate::http::server::addresses;
use crate::sign_in::Step;

#[derive(Deserialize)]
pub(in crate::http) struct DeviceRequest {
    client_id: String,
}

pub(in crate::http) async fn start(
    services: Data<Services>,
    request: HttpRequest,
    form: actix_web::Result<Form<DeviceRequest>>,
) -> Result<HttpResponse, OAuthError> {
    check_client(&form?.client_id)?;
    services.gate.count_step(address_of(&request), Step::AskForDeviceCode)?;
    let issuer = addresses(&services, &request).api;
    let mut tx = services.store.write().await?;
    let codes = tx.issue_device_codes(&issuer).await?;
    tx.commit().await?;
    let answer = json!({
        "device_code": codes.device_code,
        "user_code": codes.user_code,
        "verification_uri": format!("{issuer}/device"),
        "verification_uri_complete": format!("{issuer}/device?user_code={}", codes.user_code),
        "expires_in": DEVICE_CODE_LIFETIME.as_secs(),
        "interval": DEVICE_POLL_INTERVAL.as_secs(),
    });
    Ok(uncached(StatusCode::OK, answer))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::http) struct Confirmation {
    user_code: String,
    name: String,
    password: String,
    deny: bool,
}

impl Confirmation {
    fn page<'a>(&'a self, server_name: &'a str) -> Page<'a> {
        let user_code = Some(self.user_code.as_str());
        let form = SignInForm { action: "device", hidden: Vec::new(), name: &self.name, user_code };
        let text = "Go on only if a device of your own shows this code. It will have the use of your account.";
        Page::with_form(server_name, "Connect a device", text, form)
    }
}

pub(in crate::http) async fn ask(
    services: Data<Services>,
    Query(confirmation): Query<Confirmation>,
) -> Result<HttpResponse> {
    confirmation.page(&services.server_name).send(StatusCode::OK)
}

pub(in crate::http) async fn answer(
    services: Data<Services>,
    request: HttpRequest,
    Form(confirmation): Form<Confirmation>,
) -> Result<HttpResponse> {
    let Services { store, gate, server_name, .. } = &**services;
    let Confirmation { user_code, name, password, deny } = &confirmation;
    let record = async || -> Result<()> {
        // Either way passes the gate, which so limits the guessing of codes too.
        let (user, mut tx) = if *deny {
            gate.count_step(address_of(&request), Step::DenyDevice)?;
            (None, store.write().await?)
        } else {
            let proof = gate.check_password(store, address_of(&request), name, password).await?;
            proof.act(store).await.map(|(user, tx)| (Some(user.id), tx))?
        };
        tx.answer_device(user_code, user).await?;
        Ok(tx.commit().await?)
    };
    let (title, text) = match record().await {
        Ok(()) if *deny => ("Device turned away", "It has not been signed in."),
        Ok(()) => {
            ("Device connected", "It signs in within a few seconds. You can close this page.")
        }
        Err(error) => return confirmation.page(server_name).send_again(&error),
    };
    Page::notice(server_name, title, text).send(StatusCode::OK)
}
