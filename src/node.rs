//! Wires a node together from its settings.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use playhouse_api::folders::media_folder;
use playhouse_books::{BookError, Books};
use playhouse_disk::{DiskSetup, Extractions, FolderWatcher, Mode, Watch};
use playhouse_fetch::Outside;
use playhouse_media::Ffmpeg;
use playhouse_media::picture::{PictureError, Pictures, Previews};
use playhouse_model::events::NewDirectoriesScanRequested;
use playhouse_model::{Directory, Node, NodeId, Timestamp};
use playhouse_peers::Peers;
use playhouse_podcasts::Podcasts;
use playhouse_providers::Providers;
use playhouse_runtime::{Handlers, Rabbit, Runtime, Transport};
use playhouse_search::Search;
use playhouse_store::{Arrival, Database, FolderRequest, NODE_LEASE, NodeToken, Retry, Store, Tx};
use playhouse_worker::Worker;
use tokio::task::JoinHandle;

use crate::data_folder::{DataFolder, open_store};
use crate::settings::{LibraryFolder, Settings};

/// Why a node runs.
pub enum Role<'a> {
    Server { url: &'a str },
    Scan,
}

pub struct RunningNode {
    /// Until they are opened, the handlers and the directories that they will work in.
    unopened: (Handlers, Vec<Directory>),
    pub node: Node,
    pub peers: Peers,
    pub store: Store,
    pub runtime: Runtime,
    pub ffmpeg: Ffmpeg,
    pub pictures: Pictures,
    pub previews: Previews,
    pub books: Books,
    pub extractions: Extractions,
    pub outside: Outside,
    pub providers: Providers,
    pub podcasts: Podcasts,
    pub search: Search,
    pub data_folder: DataFolder,
    lease: JoinHandle<()>,
}

impl RunningNode {
    /// Leaves a scan of each of the node's directories waiting for [`Self::open_queues`].
    pub async fn start(settings: &Settings, role: Role<'_>) -> Result<Self> {
        let ffmpeg = Ffmpeg::locate(&settings.ffmpeg)?;
        let data_folder = DataFolder::claim(settings)?;
        let is_server = matches!(role, Role::Server { .. });
        if is_server {
            data_folder.remove_unfinished_files();
        }
        let store = open_store(settings).await?;
        let (url, watch) = match role {
            Role::Server { url } => (Some(url), Some(Watch::default())),
            Role::Scan => (settings.url.as_deref(), None),
        };
        let token = NodeToken::generate();
        let (node, mut tx) = join(&store, settings, &data_folder, url, &token).await?;
        let transport = transport(settings, &node, &role).await?;
        let directories = tx.directories().await?;
        let own = directories.iter().filter(|directory| directory.node == node.id);
        let previews = Previews::new(ffmpeg.clone(), data_folder.cache().join("previews"));
        for directory in own.clone().filter(|directory| directory.library.is_some()) {
            tx.emit(directory, &NewDirectoriesScanRequested::default());
            if is_server && !previews.folder_of(directory.id).exists() {
                tx.request_previews(directory, true).await?;
            }
        }
        tx.request_rebuilds_if_empty().await?;
        tx.release_extractions(node.id).await?;
        tx.retry_extractions(Retry::TriedBy(node.id)).await?;
        let cache = own.clone().find(|it| it.library.is_none()).expect("made on joining");
        if !cache.path.join("artwork").exists() {
            tx.fetch_artwork_again(cache.id).await?;
        }
        if !settings.services.outside.offline {
            tx.request_backfill().await?;
        }
        tx.commit().await?;
        tracing::debug!(node = node.name, database = %store.database(), "starting");

        let books = Books::isolated(own_program()?);
        let pictures = pictures(&ffmpeg, &books, &data_folder);
        let peers = Peers::new(node.id, token);
        let extractions = Extractions::new(
            store.clone(),
            peers.clone(),
            node.clone(),
            ffmpeg.clone(),
            &cache.path,
        );
        let mut handlers = Handlers::default();
        let disk = DiskSetup {
            store: store.clone(),
            peers: peers.clone(),
            ffmpeg: ffmpeg.clone(),
            pictures: pictures.clone(),
            previews: previews.clone(),
            data_folder: data_folder.path.clone(),
            books: books.clone(),
            extractions: extractions.clone(),
            artist_rules: settings.artist_rules.clone(),
            mode: watch.clone().map_or(Mode::ScanningOnce, Mode::Serving),
        };
        playhouse_disk::register(&mut handlers, disk);
        let services = &settings.services;
        let outside = Outside::new(store.clone(), services.outside.clone());
        let providers = Providers::new(outside.clone(), services.providers.clone());
        let worker = Worker {
            store: store.clone(),
            outside: outside.clone(),
            providers: providers.clone(),
            cache: cache.clone(),
        };
        playhouse_worker::register(&mut handlers, &worker);
        let podcasts =
            Podcasts::new(store.clone(), outside.clone(), cache.clone(), services.podcasts);
        podcasts.register(&mut handlers);
        let search =
            Search::new(store.clone(), cache.path.join("search"), services.typesense.clone());
        search.register(&mut handlers);
        let runtime =
            Runtime::start(store.clone(), transport, &node, settings.lending.clone()).await?;
        search.start(&runtime);
        if let Some(watch) = watch {
            let watcher = FolderWatcher {
                watch,
                store: store.clone(),
                poll_interval: settings.poll_interval,
            };
            runtime.supervise("system", "FolderWatcher", || watcher);
        }
        let lease = tokio::spawn(renew_lease(store.clone(), node.id));
        Ok(Self {
            unopened: (handlers, directories),
            node,
            peers,
            store,
            runtime,
            ffmpeg,
            pictures,
            previews,
            books,
            extractions,
            outside,
            providers,
            podcasts,
            search,
            data_folder,
            lease,
        })
    }

    /// Starts the handlers, with any that `register` adds.
    pub fn open_queues(&mut self, register: impl FnOnce(&mut Handlers)) {
        let (mut handlers, directories) = std::mem::take(&mut self.unopened);
        register(&mut handlers);
        self.runtime.run_handlers(handlers, &self.node);
        directories.iter().for_each(|directory| self.runtime.open_directory(directory));
    }

    pub async fn stop(self) {
        self.runtime.shut_down().await;
        self.lease.abort();
        set_lease(&self.store, self.node.id, Timestamp::EPOCH).await;
    }
}

/// On Linux this name keeps working when an upgrade replaces the file.
fn own_program() -> std::io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

fn pictures(ffmpeg: &Ffmpeg, books: &Books, data_folder: &DataFolder) -> Pictures {
    let books = books.clone();
    Pictures::new(ffmpeg.clone(), data_folder.cache().join("images")).with_book_covers(
        move |path| {
            books.cover(path).map_err(|error| match error {
                BookError::Unreadable(error) => PictureError::Unreadable(error),
                broken => PictureError::Broken(broken.to_string()),
            })
        },
    )
}

pub fn host_name() -> String {
    gethostname::gethostname().to_string_lossy().into_owned()
}

/// A server starts without its broker, and its events wait in the outbox. A scan would only wait.
async fn transport(settings: &Settings, node: &Node, role: &Role<'_>) -> Result<Transport> {
    let Some(url) = &settings.amqp_url else { return Ok(Transport::Embedded) };
    let rabbit = Rabbit::new(url, &node.name)?;
    if matches!(role, Role::Scan) {
        check_broker(&rabbit).await?;
    }
    Ok(Transport::Rabbit(rabbit))
}

pub async fn check_broker(rabbit: &Rabbit) -> Result<()> {
    let checked = rabbit.check().await;
    checked.map_err(|error| anyhow!("{error}; check that it runs and that --amqp-url is right."))
}

/// Records the node and its folders, in a transaction that the caller commits.
async fn join(
    store: &Store,
    settings: &Settings,
    data_folder: &DataFolder,
    url: Option<&str>,
    token: &NodeToken,
) -> Result<(Node, Tx)> {
    let mut tx = store.write().await?;
    let arrival = Arrival {
        installation: data_folder.installation,
        name: settings.node_name.as_deref(),
        default_name: &host_name(),
        url,
        version: env!("CARGO_PKG_VERSION"),
        cache_folder: &data_folder.cache(),
        has_broker: settings.amqp_url.is_some(),
        token,
    };
    let node = tx.join_as_node(arrival).await?;
    for folder in &settings.libraries {
        let path = resolve(&mut tx, &node, folder, data_folder).await?;
        let mut default_name = folder.kind.to_string();
        default_name[..1].make_ascii_uppercase();
        let library_name = folder.name.as_deref().unwrap_or(&default_name);
        let request = FolderRequest {
            library_name,
            kind: folder.kind,
            path: &path,
            name: folder.directory.as_deref(),
        };
        tx.add_folder(&node, request).await?;
    }
    Ok((node, tx))
}

/// A new folder that cannot be read is a typing mistake. A known one is a disk that is away.
async fn resolve(
    tx: &mut Tx,
    node: &Node,
    folder: &LibraryFolder,
    data_folder: &DataFolder,
) -> Result<PathBuf> {
    let known = tx.directories().await?;
    let is_known = |path: &PathBuf| {
        known.iter().any(|it| it.node == node.id && it.library.is_some() && it.path == *path)
    };
    let (given, data) = (folder.path.clone(), data_folder.path.clone());
    // A disk that sleeps or hangs must not hold up the start, so a known folder is not waited for.
    let path = std::path::absolute(&given).ok().filter(is_known);
    let path = path.or_else(|| soft_canonicalize::soft_canonicalize(&given).ok().filter(is_known));
    let Some(path) = path else { return Ok(media_folder(&given, &data)?) };
    std::thread::spawn(move || {
        if let Err(refusal) = media_folder(&given, &data) {
            tracing::warn!("{refusal} Its items are hidden until it is back.");
        }
    });
    Ok(path)
}

async fn renew_lease(store: Store, node: NodeId) {
    // Nobody else reads a SQLite file, and its disk may want to sleep.
    while matches!(store.database(), Database::Postgres(_)) {
        tokio::time::sleep(NODE_LEASE / 3).await;
        set_lease(&store, node, Timestamp::now() + NODE_LEASE).await;
    }
}

async fn set_lease(store: &Store, node: NodeId, until: Timestamp) {
    let saving = async {
        let mut tx = store.write().await?;
        tx.set_node_running_until(node, until).await?;
        tx.commit().await
    };
    if let Err(error) = saving.await {
        tracing::warn!(%error, "cannot record whether this node is running");
    }
}
