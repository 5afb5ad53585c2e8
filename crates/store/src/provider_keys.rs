//! The keys of metadata providers that admins have entered.

use crate::prelude::*;

impl Conn {
    pub async fn provider_key(&mut self, provider: DescriptionSource) -> Result<Option<String>> {
        let key = provider_keys::table.find(provider).select(provider_keys::secret);
        Ok(run!(self, get_result, key).optional()?)
    }
}

impl Tx {
    pub async fn set_provider_key(
        &mut self,
        provider: DescriptionSource,
        key: Option<&str>,
    ) -> Result<()> {
        self.lock(crate::Lock::Layout).await?;
        run!(self, execute, delete(provider_keys::table.find(provider)))?;
        if let Some(key) = key {
            let row = (provider_keys::provider.eq(provider), provider_keys::secret.eq(key));
            run!(self, execute, insert_into(provider_keys::table).values(row))?;
        }
        Ok(())
    }
}
