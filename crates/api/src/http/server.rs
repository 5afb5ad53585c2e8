//! What anyone may know of the server.

use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, Responder};
use playhouse_model::Timestamp;
use serde_json::json;

use crate::Services;
use crate::error::Result;
use crate::graphql::Addresses;

pub(super) fn addresses(services: &Services, request: &HttpRequest) -> Addresses {
    if services.url_was_set {
        return Addresses::of(&services.node.url);
    }
    let connection = request.connection_info();
    Addresses::of(&format!("{}://{}", connection.scheme(), connection.host()))
}

pub(super) async fn well_known(services: Data<Services>, request: HttpRequest) -> String {
    let addresses = addresses(&services, &request);
    format!("{}\n{}\n{}\n", services.server_name, addresses.open_id(&services), addresses.api)
}

pub(super) async fn health(services: Data<Services>) -> Result<impl Responder> {
    services.store.read().await?.has_admin().await?;
    Ok(Json(json!({ "status": "ok" })))
}

pub(super) async fn time() -> impl Responder {
    Json(json!({ "serverTimeMs": Timestamp::now() }))
}
