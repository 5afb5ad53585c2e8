//! Every HTTP route, with who may call it.

mod admin;
mod credentials;
mod file_body;
mod graphql;
mod hls;
mod media;
mod oidc;
mod owner;
mod previews;
mod publications;
mod reading;
mod server;
mod subtitles;
mod uploads;
mod websocket;

use actix_cors::Cors;
use actix_web::body::MessageBody;
use actix_web::dev::ServiceRequest;
use actix_web::error::JsonPayloadError;
use actix_web::http::{Method, StatusCode, header};
use actix_web::middleware::{Compress, DefaultHeaders, Next, from_fn};
use actix_web::web::{self, Data, JsonConfig, PathConfig, QueryConfig, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse, ResponseError, Route};

use crate::Services;
use crate::error::{ApiError, Result};
use crate::graphql::{Schema, schema};

/// Far above the largest request of Ister's apps, which is a few kilobytes.
const MAX_JSON_BYTES: usize = 256 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Public,
    /// Anyone signed in, also by a stream token in the address or a cookie, and other nodes.
    Media,
    /// As `Media`, and a helper with a token for downloading this file.
    Original,
    /// Only a helper with a token for uploading what it made of this file.
    Upload,
    /// A user, also by a stream token.
    Reader,
    /// Anyone signed in, but not by a stream token.
    Account,
    Admin,
}

pub struct Endpoint {
    pub method: Method,
    pub path: &'static str,
    pub access: Access,
    route: Route,
}

/// The only way to add a route, so none can be without an access level.
pub fn endpoints() -> Vec<Endpoint> {
    use Access::{Account, Admin, Media, Original, Public, Reader, Upload};
    let get = |path, access, route| Endpoint { method: Method::GET, path, access, route };
    let post = |path, access, route| Endpoint { method: Method::POST, path, access, route };
    vec![
        get("/.well-known/ister", Public, web::to(server::well_known)),
        get("/api/.well-known/ister", Public, web::to(server::well_known)),
        get("/api/health", Public, web::to(server::health)),
        get("/api/time", Public, web::to(server::time)),
        get("/api/.well-known/openid-configuration", Public, web::to(oidc::discovery::document)),
        get("/api/oidc/jwks", Public, web::to(oidc::discovery::keys)),
        get("/api/oidc/authorize", Public, web::to(oidc::authorize::ask)),
        post("/api/oidc/authorize", Public, web::to(oidc::authorize::answer)),
        post("/api/oidc/device-code", Public, web::to(oidc::device::start)),
        get("/api/device", Public, web::to(oidc::device::ask)),
        post("/api/device", Public, web::to(oidc::device::answer)),
        post("/api/oidc/token", Public, web::to(oidc::token::exchange)),
        post("/api/oidc/revoke", Public, web::to(oidc::token::revoke)),
        get("/api/oidc/userinfo", Account, web::to(oidc::token::user_info)),
        post("/api/oidc/userinfo", Account, web::to(oidc::token::user_info)),
        // Each field checks for itself.
        post("/api/graphql", Public, web::to(graphql::execute).wrap(Compress::default())),
        // The first message holds the credentials.
        get("/api/graphql", Public, web::to(websocket::connect)),
        get("/api/admin/actors", Admin, web::to(admin::actors)),
        get("/api/admin/metrics", Admin, web::to(admin::metrics)),
        get("/api/images/{id}/download", Media, web::to(media::image)),
        get("/api/mediaFile/{id}/download", Original, web::to(media::original)),
        post("/api/transcode/upload/{id}/{name}", Upload, web::to(uploads::result)),
        post("/api/transcode/pass/{id}/{ticket}", Upload, web::to(uploads::check_in)),
        get("/api/epub/{id}/resource/{entry:.*}", Media, web::to(publications::epub_entry)),
        get("/api/comic/{id}/manifest", Media, web::to(publications::comic_manifest)),
        get("/api/comic/{id}/page/{index}", Media, web::to(publications::comic_page)),
        get("/api/comic/{id}/file", Media, web::to(publications::whole_file)),
        get("/api/reading-progress", Reader, web::to(reading::place)),
        post("/api/reading-progress", Reader, web::to(reading::save_place)),
        get("/api/book-progress", Reader, web::to(reading::whole_progress)),
        get("/api/hls/{id}/{name}", Media, web::to(hls::asset)),
    ]
}

/// The routes of a node, to be mounted on each worker's app.
#[derive(Clone)]
pub struct Api {
    services: Data<Services>,
    schema: Data<Schema>,
}

impl Api {
    pub fn new(services: Services) -> Self {
        Self { services: Data::new(services), schema: Data::new(schema()) }
    }

    pub fn mount(&self, config: &mut ServiceConfig) {
        playhouse_store::tally::count_this_thread();
        config
            .app_data(self.services.clone())
            .app_data(self.schema.clone())
            .app_data(JsonConfig::default().limit(MAX_JSON_BYTES).error_handler(bad_json))
            .app_data(QueryConfig::default().error_handler(bad_request))
            .app_data(
                PathConfig::default().error_handler(|_, _| ApiError::no_such("address").into()),
            );
        for Endpoint { method, path, access, route } in endpoints() {
            let methods = match method {
                Method::GET => {
                    actix_web::guard::Any(actix_web::guard::Get()).or(actix_web::guard::Head())
                }
                other => actix_web::guard::Any(actix_web::guard::Method(other)),
            };
            let check = move |request: ServiceRequest, next: Next<_>| admit(access, request, next);
            config.service(web::resource(path).guard(methods).route(route).wrap(from_fn(check)));
        }
        config.route(
            "/api/{rest:.*}",
            web::to(|| async { Err::<HttpResponse, _>(ApiError::no_such("address")) }),
        );
    }

    /// Any origin may call, as Ister's web player does. None gets to send cookies.
    pub fn cors() -> Cors {
        Cors::default()
            .allow_any_origin()
            .send_wildcard()
            .allow_any_method()
            .allow_any_header()
            .expose_headers([header::CONTENT_RANGE, header::ACCEPT_RANGES, header::ETAG])
            .max_age(7200)
    }

    /// Users' files must never run as pages of this origin. The web UI sets a policy of its own.
    pub fn safe_headers() -> DefaultHeaders {
        DefaultHeaders::new()
            .add((header::CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox"))
            .add((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .add((header::REFERRER_POLICY, "no-referrer"))
    }
}

async fn admit(
    access: Access,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<actix_web::dev::ServiceResponse> {
    match credentials::check(access, request.request()).await {
        Ok(()) => Ok(next.call(request).await?.map_into_boxed_body()),
        Err(refusal) => Ok(request.error_response(refusal)),
    }
}

fn bad_json(error: JsonPayloadError, request: &HttpRequest) -> actix_web::Error {
    if error.status_code() != StatusCode::PAYLOAD_TOO_LARGE {
        return bad_request(error, request);
    }
    ApiError::TooLarge(too_large()).into()
}

fn too_large() -> String {
    format!("A request may have at most {} KiB.", MAX_JSON_BYTES / 1024)
}

fn bad_request(error: impl std::fmt::Display, _: &HttpRequest) -> actix_web::Error {
    ApiError::bad_request(error).into()
}

fn services_of(request: &HttpRequest) -> Result<&Data<Services>> {
    request.app_data().ok_or_else(|| ApiError::internal("the API is not mounted"))
}
