use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener};

use actix_web::middleware::Compress;
use actix_web::{App, HttpServer};
use anyhow::{Result, anyhow};
use futures_util::FutureExt;
use playhouse_api::{Api, Gate, Quotas, Services};
use playhouse_model::HelperJob;
use playhouse_oidc::{OutsideIssuer, OwnIssuer};
use playhouse_transcoder::{Limits, Streaming, Transcoder};

use crate::memory::MemoryReturner;
use crate::node::{Role, RunningNode, host_name};
use crate::settings::Settings;
use crate::stopping::stop_signal;

/// Streams never end by themselves, so a stopping server waits only this long for its requests.
const DRAIN_SECONDS: u64 = 2;

pub async fn run(settings: Settings) -> Result<()> {
    let stopped = stop_signal()?;
    let listener = listen(&settings.listen)?;
    let address = listener.local_addr()?;
    let url = settings.url.clone().unwrap_or_else(|| url_of(address));
    let mut node = RunningNode::start(&settings, Role::Server { url: &url }).await?;

    let limits = Limits { cache_bytes: settings.cache_bytes, ..Limits::default() };
    let mut transcoder =
        Transcoder::new(node.ffmpeg.clone(), node.data_folder.cache().join("segments"))
            .with_limits(limits);
    if settings.lending.offloaded.contains(&HelperJob::Transcode) {
        transcoder = transcoder.with_helpers(node.runtime.clone());
    }
    let (transcodes, store, peers) = (transcoder.reports(), node.store.clone(), node.peers.clone());
    let streaming = Streaming::new(node.runtime.supervise("playback", "Transcoder", || transcoder));
    node.open_queues(|handlers| {
        playhouse_transcoder::register(handlers, &store, &streaming, &peers)
    });
    let status = playhouse_status::start(&node.runtime, &node.node.name, transcodes);
    node.runtime.schedule(crate::jobs::scheduled(&settings));
    let returner = MemoryReturner { store: node.store.clone(), runtime: node.runtime.clone() };
    node.runtime.supervise("system", "MemoryReturner", || returner);
    let gate = Gate::default();
    let mut greeting = format!("Playhouse is at {url}\n");
    if !node.store.read().await?.has_admin().await? {
        greeting +=
            &format!("To make the first admin, open {url}/setup#code={}\n", gate.setup_code());
    }
    let api = Api::new(Services {
        store: node.store.clone(),
        runtime: node.runtime.clone(),
        streaming: streaming.clone(),
        extractions: node.extractions.clone(),
        pictures: node.pictures.clone(),
        previews: node.previews.clone(),
        books: node.books.clone(),
        providers: node.providers.clone(),
        outside: node.outside.clone(),
        search: node.search.clone(),
        podcasts: node.podcasts.clone(),
        status,
        peers: node.peers.clone(),
        gate,
        quotas: Quotas::default(),
        proxies: settings.proxies.clone(),
        own_issuer: OwnIssuer::new(settings.own_issuer.clone()),
        outside_issuer: settings.outside_issuer.clone().map(OutsideIssuer::new),
        node: node.node.clone(),
        url_was_set: settings.url.is_some(),
        server_name: settings.server_name.clone(),
        data_folder: node.data_folder.path.clone(),
    });
    let app = move || {
        App::new()
            .wrap(Api::safe_headers())
            .wrap(Api::cors())
            .configure(|config| api.mount(config))
            .default_service(actix_web::web::to(crate::web::page_or_file).wrap(Compress::default()))
    };
    let server =
        HttpServer::new(app).tcp_nodelay(true).disable_signals().shutdown_timeout(DRAIN_SECONDS);
    let serving = server.listen(listener)?.run();
    // Its own signal handling would also stop the actors, before they have given back their work.
    let handle = serving.handle();
    actix::spawn(stopped.then(move |()| handle.stop(true)));
    print!("{greeting}");

    let served = serving.await;
    streaming.shut_down().await;
    node.stop().await;
    Ok(served?)
}

fn listen(address: &str) -> Result<TcpListener> {
    TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("Another program already listens on {address}; stop it, or choose another port with --listen.")
        }
        ErrorKind::InvalidInput => anyhow!("\"{address}\" is not an address to listen on; write it as 127.0.0.1:8080."),
        _ => anyhow!("Cannot listen on {address} ({error}); choose another address with --listen."),
    })
}

fn url_of(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        return format!("http://{}:{}", host_name(), address.port());
    }
    format!("http://{address}")
}
