use actix_web::HttpRequest;
use actix_web::web::{Data, Json};
use async_graphql_actix_web::GraphQLResponse;

use super::{credentials, server};
use crate::Services;
use crate::error::Result;
use crate::graphql::{self, Caller, Schema};

pub(super) async fn execute(
    services: Data<Services>,
    schema: Data<Schema>,
    http: HttpRequest,
    Json(request): Json<async_graphql::Request>,
) -> Result<GraphQLResponse> {
    let viewer = credentials::account_viewer(&http).await?;
    Ok(graphql::execute(&schema, request, caller_of(services, &http), viewer).await.into())
}

pub(super) fn caller_of(services: Data<Services>, request: &HttpRequest) -> Caller {
    Caller {
        address: credentials::address_of(request),
        server: server::addresses(&services, request),
        services: services.into_inner(),
    }
}
