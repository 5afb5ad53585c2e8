//! What nodes show to each other. All of it ends when the node stops.

use crate::prelude::*;
use crate::tokens::{hash_of, new_secret};

/// Tells these from users' tokens without a query.
const PREFIX: &str = "node-";

/// Opens the media of other nodes, and nothing else.
#[derive(Clone)]
pub struct NodeToken(pub String);

/// The one thing that a permit allows, with one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Permit {
    Download(FileId),
    /// Of segments or subtitles made from it.
    Upload(FileId),
}

impl NodeToken {
    pub fn generate() -> Self {
        Self(format!("{PREFIX}{}", new_secret()))
    }

    /// A token for `permit` alone, which can be given to ffmpeg on its command line.
    pub fn narrowed_to(&self, permit: Permit) -> String {
        permit.signed_with(&hash_of(&self.0))
    }
}

impl Permit {
    fn signed_with(self, token_hash: &[u8]) -> String {
        let (verb, file) = match self {
            Self::Download(file) => ("download", file),
            Self::Upload(file) => ("upload", file),
        };
        let signature = hash_of(&format!("{} {verb} {file}", hex::encode(token_hash)));
        format!("{PREFIX}{}", hex::encode(signature))
    }
}

impl Conn {
    /// Whether `secret` is a running node's token, narrowed to `permit` if there is one.
    pub(crate) async fn is_from_node(
        &mut self,
        secret: &str,
        permit: Option<Permit>,
    ) -> Result<bool> {
        if !secret.starts_with(PREFIX) {
            return Ok(false);
        }
        let running = nodes::table.filter(nodes::running_until.gt(Timestamp::now()));
        let hashes: Vec<Option<Vec<u8>>> = run!(self, load, running.select(nodes::token_hash))?;
        // Hashes are compared, so the time that this takes tells nothing about the secret.
        let shown = hash_of(secret);
        Ok(hashes.into_iter().flatten().any(|known| match permit {
            Some(permit) => hash_of(&permit.signed_with(&known)) == shown,
            None => known == shown,
        }))
    }
}
