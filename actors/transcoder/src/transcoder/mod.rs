//! The actor that owns every ffmpeg, the cache and the requests that wait for segments.

mod background;
mod lent;
mod lookups;
mod viewers;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use actix::prelude::*;
use playhouse_hls::Encoder;
use playhouse_media::Ffmpeg;
use playhouse_media::process::Priority;
use playhouse_model::Timestamp;
use playhouse_model::status::TranscodePass;
use playhouse_runtime::Runtime;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use self::background::Background;
pub use self::background::Prepare;
use self::lent::Loan;
pub use self::lent::{Adopt, Cached, CheckIn};
use self::lookups::Lookups;
pub use self::lookups::{WantInitSection, WantVideoGrids};
pub use self::viewers::WantSegment;
use crate::cache::{self, Cache, SegmentFile};
use crate::check_in::CHECK_IN_INTERVAL;
use crate::hardware::choose_encoder;
use crate::job::{Job, TrackKey};
use crate::limits::Limits;
use crate::pass::{Pass, PassFailed, SegmentMade};
use crate::schedule::{PassId, Progress};

/// Answered once every pass has ended.
#[derive(Message)]
#[rtype(result = "()")]
pub struct ShutDown;

/// Dropping this stops the pass.
struct RunningPass {
    progress: Progress,
    horizon: watch::Sender<usize>,
    report: TranscodePass,
    /// Present if a helper makes it.
    loan: Option<Loan>,
}

impl RunningPass {
    /// ffmpeg sleeps as soon as its pipe is full.
    fn pause(&self) {
        self.horizon.send_replace(self.progress.remaining.start.saturating_sub(1));
    }
}

pub struct Transcoder {
    ffmpeg: Ffmpeg,
    cache_folder: PathBuf,
    limits: Limits,
    /// The way to helpers, if this node offloads.
    helpers: Option<Runtime>,
    /// Software until a trial has shown that hardware works.
    encoder: Encoder,
    trial: Option<SpawnHandle>,
    cache: Cache,
    lookups: Lookups,
    /// The passes of viewers.
    passes: BTreeMap<PassId, RunningPass>,
    /// Oldest first.
    waiting: Vec<WantSegment>,
    background: Background,
    /// The tasks of passes, including stopped ones whose ffmpeg has yet to end.
    tasks: Vec<JoinHandle<()>>,
    passes_started: PassId,
    is_shut_down: bool,
    reports: watch::Sender<Vec<TranscodePass>>,
}

impl Transcoder {
    pub fn new(ffmpeg: Ffmpeg, cache_folder: PathBuf) -> Self {
        Self {
            ffmpeg,
            cache_folder,
            limits: Limits::default(),
            helpers: None,
            encoder: Encoder::Software,
            trial: None,
            cache: Cache::default(),
            lookups: Lookups::default(),
            passes: BTreeMap::new(),
            waiting: Vec::new(),
            background: Background::default(),
            tasks: Vec::new(),
            passes_started: 0,
            is_shut_down: false,
            reports: watch::Sender::default(),
        }
    }

    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Lets it lend the passes of offloaded files. Each helper then limits its own encoders.
    pub fn with_helpers(self, runtime: Runtime) -> Self {
        let limits = Limits { video_encoders: self.limits.light_passes, ..self.limits.clone() };
        Self { helpers: Some(runtime), limits, ..self }
    }

    /// The passes that are running, for the live status.
    pub fn reports(&self) -> watch::Receiver<Vec<TranscodePass>> {
        self.reports.subscribe()
    }

    fn encoder_for(&self, job: &Job) -> Encoder {
        if job.key.track.encodes_video() { self.encoder } else { Encoder::Software }
    }

    /// Starts a pass that makes the first of `segments`, and the others as its horizon moves.
    fn start_pass(
        &mut self,
        job: &Job,
        segments: Range<usize>,
        priority: Priority,
        context: &Context<Self>,
    ) -> RunningPass {
        self.passes_started += 1;
        let progress = Progress::starting(self.passes_started, job, segments);
        let (horizon, receiver) = watch::channel(progress.first);
        let pass = Pass {
            id: progress.id,
            job: job.clone(),
            segments: progress.remaining.clone(),
            horizon: receiver,
            encoder: self.encoder_for(job),
            priority,
            stall_time: self.limits.stall_time_at(priority),
            ffmpeg: self.ffmpeg.ffmpeg.clone(),
            cache_folder: self.cache_folder.clone(),
            transcoder: context.address(),
        };
        let loan = Loan::for_job(job).filter(|_| priority == Priority::Normal);
        if loan.is_none() {
            self.tasks.push(actix::spawn(pass.run()));
        }
        let report = TranscodePass {
            file: job.source.id,
            file_name: job.source.file_name().into_owned(),
            quality: job.key.track.to_string(),
            started_at: Timestamp::now(),
            is_background: priority == Priority::Background,
        };
        RunningPass { progress, horizon, report, loan }
    }

    /// Brings the passes in line with what is wanted, viewers first. Called after every change.
    fn reschedule(&mut self, context: &Context<Self>) {
        self.serve_waiting(context);
        self.serve_background(context);
        self.offer_loans(context);
        // A helper reports the passes that it makes.
        let running =
            self.passes.values().chain(&self.background.pass).filter(|pass| pass.loan.is_none());
        let running: Vec<_> = running.map(|pass| pass.report.clone()).collect();
        self.reports.send_if_modified(|known| std::mem::replace(known, running) != *known);
    }

    fn running_pass(&mut self, id: PassId) -> Option<&mut RunningPass> {
        self.passes
            .values_mut()
            .chain(&mut self.background.pass)
            .find(|pass| pass.progress.id == id)
    }

    /// Caches a finished segment, moves on the pass that made it, and answers who waits for it.
    fn take_segment(
        &mut self,
        maker: Option<PassId>,
        key: TrackKey,
        segment: usize,
        file: SegmentFile,
        context: &Context<Self>,
    ) {
        let meets_cache = self.cache.contains(&key, segment + 1);
        self.cache.insert(key.clone(), segment, file);
        if let Some(RunningPass { progress, .. }) = maker.and_then(|id| self.running_pass(id)) {
            progress.remaining.start = segment + 1;
            let (id, is_finished) = (progress.id, progress.remaining.is_empty() || meets_cache);
            if self.passes.contains_key(&id) {
                self.cache.mark_playing(&key, segment..=segment);
            }
            if is_finished {
                self.passes.remove(&id);
                self.background.take_pass(id);
            }
        }
        self.hand_out(&key, segment);
        self.reschedule(context);
        if self.cache.is_over(&self.limits) {
            self.cache.evict(&self.limits);
        }
    }

    fn sweep(&mut self, context: &mut Context<Self>) {
        self.stop_idle_passes();
        self.reschedule(context);
        self.tasks.retain(|task| !task.is_finished());
        self.cache.evict(&self.limits);
    }

    /// Stops the passes, fails the waiting requests and deletes the segments.
    fn clear(&mut self) {
        self.passes.clear();
        self.waiting.clear();
        self.background = Background::default();
        self.cache = Cache::default();
        self.lookups = Lookups::default();
    }
}

impl Actor for Transcoder {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        cache::remove_leftovers(&self.cache_folder);
        context.run_interval(self.limits.sweep_interval(), Self::sweep);
        if self.helpers.is_some() {
            context.run_interval(CHECK_IN_INTERVAL / 4, |this, context| this.offer_loans(context));
        }
        if self.limits.hardware_encoding {
            let ffmpeg = self.ffmpeg.ffmpeg.clone();
            let trial = async move { choose_encoder(&ffmpeg).await }.into_actor(self);
            self.trial = Some(context.spawn(trial.map(|encoder, this, _| this.encoder = encoder)));
        }
    }
}

impl Supervised for Transcoder {
    fn restarting(&mut self, _: &mut Context<Self>) {
        self.clear();
    }
}

impl Handler<SegmentMade> for Transcoder {
    type Result = ();

    fn handle(&mut self, made: SegmentMade, context: &mut Context<Self>) {
        let SegmentMade { pass: id, key, segment, file } = made;
        if self.running_pass(id).is_some() {
            self.take_segment(Some(id), key, segment, file, context);
        }
    }
}

impl Handler<PassFailed> for Transcoder {
    type Result = ();

    fn handle(&mut self, failed: PassFailed, context: &mut Context<Self>) {
        let PassFailed { pass: id, error, is_disk_full } = failed;
        if is_disk_full {
            // By default the database is on the same disk.
            self.cache.evict(&Limits { cache_bytes: 0, ..self.limits.clone() });
        }
        if let Some(pass) = self.passes.remove(&id) {
            self.fail_viewers_of(&pass.progress, error);
        } else if let Some(pass) = self.background.take_pass(id) {
            self.background.fail_work_of(&pass.progress, &error);
        }
        self.reschedule(context);
    }
}

impl Handler<ShutDown> for Transcoder {
    type Result = ResponseFuture<()>;

    fn handle(&mut self, _: ShutDown, context: &mut Context<Self>) -> Self::Result {
        self.is_shut_down = true;
        self.clear();
        if let Some(trial) = self.trial.take() {
            context.cancel_future(trial);
        }
        let tasks = futures_util::future::join_all(std::mem::take(&mut self.tasks));
        Box::pin(async { drop(tasks.await) })
    }
}
