//! Has the start of the next episode made while the current one ends.

use std::time::Duration;

use playhouse_model::events::TranscodeRequested;
use playhouse_model::{PlayQueueId, PlayQueueItemId, Timestamp};
use playhouse_store::{Tx, Viewer, timeline_of};

use super::prelude::*;

const NEAR_THE_END_MS: i64 = 120_000;
const LENGTH_MS: u64 = 30_000;
const KEEP_TIME: Duration = Duration::from_hours(1);

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum SubtitleFormat {
    Webvtt,
    Srt,
}

/// What the player will put in the address of the next master playlist.
#[derive(InputObject)]
pub(super) struct StreamSettingsInput {
    direct: bool,
    transcode: bool,
    subtitle_format: Option<SubtitleFormat>,
}

/// Acts on the heartbeat that first comes near the end. Call it before that heartbeat is saved.
pub(super) async fn prefetch_next(
    tx: &mut Tx,
    viewer: &Viewer,
    queue: PlayQueueId,
    entry: PlayQueueItemId,
    position_ms: i64,
    settings: &StreamSettingsInput,
) -> Result<()> {
    let Some(before) = tx.play_queue(viewer, queue).await? else { return Ok(()) };
    let window =
        tx.queue_window(&store::PlayQueue { current_entry_id: entry, ..before.clone() }).await?;
    let mut onwards =
        window.iter().map(|(entry, _)| entry).skip_while(|earlier| earlier.id != entry);
    let (Some(current), Some(next)) = (onwards.next(), onwards.next()) else { return Ok(()) };
    let timeline = timeline_of(&tx.versions(viewer, &[current.item_id]).await?);
    let is_near_end =
        |position_ms| timeline.start_ms + timeline.duration_ms - position_ms <= NEAR_THE_END_MS;
    let was_near_end = before.current_entry_id == entry
        && before.progress_ms > timeline.start_ms
        && is_near_end(before.progress_ms);
    if was_near_end || !is_near_end(position_ms) {
        return Ok(());
    }
    let Some(version) = tx.versions(viewer, &[next.item_id]).await?.into_iter().next() else {
        return Ok(());
    };
    let request = TranscodeRequested {
        file_id: version.file.id,
        direct: settings.direct,
        transcode: settings.transcode,
        from_ms: version.link.start_ms.cast_unsigned(),
        length_ms: LENGTH_MS,
        keep_until: Timestamp::now() + KEEP_TIME,
    };
    let directories = tx.directories().await?;
    directories
        .iter()
        .filter(|directory| directory.id == version.file.directory_id)
        .for_each(|directory| tx.emit(directory, &request));
    Ok(())
}
