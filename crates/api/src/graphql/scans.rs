//! Starting scans, how far they have come, and which files they no longer find.

use playhouse_model::events::{
    AlbumFound, AnalyzeData, FileScanRequested, ImageFound, NewDirectoriesScanRequested,
    PersonFound,
};
use playhouse_model::{Event, QueueName};

use super::folders::{Directory, shown_path};
use super::paging::{Page, window};
use super::prelude::*;
use crate::Services;
use crate::inspection::inspect;

/// Files, in all libraries.
#[derive(SimpleObject)]
struct ScanProgress {
    read: i64,
    waiting: i64,
}

pub(super) struct MissingFile(store::File);

#[Object]
impl MissingFile {
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    async fn path(&self, ctx: &Context<'_>) -> Result<String> {
        shown_path(ctx, self.0.directory_id, &self.0.path).await
    }

    async fn missing_since(&self) -> String {
        self.0.missing_since.map(|since| since.to_string()).unwrap_or_default()
    }
}

fn is_step_of_scan(queue: &QueueName) -> bool {
    match queue.event_name() {
        NewDirectoriesScanRequested::NAME
        | FileScanRequested::NAME
        | AnalyzeData::NAME
        | ImageFound::NAME => true,
        // Without a scope these ask providers, and with one they read sidecars.
        PersonFound::NAME | AlbumFound::NAME => queue.scope_name().is_some(),
        event => event.ends_with("FileFound"),
    }
}

/// How many events the steps of scans have handled, or `None` while one of them is at work.
fn handled_by_resting_scanners(services: &Services) -> Option<u64> {
    let supervisors = inspect(services).into_iter().flat_map(|node| node.supervisors);
    let actors = supervisors.flat_map(|supervisor| supervisor.actors);
    actors
        .filter(|actor| actor.queue.clone().is_some_and(|name| is_step_of_scan(&QueueName(name))))
        .map(|actor| actor.current_work.is_none().then_some(actor.processed))
        .sum()
}

#[derive(Default)]
pub(super) struct ScanQuery;

#[Object]
impl ScanQuery {
    /// Whether files are still being found or read.
    async fn scanning(&self, ctx: &Context<'_>) -> Result<bool> {
        let services = session(ctx)?.services();
        // A broker does not count the events that it has delivered, and an event may lead to the
        // next while the queues are read. So the handlers must be at rest before and after.
        let Some(handled) = handled_by_resting_scanners(services) else { return Ok(true) };
        let depths = services.runtime.known_depths().await.map_err(ApiError::internal)?;
        let is_waiting = depths.iter().any(|(queue, it)| it.events > 0 && is_step_of_scan(queue));
        Ok(is_waiting || handled_by_resting_scanners(services) != Some(handled))
    }

    async fn scan_progress(&self, ctx: &Context<'_>) -> Result<ScanProgress> {
        let store::FileCounts { read, waiting, .. } =
            admin(ctx)?.read().await?.file_counts().await?;
        Ok(ScanProgress { read, waiting })
    }

    /// The vanished files of a directory, by path. Their items are hidden and kept.
    async fn missing_files(
        &self,
        ctx: &Context<'_>,
        directory_id: ID,
        page: Option<i32>,
        size: Option<i32>,
    ) -> Result<Page<MissingFile>> {
        let (session, window) = (admin(ctx)?, window(page, size, 50));
        let files = session.read().await?.missing_files(parse_id(&directory_id)?, window).await?;
        Ok(Page::of(files, window, MissingFile))
    }
}

#[derive(Default)]
pub(super) struct ScanMutation;

#[Object]
impl ScanMutation {
    async fn scan_library(&self, ctx: &Context<'_>) -> Result<bool> {
        let mut tx = admin(ctx)?.write().await?;
        tx.request_scans().await?;
        tx.commit().await?;
        Ok(true)
    }

    /// Forgets a directory's vanished files for good, with the items that have no other file and
    /// everyone's progress in them. `count` confirms it, and must equal `missingFiles`.
    async fn purge_missing_files(
        &self,
        ctx: &Context<'_>,
        directory_id: ID,
        count: i64,
    ) -> Result<bool> {
        let session = admin(ctx)?;
        let Directory(directory) = Directory::with_id(ctx, parse_id(&directory_id)?).await?;
        let mut tx = session.write().await?;
        tx.purge_missing_files(&directory, count).await?;
        tx.commit().await?;
        Ok(true)
    }
}
