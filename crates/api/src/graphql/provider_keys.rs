//! The keys of metadata providers. A key is never sent back.

use playhouse_model::DescriptionSource;

use super::prelude::*;

/// TMDB's read access tokens have about 250.
const LONGEST_KEY: usize = 2000;

#[derive(SimpleObject)]
struct ProviderKeys {
    has_tmdb_key: bool,
    /// Whether it is in this node's settings, which go before a key that is set here.
    is_from_settings: bool,
}

#[derive(Default)]
pub(super) struct ProviderKeyQuery;

#[Object]
impl ProviderKeyQuery {
    async fn provider_keys(&self, ctx: &Context<'_>) -> Result<ProviderKeys> {
        let services = admin(ctx)?.services();
        Ok(ProviderKeys {
            has_tmdb_key: services.current_providers().await?.has_tmdb_key(),
            is_from_settings: services.providers.has_tmdb_key(),
        })
    }
}

#[derive(Default)]
pub(super) struct ProviderKeyMutation;

#[Object]
impl ProviderKeyMutation {
    /// For all nodes. Films and shows are then looked up again. Null removes the key.
    async fn set_tmdb_key(&self, ctx: &Context<'_>, key: Option<String>) -> Result<bool> {
        let session = admin(ctx)?;
        if session.services().providers.has_tmdb_key() {
            return Err(ApiError::bad_request(
                "The key is in the server's settings; change it there.",
            ));
        }
        let key = key.as_deref().map(str::trim).filter(|key| !key.is_empty());
        let is_key =
            |key: &str| key.len() <= LONGEST_KEY && key.bytes().all(|it| it.is_ascii_graphic());
        if !key.is_none_or(is_key) {
            return Err(ApiError::bad_request(
                "That is not an API key or a read access token of TMDB.",
            ));
        }
        let saving = session.transact(async |tx| {
            tx.set_provider_key(DescriptionSource::Tmdb, key).await?;
            tx.request_backfill().await
        });
        saving.await.map(|()| true)
    }
}
