use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use playhouse_store::Store;
use ring::signature::KeyPair;
use serde::Serialize;
use serde_json::{Value, json};

use crate::cryptography::{key_pair, new_private_key};
use crate::error::{OidcError, Result};

pub struct SigningKey {
    id: String,
    private: EncodingKey,
    /// As a JWK.
    pub public: Value,
}

impl SigningKey {
    /// The first node to ask makes the key for all.
    pub(super) async fn load(store: &Store) -> Result<Self> {
        let candidate = new_private_key().map_err(OidcError::internal)?;
        let mut tx = store.write().await?;
        let private = tx.signing_key("ES256", &candidate).await?;
        tx.commit().await?;

        let pair = key_pair(&private).map_err(OidcError::internal)?;
        // An uncompressed point is a marker byte and two coordinates.
        let (x, y) = pair.public_key().as_ref()[1..].split_at(32);
        let [id, x, y] = [&x[..12], x, y].map(|bytes| BASE64_URL_SAFE_NO_PAD.encode(bytes));
        let public = json!({
            "kid": id, "use": "sig", "alg": "ES256", "kty": "EC", "crv": "P-256", "x": x, "y": y,
        });
        Ok(Self { id, private: EncodingKey::from_ec_der(&private), public })
    }

    pub(super) fn sign(&self, token_type: &str, claims: &impl Serialize) -> Result<String> {
        let mut header = Header::new(Algorithm::ES256);
        header.typ = Some(token_type.to_owned());
        header.kid = Some(self.id.clone());
        jsonwebtoken::encode(&header, claims, &self.private).map_err(OidcError::internal)
    }
}
