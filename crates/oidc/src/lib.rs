//! OpenID Connect: Playhouse as the issuer for its own accounts, and as the guest of another.

mod cryptography;
mod error;
mod outside;
pub mod own;

pub use self::cryptography::challenge_of;
pub use self::error::OidcError;
pub use self::outside::{OutsideIssuer, OutsideSettings};
pub use self::own::{OwnIssuer, OwnSettings};

/// The public client that all of Ister's apps are.
pub const CLIENT_ID: &str = "ister";

pub fn discovery_url(issuer: &str) -> String {
    format!("{}/.well-known/openid-configuration", issuer.trim_end_matches('/'))
}
