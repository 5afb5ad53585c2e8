//! The handlers that read a directory's files into the catalogue. They only ever read the disk.

mod extractions;
mod filing;
mod handlers;
mod readers;
mod routing;
mod seasons;
mod sidecar;
mod walk;
mod watch;
mod workers;

use std::path::PathBuf;
use std::sync::Arc;

use playhouse_books::Books;
use playhouse_media::picture::{Pictures, Previews};
use playhouse_media::{ArtistRules, Ffmpeg};
use playhouse_peers::Peers;
use playhouse_runtime::Handlers;
use playhouse_store::{Stills, Store};

pub use crate::extractions::{Extractions, UploadName};
pub use crate::watch::{FolderWatcher, Watch};
use crate::workers::Workers;

/// What the disk handlers need from their node.
pub struct DiskSetup {
    pub store: Store,
    pub peers: Peers,
    pub ffmpeg: Ffmpeg,
    pub pictures: Pictures,
    pub previews: Previews,
    pub books: Books,
    pub extractions: Extractions,
    pub artist_rules: ArtistRules,
    pub mode: Mode,
    /// Never scanned, even when it lies inside a library.
    pub data_folder: PathBuf,
}

pub enum Mode {
    /// The watch is told of every folder that a scan finds. Stills, seek previews and the openings
    /// of podcasts are made ahead of time.
    Serving(Watch),
    /// Those are left to a server.
    ScanningOnce,
}

impl Mode {
    fn is_serving(&self) -> bool {
        matches!(self, Self::Serving(_))
    }

    fn stills(&self) -> Stills {
        if self.is_serving() { Stills::Included } else { Stills::LeftOut }
    }
}

/// What the disk handlers share.
#[derive(Clone)]
struct Disk {
    setup: Arc<DiskSetup>,
    readers: Workers,
    /// Apart from the readers, so that new files never wait for pictures.
    painters: Workers,
    /// Apart too, as they take seconds for each episode.
    listeners: Workers,
    /// One for all directories, as it reads whole videos.
    surveyors: Workers,
}

impl Disk {
    /// Drawing from videos takes every core, so it lets new files be listed first.
    async fn until_time_to_draw(&self) {
        if self.setup.mode.is_serving() {
            self.readers.until_lull().await;
        }
    }
}

pub fn register(handlers: &mut Handlers, setup: DiskSetup) {
    let cores = std::thread::available_parallelism().map_or(2, usize::from);
    let disk = Disk {
        setup: Arc::new(setup),
        // Reading waits for disks and networks more than for the processor.
        readers: Workers::new("reader", (2 * cores).min(16)),
        painters: Workers::new("painter", cores.min(4)),
        listeners: Workers::new("listener", cores.min(4)),
        surveyors: Workers::new("surveyor", 1),
    };
    handlers::register(handlers, &disk);
}
