//! The actor that owns the passes, the cache and the requests that wait for a segment.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use actix::prelude::*;
use playhouse_media::Ffmpeg;
use playhouse_model::Timestamp;
use playhouse_model::status::TranscodePass;
use tokio::sync::{oneshot, watch};
use tokio::task::JoinHandle;

use crate::cache::{self, Cache};
use crate::job::Job;
use crate::keyframes::{KeyframeGrids, PendingGrids};
use crate::limits::Limits;
use crate::pass::{Pass, PassFailed, SegmentMade};
use crate::request::{Source, StreamError};
use crate::schedule::{PassId, Progress, Room, room_for};

#[derive(Message)]
#[rtype(result = "()")]
pub struct WantSegment {
    pub job: Job,
    pub segment: usize,
    pub reply: oneshot::Sender<Result<PathBuf, StreamError>>,
}

#[derive(Message)]
#[rtype(result = "PendingGrids")]
pub struct WantVideoGrids(pub Arc<Source>);

/// Answered once every ffmpeg has ended.
#[derive(Message)]
#[rtype(result = "()")]
pub struct ShutDown;

/// Dropping this stops the pass.
struct RunningPass {
    progress: Progress,
    horizon: watch::Sender<usize>,
    report: TranscodePass,
}

pub struct Transcoder {
    ffmpeg: Ffmpeg,
    cache_folder: PathBuf,
    limits: Limits,
    cache: Cache,
    grids: KeyframeGrids,
    passes: BTreeMap<PassId, RunningPass>,
    /// The tasks of passes, including stopped ones whose ffmpeg has yet to end.
    tasks: Vec<JoinHandle<()>>,
    passes_started: PassId,
    /// Oldest first.
    waiting: Vec<WantSegment>,
    is_shut_down: bool,
    reports: watch::Sender<Vec<TranscodePass>>,
}

impl Transcoder {
    pub fn new(ffmpeg: Ffmpeg, cache_folder: PathBuf) -> Self {
        Self {
            ffmpeg,
            cache_folder,
            limits: Limits::default(),
            cache: Cache::default(),
            grids: KeyframeGrids::default(),
            passes: BTreeMap::new(),
            tasks: Vec::new(),
            passes_started: 0,
            waiting: Vec::new(),
            is_shut_down: false,
            reports: watch::Sender::default(),
        }
    }

    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The passes that are running, for the live status.
    pub fn reports(&self) -> watch::Receiver<Vec<TranscodePass>> {
        self.reports.subscribe()
    }

    fn report_passes(&self) {
        let running: Vec<_> = self.passes.values().map(|pass| pass.report.clone()).collect();
        self.reports.send_if_modified(|known| std::mem::replace(known, running) != *known);
    }

    fn pass_making(&mut self, job: &Job, segment: usize) -> Option<&mut RunningPass> {
        (self.passes.values_mut())
            .filter(|pass| pass.progress.will_soon_make(&job.key, segment))
            .max_by_key(|pass| pass.progress.remaining.start)
    }

    fn room_for(&self, job: &Job) -> Room {
        let passes = self.passes.values().map(|pass| &pass.progress);
        room_for(&job.key, passes, |pass| is_awaited(pass, &self.waiting), &self.limits)
    }

    /// Lets the pass that makes `segment` run ahead of a viewer at `viewer`, if there is one.
    fn urge(&mut self, job: &Job, segment: usize, viewer: usize) -> bool {
        let limits = self.limits.clone();
        let Some(pass) = self.pass_making(job, segment) else { return false };
        let horizon = pass.progress.horizon(job, viewer, &limits).max(segment);
        pass.progress.last_wanted = Instant::now();
        pass.horizon.send_modify(|current| *current = horizon.max(*current));
        true
    }

    fn start_pass(&mut self, job: &Job, first: usize, context: &Context<Self>) {
        self.passes_started += 1;
        let progress = Progress::starting(self.passes_started, job, first);
        let (horizon, receiver) = watch::channel(first);
        let pass = Pass {
            id: progress.id,
            job: job.clone(),
            segments: progress.remaining.clone(),
            horizon: receiver,
            ffmpeg: self.ffmpeg.ffmpeg.clone(),
            cache_folder: self.cache_folder.clone(),
            transcoder: context.address(),
        };
        self.tasks.push(actix::spawn(pass.run()));
        let report = TranscodePass {
            file: job.source.id,
            file_name: job
                .source
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            quality: job.key.track.to_string(),
            started_at: Timestamp::now(),
        };
        self.passes.insert(progress.id, RunningPass { progress, horizon, report });
        self.report_passes();
    }

    /// Gives every waiting request a pass, oldest first, as far as the limits allow.
    fn serve_waiting(&mut self, context: &Context<Self>) {
        self.waiting.retain(|request| !request.reply.is_closed());
        let wanted: Vec<_> =
            self.waiting.iter().map(|request| (request.job.clone(), request.segment)).collect();
        for (job, segment) in wanted {
            if self.urge(&job, segment, segment) {
                continue;
            }
            match self.room_for(&job) {
                Room::Full => continue,
                Room::AfterStopping(id) => drop(self.passes.remove(&id)),
                Room::Free => {}
            }
            self.pause_passes_left_behind(&job);
            self.start_pass(&job, segment, context);
            self.urge(&job, segment, segment);
        }
    }

    /// After a seek, the pass at the old position would take processor time from the new one.
    /// If it has another viewer, that viewer's next request wakes it.
    fn pause_passes_left_behind(&self, job: &Job) {
        for RunningPass { progress, horizon, .. } in self.passes.values() {
            if progress.key.files == job.key.files
                && progress.key.track.encodes_video()
                && job.key.track.encodes_video()
                && !is_awaited(progress, &self.waiting)
            {
                horizon.send_replace(progress.remaining.start.saturating_sub(1));
            }
        }
    }

    /// Keeps segments coming for a viewer who is served from the cache.
    fn work_ahead(&mut self, job: &Job, viewer: usize, context: &Context<Self>) {
        let mut ahead = viewer + 1..=job.grid.segment_ahead(viewer, self.limits.seconds_ahead);
        if let Some(missing) = ahead.find(|&segment| !self.cache.contains(&job.key, segment))
            && !self.urge(job, missing, viewer)
            && self.room_for(job) == Room::Free
        {
            self.start_pass(job, missing, context);
        }
    }

    fn answer(
        &mut self,
        is_answered: impl Fn(&WantSegment) -> bool,
        answer: &Result<PathBuf, StreamError>,
    ) {
        for request in self.waiting.extract_if(.., |request| is_answered(request)) {
            // The player may have gone.
            let _ = request.reply.send(answer.clone());
        }
    }

    fn sweep(&mut self, context: &mut Context<Self>) {
        self.serve_waiting(context);
        self.passes.retain(|_, pass| {
            pass.progress.last_wanted.elapsed() < self.limits.pass_idle_time
                || is_awaited(&pass.progress, &self.waiting)
        });
        self.tasks.retain(|task| !task.is_finished());
        self.cache.evict(&self.limits);
        self.report_passes();
    }

    /// Stops the passes, fails the waiting requests and deletes the segments.
    fn clear(&mut self) {
        self.passes.clear();
        self.waiting.clear();
        self.cache = Cache::default();
        self.grids = KeyframeGrids::default();
    }
}

fn is_awaited(pass: &Progress, waiting: &[WantSegment]) -> bool {
    waiting.iter().any(|request| pass.will_soon_make(&request.job.key, request.segment))
}

impl Actor for Transcoder {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        cache::remove_leftovers(&self.cache_folder);
        context.run_interval(self.limits.sweep_interval(), Self::sweep);
    }
}

impl Supervised for Transcoder {
    fn restarting(&mut self, _: &mut Context<Self>) {
        self.clear();
    }
}

impl Handler<WantSegment> for Transcoder {
    type Result = ();

    fn handle(&mut self, request: WantSegment, context: &mut Context<Self>) {
        if self.is_shut_down {
            return;
        }
        if let Some(path) = self.cache.get(&request.job.key, request.segment) {
            let _ = request.reply.send(Ok(path));
            self.work_ahead(&request.job, request.segment, context);
        } else {
            self.waiting.push(request);
            self.serve_waiting(context);
        }
    }
}

impl Handler<WantVideoGrids> for Transcoder {
    type Result = MessageResult<WantVideoGrids>;

    fn handle(&mut self, request: WantVideoGrids, _: &mut Context<Self>) -> Self::Result {
        MessageResult(self.grids.get(&self.ffmpeg, request.0))
    }
}

impl Handler<SegmentMade> for Transcoder {
    type Result = ();

    fn handle(&mut self, made: SegmentMade, context: &mut Context<Self>) {
        let SegmentMade { pass: id, key, segment, file } = made;
        let Some(RunningPass { progress, .. }) = self.passes.get_mut(&id) else { return };
        progress.remaining.start = segment + 1;
        if progress.remaining.is_empty() || self.cache.contains(&key, segment + 1) {
            self.passes.remove(&id);
        }
        self.cache.insert(key.clone(), segment, file);
        if let Some(path) = self.cache.get(&key, segment) {
            self.answer(|request| request.job.key == key && request.segment == segment, &Ok(path));
        }
        if self.cache.is_over(&self.limits) {
            self.cache.evict(&self.limits);
        }
        self.serve_waiting(context);
    }
}

impl Handler<PassFailed> for Transcoder {
    type Result = ();

    fn handle(&mut self, failed: PassFailed, context: &mut Context<Self>) {
        if let Some(RunningPass { progress, .. }) = self.passes.remove(&failed.pass) {
            let relied_on_it =
                |request: &WantSegment| progress.will_soon_make(&request.job.key, request.segment);
            self.answer(relied_on_it, &Err(failed.error));
            self.serve_waiting(context);
        }
    }
}

impl Handler<ShutDown> for Transcoder {
    type Result = ResponseFuture<()>;

    fn handle(&mut self, _: ShutDown, _: &mut Context<Self>) -> Self::Result {
        self.is_shut_down = true;
        self.clear();
        let tasks = futures_util::future::join_all(std::mem::take(&mut self.tasks));
        Box::pin(async { drop(tasks.await) })
    }
}
