//! The actor that owns every ffmpeg, the cache and the requests that wait for segments.

mod background;
mod lookups;
mod viewers;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use actix::prelude::*;
use playhouse_hls::Encoder;
use playhouse_media::Ffmpeg;
use playhouse_model::Timestamp;
use playhouse_model::status::TranscodePass;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use self::background::Background;
pub use self::background::Prepare;
use self::lookups::Lookups;
pub use self::lookups::{WantInitSection, WantVideoGrids};
pub use self::viewers::WantSegment;
use crate::cache::{self, Cache};
use crate::hardware::choose_encoder;
use crate::job::Job;
use crate::limits::Limits;
use crate::pass::{Pass, PassFailed, SegmentMade};
use crate::process::Priority;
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
            ffmpeg: self.ffmpeg.ffmpeg.clone(),
            cache_folder: self.cache_folder.clone(),
            transcoder: context.address(),
        };
        self.tasks.push(actix::spawn(pass.run()));
        let report = TranscodePass {
            file: job.source.id,
            file_name: job.source.file_name().into_owned(),
            quality: job.key.track.to_string(),
            started_at: Timestamp::now(),
            is_background: priority == Priority::Low,
        };
        RunningPass { progress, horizon, report }
    }

    /// Brings the passes in line with what is wanted, viewers first. Called after every change.
    fn reschedule(&mut self, context: &Context<Self>) {
        self.serve_waiting(context);
        self.serve_background(context);
        let running = self.passes.values().chain(&self.background.pass);
        let running: Vec<_> = running.map(|pass| pass.report.clone()).collect();
        self.reports.send_if_modified(|known| std::mem::replace(known, running) != *known);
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
        let mut running = self.passes.values_mut().chain(&mut self.background.pass);
        let Some(RunningPass { progress, .. }) = running.find(|pass| pass.progress.id == id) else {
            return;
        };
        progress.remaining.start = segment + 1;
        let is_finished = progress.remaining.is_empty() || self.cache.contains(&key, segment + 1);
        self.cache.insert(key.clone(), segment, file);
        if self.passes.contains_key(&id) {
            self.cache.mark_playing(&key, segment..=segment);
        }
        if is_finished {
            self.passes.remove(&id);
            self.background.take_pass(id);
        }
        self.hand_out(&key, segment);
        self.reschedule(context);
        if self.cache.is_over(&self.limits) {
            self.cache.evict(&self.limits);
        }
    }
}

impl Handler<PassFailed> for Transcoder {
    type Result = ();

    fn handle(&mut self, PassFailed { pass: id, error }: PassFailed, context: &mut Context<Self>) {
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
