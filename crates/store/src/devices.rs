//! The devices that users have registered. Whether one is online is status, and is not stored.

use crate::check_name;
use crate::prelude::*;

/// Each private browser window is a new device, so the longest unseen make room.
const MAX_PER_USER: usize = 100;

#[derive(Debug, Clone, Queryable, Insertable)]
#[diesel(table_name = devices)]
pub struct Device {
    pub user_id: UserId,
    pub id: DeviceId,
    pub name: String,
    pub platform: Platform,
    pub created_at: Timestamp,
    pub last_seen_at: Timestamp,
}

impl Conn {
    /// The one seen last first.
    pub async fn devices(&mut self, user: UserId) -> Result<Vec<Device>> {
        let own = devices::table.filter(devices::user_id.eq(user));
        Ok(run!(self, load, own.order((devices::last_seen_at.desc(), devices::id)))?)
    }

    pub async fn device(&mut self, user: UserId, id: DeviceId) -> Result<Option<Device>> {
        Ok(run!(self, get_result, devices::table.find((user, id))).optional()?)
    }
}

impl Tx {
    /// A known device keeps its name, which its user may have changed.
    pub async fn register_device(&mut self, device: &Device) -> Result<Device> {
        use devices::{id, last_seen_at, platform, user_id};
        check_name("device", &device.name)?;
        let upsert =
            insert_into(devices::table).values(device).on_conflict((user_id, id)).do_update();
        let change = (platform.eq(device.platform), last_seen_at.eq(device.last_seen_at));
        let stored = run!(self, get_result, upsert.set(change))?;
        for forgotten in self.devices(device.user_id).await?.iter().skip(MAX_PER_USER) {
            self.remove_device(device.user_id, forgotten.id).await?;
        }
        Ok(stored)
    }

    pub async fn rename_device(
        &mut self,
        user: UserId,
        id: DeviceId,
        name: &str,
    ) -> Result<Option<Device>> {
        check_name("device", name)?;
        let renaming = update(devices::table.find((user, id))).set(devices::name.eq(name));
        Ok(run!(self, load, renaming)?.pop())
    }

    pub async fn set_device_seen(
        &mut self,
        user: UserId,
        id: DeviceId,
        at: Timestamp,
    ) -> Result<()> {
        run!(
            self,
            execute,
            update(devices::table.find((user, id))).set(devices::last_seen_at.eq(at))
        )?;
        Ok(())
    }

    /// Returns whether the user had it.
    pub async fn remove_device(&mut self, user: UserId, id: DeviceId) -> Result<bool> {
        Ok(run!(self, execute, delete(devices::table.find((user, id))))? > 0)
    }
}
