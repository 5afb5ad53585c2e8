//! Passes the registries' state on to any number of subscribers.
//!
//! Nothing is queued for a subscriber. Each looks at the latest [`Board`] when it is ready for
//! more, so a slow one skips states, holds up nobody and costs no memory.

use std::sync::Arc;
use std::time::Duration;

use actix::prelude::*;
use futures_util::{Stream, StreamExt, stream};
use playhouse_model::together::PlayerNews;
use tokio::sync::watch;

use crate::registry::Ledger;
use crate::{Activity, Board, Sessions};

const SETTLE_TIME: Duration = Duration::from_secs(1);

pub(crate) struct FanOut(watch::Sender<Board>);

impl FanOut {
    pub fn new() -> (Self, Status) {
        let (sender, receiver) = watch::channel(Board::default());
        (Self(sender), Status(receiver))
    }
}

impl Actor for FanOut {
    type Context = Context<Self>;
}

impl Supervised for FanOut {}

#[derive(Message)]
#[rtype(result = "()")]
pub(crate) struct Update<L>(pub L);

impl<L: Ledger> Handler<Update<L>> for FanOut {
    type Result = ();

    fn handle(&mut self, Update(ledger): Update<L>, _: &mut Context<Self>) {
        self.0.send_modify(|board| *L::place(board) = Arc::new(ledger));
    }
}

/// The subscribers' end.
#[derive(Clone)]
pub struct Status(watch::Receiver<Board>);

impl Status {
    pub fn board(&self) -> Board {
        self.0.borrow().clone()
    }

    /// The board as it is, and again after each change.
    pub fn boards(&self) -> impl Stream<Item = Board> + use<> {
        self.watch(|board| Some(board.clone()))
    }

    /// What `news` finds in each of those boards. Thousands look at once, so none is copied for it.
    fn watch<T, F>(&self, news: F) -> impl Stream<Item = T> + use<T, F>
    where
        F: FnMut(&Board) -> Option<T>,
    {
        let mut receiver = self.0.clone();
        receiver.mark_changed();
        stream::unfold((receiver, news), async |(mut receiver, mut news)| {
            loop {
                receiver.changed().await.ok()?;
                let found = news(&receiver.borrow_and_update());
                if let Some(found) = found {
                    return Some((found, (receiver, news)));
                }
            }
        })
    }

    /// Starts with the present state. Failures from before are not news.
    pub fn activity(&self) -> impl Stream<Item = Activity> + use<> {
        let mut seen = Board { failures: self.board().failures, ..Board::default() };
        self.boards().flat_map(move |board| {
            let news = board.activity_since(&seen);
            seen = board;
            stream::iter(news)
        })
    }

    /// Waits until the registries of this node have taken in something that was just published,
    /// so that whoever published it finds it there.
    pub async fn settle(&self, has_arrived: impl FnMut(&Board) -> bool) {
        tokio::time::timeout(SETTLE_TIME, self.0.clone().wait_for(has_arrived)).await.ok();
    }

    /// Ticks when tokens or libraries may have changed for someone.
    pub fn access_changes(&self) -> impl Stream<Item = ()> + use<> {
        let mut seen = self.board().access_changes.0;
        self.watch(move |board| {
            let count = board.access_changes.0;
            (std::mem::replace(&mut seen, count) != count).then_some(())
        })
    }

    /// The commands to players from now on.
    pub fn commands(&self) -> impl Stream<Item = Arc<PlayerNews>> + use<> {
        let mut seen = self.board().commands;
        self.boards().flat_map(move |Board { commands, .. }| {
            let news: Vec<_> = commands.since(&seen).collect();
            seen = commands;
            stream::iter(news)
        })
    }

    /// Starts with the present sessions.
    pub fn sessions(&self) -> impl Stream<Item = Arc<Sessions>> + use<> {
        let mut seen: Option<Arc<Sessions>> = None;
        self.watch(move |Board { sessions, .. }| {
            let is_news = seen.as_ref().is_none_or(|seen| !Arc::ptr_eq(seen, sessions));
            is_news.then(|| seen.insert(sessions.clone()).clone())
        })
    }
}
