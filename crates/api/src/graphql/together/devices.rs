//! The caller's devices.

use std::time::Duration;

use playhouse_model::together::{OwnedDevice, PlayerNews};
use playhouse_model::{Platform, Timestamp};

use super::publish;
use crate::graphql::prelude::*;

/// Pings come every 20 s, which is too often to wake a disk for.
const STORE_EVERY: Duration = Duration::from_mins(10);

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "Platform")]
pub(super) enum DevicePlatform {
    Android,
    AndroidTv,
    Ios,
    Linux,
    Macos,
    Windows,
    Web,
    Other,
}

#[derive(SimpleObject)]
struct Device {
    device_id: ID,
    name: String,
    platform: DevicePlatform,
    online: bool,
    last_seen_at: String,
    created_at: String,
}

impl Device {
    fn of(session: &Session, device: store::Device) -> Self {
        let seen = last_heard_from(session, OwnedDevice { user: device.user_id, id: device.id });
        Self {
            device_id: device.id.into(),
            name: device.name,
            platform: device.platform.into(),
            online: seen.is_some(),
            last_seen_at: seen.unwrap_or(device.last_seen_at).to_string(),
            created_at: device.created_at.to_string(),
        }
    }
}

pub(super) fn own_device(session: &Session, id: &ID) -> Result<OwnedDevice> {
    Ok(OwnedDevice { user: session.viewer.user.id, id: parse_id(id)? })
}

/// When a device that is online was last heard from.
pub(super) fn last_heard_from(session: &Session, device: OwnedDevice) -> Option<Timestamp> {
    session.services().status.board().devices.get(&device).map(|at| **at)
}

async fn announce(session: &Session, device: OwnedDevice) {
    let news = PlayerNews::DeviceSeen(device, Timestamp::now());
    publish(session, news, |board| board.devices.get(&device).is_some()).await;
}

#[derive(Default)]
pub(super) struct DeviceQuery;

#[Object]
impl DeviceQuery {
    async fn my_devices(&self, ctx: &Context<'_>) -> Result<Vec<Device>> {
        let session = session(ctx)?;
        let devices = session.read().await?.devices(session.viewer.user.id).await?;
        Ok(devices.into_iter().map(|device| Device::of(session, device)).collect())
    }
}

#[derive(Default)]
pub(super) struct DeviceMutation;

#[Object]
impl DeviceMutation {
    /// A device that is known keeps its name.
    async fn register_device(
        &self,
        ctx: &Context<'_>,
        device_id: ID,
        name: String,
        platform: DevicePlatform,
    ) -> Result<Device> {
        let session = session(ctx)?;
        let (own, now) = (own_device(session, &device_id)?, Timestamp::now());
        let device = store::Device {
            user_id: own.user,
            id: own.id,
            name: name.trim().to_owned(),
            platform: platform.into(),
            created_at: now,
            last_seen_at: now,
        };
        let stored = session.transact(async |tx| tx.register_device(&device).await).await?;
        announce(session, own).await;
        Ok(Device::of(session, stored))
    }

    async fn rename_device(
        &self,
        ctx: &Context<'_>,
        device_id: ID,
        name: String,
    ) -> Result<Option<Device>> {
        let session = session(ctx)?;
        let OwnedDevice { user, id } = own_device(session, &device_id)?;
        let renamed =
            session.transact(async |tx| tx.rename_device(user, id, name.trim()).await).await?;
        Ok(renamed.map(|device| Device::of(session, device)))
    }

    async fn remove_device(&self, ctx: &Context<'_>, device_id: ID) -> Result<bool> {
        let session = session(ctx)?;
        let own = own_device(session, &device_id)?;
        let existed = session.transact(async |tx| tx.remove_device(own.user, own.id).await).await?;
        publish(session, PlayerNews::DeviceRemoved(own), |board| board.devices.get(&own).is_none())
            .await;
        Ok(existed)
    }

    /// Keeps a device online for a minute. False if it is not registered.
    async fn ping_device(&self, ctx: &Context<'_>, device_id: ID) -> Result<bool> {
        let session = session(ctx)?;
        let (own, now) = (own_device(session, &device_id)?, Timestamp::now());
        let Some(known) = session.read().await?.device(own.user, own.id).await? else {
            return Ok(false);
        };
        if now.since(known.last_seen_at) > STORE_EVERY {
            session.transact(async |tx| tx.set_device_seen(own.user, own.id, now).await).await?;
        }
        announce(session, own).await;
        Ok(true)
    }
}
