//! GraphQL, HTTP and sign-in.

#![recursion_limit = "256"]

mod error;
pub mod folders;
mod graphql;
mod http;
mod inspection;
pub mod password;
mod proxies;
mod quotas;
mod services;
mod sign_in;

pub use error::ApiError;
pub use graphql::schema_text;
pub use http::{Access, Api, Endpoint, endpoints};
pub use playhouse_fetch::install_cryptography;
pub use proxies::Proxies;
pub use quotas::Quotas;
pub use services::Services;
pub use sign_in::Gate;
