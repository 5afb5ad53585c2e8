//! Decides when each stream is read: one at a time in the background, and at once for a viewer.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use playhouse_media::Ffmpeg;
use playhouse_media::embedded::is_text_subtitle;
use playhouse_media::process::yield_to_viewers;
use playhouse_model::Stream;
use tokio::sync::{Notify, Semaphore, oneshot, watch};

use crate::reading::Reading;
use crate::{Order, Outcome, Setback, StreamKey};

/// Each may read a whole file, and more would starve playback of the disk.
const VIEWERS_AT_ONCE: usize = 2;

pub struct Extractor {
    ffmpeg: Ffmpeg,
    scratch: PathBuf,
    lanes: Arc<Lanes>,
    under_way: Arc<Mutex<HashMap<StreamKey, Task>>>,
}

struct Lanes {
    background: Semaphore,
    viewers: Semaphore,
}

struct Task {
    hurry: Arc<Notify>,
    /// Closes when the outcome has been delivered.
    running: watch::Receiver<()>,
}

impl Task {
    fn is_running(&self) -> bool {
        self.running.has_changed().is_ok()
    }
}

impl Extractor {
    /// Whatever an earlier run left in `scratch` is deleted.
    pub fn new(ffmpeg: Ffmpeg, scratch: PathBuf) -> Self {
        std::fs::remove_dir_all(&scratch).ok();
        let lanes =
            Lanes { background: Semaphore::new(1), viewers: Semaphore::new(VIEWERS_AT_ONCE) };
        Self { ffmpeg, scratch, lanes: Arc::new(lanes), under_way: Arc::default() }
    }

    /// Waits for the background work that has been started so far.
    pub async fn until_free(&self) {
        drop(self.lanes.background.acquire().await);
    }

    /// Starts those streams that are not under way, and hands `deliver` the outcome of each. The
    /// one that is `awaited` by a viewer goes ahead of all background work.
    ///
    /// The future ends when all streams have. The work goes on if it is dropped.
    pub fn start<D, F>(
        &self,
        mut order: Order,
        awaited: Option<u32>,
        deliver: D,
    ) -> impl Future<Output = ()> + use<D, F>
    where
        D: Fn(StreamKey, Outcome) -> F + Clone + Send + 'static,
        F: Future<Output = ()> + Send,
    {
        let (file, version) = (order.file, order.version);
        let key_of = |stream: &Stream| StreamKey { file, version, index: stream.index };
        let keys: Vec<_> = order.streams.iter().map(key_of).collect();
        let mut under_way = self.under_way.lock();
        under_way.retain(|_, task| task.is_running());
        order.streams.retain(|stream| !under_way.contains_key(&key_of(stream)));
        // Text takes moments, and pictures take minutes.
        order.streams.sort_by_key(|stream| !is_text_subtitle(stream));

        let reading = Arc::new(Reading::new(order, self.ffmpeg.clone(), self.scratch.clone()));
        for stream in reading.order.streams.clone() {
            let (key, hurry) = (key_of(&stream), Arc::new(Notify::new()));
            let (alive, running) = watch::channel(());
            under_way.insert(key, Task { hurry: hurry.clone(), running });
            let (lanes, reading, deliver) = (self.lanes.clone(), reading.clone(), deliver.clone());
            let tasks = self.under_way.clone();
            tokio::spawn(async move {
                let _turn = tokio::select! {
                    biased;
                    turn = lanes.background.acquire() => turn,
                    turn = async { hurry.notified().await; lanes.viewers.acquire().await } => turn,
                };
                let outcome = on_own_thread(move || reading.text_of(&stream)).await;
                if outcome.is_err() {
                    // Whoever asks after hearing of it must get a new try, and not wait for this.
                    tasks.lock().remove(&key);
                }
                deliver(key, outcome).await;
                drop(alive);
            });
        }
        if let Some(task) =
            awaited.and_then(|index| under_way.get(&StreamKey { file, version, index }))
        {
            task.hurry.notify_one();
        }
        let tasks: Vec<_> = keys.iter().map(|key| under_way[key].running.clone()).collect();
        async move {
            for mut running in tasks {
                running.changed().await.ok();
            }
        }
    }
}

/// The runtime would wait for a blocking task at shutdown. This thread ends with the server, and
/// takes ffmpeg and Tesseract with it.
async fn on_own_thread(work: impl FnOnce() -> Outcome + Send + 'static) -> Outcome {
    let (sender, receiver) = oneshot::channel();
    let run = move || {
        yield_to_viewers();
        sender.send(work())
    };
    thread::Builder::new().name("subtitles".into()).spawn(run).map_err(Setback::failed)?;
    receiver.await.map_err(|_| Setback::failed("the reader crashed"))?
}
