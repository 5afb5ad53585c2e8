//! The intros and credits in a file.

use playhouse_model::{FileId, SegmentId};

use super::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::SegmentKind")]
enum MediaSegmentType {
    Intro,
    Outro,
}

/// A stretch that a viewer may want to skip, in the time of its file.
#[derive(SimpleObject)]
pub(super) struct MediaSegment {
    id: ID,
    #[graphql(name = "type")]
    kind: MediaSegmentType,
    start_in_milliseconds: f64,
    end_in_milliseconds: f64,
    /// Null in a film.
    episode_id: Option<ID>,
}

pub(super) async fn segments(ctx: &Context<'_>, file: FileId) -> Result<Option<Vec<MediaSegment>>> {
    let rows = load(ctx, SegmentsIn(file)).await?.into_iter();
    let segments = rows.map(|(segment, work)| MediaSegment {
        id: SegmentId::of(file, work.id, segment.kind).into(),
        kind: segment.kind.into(),
        start_in_milliseconds: segment.start_ms as f64,
        end_in_milliseconds: segment.end_ms as f64,
        episode_id: (work.kind == ItemKind::Episode).then(|| work.id.into()),
    });
    Ok(Some(segments.collect()))
}
