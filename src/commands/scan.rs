use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use playhouse_model::{ItemKind, QueueName};
use playhouse_store::{Conn, FileCounts, Store, Window};

use crate::node::{Role, RunningNode};
use crate::settings::Settings;
use crate::stopping::stop_signal;

const MOST_PROBLEMS_LISTED: i64 = 100;

pub async fn run(settings: Settings) -> Result<()> {
    let started = Instant::now();
    let stopped = stop_signal()?;
    let mut node = RunningNode::start(&settings, Role::Scan).await?;
    node.open_queues(|_| {});
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} files")?);
    let outcome = tokio::select! {
        done = until_done(&node) => done,
        failed = show_progress(&bar, &node.store), if !bar.is_hidden() => failed,
        () = stopped => Err(anyhow!("The scan was stopped; the next one goes on from here.")),
    };
    bar.finish_and_clear();
    let summary = match outcome {
        Ok(()) => summary(&node, started.elapsed()).await,
        Err(error) => Err(error),
    };
    node.stop().await;
    super::print(summary?.as_bytes())
}

async fn until_done(node: &RunningNode) -> Result<()> {
    node.runtime.until_idle().await?;
    node.search.until_current().await
}

async fn show_progress(bar: &ProgressBar, store: &Store) -> Result<()> {
    loop {
        let FileCounts { read, waiting, .. } = store.read().await?.file_counts().await?;
        bar.set_length((read + waiting).cast_unsigned());
        bar.set_position(read.cast_unsigned());
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}

async fn summary(node: &RunningNode, took: Duration) -> Result<String> {
    let mut conn = node.store.read().await?;
    let mut lines =
        vec![format!("Scanned in {:.1} s: {}.", took.as_secs_f64(), holdings(&mut conn).await?)];
    if conn.directories().await?.iter().all(|directory| directory.library.is_none()) {
        lines.push("There are no libraries; add one with --library KIND=PATH.".into());
    }
    let missing = conn.file_counts().await?.missing;
    if missing > 0 {
        lines.push(format!("Missing, hidden and kept: {}.", counted(missing, "file", "files")));
    }
    lines.extend(problems(&mut conn).await?);
    let actors: Vec<_> = node.runtime.snapshot().into_iter().flat_map(|it| it.actors).collect();
    for (queue, depth) in
        node.runtime.queue_depths().await?.into_iter().filter(|(_, depth)| depth.events > 0)
    {
        let events = counted(depth.events.cast_signed(), "event", "events");
        let actor = actors.iter().find(|actor| actor.queue.as_ref() == Some(&queue));
        lines.push(match actor.and_then(|actor| actor.waiting_for.as_ref()) {
            _ if queue == QueueName::dead_letter() => {
                format!("Failed, and kept as dead letters: {events}.")
            }
            Some(reason) => {
                format!("Waiting for an outside service: {events} in {queue}. {reason}")
            }
            None => format!("Waiting for a helper or another node: {events} in {queue}."),
        });
    }
    Ok(lines.join("\n") + "\n")
}

async fn holdings(conn: &mut Conn) -> Result<String> {
    let mut counts = conn.available_item_counts().await?;
    counts.sort_unstable();
    let listed =
        counts.into_iter().filter(|(kind, _)| *kind != ItemKind::Season).map(|(kind, count)| {
            match kind {
                ItemKind::Movie => counted(count, "film", "films"),
                ItemKind::Person => counted(count, "person", "people"),
                ItemKind::Series => counted(count, "series", "series"),
                _ => counted(count, &kind.to_string(), &format!("{kind}s")),
            }
        });
    let listed: Vec<_> = listed.collect();
    Ok(if listed.is_empty() { "nothing to play".into() } else { listed.join(", ") })
}

async fn problems(conn: &mut Conn) -> Result<Vec<String>> {
    let page = conn.problem_files(Window { offset: 0, limit: MOST_PROBLEMS_LISTED }).await?;
    if page.total == 0 {
        return Ok(Vec::new());
    }
    let directories = conn.directories().await?;
    let mut lines =
        vec![format!("Skipped or with a problem: {}.", counted(page.total, "file", "files"))];
    lines.extend(page.content.into_iter().filter_map(|file| {
        let root = &directories.iter().find(|directory| directory.id == file.directory_id)?.path;
        let line = format!("  {}: {}", file.path.below(root).display(), file.problem?);
        // A file's name must not be able to steer the terminal.
        Some(line.replace(char::is_control, "?"))
    }));
    if page.total > MOST_PROBLEMS_LISTED {
        lines.push(format!(
            "  The web UI lists the other {} for admins.",
            page.total - MOST_PROBLEMS_LISTED
        ));
    }
    Ok(lines)
}

fn counted(count: i64, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
