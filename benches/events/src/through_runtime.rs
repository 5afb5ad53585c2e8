//! From the first event's commit until a handler has committed a row for each.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use playhouse_model::{Directory, InstallationId, Node, RelativePath};
use playhouse_runtime::{Handler, Handlers, Rabbit, Runtime, Transport};
use playhouse_store::{Arrival, Database, File, NodeToken, Store, Tx};
use tokio::sync::watch;
use url::Url;

use crate::RowWanted;

const EVENTS_PER_COMMIT: usize = 1000;

/// Counts the rows that it has written.
#[derive(Clone)]
struct WriteRow(watch::Sender<u32>);

impl Handler for WriteRow {
    type Event = RowWanted;
    type Scope = Directory;
    type Findings = Vec<File>;

    /// As the handlers that take the most events of a scan.
    const BATCH: usize = 512;

    async fn prepare(&self, directory: &Directory, events: Vec<RowWanted>) -> Result<Vec<File>> {
        let row =
            |event: RowWanted| File::found(directory.id, RelativePath::new(Path::new(&event.name)));
        Ok(events.into_iter().map(row).collect())
    }

    async fn write(&self, _: &Directory, rows: Vec<File>, tx: &mut Tx) -> Result<()> {
        let count = u32::try_from(rows.len())?;
        tx.save_files(rows).await?;
        self.0.send_modify(|written| *written += count);
        Ok(())
    }
}

pub async fn time(count: u32, database: Database, broker: Option<Url>) -> Result<Duration> {
    let store = Store::open(database).await?;
    let (node, directory) = join(&store, broker.is_some()).await?;
    let transport = match broker {
        Some(url) => Transport::Rabbit(Rabbit::new(&url, &node.name)?),
        None => Transport::Embedded,
    };
    let runtime = Runtime::start(store.clone(), transport, &node, Default::default()).await?;
    let (handler, mut handlers) = (WriteRow(watch::Sender::new(0)), Handlers::default());
    handlers.add(handler.clone());
    runtime.run_handlers(handlers, &node);
    runtime.open_directory(&directory);

    let started = Instant::now();
    for numbers in Vec::from_iter(0..count).chunks(EVENTS_PER_COMMIT) {
        let mut tx = store.write_in_background().await?;
        numbers.iter().for_each(|&number| tx.emit(&directory, &RowWanted::numbered(number)));
        tx.commit().await?;
    }
    handler.0.subscribe().wait_for(|&written| written >= count).await?;
    runtime.shut_down().await;
    let took = started.elapsed();

    let rows = store.read().await?.known_files(directory.id).await?.len();
    ensure!(rows == count as usize, "{rows} rows were written for {count} events");
    Ok(took)
}

async fn join(store: &Store, has_broker: bool) -> Result<(Node, Directory)> {
    let mut tx = store.write().await?;
    let arrival = Arrival {
        installation: InstallationId::generate(),
        name: None,
        default_name: "bench",
        url: None,
        version: "",
        cache_folder: Path::new("/unused"),
        has_broker,
        token: &NodeToken::generate(),
    };
    let node = tx.join_as_node(arrival).await?;
    let directory = tx.directories().await?.pop().context("a node has a cache directory")?;
    tx.commit().await?;
    Ok((node, directory))
}
