//! The seek previews and black bars of videos. A row counts only while its file is unchanged.

use diesel::dsl;
use playhouse_model::events::PreviewsRequested;

use crate::File;
use crate::prelude::*;

#[dsl::auto_type]
fn is_of_file() -> _ {
    surveys::file_id
        .eq(files::id)
        .and(surveys::size.eq(files::size))
        .and(surveys::modified_ns.eq(files::modified_ns))
}

impl Conn {
    /// Only complete ones.
    pub async fn surveys_of(
        &mut self,
        viewer: &Sight,
        ids: &[FileId],
    ) -> Result<Vec<(FileId, Survey)>> {
        run_for_keys!(self, load, ids, |chunk| files::table
            .inner_join(surveys::table.on(is_of_file()))
            .filter(files::id.eq_any(chunk).and(surveys::is_complete))
            .filter(viewer.may_hear_from_file())
            .select((files::id, surveys::content)))
    }

    /// The next media file by id without a complete survey, and how far that has come.
    pub async fn next_unsurveyed(
        &mut self,
        directory: DirectoryId,
        after: Option<FileId>,
    ) -> Result<Option<(File, Option<Survey>)>> {
        let after = after.unwrap_or(FileId(Default::default()));
        Ok(run!(
            self,
            first,
            files::table
                .left_join(surveys::table.on(is_of_file()))
                .filter(files::directory_id.eq(directory).and(files::id.gt(after)))
                .filter(files::state.eq(FileState::Ready).and(files::missing_since.is_null()))
                .filter(files::info.is_not_null())
                .filter(
                    surveys::file_id
                        .nullable()
                        .is_null()
                        .or(surveys::is_complete.nullable().eq(false))
                )
                .order(files::id)
                .select((files::all_columns, surveys::content.nullable()))
        )
        .optional()?)
    }
}

impl Tx {
    /// Does nothing if the file has changed or gone meanwhile.
    pub async fn save_survey(&mut self, file: &File, survey: Survey, complete: bool) -> Result<()> {
        use crate::schema::surveys::*;
        self.lock(crate::Lock::Catalogue).await?;
        if self.file_stamps(&[file.id]).await? == [(file.id, file.stamp())] {
            let row = (
                size.eq(file.size),
                modified_ns.eq(file.modified_ns),
                is_complete.eq(complete),
                content.eq(survey),
            );
            run!(
                self,
                execute,
                insert_into(table)
                    .values((file_id.eq(file.id), row))
                    .on_conflict(file_id)
                    .do_update()
                    .set(row)
            )?;
        }
        Ok(())
    }

    /// Asks for what a directory's videos lack or, if `anew`, for all of it.
    pub async fn request_previews(&mut self, directory: &Directory, anew: bool) -> Result<()> {
        if !matches!(directory.library_kind(), Some(LibraryKind::Movies | LibraryKind::Shows)) {
            return Ok(());
        }
        if anew {
            let own = files::table.filter(files::directory_id.eq(directory.id)).select(files::id);
            run!(self, execute, delete(surveys::table.filter(surveys::file_id.eq_any(own))))?;
        }
        self.emit(directory, &PreviewsRequested { after: None });
        Ok(())
    }
}
