//! The keys that an issuer signs with.

use jsonwebtoken::errors::{ErrorKind, Result};
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{DecodingKey, Header, Validation};
use serde::Deserialize;
use serde_json::Value;

use super::claims::{CLOCK_LEEWAY, Claims};

#[derive(Deserialize)]
#[serde(from = "PublishedKeys")]
pub(super) struct Keys(Vec<Key>);

struct Key {
    id: Option<String>,
    public: DecodingKey,
}

/// Each key is read by itself, so that one of an unknown kind does not spoil the set.
#[derive(Deserialize)]
struct PublishedKeys {
    keys: Vec<Value>,
}

impl From<PublishedKeys> for Keys {
    fn from(PublishedKeys { keys }: PublishedKeys) -> Self {
        let for_signing = keys.into_iter().filter(|key| key["use"] != "enc");
        let usable = for_signing.filter_map(|key| {
            let key: Jwk = serde_json::from_value(key).ok()?;
            Some(Key { public: DecodingKey::from_jwk(&key).ok()?, id: key.common.key_id })
        });
        Self(usable.collect())
    }
}

impl Keys {
    pub fn has(&self, id: &str) -> bool {
        self.0.iter().any(|key| key.id.as_deref() == Some(id))
    }

    /// Checks the signature, the issuer and the times. Whom it is for is left to the caller.
    pub fn verify(&self, token: &str, header: &Header, issuer: &str) -> Result<Claims> {
        let mut validation = Validation::new(header.alg);
        validation.set_issuer(&[issuer]);
        validation.set_required_spec_claims(&["iss", "sub", "exp"]);
        validation.leeway = CLOCK_LEEWAY.as_secs();
        validation.validate_nbf = true;
        validation.validate_aud = false;
        let mut outcome = Err(ErrorKind::InvalidSignature.into());
        for key in self.0.iter().filter(|key| header.kid.is_none() || key.id == header.kid) {
            outcome = outcome.or_else(|_| jsonwebtoken::decode(token, &key.public, &validation));
        }
        outcome.map(|token| token.claims)
    }
}
