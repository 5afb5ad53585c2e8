//! The actor that speaks for its node, and carries out the commands that admins send to it.

use std::time::Duration;

use actix::prelude::*;
use playhouse_model::Timestamp;
use playhouse_model::status::{NodeReport, QueueReport, StatusMessage, TranscodePass};
use playhouse_runtime::Runtime;
use tokio::sync::watch;
use tokio::time::sleep;

const HEARTBEAT: Duration = Duration::from_secs(20);
/// The least time between two reports, however busy the node is.
const REPORT_GAP: Duration = Duration::from_millis(100);
/// RabbitMQ announces no depths, so they are asked for.
const DEPTH_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Reporter {
    pub runtime: Runtime,
    pub node: String,
    pub transcodes: watch::Receiver<Vec<TranscodePass>>,
    pub warnings: watch::Sender<Vec<String>>,
}

impl Reporter {
    fn report(&mut self) {
        self.runtime.status().publish(StatusMessage::Node(NodeReport {
            node: self.node.clone(),
            at: Timestamp::now(),
            supervisors: self.runtime.snapshot(),
            transcodes: self.transcodes.borrow_and_update().clone(),
            warnings: self.warnings.borrow().clone(),
        }));
    }

    async fn report_changes(mut self) {
        let mut activity = self.runtime.activity();
        loop {
            activity.mark_unchanged();
            self.report();
            sleep(REPORT_GAP).await;
            tokio::select! {
                Ok(()) = activity.changed() => {}
                Ok(()) = self.transcodes.changed() => {}
                () = sleep(HEARTBEAT) => {}
            }
        }
    }

    async fn report_depths(mut self) {
        loop {
            if let Ok(queues) = self.runtime.known_depths().await {
                if let Ok(warnings) = self.runtime.review_lending(&queues).await
                    && self.warnings.send_replace(warnings.clone()) != warnings
                {
                    self.report();
                }
                let report = QueueReport { node: self.node.clone(), at: Timestamp::now(), queues };
                self.runtime.status().publish(StatusMessage::Queues(report));
            }
            sleep(DEPTH_INTERVAL).await;
        }
    }

    fn answer(mut self) -> impl Future<Output = ()> {
        let mut messages = self.runtime.status().listen();
        async move {
            loop {
                match messages.recv().await.as_deref() {
                    Ok(StatusMessage::Hello) => self.report(),
                    Ok(StatusMessage::Command(command)) if command.node == self.node => {
                        self.runtime.control(&command.actor, command.action);
                    }
                    _ => {}
                }
            }
        }
    }
}

impl Actor for Reporter {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        ctx.spawn(self.clone().answer().into_actor(self));
        ctx.spawn(self.clone().report_changes().into_actor(self));
        ctx.spawn(self.clone().report_depths().into_actor(self));
        // The broker's own greeting may have been answered before the registries listened.
        self.runtime.status().publish(StatusMessage::Hello);
    }
}

impl Supervised for Reporter {}
