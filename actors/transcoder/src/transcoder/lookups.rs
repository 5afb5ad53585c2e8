//! What is found out once for a file or a track, and then remembered.

use std::sync::Arc;

use actix::prelude::*;
use bytes::Bytes;
use tokio::sync::{Semaphore, oneshot};
use tokio::task::JoinSet;

use super::Transcoder;
use crate::init_section::{self, InitKey};
use crate::job::{FileKey, Job};
use crate::keyframes::VideoGrids;
use crate::memo::{Memo, Pending, blocking};
use crate::request::{Source, StreamError};

/// Each takes an ffmpeg for one frame.
const INIT_SECTIONS_AT_ONCE: usize = 4;

#[derive(Message)]
#[rtype(result = "Pending<VideoGrids>")]
pub struct WantVideoGrids(pub Arc<Source>);

#[derive(Message)]
#[rtype(result = "Result<Pending<Bytes>, StreamError>")]
pub struct WantInitSection(pub Job);

/// Dropping this ends the processes that make init sections.
pub(super) struct Lookups {
    grids: Memo<FileKey, VideoGrids>,
    init_sections: Memo<InitKey, Bytes>,
    tasks: JoinSet<()>,
    turns: Arc<Semaphore>,
}

impl Default for Lookups {
    fn default() -> Self {
        Self {
            grids: Memo::default(),
            init_sections: Memo::default(),
            tasks: JoinSet::new(),
            turns: Arc::new(Semaphore::new(INIT_SECTIONS_AT_ONCE)),
        }
    }
}

impl Handler<WantVideoGrids> for Transcoder {
    type Result = MessageResult<WantVideoGrids>;

    fn handle(
        &mut self,
        WantVideoGrids(source): WantVideoGrids,
        _: &mut Context<Self>,
    ) -> Self::Result {
        MessageResult(self.lookups.grids.get(FileKey::of(&source), || {
            let (ffmpeg, folder) = (self.ffmpeg.clone(), self.cache_folder.clone());
            blocking(move || Ok(VideoGrids::read(&ffmpeg, &folder, &source)))
        }))
    }
}

impl Handler<WantInitSection> for Transcoder {
    type Result = Result<Pending<Bytes>, StreamError>;

    fn handle(
        &mut self,
        WantInitSection(job): WantInitSection,
        _: &mut Context<Self>,
    ) -> Self::Result {
        if self.is_shut_down {
            return Err(StreamError::stopped());
        }
        let (ffmpeg, encoder) = (self.ffmpeg.ffmpeg.clone(), self.encoder_for(&job));
        let Lookups { init_sections, tasks, turns, .. } = &mut self.lookups;
        while tasks.try_join_next().is_some() {}
        Ok(init_sections.get(InitKey::of(&job, encoder), || {
            let ((reply, answer), turns) = (oneshot::channel(), turns.clone());
            // On the actor's thread, since ffmpeg dies with the thread that starts it.
            tasks.spawn_local(async move {
                let _turn = turns.acquire().await;
                let _ = reply.send(init_section::make(&ffmpeg, &job, encoder).await);
            });
            async { answer.await.map_err(|_| StreamError::stopped())? }
        }))
    }
}
