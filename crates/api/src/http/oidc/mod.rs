//! The routes of Playhouse as an OpenID Connect issuer.

pub(super) mod authorize;
pub(super) mod device;
pub(super) mod discovery;
mod page;
mod reply;
pub(super) mod token;

const DEVICE_GRANT: &str = "urn:ietf:params:oauth:grant-type:device_code";
