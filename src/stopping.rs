//! Ctrl-C, and a service manager's request to stop.

use std::time::Duration;

use anyhow::Result;
use futures_util::FutureExt;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::oneshot;

/// Docker waits ten seconds.
const LONGEST_STOP: Duration = Duration::from_secs(9);

/// Ends at the signal. If a disk or a database then keeps the process from stopping in time, it is
/// ended where it is, which loses nothing that was committed.
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    // On a thread of its own, as any other may be the one that hangs.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let (mut interrupt, mut terminate) = {
        let _context = runtime.enter();
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    let (signalled, stopped) = oneshot::channel();
    std::thread::spawn(move || {
        runtime.block_on(async {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        });
        signalled.send(()).ok();
        std::thread::sleep(LONGEST_STOP);
        tracing::warn!("something does not answer, so the process ends without waiting for it");
        std::process::exit(1);
    });
    Ok(stopped.map(drop))
}
