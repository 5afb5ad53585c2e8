//! What a cluster does by the clock.

use playhouse_runtime::{Schedule, ScheduledJob};

use crate::settings::Settings;

pub fn scheduled(settings: &Settings) -> Vec<ScheduledJob> {
    vec![
        ScheduledJob {
            name: "scan",
            schedule: settings.scan_schedule.clone(),
            fire: |tx| Box::pin(tx.request_scans()),
        },
        ScheduledJob {
            name: "continue-watching",
            schedule: cron("30 3 * * *"),
            fire: |tx| Box::pin(tx.request_rebuilds()),
        },
        ScheduledJob {
            name: "old-play-queues",
            schedule: cron("45 3 * * *"),
            fire: |tx| Box::pin(tx.remove_old_play_queues()),
        },
        ScheduledJob {
            name: "pre-transcode",
            schedule: settings.pre_transcode_schedule.clone(),
            fire: |tx| Box::pin(tx.request_pre_transcodes()),
        },
        ScheduledJob {
            name: "podcasts",
            schedule: settings.services.podcast_schedule.clone(),
            fire: |tx| Box::pin(tx.request_podcast_refreshes()),
        },
        ScheduledJob {
            name: "metadata",
            schedule: cron("0 4 * * *"),
            fire: |tx| Box::pin(tx.request_backfill()),
        },
    ]
}

fn cron(expression: &'static str) -> Schedule {
    expression.parse().expect("a cron expression")
}
