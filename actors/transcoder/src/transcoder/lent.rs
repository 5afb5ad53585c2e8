//! The passes that helpers make for this node's viewers.
//!
//! They are scheduled like any other. In place of an ffmpeg there is a ticket, which one helper at
//! a time holds for as long as it keeps checking in.

use std::ops::Range;
use std::path::PathBuf;
use std::time::{Instant, SystemTime};

use actix::prelude::*;
use bytes::Bytes;
use playhouse_model::events::ViewerPassRequested;
use playhouse_model::{Directory, FileId, HelperJob, MessageId, PassTicket};
use tokio::sync::watch;

use super::{RunningPass, Transcoder};
use crate::cache::SegmentFile;
use crate::check_in::{LONGEST_SILENCE, Report};
use crate::job::{Job, TrackKey};
use crate::memo::blocking;
use crate::pass::PassFailed;
use crate::request::{Site, StreamError};

pub(super) struct Loan {
    directory: Directory,
    ticket: PassTicket,
    taker: Option<MessageId>,
    /// `None` until the pass has been offered.
    last_heard: Option<Instant>,
}

impl Loan {
    /// Copying is cheaper than sending the file to a helper, so it is never lent.
    pub fn for_job(job: &Job) -> Option<Self> {
        let Site::Offloaded(directory) = &job.source.site else { return None };
        (!job.key.track.is_copied()).then(|| Self {
            directory: directory.clone(),
            ticket: PassTicket::generate(),
            taker: None,
            last_heard: None,
        })
    }
}

/// Answered with the segments that the pass still lacks and its horizon, if it is this helper's.
#[derive(Message)]
#[rtype(result = "Option<(Range<usize>, watch::Receiver<usize>)>")]
pub struct CheckIn {
    pub file: FileId,
    pub ticket: PassTicket,
    pub report: Report,
}

#[derive(Message)]
#[rtype(result = "Result<(), StreamError>")]
pub struct Adopt {
    pub key: TrackKey,
    pub segment: usize,
    pub bytes: Bytes,
    pub keep_until: Option<SystemTime>,
}

/// Asked on a helper, for a segment that it has made in the background.
#[derive(Message)]
#[rtype(result = "Option<PathBuf>")]
pub struct Cached(pub TrackKey, pub usize);

impl Transcoder {
    /// Offers the passes that are new, or whose helper has fallen silent.
    pub(super) fn offer_loans(&mut self, context: &Context<Self>) {
        let Some(runtime) = &self.helpers else { return };
        for RunningPass { progress, loan, .. } in self.passes.values_mut() {
            let is_due = |loan: &&mut Loan| {
                loan.last_heard.is_none_or(|heard| heard.elapsed() > LONGEST_SILENCE)
            };
            let Some(loan) = loan.as_mut().filter(is_due) else { continue };
            (loan.taker, loan.last_heard) = (None, Some(Instant::now()));
            let event = ViewerPassRequested {
                file_id: progress.key.files[0].id,
                parts: progress.key.files.len(),
                track: progress.key.track.to_string(),
                part: progress.key.part,
                ticket: loan.ticket,
            };
            let (runtime, directory) = (runtime.clone(), loan.directory.clone());
            let (pass, transcoder) = (progress.id, context.address());
            actix::spawn(async move {
                if let Err(nobody) =
                    runtime.ask_helpers(HelperJob::Transcode, &directory, &event).await
                {
                    let error = StreamError::Unavailable(nobody.to_string());
                    transcoder.do_send(PassFailed { pass, error, is_disk_full: false });
                }
            });
        }
    }

    fn take_in(
        &mut self,
        key: TrackKey,
        segment: usize,
        file: SegmentFile,
        context: &Context<Self>,
    ) {
        let lacks_it = |pass: &&RunningPass| {
            pass.loan.is_some()
                && pass.progress.key == key
                && pass.progress.remaining.start == segment
        };
        let pass = self.passes.values().find(lacks_it).map(|pass| pass.progress.id);
        self.take_segment(pass, key, segment, file, context);
    }
}

impl Handler<CheckIn> for Transcoder {
    type Result = Option<(Range<usize>, watch::Receiver<usize>)>;

    fn handle(
        &mut self,
        CheckIn { file, ticket, report }: CheckIn,
        context: &mut Context<Self>,
    ) -> Self::Result {
        let RunningPass { progress, loan, horizon, .. } =
            self.passes.values_mut().find(|pass| {
                pass.progress.key.files[0].id == file
                    && pass.loan.as_ref().is_some_and(|loan| loan.ticket == ticket)
            })?;
        let loan = loan.as_mut()?;
        if *loan.taker.get_or_insert(report.taker) != report.taker {
            return None;
        }
        loan.last_heard = Some(Instant::now());
        if let Some(failure) = report.failure {
            let error = StreamError::Unavailable(failure);
            context.notify(PassFailed { pass: progress.id, error, is_disk_full: false });
            return None;
        }
        Some((progress.remaining.clone(), horizon.subscribe()))
    }
}

impl Handler<Adopt> for Transcoder {
    type Result = ResponseActFuture<Self, Result<(), StreamError>>;

    fn handle(
        &mut self,
        Adopt { key, segment, bytes, keep_until }: Adopt,
        _: &mut Context<Self>,
    ) -> Self::Result {
        let folder = self.cache_folder.clone();
        let writing = blocking(move || {
            SegmentFile::holding(&bytes, &folder).map_err(|error| {
                StreamError::Unavailable(format!("Cannot write to the cache folder: {error}."))
            })
        });
        Box::pin(writing.into_actor(self).map(move |file, this, context| {
            if this.is_shut_down {
                return Err(StreamError::stopped());
            }
            this.take_in(key.clone(), segment, file?, context);
            keep_until.map(|until| this.cache.keep(&key, segment, until));
            Ok(())
        }))
    }
}

impl Handler<Cached> for Transcoder {
    type Result = Option<PathBuf>;

    fn handle(&mut self, Cached(key, segment): Cached, _: &mut Context<Self>) -> Self::Result {
        self.cache.get(&key, segment)
    }
}
