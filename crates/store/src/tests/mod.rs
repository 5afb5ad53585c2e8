//! Where the two databases differ. The product's own tests run the other queries on both.

mod continue_watching;
mod migrations;
mod pages;
mod world;

use std::path::Path;
use std::time::Duration;

use playhouse_model::*;

use crate::testing::{Engine, TestDatabase};
use crate::*;

async fn with_directory(store: &Store) -> (Tx, Directory) {
    let mut tx = store.write().await.unwrap();
    let arrival = Arrival {
        installation: InstallationId::generate(),
        name: None,
        default_name: "attic",
        url: None,
        version: "1",
        cache_folder: Path::new("/cache"),
        has_broker: false,
        token: &NodeToken::generate(),
    };
    let node = tx.join_as_node(arrival).await.unwrap();
    let request = FolderRequest {
        library_name: "Films",
        kind: LibraryKind::Movies,
        path: Path::new("/films"),
        name: None,
    };
    let directory = tx.add_folder(&node, request).await.unwrap();
    (tx, directory)
}

#[tokio::test]
async fn a_writer_waits_for_another_process_without_holding_up_its_thread() {
    let database = TestDatabase::create(Engine::Sqlite).await;
    let (ours, theirs) = (database.open().await, database.open().await);
    let mut first = theirs.write().await.unwrap();
    let (second, ()) = tokio::join!(ours.write(), async {
        tokio::time::sleep(Duration::from_millis(50)).await;
        first.add_user("first", "hash", true).await.unwrap();
        first.commit().await.unwrap();
    });
    assert_eq!(second.unwrap().users().await.unwrap().len(), 1);
}

#[tokio::test]
async fn background_work_learns_that_a_viewer_had_to_wait_for_it() {
    let database = TestDatabase::create(Engine::Sqlite).await;
    let store = database.open().await;
    store.write().await.unwrap().commit().await.unwrap();
    let background = store.write_in_background().await.unwrap();
    assert!(!store.is_holding_up_viewers());
    assert!(futures_util::FutureExt::now_or_never(store.write()).is_none());
    assert!(store.is_holding_up_viewers());
    background.commit().await.unwrap();
}

#[tokio::test]
async fn a_query_that_postgres_ends_as_it_stops_counts_as_an_outage() {
    let database = TestDatabase::create(Engine::Postgres).await;
    let mut tx = database.open().await.write().await.unwrap();
    let ended = tx.execute_sql("SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(9)").await;
    assert!(matches!(ended, Err(StoreError::Unreachable(_))), "{ended:?}");
}

on_both_engines! {
    #[tokio::test]
    async fn batches_may_be_empty_or_larger_than_the_bind_limit(engine: Engine) {
        let database = TestDatabase::create(engine).await;
        let (mut tx, directory) = with_directory(&database.open().await).await;
        for count in [0, 1, 5, 129, 17_000] {
            let paths = (0..count).map(|number| RelativePath::new(format!("{number}.mkv"))).collect();
            let files = tx.find_or_make_files(directory.id, paths).await.unwrap();
            let ids: Vec<_> = files.iter().map(|file| file.id).collect();
            tx.save_files(files).await.unwrap();
            assert_eq!(tx.file_stamps(&ids).await.unwrap().len(), count);
        }
    }

    #[tokio::test]
    async fn a_query_that_is_abandoned_leaves_the_store_usable(engine: Engine) {
        let database = TestDatabase::create(engine).await;
        let store = database.open().await;
        for _ in 0..20 {
            let mut tx = store.write().await.unwrap();
            futures_util::FutureExt::now_or_never(tx.add_user("dropped", "hash", true));
        }
        assert_eq!(store.read().await.unwrap().users().await.unwrap(), []);
    }

    #[tokio::test]
    async fn names_are_unique_in_any_case_and_the_last_admin_stays(engine: Engine) {
        let database = TestDatabase::create(engine).await;
        let mut tx = database.open().await.write().await.unwrap();
        let admin = tx.add_user("Émile", "hash", true).await.unwrap();
        assert!(matches!(tx.add_user("éMILE ", "hash", false).await, Err(StoreError::Refused(_))));
        assert!(matches!(tx.remove_user(admin.id).await, Err(StoreError::Refused(_))));
    }

    #[tokio::test]
    async fn a_season_has_one_lease_until_that_runs_out(engine: Engine) {
        let database = TestDatabase::create(engine).await;
        let (mut tx, directory) = with_directory(&database.open().await).await;
        let season = world::item(&directory, ItemKind::Season, None, 0, 1);
        tx.save_items(vec![season.clone()]).await.unwrap();
        let [first, second] = [(); 2].map(|()| LeaseId::generate());
        let (long, over) = (Duration::from_hours(1), Duration::ZERO);
        for (lease, term, is_held) in
            [(first, long, true), (second, long, false), (first, over, true), (second, long, true)]
        {
            assert_eq!(tx.lease_season(season.id, lease, term).await.unwrap(), is_held);
        }
        assert!(!tx.release_season(season.id, first).await.unwrap());
        assert!(tx.release_season(season.id, second).await.unwrap());
        assert!(tx.lease_season(season.id, first, long).await.unwrap());
    }

    #[tokio::test]
    async fn a_database_of_a_newer_release_is_left_alone(engine: Engine) {
        let database = TestDatabase::create(engine).await;
        let mut tx = database.open().await.write().await.unwrap();
        tx.execute_sql("INSERT INTO __diesel_schema_migrations (version) VALUES ('9999')").await.unwrap();
        tx.commit().await.unwrap();
        assert!(matches!(Store::open(database.database.clone()).await, Err(StoreError::TooNew)));
    }
}
