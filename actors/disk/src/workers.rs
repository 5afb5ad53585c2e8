//! Bounded pools of low-priority threads, for the blocking work of a scan.

use std::sync::Arc;

use anyhow::Result;
use playhouse_media::process::yield_to_viewers;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Clone)]
pub(crate) struct Workers(Arc<ThreadPool>);

impl Workers {
    pub fn new(name: &'static str, threads: usize) -> Self {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(move |number| format!("{name}-{number}"))
            .start_handler(|_| yield_to_viewers());
        Self(Arc::new(pool.build().expect("threads can be started")))
    }

    /// A panic in `work` comes back as an error.
    pub async fn run<R: Send + 'static>(
        &self,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R> {
        let pool = self.0.clone();
        Ok(tokio::task::spawn_blocking(move || pool.install(work)).await?)
    }

    pub async fn map<T: Send + 'static, R: Send + 'static>(
        &self,
        inputs: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Result<Vec<R>> {
        self.run(|| inputs.into_par_iter().map(work).collect()).await
    }
}
