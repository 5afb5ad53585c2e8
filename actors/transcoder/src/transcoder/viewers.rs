//! Gives the requests of viewers a pass, and keeps it ahead of them.

use std::path::PathBuf;
use std::time::Instant;

use actix::prelude::*;
use playhouse_media::process::Priority;
use tokio::sync::oneshot;

use super::{RunningPass, Transcoder};
use crate::job::{Job, TrackKey};
use crate::request::StreamError;
use crate::schedule::{Progress, Room, room_for};

#[derive(Message)]
#[rtype(result = "()")]
pub struct WantSegment {
    pub job: Job,
    pub segment: usize,
    pub reply: oneshot::Sender<Result<PathBuf, StreamError>>,
}

impl Handler<WantSegment> for Transcoder {
    type Result = ();

    fn handle(&mut self, request: WantSegment, context: &mut Context<Self>) {
        if self.is_shut_down {
            return;
        }
        let WantSegment { ref job, segment, .. } = request;
        let lead = segment..=job.grid.segment_ahead(segment, self.limits.seconds_ahead);
        self.cache.mark_playing(&job.key, lead.clone());
        if let Some(path) = self.cache.get(&job.key, segment) {
            if let Some(missing) = { lead }.find(|&later| !self.cache.contains(&job.key, later)) {
                self.work_ahead(job, missing, segment, context);
            }
            // The player may have gone.
            let _ = request.reply.send(Ok(path));
        } else {
            self.waiting.push(request);
        }
        self.reschedule(context);
    }
}

impl Transcoder {
    /// Gives every waiting request a pass, oldest first, as far as the limits allow.
    pub(super) fn serve_waiting(&mut self, context: &Context<Self>) {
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
            self.start_viewers_pass(&job, segment, context);
            self.urge(&job, segment, segment);
        }
    }

    /// Answers the requests that wait for a segment which is now in the cache.
    pub(super) fn hand_out(&mut self, key: &TrackKey, segment: usize) {
        let wants_it =
            |request: &WantSegment| request.job.key == *key && request.segment == segment;
        if self.waiting.iter().any(wants_it)
            && let Some(path) = self.cache.get(key, segment)
        {
            self.answer(wants_it, &Ok(path));
        }
    }

    pub(super) fn fail_viewers_of(&mut self, pass: &Progress, error: StreamError) {
        self.answer(|request| pass.will_soon_make(&request.job.key, request.segment), &Err(error));
    }

    pub(super) fn stop_idle_passes(&mut self) {
        self.passes.retain(|_, pass| {
            pass.progress.last_wanted.elapsed() < self.limits.pass_idle_time
                || is_awaited(&pass.progress, &self.waiting)
        });
    }

    /// Whether a pass for `job` fits beside those of viewers.
    pub(super) fn room_for(&self, job: &Job) -> Room {
        let passes = self.passes.values().map(|pass| &pass.progress);
        room_for(&job.key, passes, |pass| is_awaited(pass, &self.waiting), &self.limits)
    }

    fn start_viewers_pass(&mut self, job: &Job, first: usize, context: &Context<Self>) {
        let pass = self.start_pass(job, first..job.grid.segment_count(), Priority::Normal, context);
        self.passes.insert(pass.progress.id, pass);
    }

    /// Lets the pass that makes `segment` run ahead of a viewer at `viewer`, if there is one.
    fn urge(&mut self, job: &Job, segment: usize, viewer: usize) -> bool {
        let making = (self.passes.values_mut())
            .filter(|pass| pass.progress.will_soon_make(&job.key, segment))
            .max_by_key(|pass| pass.progress.remaining.start);
        let Some(pass) = making else { return false };
        let horizon = pass.progress.horizon(job, viewer, &self.limits).max(segment);
        pass.progress.last_wanted = Instant::now();
        pass.horizon.send_modify(|current| *current = horizon.max(*current));
        true
    }

    /// After a seek, the pass at the old position would take processor time from the new one.
    /// If it has another viewer, that viewer's next request wakes it.
    fn pause_passes_left_behind(&self, job: &Job) {
        let is_left_behind = |RunningPass { progress, .. }: &&RunningPass| {
            progress.key.files == job.key.files
                && progress.key.track.encodes_video()
                && job.key.track.encodes_video()
                && !is_awaited(progress, &self.waiting)
        };
        self.passes.values().filter(is_left_behind).for_each(RunningPass::pause);
    }

    /// Keeps segments coming for a viewer who is served from the cache.
    fn work_ahead(&mut self, job: &Job, missing: usize, viewer: usize, context: &Context<Self>) {
        if !self.urge(job, missing, viewer) && self.room_for(job) == Room::Free {
            self.start_viewers_pass(job, missing, context);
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
}

fn is_awaited(pass: &Progress, waiting: &[WantSegment]) -> bool {
    waiting.iter().any(|request| pass.will_soon_make(&request.job.key, request.segment))
}
