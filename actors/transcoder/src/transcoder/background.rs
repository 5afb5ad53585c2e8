//! Makes segments before anybody asks for them, one pass at a time.
//!
//! A process cannot get its priority back, so a viewer never waits for the background pass, but
//! gets a pass of their own.

use std::ops::Range;
use std::time::SystemTime;

use actix::prelude::*;
use playhouse_media::process::Priority;
use tokio::sync::oneshot;

use super::{RunningPass, Transcoder};
use crate::cache::Cache;
use crate::job::Job;
use crate::request::StreamError;
use crate::schedule::{PassId, Progress, Room};

/// Answered when all of `segments` are cached. Dropping the receiver withdraws it.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Prepare {
    pub job: Job,
    pub segments: Range<usize>,
    pub keep_until: SystemTime,
    pub reply: oneshot::Sender<Result<(), StreamError>>,
}

#[derive(Default)]
pub(super) struct Background {
    /// Oldest first.
    queue: Vec<Work>,
    pub pass: Option<RunningPass>,
}

struct Work {
    request: Prepare,
    /// The first segment that has not been in the cache yet.
    next: usize,
}

impl Work {
    /// Moves past what is cached, and returns the outcome once there is one.
    fn advance(&mut self, cache: &mut Cache) -> Option<Result<(), StreamError>> {
        let Prepare { job, segments, keep_until, .. } = &self.request;
        while self.next < segments.end && cache.keep(&job.key, self.next, *keep_until) {
            self.next += 1;
        }
        let is_done = self.next == segments.end;
        // The oldest goes first when the cache overflows, so until the end it speaks for all.
        let mut made = (segments.start..self.next).take(if is_done { usize::MAX } else { 1 });
        if !made.all(|segment| cache.contains(&job.key, segment)) {
            let message = "The segments do not fit in the cache beside those kept for longer.";
            return Some(Err(StreamError::Unavailable(message.into())));
        }
        is_done.then_some(Ok(()))
    }

    fn relies_on(&self, pass: &Progress) -> bool {
        pass.will_soon_make(&self.request.job.key, self.next)
    }
}

impl Background {
    pub fn take_pass(&mut self, id: PassId) -> Option<RunningPass> {
        self.pass.take_if(|pass| pass.progress.id == id)
    }

    pub fn fail_work_of(&mut self, pass: &Progress, error: &StreamError) {
        for work in self.queue.extract_if(.., |work| work.relies_on(pass)) {
            let _ = work.request.reply.send(Err(error.clone()));
        }
    }

    /// Answers the work that has an outcome, and forgets what was withdrawn.
    fn settle(&mut self, cache: &mut Cache) {
        for mut work in std::mem::take(&mut self.queue) {
            match work.advance(cache) {
                Some(outcome) => drop(work.request.reply.send(outcome)),
                None if work.request.reply.is_closed() => {}
                None => self.queue.push(work),
            }
        }
    }
}

impl Handler<Prepare> for Transcoder {
    type Result = ();

    fn handle(&mut self, request: Prepare, context: &mut Context<Self>) {
        if !self.is_shut_down {
            self.background.queue.push(Work { next: request.segments.start, request });
            self.reschedule(context);
        }
    }
}

impl Transcoder {
    /// The background pass is stopped when viewers need its place, and paused while one waits.
    pub(super) fn serve_background(&mut self, context: &Context<Self>) {
        self.background.settle(&mut self.cache);
        let running = self.background.pass.take();
        let has_room = |work: &&Work| self.room_for(&work.request.job) == Room::Free;
        let mut runnable = self.background.queue.iter().filter(has_room);
        let running =
            running.filter(|pass| runnable.clone().any(|work| work.relies_on(&pass.progress)));
        let viewer_waits = !self.waiting.is_empty();
        self.background.pass = match runnable.next() {
            Some(work) if running.is_none() && !viewer_waits => {
                let (job, segments) =
                    (work.request.job.clone(), work.next..work.request.segments.end);
                Some(self.start_pass(&job, segments, Priority::Background, context))
            }
            _ => running,
        };
        match &self.background.pass {
            Some(pass) if viewer_waits => pass.pause(),
            Some(pass) => drop(pass.horizon.send_replace(usize::MAX)),
            None => {}
        }
    }
}
