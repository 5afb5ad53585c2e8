//! Every call to the internet goes through [`Outside`].

mod addresses;
mod artwork;
mod services;
mod site;
mod web;

use std::collections::HashMap;
use std::sync::Arc;

use playhouse_store::Store;

pub use crate::artwork::Downloaded;
pub use crate::site::Site;
pub use crate::web::{FetchError, Reply, install_cryptography};

#[derive(Clone, Default)]
pub struct OutsideSettings {
    pub offline: bool,
    /// The operator's address, which some services ask to be in the user agent.
    pub contact: Option<String>,
    /// In place of the usual ones. They may be private.
    pub base_urls: HashMap<Site, String>,
    /// The private hosts that feeds and providers may name, as `host` or `host:port`.
    pub allowed_hosts: Vec<String>,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Outside(Arc<Shared>);

struct Shared {
    settings: OutsideSettings,
    store: Store,
    /// Made when first needed, as loading the system's certificates takes a while.
    clients: std::sync::OnceLock<Result<web::Clients, String>>,
    memory: parking_lot::Mutex<services::Memory>,
}

impl Outside {
    pub fn new(store: Store, settings: OutsideSettings) -> Self {
        let (clients, memory) = Default::default();
        Self(Arc::new(Shared { settings, store, clients, memory }))
    }

    pub fn is_offline(&self) -> bool {
        self.0.settings.offline
    }
}
