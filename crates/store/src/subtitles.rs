//! Subtitle files beside videos.

use crate::AnchorHash;
use crate::prelude::*;

#[derive(Debug, Clone, PartialEq, Eq, Queryable, Selectable, Insertable)]
#[diesel(table_name = subtitles, treat_none_as_default_value = false)]
pub struct Subtitle {
    pub file_id: FileId,
    pub anchor: AnchorHash,
    /// ISO 639-3
    pub language: Option<String>,
    pub is_forced: bool,
    pub is_sdh: bool,
}

#[derive(Debug, Clone, Queryable)]
pub struct SubtitleOfVideo {
    pub video: FileId,
    pub subtitle: Subtitle,
    /// In the video's directory.
    pub path: RelativePath,
}

impl Conn {
    /// In the order of their paths.
    pub async fn subtitles_of(
        &mut self,
        viewer: &Sight,
        videos: &[FileId],
    ) -> Result<Vec<SubtitleOfVideo>> {
        run_for_keys!(self, load, videos, |chunk| anchors::table
            .inner_join(
                subtitles::table.on(subtitles::anchor.eq(anchors::anchor)).inner_join(files::table)
            )
            .filter(anchors::file_id.eq_any(chunk).and(files::missing_since.is_null()))
            .filter(viewer.may_hear_from_file())
            .order(files::path)
            .select((anchors::file_id, subtitles::all_columns, files::path))
            .distinct())
    }
}

impl Tx {
    /// Forgets what `files` were, then adds `rows`.
    pub async fn set_subtitles(&mut self, files: &[FileId], rows: Vec<Subtitle>) -> Result<()> {
        run_for_keys!(self, execute, files, |chunk| delete(
            subtitles::table.filter(subtitles::file_id.eq_any(chunk))
        ))?;
        Ok(insert_rows!(self, rows, |rows| insert_into(subtitles::table).values(rows))?)
    }
}
