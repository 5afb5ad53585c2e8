use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use playhouse_intros::{ListenError, Print, listen, recognise};
use playhouse_media::{Ffmpeg, Input};
use playhouse_model::events::DetectSegments;
use playhouse_model::{Directory, HelperJob, ItemId, SegmentKind};
use playhouse_runtime::Handler;
use playhouse_store::{Link, Lock, Pause, Segment, Tx};
use rayon::prelude::*;

use crate::Disk;
use crate::seasons::{Comparison, Lease, Recording, Season, slice_of};

const PRINTS_PER_CHUNK: usize = 8;
/// A chunk starts on no further episode after this.
const CHUNK_TIME: Duration = Duration::from_secs(30);
const COMPARISONS_PER_CHUNK: usize = 64;
const WAIT_FOR_LEASE: Duration = Duration::from_secs(2);
const WAIT_FOR_OWNER: Duration = Duration::from_secs(30);

/// Does one chunk of a season: it makes prints while any are lacking, and then compares them.
///
/// Every chunk asks for another. So the last is a sweep, which takes up the episodes that were
/// filed in the meantime, or finds nothing to do.
#[derive(Clone)]
pub(crate) struct FindSegments(pub Disk);

pub(crate) enum Turn {
    NothingToDo,
    SeasonTaken,
    Worked(Lease, Chunk),
}

/// Each is the print, or why there can be none.
type Prints = Vec<(Recording, Result<Print, ListenError>)>;

pub(crate) enum Chunk {
    Prints(Prints),
    Comparisons(Vec<(Comparison, Vec<Segment>)>),
    /// What is left is in files that cannot be read.
    Stuck {
        is_remote: bool,
    },
}

impl Handler for FindSegments {
    type Event = DetectSegments;
    type Scope = Directory;
    type Findings = (DetectSegments, Turn);

    const BATCH: usize = 1;
    const JOB: Option<HelperJob> = Some(HelperJob::DetectSegments);

    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<DetectSegments>,
    ) -> Result<Self::Findings> {
        let event = events.into_iter().exactly_one()?;
        let (store, id) = (&self.0.setup.store, event.season_id);
        let season = Season::load(&mut store.read().await?, id).await?;
        if season.without_print(directory.id).is_empty() && season.due_comparisons(1).is_empty() {
            return Ok((event, Turn::NothingToDo));
        }
        let held = Lease::hold(store, id, self.next_chunk(directory, id)).await?;
        Ok((event, held.map_or(Turn::SeasonTaken, |(lease, chunk)| Turn::Worked(lease, chunk))))
    }

    async fn write(
        &self,
        directory: &Directory,
        (event, turn): Self::Findings,
        tx: &mut Tx,
    ) -> Result<()> {
        match turn {
            Turn::NothingToDo => {}
            // Its worker may have been killed, or be unable to read this directory.
            Turn::SeasonTaken => tx.emit_after(WAIT_FOR_LEASE, directory, &event),
            Turn::Worked(lease, Chunk::Stuck { is_remote }) => {
                lease.release(tx).await?;
                if is_remote {
                    let reason = "The node that has the episodes does not send them.".into();
                    tx.postpone(directory, &event, Pause { wait: WAIT_FOR_OWNER, reason });
                }
            }
            Turn::Worked(lease, chunk) => {
                tx.lock(Lock::Catalogue).await?;
                if lease.release(tx).await? {
                    save(tx, event.season_id, chunk).await?;
                }
                tx.emit(directory, &event);
            }
        }
        Ok(())
    }
}

impl FindSegments {
    async fn next_chunk(&self, directory: &Directory, season: ItemId) -> Result<Chunk> {
        let Disk { setup, listeners, .. } = &self.0;
        let mut conn = setup.store.read().await?;
        let season = Season::load(&mut conn, season).await?;
        let resolver = setup.peers.resolver(&mut conn).await?;
        drop(conn);
        let lacking = season.without_print(directory.id).into_iter();
        let inputs = lacking.filter_map(|it| Some((resolver.input(&it.file)?, it))).collect_vec();
        let is_remote = inputs.iter().any(|(input, _)| matches!(input, Input::Remote(_)));

        let ffmpeg = setup.ffmpeg.clone();
        let prints = listeners.run(move || make_prints(&ffmpeg, &inputs)).await??;
        if !prints.is_empty() {
            return Ok(Chunk::Prints(prints));
        }
        let due = season.due_comparisons(COMPARISONS_PER_CHUNK);
        if due.is_empty() { Ok(Chunk::Stuck { is_remote }) } else { self.compare(due).await }
    }

    async fn compare(&self, due: Vec<Comparison>) -> Result<Chunk> {
        let key = |link: &Link| (link.file_id, link.item_id);
        let mut conn = self.0.setup.store.read().await?;
        let mut prints = HashMap::new();
        let involved = due.iter().flat_map(|it| it.others.iter().chain([&it.recording]));
        for link in involved.map(|recording| &recording.link).unique_by(|link| key(link)) {
            let frames = conn.print_frames(link).await?.unwrap_or_default();
            prints.insert(key(link), Print::from_bytes(link.duration_ms, &frames));
        }
        drop(conn);
        let compare = move |comparison: Comparison| {
            let print_of = |recording: &Recording| &prints[&key(&recording.link)];
            let Comparison { recording, others, .. } = &comparison;
            let others = others.iter().map(print_of).collect_vec();
            let segments = segments_in(recording, print_of(recording), &others);
            (comparison, segments)
        };
        Ok(Chunk::Comparisons(self.0.listeners.map(due, compare).await?))
    }
}

/// Passes over files that cannot be read.
fn make_prints(ffmpeg: &Ffmpeg, inputs: &[(Input, Recording)]) -> Result<Prints> {
    let (started, mut prints) = (Instant::now(), Vec::new());
    for group in inputs.chunks(rayon::current_num_threads()) {
        let outcomes = group.par_iter().map(|(input, recording)| {
            listen(ffmpeg, input, recording.audio, &slice_of(&recording.link))
        });
        for ((input, recording), outcome) in group.iter().zip(outcomes.collect::<Vec<_>>()) {
            match outcome {
                Err(ListenError::Unreachable(error)) => tracing::warn!(?input, %error, "no print"),
                Err(ListenError::Interrupted(error)) => return Err(error.into()),
                verdict => prints.push((recording.clone(), verdict)),
            }
        }
        if prints.len() >= PRINTS_PER_CHUNK || started.elapsed() > CHUNK_TIME {
            break;
        }
    }
    Ok(prints)
}

fn segments_in(recording: &Recording, print: &Print, others: &[&Print]) -> Vec<Segment> {
    let Link { file_id, item_id, start_ms, .. } = recording.link;
    let segment = |kind| {
        let span = recognise(kind, print, others)?;
        let (start_ms, end_ms) = (start_ms + span.start, start_ms + span.end);
        Some(Segment { file_id, item_id, kind, start_ms, end_ms, heard_in: Some(recording.basis) })
    };
    [SegmentKind::Intro, SegmentKind::Outro].into_iter().filter_map(segment).collect()
}

/// Leaves out what was found in files that have changed since.
async fn save(tx: &mut Tx, season: ItemId, chunk: Chunk) -> Result<()> {
    let season = Season::load(tx, season).await?;
    match chunk {
        Chunk::Prints(prints) => {
            for (recording, print) in prints {
                let Some(Recording { file, link, basis, .. }) = season.current(&recording) else {
                    continue;
                };
                let frames = print.as_ref().ok().map(Print::to_bytes);
                tx.save_print(link, *basis, frames.as_deref()).await?;
                if let Err(problem) = print {
                    // It stays in the catalogue, since it may well play.
                    let mut file = file.clone();
                    file.set_problem(file.state, problem);
                    tx.save_files(vec![file]).await?;
                }
            }
        }
        Chunk::Comparisons(results) => {
            for (Comparison { recording, basis, .. }, segments) in results {
                let Some(Recording { link, .. }) = season.current(&recording) else { continue };
                tx.remove_heard_segments(link.file_id, link.item_id).await?;
                tx.add_segments(segments).await?;
                tx.set_print_compared(link, basis).await?;
            }
        }
        Chunk::Stuck { .. } => {}
    }
    Ok(())
}
