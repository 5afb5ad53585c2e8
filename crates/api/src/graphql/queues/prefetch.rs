//! Has the start of what comes next made while the current item ends.

use std::time::Duration;

use playhouse_model::events::TranscodeRequested;
use playhouse_model::{Timeline, Timestamp};
use playhouse_store::{Beat, Tx, Viewer};

use crate::graphql::prelude::*;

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

/// How many of the next items are worth preparing at a position.
fn items_ahead(kind: ItemKind, timeline: Timeline, position_ms: i64) -> usize {
    let left_ms = timeline.end_ms() - position_ms;
    if position_ms <= timeline.start_ms {
        0
    } else if kind.is_audio() {
        2 * usize::from(left_ms <= 60_000.max(timeline.duration_ms / 2))
    } else {
        usize::from(left_ms <= 120_000)
    }
}

/// Acts on the heartbeat that first comes near the end.
pub(super) async fn prefetch_next(
    tx: &mut Tx,
    viewer: &Viewer,
    beat: &Beat,
    settings: &StreamSettingsInput,
) -> Result<()> {
    let Some((item, timeline)) = &beat.playing else { return Ok(()) };
    let ahead_at = |position_ms| items_ahead(item.kind, *timeline, position_ms);
    let prepared = beat.earlier_position_ms.map_or(0, ahead_at);
    for next in beat.next.iter().take(ahead_at(beat.queue.progress_ms)).skip(prepared) {
        let Some(version) = tx.versions(viewer, &[next.item_id]).await?.into_iter().next() else {
            continue;
        };
        let request = TranscodeRequested {
            file_id: version.file.id,
            direct: settings.direct,
            transcode: settings.transcode,
            audio_stream: None,
            max_height: None,
            from_ms: version.link.start_ms.cast_unsigned(),
            length_ms: LENGTH_MS,
            keep_until: Timestamp::now() + KEEP_TIME,
        };
        let directories = tx.directories().await?;
        let owning = directories.iter().filter(|it| it.id == version.file.directory_id);
        owning.for_each(|directory| tx.emit(directory, &request));
    }
    Ok(())
}
