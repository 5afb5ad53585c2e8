//! The key with which every node signs tokens.

use crate::prelude::*;

impl Tx {
    /// The stored key for `algorithm`. If there is none yet, `candidate` becomes it.
    pub async fn signing_key(&mut self, algorithm: &str, candidate: &[u8]) -> Result<Vec<u8>> {
        let row = (signing_keys::algorithm.eq(algorithm), signing_keys::private_key.eq(candidate));
        run!(self, execute, insert_into(signing_keys::table).values(row).on_conflict_do_nothing())?;
        let stored = signing_keys::table.find(algorithm).select(signing_keys::private_key);
        Ok(run!(self, get_result, stored)?)
    }
}
