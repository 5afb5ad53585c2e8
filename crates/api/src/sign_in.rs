//! The ways in: a password, or the set-up code while there is no admin.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use playhouse_store::{Lock, Store, Tx, User, login_of};
use subtle::ConstantTimeEq;

use crate::error::{ApiError, Result};
use crate::password;

const ATTEMPTS_PER_NAME: Quota = Quota::per_minute(NonZeroU32::new(10).unwrap());
const ATTEMPTS_PER_ADDRESS: Quota = Quota::per_minute(NonZeroU32::new(60).unwrap());

#[derive(Hash)]
pub(crate) enum Step {
    AskForDeviceCode,
    DenyDevice,
    ReturnFromOutside,
}

pub struct Gate {
    setup_code: String,
    /// A name is limited for each address, so that a stranger cannot lock its owner out.
    by_name: DefaultKeyedRateLimiter<(IpAddr, u64)>,
    by_address: DefaultKeyedRateLimiter<IpAddr>,
    name_hasher: RandomState,
}

/// That someone knew a user's password a moment ago.
pub(crate) struct Proof {
    user: User,
    hash: String,
}

impl Proof {
    /// Begins a transaction in which it is still the password.
    pub async fn act(self, store: &Store) -> Result<(User, Tx)> {
        let mut tx = store.write().await?;
        tx.lock(Lock::Accounts).await?;
        match tx.user_named(&self.user.name).await? {
            Some((user, hash)) if hash == self.hash => Ok((user, tx)),
            _ => Err(wrong()),
        }
    }
}

fn wrong() -> ApiError {
    ApiError::bad_request("The name or the password is wrong.")
}

impl Default for Gate {
    fn default() -> Self {
        Self {
            setup_code: uuid::Uuid::new_v4().simple().to_string(),
            by_name: RateLimiter::keyed(ATTEMPTS_PER_NAME),
            by_address: RateLimiter::keyed(ATTEMPTS_PER_ADDRESS),
            name_hasher: RandomState::new(),
        }
    }
}

impl Gate {
    /// New at every start, and good only while there is no admin.
    pub fn setup_code(&self) -> &str {
        &self.setup_code
    }

    pub(crate) async fn check_password(
        &self,
        store: &Store,
        from: IpAddr,
        name: &str,
        password: &str,
    ) -> Result<Proof> {
        self.count_attempt(from, name)?;
        let account = store.read().await?.user_named(name).await?;
        let hash = account.as_ref().map(|(_, hash)| hash.clone());
        let matches = password::matches(password, hash).await?;
        account.filter(|_| matches).map(|(user, hash)| Proof { user, hash }).ok_or_else(wrong)
    }

    /// Adds the first admin, in a transaction that the caller commits.
    pub(crate) async fn set_up(
        &self,
        store: &Store,
        from: IpAddr,
        code: &str,
        name: &str,
        password: &str,
    ) -> Result<(User, Tx)> {
        self.count_attempt(from, "")?;
        if !bool::from(code.trim().as_bytes().ct_eq(self.setup_code.as_bytes())) {
            return Err(ApiError::bad_request(
                "That is not the set-up code; open the link that the server printed when it last started.",
            ));
        }
        let hash = password::hash(password).await?;
        let mut tx = store.write().await?;
        tx.lock(Lock::Accounts).await?;
        if tx.has_admin().await? {
            return Err(ApiError::bad_request("This server has been set up already; sign in."));
        }
        Ok((tx.add_user(name, &hash, true).await?, tx))
    }

    /// Limits a step that takes no password, but that anyone may ask for.
    pub(crate) fn count_step(&self, from: IpAddr, step: Step) -> Result<()> {
        self.count(from, self.name_hasher.hash_one(step))
    }

    fn count_attempt(&self, from: IpAddr, name: &str) -> Result<()> {
        self.count(from, self.name_hasher.hash_one(login_of(name)))
    }

    fn count(&self, from: IpAddr, name: u64) -> Result<()> {
        self.by_name.retain_recent();
        self.by_address.retain_recent();
        let from = household_of(from);
        if self.by_address.check_key(&from).is_err()
            || self.by_name.check_key(&(from, name)).is_err()
        {
            return Err(ApiError::TooMany(
                "Too many attempts; wait a minute and try again.".into(),
            ));
        }
        Ok(())
    }
}

/// One connection has a whole /64 of IPv6 addresses to choose from.
pub(crate) fn household_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
