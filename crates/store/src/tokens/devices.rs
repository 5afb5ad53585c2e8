//! Device codes (RFC 8628): a TV shows a short code, and polls while its user confirms elsewhere.

use std::time::Duration;

use super::{GrantRefusal, Redemption, hash_of, new_secret};
use crate::Lock;
use crate::error::refuse;
use crate::prelude::*;

pub const DEVICE_CODE_LIFETIME: Duration = Duration::from_mins(10);
pub const DEVICE_POLL_INTERVAL: Duration = Duration::from_secs(5);

/// Without vowels or digits, so that a code spells nothing and has no look-alikes.
const USER_CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";

pub struct DeviceCodes {
    pub device_code: String,
    pub user_code: String,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = device_codes)]
struct Device {
    state: DeviceCodeState,
    grant_id: Option<TokenId>,
    polled_at: Timestamp,
    expires_at: Timestamp,
}

fn new_user_code() -> String {
    let letter = |_| char::from(USER_CODE_LETTERS[rand::random_range(..USER_CODE_LETTERS.len())]);
    let half = || (0..4).map(letter).collect::<String>();
    format!("{}-{}", half(), half())
}

/// People type a code in any case, with or without its dash.
fn hash_of_user_code(typed: &str) -> Vec<u8> {
    hash_of(&typed.replace(|typed: char| !typed.is_alphanumeric(), "").to_uppercase())
}

impl Tx {
    pub async fn issue_device_codes(&mut self, issuer: &str) -> Result<DeviceCodes> {
        let codes = DeviceCodes { device_code: new_secret(), user_code: new_user_code() };
        let now = Timestamp::now();
        run!(self, execute, delete(device_codes::table.filter(device_codes::expires_at.lt(now))))?;
        run!(
            self,
            execute,
            insert_into(device_codes::table).values((
                device_codes::secret_hash.eq(hash_of(&codes.device_code)),
                device_codes::user_code_hash.eq(hash_of_user_code(&codes.user_code)),
                device_codes::issuer.eq(issuer),
                device_codes::state.eq(DeviceCodeState::Pending),
                device_codes::polled_at.eq(Timestamp::EPOCH),
                device_codes::expires_at.eq(now + DEVICE_CODE_LIFETIME),
            ))
        )?;
        Ok(codes)
    }

    /// Signs the device in as `user`, or turns it away if there is none.
    pub async fn answer_device(&mut self, user_code: &str, user: Option<UserId>) -> Result<()> {
        use device_codes::{expires_at, grant_id, state, table, user_code_hash};
        self.lock(Lock::Accounts).await?;
        let hash = hash_of_user_code(user_code);
        let device = table.filter(user_code_hash.eq(&hash));
        let waiting =
            device.filter(state.eq(DeviceCodeState::Pending).and(expires_at.gt(Timestamp::now())));
        let issuer: Option<String> =
            run!(self, get_result, waiting.select(device_codes::issuer)).optional()?;
        let Some(issuer) = issuer else {
            refuse!("That code is wrong or has expired; check it, or start again on the device.")
        };
        let (answer, grant) = match user {
            Some(user) => {
                let grant = self.open_grant(user, &issuer, DEVICE_CODE_LIFETIME).await?;
                (DeviceCodeState::Approved, Some(grant))
            }
            None => (DeviceCodeState::Denied, None),
        };
        run!(self, execute, update(device).set((state.eq(answer), grant_id.eq(grant))))?;
        Ok(())
    }

    pub async fn redeem_device_code(&mut self, code: &str) -> Result<Redemption> {
        use device_codes::{polled_at, state, table};
        self.lock(Lock::Accounts).await?;
        let (hash, now) = (hash_of(code), Timestamp::now());
        let row = table.find(&hash);
        let found = run!(self, get_result, row.select(Device::as_select())).optional()?;
        let Some(device): Option<Device> = found else { return Ok(Err(GrantRefusal::Unknown)) };
        match (device.state, device.grant_id) {
            (DeviceCodeState::Redeemed, Some(grant)) => self.end_reused_grant(grant).await,
            _ if device.expires_at <= now => Ok(Err(GrantRefusal::DeviceCodeExpired)),
            (DeviceCodeState::Approved, Some(grant)) => {
                run!(self, execute, update(row).set(state.eq(DeviceCodeState::Redeemed)))?;
                self.live_grant(grant).await
            }
            // Half, because the network bunches requests that were sent on time.
            (DeviceCodeState::Pending, _) if now < device.polled_at + DEVICE_POLL_INTERVAL / 2 => {
                Ok(Err(GrantRefusal::PolledTooSoon))
            }
            (DeviceCodeState::Pending, _) => {
                run!(self, execute, update(row).set(polled_at.eq(now)))?;
                Ok(Err(GrantRefusal::Pending))
            }
            _ => Ok(Err(GrantRefusal::Denied)),
        }
    }
}
