//! The allocator, and the return of memory that a scan or a crowd has left unused.

use std::time::Duration;

use playhouse_store::Store;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const INTERVAL: Duration = Duration::from_secs(5);

/// By itself the allocator gives memory back only in the course of later allocations.
pub async fn keep_returning(store: Store) {
    loop {
        tokio::time::sleep(INTERVAL).await;
        store.release_caches().await;
        mimalloc::collect(true);
    }
}
