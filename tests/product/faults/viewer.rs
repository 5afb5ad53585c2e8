//! Someone who saves and plays without pause, and notes what the server has acknowledged.

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use reqwest::Method;

use crate::harness::*;

/// In a film of ten seconds, a place that is resumed from.
const POSITIONS_MS: std::ops::Range<u32> = 6000..9000;

#[derive(Clone, Default)]
pub struct Acknowledged {
    /// The names of the saved views.
    views: Vec<String>,
    position_ms: Option<u32>,
    segments: usize,
}

struct Shared {
    client: Client,
    acknowledged: Acknowledged,
    heartbeats: usize,
    has_left: bool,
}

/// Stops when dropped.
pub struct Viewer {
    shared: Arc<Mutex<Shared>>,
    threads: Vec<JoinHandle<()>>,
}

fn answer(client: &Client, operation: &str) -> Option<Value> {
    client
        .try_data(operation)?
        .as_object()?
        .values()
        .next()
        .filter(|value| !value.is_null())
        .cloned()
}

fn film(client: &Client) -> Option<Value> {
    answer(client, "{ movies { content { id mediaFile { id } } } }")?["content"].get(0).cloned()
}

/// One thread each, as any may hang.
type Activity = Box<dyn FnMut(&Client, u32, &Mutex<Shared>) -> Option<()> + Send>;

fn saving() -> Activity {
    Box::new(|client, turn, shared| {
        let input = format!(r#"name: "View {turn}", kind: MOVIE, filter: {{ match: ALL }}"#);
        answer(client, &format!("mutation {{ createSavedView(input: {{ {input} }}) {{ id }} }}"))?;
        shared.lock().unwrap().acknowledged.views.push(format!("View {turn}"));
        Some(())
    })
}

fn beating() -> Activity {
    let mut queue = None;
    Box::new(move |client, turn, shared| {
        if queue.is_none() {
            let input = format!("sourceType: MOVIE, sourceId: {}", film(client)?["id"]);
            let call = format!("createPlayQueue(input: {{ {input} }}) {{ id currentItemId }}");
            queue = answer(client, &format!("mutation {{ {call} }}"));
        }
        let (id, item) = (&queue.as_ref()?["id"], &queue.as_ref()?["currentItemId"]);
        let position = POSITIONS_MS.start + turn % POSITIONS_MS.len() as u32;
        let place =
            format!("id: {id}, playQueueItemId: {item}, progressInMilliseconds: {position}");
        answer(client, &format!("mutation {{ updatePlayQueue({place}) {{ id }} }}"))?;
        let mut shared = shared.lock().unwrap();
        shared.acknowledged.position_ms = Some(position);
        shared.heartbeats += 1;
        Some(())
    })
}

fn playing() -> Activity {
    Box::new(|client, turn, shared| {
        // The disk may go between the listing of the film and that of its files.
        let segments = client.encoded_segments(&film(client)?["mediaFile"].get(0)?["id"])?;
        let fetching = client.request(Method::GET, &segments[turn as usize % segments.len()]);
        let bytes = fetching.send().ok()?.error_for_status().ok()?.bytes().ok()?;
        let (packets, rest) = bytes.as_chunks::<188>();
        assert!(!packets.is_empty() && rest.is_empty() && packets.iter().all(|it| it[0] == 0x47));
        shared.lock().unwrap().acknowledged.segments += 1;
        Some(())
    })
}

impl Viewer {
    pub fn start(client: Client) -> Self {
        let acknowledged = Acknowledged::default();
        let shared = Shared { client, acknowledged, heartbeats: 0, has_left: false };
        let shared = Arc::new(Mutex::new(shared));
        let pursue = |(mut activity, pause_ms): (Activity, u64)| {
            let shared = shared.clone();
            thread::spawn(move || {
                let client = || {
                    let shared = shared.lock().unwrap();
                    (!shared.has_left).then(|| shared.client.clone())
                };
                for (turn, client) in (0..).zip(std::iter::from_fn(client)) {
                    activity(&client, turn, &shared);
                    thread::sleep(Duration::from_millis(pause_ms));
                }
            })
        };
        let threads = [(saving(), 100), (beating(), 40), (playing(), 150)].map(pursue).into();
        Self { shared, threads }
    }

    pub fn go_on_with(&self, client: Client) {
        self.shared.lock().unwrap().client = client;
    }

    pub fn acknowledged(&self) -> Acknowledged {
        self.shared.lock().unwrap().acknowledged.clone()
    }

    /// Waits for the requests that are under way.
    pub fn stop(mut self) -> Acknowledged {
        self.shared.lock().unwrap().has_left = true;
        self.threads.drain(..).for_each(|thread| thread.join().unwrap());
        self.acknowledged()
    }

    /// Waits until each of its activities has worked once more.
    pub fn await_success(&self) {
        let counts = || {
            let shared = self.shared.lock().unwrap();
            [shared.acknowledged.views.len(), shared.acknowledged.segments, shared.heartbeats]
        };
        let before = counts();
        eventually("the viewer saves and plays", || {
            counts().iter().zip(before).all(|(now, before)| *now > before).then_some(())
        });
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.shared.lock().unwrap().has_left = true;
    }
}

impl Acknowledged {
    /// What was sent and got no answer may be there or not, but not twice.
    pub fn assert_views_are_kept(&self, client: &Client) {
        let names = client.ask("{ savedViews { name } }").each("/name");
        let kept: std::collections::HashSet<_> = names.list().iter().map(Value::text).collect();
        assert_eq!(kept.len(), names.list().len(), "a view is doubled");
        let lost: Vec<_> = self.views.iter().filter(|name| !kept.contains(name.as_str())).collect();
        assert!(lost.is_empty(), "{lost:?} are lost");
    }

    pub fn assert_all_is_kept(&self, client: &Client) {
        self.assert_views_are_kept(client);
        if let Some(position) = self.position_ms {
            let statuses = &client.all("movies", "watchStatus { progressInMilliseconds }")[0];
            let kept = statuses["watchStatus"].each("/progressInMilliseconds");
            let is_kept = matches!(kept.list(), [kept] if kept.as_u64() >= Some(position.into()));
            assert!(is_kept, "the film was at {position} ms, and is at {kept}");
        }
    }
}
