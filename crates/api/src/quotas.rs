//! Limits on what one user, or one address, may have going at once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;
use playhouse_model::UserId;

use crate::error::{ApiError, Result};

/// Each node counts for itself. `docs/api.md` states these.
pub struct Quotas {
    pub(crate) sockets: Places<UserId>,
    pub(crate) sockets_signing_in: Places<IpAddr>,
    /// A player waits for one or two, and for one of each quality as it starts.
    pub(crate) encoded_segments: Places<UserId>,
}

impl Default for Quotas {
    fn default() -> Self {
        Self {
            sockets: Places::new(100, "WebSockets of one user"),
            sockets_signing_in: Places::new(200, "WebSockets of one address that are signing in"),
            encoded_segments: Places::new(16, "requests of one user for transcoded video"),
        }
    }
}

type Counts<K> = Arc<Mutex<HashMap<K, usize>>>;

pub(crate) struct Places<K> {
    most: usize,
    what: &'static str,
    taken: Counts<K>,
}

/// Given back when it is dropped.
pub(crate) struct Place<K: Hash + Eq + Copy> {
    holder: K,
    taken: Counts<K>,
}

impl<K: Hash + Eq + Copy> Places<K> {
    fn new(most: usize, what: &'static str) -> Self {
        Self { most, what, taken: Counts::default() }
    }

    pub fn take(&self, holder: K) -> Result<Place<K>> {
        let mut taken = self.taken.lock();
        let count = taken.entry(holder).or_default();
        if *count == self.most {
            return Err(ApiError::TooMany(format!("At most {count} {} may be open.", self.what)));
        }
        *count += 1;
        Ok(Place { holder, taken: self.taken.clone() })
    }
}

impl<K: Hash + Eq + Copy> Drop for Place<K> {
    fn drop(&mut self) {
        if let Entry::Occupied(mut count) = self.taken.lock().entry(self.holder) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
