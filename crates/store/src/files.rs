//! What is known of each file in a directory.

use std::collections::HashMap;

use diesel::sql_types::BigInt;

use crate::prelude::*;
use crate::{Page, Window};

#[derive(Debug, Clone, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = files, treat_none_as_default_value = false)]
pub struct File {
    pub id: FileId,
    pub directory_id: DirectoryId,
    pub path: RelativePath,
    pub size: i64,
    pub modified_ns: i64,
    pub state: FileState,
    /// A sentence for the admin.
    pub problem: Option<String>,
    /// A vanished file keeps its row, and with it its items and what users attached to them.
    pub missing_since: Option<Timestamp>,
    pub fingerprint: Option<Fingerprint>,
    pub info: Option<MediaInfo>,
    pub publication: Option<PublicationInfo>,
}

impl File {
    pub fn found(directory: DirectoryId, path: RelativePath) -> Self {
        Self {
            id: FileId::generate(),
            directory_id: directory,
            path,
            size: 0,
            modified_ns: 0,
            state: FileState::Pending,
            problem: None,
            missing_since: None,
            fingerprint: None,
            info: None,
            publication: None,
        }
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { size: self.size, modified_ns: self.modified_ns }
    }

    pub fn set_stamp(&mut self, stamp: Stamp) {
        Stamp { size: self.size, modified_ns: self.modified_ns } = stamp;
    }

    pub fn set_ready(&mut self) {
        (self.state, self.problem) = (FileState::Ready, None);
    }

    pub fn set_problem(&mut self, state: FileState, problem: impl std::fmt::Display) {
        // Programs quote broken files in their errors, and PostgreSQL refuses NUL in text.
        (self.state, self.problem) = (state, Some(problem.to_string().replace('\0', "")));
    }
}

/// The part of a [`File`] that a scan compares with the disk.
#[derive(Debug, Queryable, Selectable)]
#[diesel(table_name = files)]
pub struct KnownFile {
    pub id: FileId,
    pub path: RelativePath,
    pub size: i64,
    pub modified_ns: i64,
    pub state: FileState,
    pub missing_since: Option<Timestamp>,
}

impl KnownFile {
    pub fn stamp(&self) -> Stamp {
        Stamp { size: self.size, modified_ns: self.modified_ns }
    }
}

#[derive(Debug)]
pub struct FileCounts {
    /// Present, and no longer waiting to be read.
    pub read: i64,
    pub waiting: i64,
    pub missing: i64,
}

impl Conn {
    pub async fn known_files(&mut self, directory: DirectoryId) -> Result<Vec<KnownFile>> {
        let in_directory = files::table.filter(files::directory_id.eq(directory));
        Ok(run!(self, load, in_directory.select(KnownFile::as_select()))?)
    }

    /// The files at or below `path`, which is not the directory's root.
    pub async fn known_files_within(
        &mut self,
        directory: DirectoryId,
        path: &RelativePath,
    ) -> Result<Vec<KnownFile>> {
        let end = path.after_its_contents();
        let nearby = files::table
            .filter(files::directory_id.eq(directory))
            .filter(files::path.ge(path).and(files::path.lt(&end)));
        let mut known: Vec<KnownFile> = run!(self, load, nearby.select(KnownFile::as_select()))?;
        known.retain(|file| file.path.is_within(path));
        Ok(known)
    }

    /// The present files of an item and of all below it.
    pub async fn files_below(&mut self, item: ItemId) -> Result<Vec<File>> {
        let in_family =
            items::id.eq(item).or(items::parent_id.eq(item)).or(items::grandparent_id.eq(item));
        let linked = item_files::table
            .inner_join(items::table)
            .filter(in_family)
            .select(item_files::file_id);
        Ok(run!(
            self,
            load,
            files::table.filter(files::id.eq_any(linked).and(files::missing_since.is_null()))
        )?)
    }

    pub async fn files(&mut self, ids: &[FileId]) -> Result<Vec<File>> {
        run_for_keys!(self, load, ids, |chunk| files::table.filter(files::id.eq_any(chunk)))
    }

    pub async fn file_stamps(&mut self, ids: &[FileId]) -> Result<Vec<(FileId, Stamp)>> {
        let rows: Vec<(_, _, _)> = run_for_keys!(self, load, ids, |chunk| files::table
            .filter(files::id.eq_any(chunk))
            .select((files::id, files::size, files::modified_ns)))?;
        Ok(rows
            .into_iter()
            .map(|(id, size, modified_ns)| (id, Stamp { size, modified_ns }))
            .collect())
    }

    pub async fn vanished_files_with(&mut self, contents: &[Fingerprint]) -> Result<Vec<File>> {
        run_for_keys!(self, load, contents, |chunk| files::table
            .filter(files::fingerprint.eq_any(chunk).and(files::missing_since.is_not_null())))
    }

    /// The files of other directories that have one of these contents and count as present.
    pub async fn twins_outside(
        &mut self,
        directory: DirectoryId,
        contents: &[Fingerprint],
    ) -> Result<Vec<(FileId, DirectoryId, RelativePath)>> {
        run_for_keys!(self, load, contents, |chunk| files::table
            .filter(files::fingerprint.eq_any(chunk).and(files::missing_since.is_null()))
            .filter(files::directory_id.ne(directory))
            .select((files::id, files::directory_id, files::path)))
    }

    /// Present files that were skipped or could not be read, by path.
    pub async fn problem_files(&mut self, window: Window) -> Result<Page<File>> {
        let problems =
            files::table.filter(files::problem.is_not_null().and(files::missing_since.is_null()));
        let total = run!(self, get_result, problems.count())?;
        let ordered = problems.order((files::path, files::id));
        let content = run!(self, load, ordered.offset(window.offset).limit(window.limit))?;
        Ok(Page { content, total })
    }

    pub async fn skipped_files(&mut self, directory: DirectoryId) -> Result<Vec<File>> {
        let present = files::directory_id.eq(directory).and(files::missing_since.is_null());
        let skipped = files::table.filter(present.and(files::state.eq(FileState::Skipped)));
        Ok(run!(self, load, skipped)?)
    }

    /// Each count has an index of its own, as progress is asked for all through a scan.
    pub async fn file_counts(&mut self) -> Result<FileCounts> {
        let counting = sql!(
            "SELECT (SELECT COUNT(*) FROM files), \
            (SELECT COUNT(*) FROM files WHERE state = 'pending' AND missing_since IS NULL), \
            (SELECT COUNT(*) FROM files WHERE missing_since IS NOT NULL)"
        );
        let (all, waiting, missing): (i64, i64, i64) =
            run!(self, get_result, counting.typed::<(BigInt, BigInt, BigInt)>())?;
        Ok(FileCounts { read: all - waiting - missing, waiting, missing })
    }
}

impl Tx {
    /// The file at each of these paths, which have just been seen. New ones are not yet saved.
    pub async fn find_or_make_files(
        &mut self,
        directory: DirectoryId,
        paths: Vec<RelativePath>,
    ) -> Result<Vec<File>> {
        let known: Vec<File> = run_for_keys!(self, load, paths, |chunk| files::table
            .filter(files::directory_id.eq(directory).and(files::path.eq_any(chunk))))?;
        let returned: Vec<_> =
            known.iter().filter_map(|file| file.missing_since.map(|_| file.id)).collect();
        self.set_missing(&returned, false).await?;
        let mut known: HashMap<_, _> =
            known.into_iter().map(|file| (file.path.clone(), file)).collect();
        let file_at = |path| match known.remove(&path) {
            Some(file) => File { missing_since: None, ..file },
            None => File::found(directory, path),
        };
        Ok(paths.into_iter().map(file_at).collect())
    }

    /// Inserts or replaces files by id. Hold [`crate::Lock::Catalogue`] since reading them.
    pub async fn save_files(&mut self, files: Vec<File>) -> Result<()> {
        use crate::schema::files::*;
        Ok(insert_rows!(self, files, |rows| insert_into(table)
            .values(rows)
            .on_conflict(id)
            .do_update()
            .set((
                size.eq(excluded(size)),
                modified_ns.eq(excluded(modified_ns)),
                state.eq(excluded(state)),
                problem.eq(excluded(problem)),
                missing_since.eq(excluded(missing_since)),
                fingerprint.eq(excluded(fingerprint)),
                info.eq(excluded(info)),
                publication.eq(excluded(publication)),
            )))?)
    }

    /// Marks files as vanished or as back, and hides or shows their items to match.
    pub async fn set_missing(&mut self, ids: &[FileId], missing: bool) -> Result<()> {
        let since = missing.then(Timestamp::now);
        run_for_keys!(self, execute, ids, |chunk| update(files::table)
            .filter(files::id.eq_any(chunk))
            .set(files::missing_since.eq(since)))?;
        let items = self.links_of_files(ids).await?.into_iter().map(|link| link.item_id).collect();
        self.refresh_availability(items).await?;
        let persons = self.persons_credited_by(ids).await?;
        self.refresh_availability(persons).await
    }

    /// Forgets files, with their links to items, anchors and images. The items stay.
    pub async fn remove_files(&mut self, ids: &[FileId]) -> Result<()> {
        run_for_keys!(self, execute, ids, |chunk| delete(
            files::table.filter(files::id.eq_any(chunk))
        ))
    }

    /// Makes the next scan read every file of a directory again.
    pub async fn mark_directory_unread(&mut self, directory: DirectoryId) -> Result<()> {
        let in_directory = files::table.filter(files::directory_id.eq(directory));
        run!(self, execute, update(in_directory).set(files::state.eq(FileState::Pending)))?;
        Ok(())
    }
}
