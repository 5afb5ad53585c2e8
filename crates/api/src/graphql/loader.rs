//! Gathers the lookups of a request into waves, with one query for each kind of key in a wave.
//!
//! A wave starts when the one before has ended and the request can get no further. So the number
//! of queries depends on the shape of a request and never on the length of its lists. The library's
//! loader starts on a timer, and so splits long lists.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use futures_util::future::BoxFuture;
use futures_util::stream::{self, FuturesUnordered};
use futures_util::task::AtomicWaker;
use futures_util::{Stream, StreamExt};
use itertools::Itertools;
use parking_lot::Mutex;
use playhouse_store::{Store, Viewer};
use tokio::sync::oneshot;

use super::lookups::Lookup;
use crate::error::{ApiError, Result};

pub(super) struct Loader {
    store: Store,
    viewer: Arc<Viewer>,
    next_wave: Mutex<HashMap<TypeId, Box<dyn Batch>>>,
}

type Askers<K> = Vec<(K, oneshot::Sender<Result<Vec<<K as Lookup>::Row>>>)>;

trait Batch: Any + Send {
    fn answer(self: Box<Self>, loader: Arc<Loader>) -> BoxFuture<'static, ()>;
}

impl<K: Lookup> Batch for Askers<K> {
    fn answer(self: Box<Self>, loader: Arc<Loader>) -> BoxFuture<'static, ()> {
        Box::pin(async move {
            let keys = self.iter().map(|(key, _)| *key).unique().collect_vec();
            let found =
                async { K::fetch(&mut loader.store.read().await?, &loader.viewer, &keys).await };
            let found = found.await.map(|rows| rows.into_iter().into_group_map());
            for (key, asker) in *self {
                let rows = found.as_ref().map(|rows| rows.get(&key).cloned().unwrap_or_default());
                asker.send(rows.map_err(ApiError::clone)).ok();
            }
        })
    }
}

/// Tells whether a request can get further, and passes its wake-ups on.
#[derive(Default)]
struct Readiness {
    is_stuck: AtomicBool,
    task: AtomicWaker,
}

impl Wake for Readiness {
    fn wake(self: Arc<Self>) {
        self.is_stuck.store(false, Ordering::SeqCst);
        self.task.wake();
    }
}

impl Loader {
    pub fn new(store: Store, viewer: Arc<Viewer>) -> Arc<Self> {
        Arc::new(Self { store, viewer, next_wave: Mutex::default() })
    }

    /// Only for resolvers of a request that [`Self::drive`] runs.
    pub async fn load<K: Lookup>(&self, key: K) -> Result<Vec<K::Row>> {
        let (asker, answer) = oneshot::channel();
        {
            let mut wave = self.next_wave.lock();
            let batch =
                wave.entry(TypeId::of::<K>()).or_insert_with(|| Box::new(Askers::<K>::new()));
            let batch: &mut dyn Any = batch.as_mut();
            batch.downcast_mut::<Askers<K>>().expect("kept under its own type").push((key, asker));
        }
        tokio::task::unconstrained(answer).await.map_err(ApiError::internal)?
    }

    /// Runs a request, and its lookups beside it.
    pub fn drive<S: Stream + Unpin>(
        self: Arc<Self>,
        mut request: S,
    ) -> impl Stream<Item = S::Item> {
        let (readiness, mut wave) = (Arc::new(Readiness::default()), FuturesUnordered::new());
        let waker = Waker::from(readiness.clone());
        stream::poll_fn(move |task| {
            readiness.task.register(task.waker());
            loop {
                while let Poll::Ready(Some(())) = wave.poll_next_unpin(task) {}
                if !readiness.is_stuck.swap(true, Ordering::SeqCst) {
                    let answer = request.poll_next_unpin(&mut Context::from_waker(&waker));
                    if answer.is_ready() {
                        readiness.is_stuck.store(false, Ordering::SeqCst);
                        return answer;
                    }
                }
                let mut waiting = self.next_wave.lock();
                if !readiness.is_stuck.load(Ordering::SeqCst)
                    || !wave.is_empty()
                    || waiting.is_empty()
                {
                    return Poll::Pending;
                }
                wave.extend(waiting.drain().map(|(_, batch)| batch.answer(self.clone())));
            }
        })
    }
}
