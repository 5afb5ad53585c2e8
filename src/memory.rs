//! The allocator, and the return of memory that a scan or a crowd has left unused.

use std::time::Duration;

use actix::prelude::*;
use playhouse_runtime::Runtime;
use playhouse_store::Store;
use rustix::time::{ClockId, clock_gettime};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const INTERVAL: Duration = Duration::from_secs(5);
/// A process that works for longer than this in an interval has a use for its caches.
const MOST_WORK_AT_REST: Duration = Duration::from_millis(250);

/// By itself the allocator gives memory back only in the course of later allocations.
pub struct MemoryReturner {
    pub store: Store,
    pub runtime: Runtime,
}

impl Actor for MemoryReturner {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        let (store, runtime) = (self.store.clone(), self.runtime.clone());
        let returning = async move {
            loop {
                let before = processor_time();
                tokio::time::sleep(INTERVAL).await;
                if processor_time() - before < MOST_WORK_AT_REST {
                    store.release_caches().await;
                    runtime.on_each_thread(|| mimalloc::collect(true));
                }
            }
        };
        ctx.spawn(returning.into_actor(self));
    }
}

impl Supervised for MemoryReturner {}

fn processor_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}
