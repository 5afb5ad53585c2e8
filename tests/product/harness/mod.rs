//! An installation in a temporary folder, and a client for its server.

mod client;
mod home;
mod server;
mod service;
mod subscriber;

use std::time::{Duration, Instant};

pub use client::*;
pub use home::*;
pub use playhouse_store::testing::Engine;
pub use serde_json::{Value, json};
pub use server::*;
pub use service::*;
pub use subscriber::*;

/// Generous, because tests share two cores with each other and with ffmpeg.
pub const PATIENCE: Duration = Duration::from_secs(90);

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Makes a test for each engine out of `fn name(engine: Engine)`.
macro_rules! on_both_engines {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[test]
            fn sqlite() {
                super::$name(super::Engine::Sqlite);
            }

            #[test]
            fn postgres() {
                super::$name(super::Engine::Postgres);
            }
        }
    )+};
}
pub(crate) use on_both_engines;

pub trait JsonExt {
    fn text(&self) -> &str;
    fn list(&self) -> &[Value];
    /// The value at `pointer` in each element.
    fn each(&self, pointer: &str) -> Value;
    /// The element whose `name` this is.
    fn named(&self, name: &str) -> &Value;
}

impl JsonExt for Value {
    #[track_caller]
    fn text(&self) -> &str {
        self.as_str().unwrap_or_else(|| panic!("not text: {self}"))
    }

    #[track_caller]
    fn list(&self) -> &[Value] {
        self.as_array().unwrap_or_else(|| panic!("not a list: {self}"))
    }

    #[track_caller]
    fn each(&self, pointer: &str) -> Value {
        self.list()
            .iter()
            .map(|element| element.pointer(pointer).cloned().unwrap_or_default())
            .collect()
    }

    #[track_caller]
    fn named(&self, name: &str) -> &Value {
        let found = self.list().iter().find(|element| element["name"] == name);
        found.unwrap_or_else(|| panic!("no {name} in {self}"))
    }
}
