//! The handlers that ask providers about items.

mod answers;
mod backfill;
mod episodes;
mod look_up;
mod questions;

use playhouse_fetch::Outside;
use playhouse_model::Directory;
use playhouse_providers::{Providers, Subject};
use playhouse_store::Store;

pub(crate) use self::backfill::Backfill;
pub(crate) use self::episodes::LookUpEpisodes;
pub(crate) use self::look_up::LookUp;
use self::questions::hash_of;
pub use self::questions::wanted_for;

/// What the handlers need from their node.
#[derive(Clone)]
pub struct Worker {
    pub store: Store,
    pub outside: Outside,
    pub providers: Providers,
    /// Where artwork is kept.
    pub cache: Directory,
}

impl Worker {
    /// For one batch, all of which is then asked of the same providers.
    async fn current(&self) -> anyhow::Result<Self> {
        Ok(Self { providers: self.providers.with_stored_key(&self.store).await?, ..self.clone() })
    }

    /// Changes when the same question would get another answer.
    fn setup(&self) -> i64 {
        hash_of(&[
            &self.providers.provider_of(Subject::Movie).to_string(),
            &self.providers.languages().join(" "),
        ])
    }

    /// Small, because each event waits for its turn at a provider. Offline, none does.
    fn batch(&self) -> usize {
        if self.outside.is_offline() { 2048 } else { 16 }
    }
}
