//! How far each embedded subtitle stream has come on its way to text in its owner's cache.

use std::collections::HashSet;

use playhouse_model::events::SubtitleExtractRequested;

use crate::Lock;
use crate::prelude::*;
use crate::schema::subtitle_extractions as extractions;

/// After this many, a stream is left alone until its file changes or is analysed again.
const MOST_FAILURES: i64 = 3;

#[derive(Debug, Clone, PartialEq, Eq, Queryable, Selectable, Insertable)]
#[diesel(table_name = extractions, treat_none_as_default_value = false)]
pub struct Extraction {
    pub file_id: FileId,
    pub stream_index: i64,
    /// Of the file that this is about.
    pub version: i64,
    pub is_done: bool,
    /// An event for it is on its way.
    pub is_queued: bool,
    /// The node at work on it. A claim counts while that node runs.
    pub claimed_by: Option<NodeId>,
    pub failures: i64,
    /// A sentence on why the last try gave no text.
    pub problem: Option<String>,
    pub problem_node: Option<NodeId>,
}

impl Extraction {
    pub fn new(file: &crate::File, stream_index: u32) -> Self {
        Self {
            file_id: file.id,
            stream_index: stream_index.into(),
            version: file.stamp().version().cast_signed(),
            is_done: false,
            is_queued: false,
            claimed_by: None,
            failures: 0,
            problem: None,
            problem_node: None,
        }
    }

    pub fn index(&self) -> u32 {
        self.stream_index as u32
    }

    pub fn is_given_up(&self) -> bool {
        self.failures >= MOST_FAILURES
    }

    pub fn event(&self) -> SubtitleExtractRequested {
        SubtitleExtractRequested { file_id: self.file_id, stream_index: self.index() }
    }
}

/// Which of the streams that gave no text are tried again.
#[derive(Debug, Clone, Copy)]
pub enum Retry {
    In(DirectoryId),
    TriedBy(NodeId),
}

/// Why a node could not read a stream of the file at `path`.
#[derive(Debug, Queryable)]
pub struct ExtractionProblem {
    pub node: Option<NodeId>,
    pub sentence: Option<String>,
    pub path: RelativePath,
}

impl Conn {
    pub async fn extractions(&mut self, files: &[FileId]) -> Result<Vec<Extraction>> {
        run_for_keys!(self, load, files, |chunk| extractions::table
            .filter(extractions::file_id.eq_any(chunk))
            .order(extractions::stream_index))
    }

    /// The indexes of the streams that have become text.
    pub async fn extracted_streams(
        &mut self,
        viewer: &Sight,
        videos: &[FileId],
    ) -> Result<Vec<(FileId, u32)>> {
        let rows: Vec<(FileId, i64)> =
            run_for_keys!(self, load, videos, |chunk| extractions::table
                .inner_join(files::table)
                .filter(extractions::file_id.eq_any(chunk).and(extractions::is_done))
                .filter(viewer.may_hear_from_file())
                .select((extractions::file_id, extractions::stream_index)))?;
        Ok(rows.into_iter().map(|(file, index)| (file, index as u32)).collect())
    }

    /// One for each stream of a present file, with those alike side by side.
    pub async fn extraction_problems(&mut self) -> Result<Vec<ExtractionProblem>> {
        let columns = (extractions::problem_node, extractions::problem, files::path);
        let troubled = extractions::table
            .inner_join(files::table)
            .filter(extractions::problem.is_not_null().and(files::missing_since.is_null()));
        Ok(run!(self, load, troubled.order(columns).select(columns))?)
    }

    pub async fn is_node_running(&mut self, node: NodeId) -> Result<bool> {
        let running = nodes::id.eq(node).and(nodes::running_until.gt(Timestamp::now()));
        let count: i64 = run!(self, get_result, nodes::table.filter(running).count())?;
        Ok(count > 0)
    }
}

impl Tx {
    /// Forgets the streams of `files`, then adds `rows`. Hold [`Lock::Catalogue`] since reading.
    pub async fn set_extractions(&mut self, files: &[FileId], rows: Vec<Extraction>) -> Result<()> {
        run_for_keys!(self, execute, files, |chunk| delete(
            extractions::table.filter(extractions::file_id.eq_any(chunk))
        ))?;
        Ok(insert_rows!(self, rows, |rows| insert_into(extractions::table).values(rows))?)
    }

    /// Hands `edit` the streams of these files, and saves what it makes of them.
    pub async fn edit_extractions(
        &mut self,
        files: &[FileId],
        edit: impl FnMut(&mut Extraction),
    ) -> Result<()> {
        self.lock(Lock::Catalogue).await?;
        let mut rows = self.extractions(files).await?;
        rows.iter_mut().for_each(edit);
        self.set_extractions(files, rows).await
    }

    /// For a node that starts, and so has nothing under way.
    pub async fn release_extractions(&mut self, node: NodeId) -> Result<()> {
        self.lock(Lock::Catalogue).await?;
        let claimed = extractions::table.filter(extractions::claimed_by.eq(node));
        run!(self, execute, update(claimed).set(extractions::claimed_by.eq(None::<NodeId>)))?;
        Ok(())
    }

    pub async fn retry_extractions(&mut self, which: Retry) -> Result<()> {
        let stalled = extractions::table
            .inner_join(files::table)
            .filter(extractions::is_done.eq(false).and(extractions::is_queued.eq(false)))
            .filter(extractions::failures.lt(MOST_FAILURES).and(files::missing_since.is_null()))
            .select((extractions::all_columns, files::directory_id));
        let mut stalled: Vec<(Extraction, DirectoryId)> = run!(self, load, stalled)?;
        stalled.retain(|(row, directory)| match which {
            Retry::In(wanted) => *directory == wanted,
            Retry::TriedBy(node) => row.problem_node == Some(node),
        });
        if stalled.is_empty() {
            return Ok(());
        }
        let directories = self.directories().await?;
        let mut queued = HashSet::new();
        for (row, directory) in &stalled {
            let Some(directory) = directories.iter().find(|it| it.id == *directory) else {
                continue;
            };
            self.emit(directory, &row.event());
            queued.insert((row.file_id, row.stream_index));
        }
        let files: HashSet<_> = queued.iter().map(|(file, _)| *file).collect();
        let queue = |row: &mut Extraction| {
            row.is_queued |= queued.contains(&(row.file_id, row.stream_index));
        };
        self.edit_extractions(&Vec::from_iter(files), queue).await
    }
}
