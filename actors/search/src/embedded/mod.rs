//! The index in a node's own folder. A commit swaps its entries and its offset in one step.

mod layout;
mod query;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use playhouse_model::{ItemId, LibraryId};
use playhouse_store::search::Offset;
use tantivy::indexer::{IndexWriterOptions, LogMergePolicy};
use tantivy::{IndexReader, IndexSettings, IndexWriter, ReloadPolicy, Searcher, Term};

use self::layout::{LAYOUT, entries};
use crate::document::Document;
use crate::index::{Basis, Candidate, Draft, Index, read_stamp, stamp};
use crate::words::Phrase;

/// A result costs the reading of one block.
const STORE_BLOCK_BYTES: usize = 2048;
/// Each segment adds to the time of a search.
const SEGMENTS_PER_MERGE: usize = 4;
const MOST_DELETED_SHARE: f32 = 0.3;

pub(crate) struct Embedded(Arc<Folder>);

struct Folder {
    path: PathBuf,
    /// Opened by the first search after each commit.
    searcher: Mutex<Option<Searcher>>,
    /// Something has failed, so the files are checked before they are trusted again.
    is_suspect: AtomicBool,
}

impl Embedded {
    pub fn new(path: PathBuf) -> Self {
        Self(Arc::new(Folder {
            path,
            searcher: Mutex::default(),
            is_suspect: AtomicBool::new(false),
        }))
    }
}

impl Folder {
    /// Runs `work` on a thread that may block. Damaged files can make it panic.
    fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Arc<Self>) -> Result<T> + Send + 'static,
    ) -> BoxFuture<'static, Result<T>> {
        let folder = self.clone();
        Box::pin(async move {
            let moved = folder.clone();
            let outcome = tokio::task::spawn_blocking(move || work(&moved)).await;
            let outcome = outcome.unwrap_or_else(|panic| Err(panic.into()));
            outcome.inspect_err(|_| folder.is_suspect.store(true, Ordering::Relaxed))
        })
    }

    fn open(&self) -> Result<(tantivy::Index, Offset)> {
        let index = tantivy::Index::open_in_dir(&self.path)?;
        let offset = index.load_metas()?.payload.as_deref().and_then(read_stamp);
        ensure!(index.schema() == LAYOUT.schema, "the index has another layout");
        if self.is_suspect.load(Ordering::Relaxed) {
            ensure!(is_intact(&index), "the index is damaged");
            self.is_suspect.store(false, Ordering::Relaxed);
        }
        Ok((index, offset.context("the index is still being built")?))
    }

    fn create(&self) -> Result<tantivy::Index> {
        if self.path.exists() {
            std::fs::remove_dir_all(&self.path)?;
        }
        std::fs::create_dir_all(&self.path)?;
        let settings =
            IndexSettings { docstore_blocksize: STORE_BLOCK_BYTES, ..Default::default() };
        let builder = tantivy::Index::builder().schema(LAYOUT.schema.clone()).settings(settings);
        Ok(builder.create_in_dir(&self.path)?)
    }

    fn searcher(&self) -> Result<Searcher> {
        let mut kept = self.searcher.lock();
        match &*kept {
            Some(searcher) => Ok(searcher.clone()),
            None => Ok(kept.insert(searcher_of(&self.open()?.0)?).clone()),
        }
    }

    fn writer(&self, basis: Basis) -> Result<IndexWriter> {
        let index = match self.open() {
            Err(_) if basis == Basis::Empty => self.create()?,
            opened => opened?.0,
        };
        let options = IndexWriterOptions::builder().num_worker_threads(1).num_merge_threads(1);
        let writer = index.writer_with_options(options.build())?;
        let mut merging = LogMergePolicy::default();
        merging.set_min_num_segments(SEGMENTS_PER_MERGE);
        merging.set_del_docs_ratio_before_merge(MOST_DELETED_SHARE);
        writer.set_merge_policy(Box::new(merging));
        if basis == Basis::Empty {
            // Searches read the old segments until the commit.
            writer.delete_all_documents()?;
        }
        Ok(writer)
    }
}

/// tantivy panics on some files that are cut short.
fn is_intact(index: &tantivy::Index) -> bool {
    let check = || {
        index.validate_checksum().is_ok_and(|damaged| damaged.is_empty())
            && searcher_of(index).is_ok()
    };
    catch_unwind(AssertUnwindSafe(check)).unwrap_or(false)
}

fn searcher_of(index: &tantivy::Index) -> Result<Searcher> {
    let reader = index.reader_builder().reload_policy(ReloadPolicy::Manual);
    let reader: IndexReader = reader.doc_store_cache_num_blocks(0).try_into()?;
    Ok(reader.searcher())
}

impl Index for Embedded {
    fn is_shared(&self) -> bool {
        false
    }

    fn offset(&self) -> BoxFuture<'_, Result<Option<Offset>>> {
        self.0.run(|folder| Ok(folder.open()?.1)).map(|offset| Ok(offset.ok())).boxed()
    }

    fn begin(&self, basis: Basis) -> BoxFuture<'_, Result<Box<dyn Draft>>> {
        self.0.run(move |folder| {
            let writer = Some(folder.writer(basis)?);
            Ok(Box::new(Writing { folder: folder.clone(), writer, basis }) as Box<dyn Draft>)
        })
    }

    fn find<'a>(
        &'a self,
        query: &'a Phrase,
        libraries: &'a [LibraryId],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>>> {
        let (query, libraries) = (query.clone(), libraries.to_vec());
        self.0.run(move |folder| query::find(&folder.searcher()?, &query, &libraries, limit))
    }
}

/// The writer, with its threads and its memory, lives no longer than this.
struct Writing {
    folder: Arc<Folder>,
    /// Away while it works.
    writer: Option<IndexWriter>,
    basis: Basis,
}

impl Writing {
    fn take_writer(&mut self) -> Result<IndexWriter> {
        self.writer.take().context("an earlier write has failed")
    }
}

impl Draft for Writing {
    fn put(&mut self, documents: Vec<Document>, gone: Vec<ItemId>) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move {
            let (writer, basis) = (self.take_writer()?, self.basis);
            let writing = self.folder.run(move |_| {
                if basis == Basis::Live {
                    for id in documents.iter().map(|document| document.id).chain(gone) {
                        writer.delete_term(Term::from_field_text(LAYOUT.id, &id.to_string()));
                    }
                }
                for entry in documents.iter().flat_map(entries) {
                    writer.add_document(entry)?;
                }
                Ok(writer)
            });
            self.writer = Some(writing.await?);
            Ok(())
        })
    }

    fn commit(mut self: Box<Self>, offset: Offset) -> BoxFuture<'static, Result<()>> {
        let writer = self.take_writer();
        self.folder.run(move |folder| {
            let mut writer = writer?;
            let mut commit = writer.prepare_commit()?;
            commit.set_payload(&stamp(offset));
            commit.commit()?;
            let merged = writer.wait_merging_threads();
            folder.searcher.lock().take();
            Ok(merged?)
        })
    }
}
