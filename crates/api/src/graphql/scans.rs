//! How far scans have come, and which files they no longer find.

use super::folders::shown_path;
use super::paging::{Page, window};
use super::prelude::*;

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

#[derive(Default)]
pub(super) struct ScanQuery;

#[Object]
impl ScanQuery {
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
