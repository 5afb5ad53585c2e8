//! The two shapes in which registries keep things. Both are cheap to clone.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

const RECENT_KEPT: usize = 100;

/// Entries that lapse unless they are renewed. Age is by this node's clock, as clocks differ.
#[derive(Clone)]
pub struct Leases<K, V>(BTreeMap<K, (Arc<V>, Instant)>);

impl<K, V> Default for Leases<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

/// The methods that change it say whether they did.
impl<K: Ord, V: Clone> Leases<K, V> {
    pub fn get(&self, key: &K) -> Option<&Arc<V>> {
        self.0.get(key).map(|(value, _)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<V>> {
        self.0.values().map(|(value, _)| value)
    }

    pub(crate) fn renew(&mut self, key: K, value: V, until: Instant) -> bool {
        self.0.insert(key, (Arc::new(value), until));
        true
    }

    pub(crate) fn end(&mut self, key: &K) -> bool {
        self.0.remove(key).is_some()
    }

    pub(crate) fn change(
        &mut self,
        is_meant: impl Fn(&V) -> bool,
        change: impl Fn(&mut V),
    ) -> bool {
        let meant = self.0.values_mut().filter(|(value, _)| is_meant(value));
        meant.fold(false, |_, (value, _)| {
            change(Arc::make_mut(value));
            true
        })
    }

    pub(crate) fn drop_lapsed(&mut self, now: Instant) -> bool {
        self.0.extract_if(.., |_, (_, until)| *until < now).count() > 0
    }
}

/// The last few of a series of things.
#[derive(Clone)]
pub struct Recent<T> {
    /// Newest first.
    pub recent: VecDeque<Arc<T>>,
    /// How many there have been, so that a subscriber can tell which are new.
    count: usize,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { recent: VecDeque::new(), count: 0 }
    }
}

impl<T> Recent<T> {
    pub(crate) fn add(&mut self, thing: T) -> bool {
        self.recent.truncate(RECENT_KEPT - 1);
        self.recent.push_front(Arc::new(thing));
        self.count += 1;
        true
    }

    /// Oldest first.
    pub(crate) fn since(&self, seen: &Self) -> impl Iterator<Item = Arc<T>> {
        self.recent.iter().take(self.count - seen.count).rev().cloned()
    }
}
