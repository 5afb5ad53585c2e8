//! Throwaway databases, so that each test can run on both backends.

use diesel_async::{AsyncConnection, AsyncPgConnection, SimpleAsyncConnection};
use tempfile::TempDir;
use url::Url;

use crate::{Database, Store};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Sqlite,
    Postgres,
}

pub struct TestDatabase {
    pub database: Database,
    pub folder: TempDir,
}

impl TestDatabase {
    pub async fn create(engine: Engine) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let database = match engine {
            Engine::Sqlite => Database::Sqlite(folder.path().join("playhouse.db")),
            Engine::Postgres => {
                Database::Postgres(create_on_server(&service_url("TEST_POSTGRES_URL")).await)
            }
        };
        Self { database, folder }
    }

    pub async fn open(&self) -> Store {
        Store::open(self.database.clone()).await.expect("the test database opens")
    }
}

/// The address of a service that `scripts/test` has started.
pub fn service_url(variable: &str) -> Url {
    let url = std::env::var(variable);
    let url =
        url.unwrap_or_else(|_| panic!("{variable} is not set: run this through scripts/test"));
    url.parse().expect("a URL")
}

/// Creates an empty database on a PostgreSQL server.
pub async fn create_on_server(server: &Url) -> Url {
    let name = format!("test_{}", uuid::Uuid::new_v4().simple());
    let mut connection =
        AsyncPgConnection::establish(server.as_str()).await.expect("PostgreSQL runs");
    connection.batch_execute(&format!("CREATE DATABASE {name}")).await.expect("a new database");
    let mut url = server.clone();
    url.set_path(&name);
    url
}

/// Makes a test for each engine out of `async fn name(engine: Engine)`.
#[macro_export]
macro_rules! on_both_engines {
    ($(#[$test:meta] async fn $name:ident($engine:ident: $engine_type:ty) $body:block)+) => {$(
        mod $name {
            use super::*;

            async fn run($engine: $engine_type) $body

            #[$test]
            async fn sqlite() {
                run($crate::testing::Engine::Sqlite).await;
            }

            #[$test]
            async fn postgres() {
                run($crate::testing::Engine::Postgres).await;
            }
        }
    )+};
}

/// Creates an empty virtual host on the RabbitMQ that `scripts/test` has started.
pub fn create_virtual_host() -> Url {
    let name = uuid::Uuid::new_v4().simple().to_string();
    let address = format!("{}api/vhosts/{name}", service_url("TEST_RABBITMQ_MANAGEMENT_URL"));
    let mut curl = std::process::Command::new("curl");
    let created =
        curl.args(["-sSf", "--noproxy", "*", "-X", "PUT", &address]).status().expect("curl runs");
    assert!(created.success(), "RabbitMQ has made no virtual host");
    let mut url = service_url("TEST_AMQP_URL");
    url.set_path(&name);
    url
}
